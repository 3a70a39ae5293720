/* Finds each instance's curves, within the budget. */
#include "store/curves_header.h"
#include "tune/steps.h"

/* The time that a budget keeps back for the statistics: half as much again as they were measured to
 * take. */
constexpr double seconds_a_piece = 6e-7;
constexpr double seconds_an_instance = 8e-6;
constexpr int TIMED_RUNS = 4;
constexpr double test_share_of_budget = 0.2;

static bool wants_grid(void *context) {
    ct_tuning *t = context;
    return ct_grid_is_wanted(&t->grid, &t->batch);
}

/* Brings the deadline forward by what remains to be done with the curves so far. */
static void reserve_time(ct_tuning *t, size_t new_pieces, size_t new_instances) {
    ct_runner *runner = t->runner;
    if (!ct_has_budget(runner))
        return;
    size_t pieces = atomic_fetch_add(&t->pieces, new_pieces) + new_pieces;
    size_t instances = atomic_fetch_add(&t->instances, new_instances);
    double reserve = (double)pieces * (seconds_a_piece + t->options.seconds_kept_a_piece) +
                     (double)instances * seconds_an_instance;
    if (t->options.test)
        reserve += test_share_of_budget * runner->budget;
    runner->stop.deadline = fmax(ct_budget_end(runner) - reserve, runner->started);
}

static void reserve_time_for(ct_tuning *t, const ct_record *record) {
    for (ct_curve **curve = record->curves; *curve; curve++)
        reserve_time(t, (*curve)->pieces.count, 1);
}

static ct_status note_record(void *context, const ct_record *record, bool elsewhere,
                             ct_error *error) {
    ct_tuning *t = context;
    if (elsewhere || record->reused)
        reserve_time_for(t, record);
    return ct_save_add(&t->save, &t->batch.records, record, error);
}

static ct_status open_save(void *context, uint64_t names_hash, ct_error *error) {
    ct_tuning *t = context;
    return ct_save_open(&t->save, t->options.save,
                        ct_header_new(t->heuristic, &t->options, names_hash), &t->heuristic->family,
                        ct_is_helper(t->runner), error);
}

static ct_status find_curve(ct_tuning *t, ct_worker *worker, const void *instance,
                            ct_error *error) {
    const ct_value *options = ct_setting(&t->knobs, worker->setting);
    ct_status status = wants_grid(t)
                           ? CT_STOPPED
                           : ct_evaluate_curve(worker, instance, options, t->knobs.range, error);
    if (status == CT_STOPPED && t->grid.point_count)
        return ct_evaluate_grid(&t->grid, worker, instance, options, error);
    return status;
}

static ct_status sweep_instance(void *context, ct_worker *worker, const void *instance,
                                ct_record *record, ct_error *error) {
    ct_tuning *t = context;
    double usual = t->heuristic->family.theta_default, began = ct_now();
    CT_TRY(ct_tuning_admit(t, instance, record, error));
    if (ct_save_reuse(&t->save, record))
        return ct_tuning_check_saved(t, record, t->save.path, error);
    if (!(record->curves = CT_ZEROED(ct_curve *, t->knobs.setting_count + 1)))
        return CT_NO_MEMORY;
    /* The curve has the default's value too, but the grid needs the time of some single runs. */
    bool runs_default =
        t->knobs.knob_count || usual < t->knobs.range.low || usual >= t->knobs.range.high ||
        (ct_has_budget(t->runner) && (t->instances < TIMED_RUNS || !t->heuristic->family.sweep));
    if (runs_default) {
        CT_TRY(ct_evaluate_default(worker, instance, &record->default_value, error));
        ct_grid_note_run(&t->grid, ct_now() - began, worker->share);
    }
    worker->setting_count = t->knobs.setting_count;
    for (worker->setting = 0; worker->setting < worker->setting_count; worker->setting++) {
        CT_TRY(find_curve(t, worker, instance, error));
        for (size_t i = 0; i < worker->curve->pieces.count; i++)
            CT_TRY(ct_tuning_check_value(t, worker->curve->pieces.items[i].value, error));
        if (!(record->curves[worker->setting] = ct_curve_copy(worker->curve)))
            return CT_NO_MEMORY;
        reserve_time(t, worker->curve->pieces.count, 1);
    }
    if (!runs_default)
        record->default_value = ct_curve_at(worker->curve, usual);
    return ct_tuning_check_value(t, record->default_value, error);
}

ct_status ct_find_curves(ct_tuning *t, const ct_instances *instances, ct_error *error) {
    reserve_time(t, 0, 0);
    ct_batch *batch = &t->batch;
    batch->trusts_curves = t->options.sweep.no_check;
    batch->abandon = wants_grid;
    batch->kept = note_record;
    batch->listed = t->options.save ? open_save : nullptr;
    ct_inputs inputs = {instances, t->options.seed, t->runner->team, t->options.shard,
                        t->options.sample_size};
    t->given = instances;
    CT_TRY(ct_batch_run(batch, t->runner, inputs, sweep_instance, t, error));
    if (!t->save.journal.file || batch->stopped)
        return CT_OK;
    return ct_save_finish(&t->save, &batch->records, error);
}
