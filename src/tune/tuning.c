#include "tune/tuning.h"

#include "base/random.h"
#include "io/names.h"
#include "tune/settings.h"

/* The time that a budget keeps back for the statistics: half as much again as they were measured to
 * take. */
constexpr double seconds_a_piece = 6e-7;
constexpr double seconds_an_instance = 8e-6;
constexpr double seconds_a_written_piece = 2e-6;
constexpr int TIMED_RUNS = 4;
constexpr double test_share_of_budget = 0.2;

static bool wants_grid(void *context) {
    ct_tuning *t = context;
    return ct_pace_wants_grid(&t->pace, &t->batch);
}

static ct_status parse_shard(ct_tuning *t, ct_error *error) {
    const char *text = ct_job_text(t->job, CT_OPT_SHARD), *at;
    double index = 1, count = 1;
    if (text && (!(at = ct_scan_number(text, &index)) || *at != '/' ||
                 !(at = ct_scan_number(at + 1, &count)) || *at ||
                 !(index >= 1 && index <= count && count <= 1e9) || index != rint(index) ||
                 count != rint(count)))
        return ct_fail(error, CT_BAD_USAGE, "--shard takes I/N with I from 1 to N, not '%s'", text);
    t->shard = (ct_shard){(size_t)index - 1, (size_t)count};
    if (text && (!ct_job_given(t->job, CT_OPT_SAVE) || t->job->runner.team))
        return ct_fail(error, CT_BAD_USAGE, "--shard needs --save FILE, and a process of its own");
    return CT_OK;
}

ct_status ct_tuning_start(ct_tuning *t, ct_job *job, ct_error *error) {
    *t = (ct_tuning){.job = job,
                     .pace = {job, .lock = PTHREAD_MUTEX_INITIALIZER},
                     .batch.abandon = wants_grid,
                     .scoring = {.kind = (ct_score_kind)ct_job_number(job, CT_OPT_SCORE),
                                 .goal = job->family->goal,
                                 .cap = ct_job_number(job, CT_OPT_CAP)}};
    if (t->scoring.kind == CT_SCORE_SHARE && !job->family->scale)
        return ct_fail(error, CT_BAD_USAGE,
                       "%s has no scale, so no --score share; try --score gain", job->family->name);
    CT_TRY(ct_job_range(job, &t->range, error));
    CT_TRY(ct_knobs_start(&t->knobs, job, error));
    t->pace.range = t->range;
    t->pace.setting_count = t->knobs.setting_count;
    return parse_shard(t, error);
}

static void free_sample(ct_owned_sample *owned) {
    for (size_t k = 0; owned->overlays && k < owned->sample.setting_count; k++)
        ct_overlay_free(&owned->overlays[k]);
    free(owned->overlays);
    free(owned->curves);
    free(owned->scales);
    free(owned->defaults);
    free(owned->keys);
}

void ct_tuning_free(ct_tuning *t) {
    free_sample(&t->all);
    free_sample(&t->distinct);
    free(t->folds);
    ct_curve_free(t->mean);
    free(t->knobs.values);
    ct_batch_free(&t->batch);
    ct_save_free(&t->save);
}

ct_status ct_tuning_admit(const ct_tuning *t, const void *instance, ct_record *record,
                          ct_error *error) {
    const ct_family *family = t->job->family;
    if (family->size && (double)family->size(instance) > ct_job_number(t->job, CT_OPT_MAX_SIZE))
        return ct_fail(error, CT_BAD_INPUT, "its size, %zu, is above --max-size %s",
                       family->size(instance), ct_job_text(t->job, CT_OPT_MAX_SIZE));
    if (t->scoring.kind == CT_SCORE_SHARE)
        record->scale = family->scale(instance);
    return CT_OK;
}

ct_status ct_tuning_check_value(const ct_tuning *t, double value, ct_error *error) {
    double most = ct_job_number(t->job, CT_OPT_MAX_VALUE);
    if (value > most || (value < 0 && !isnan(most)))
        return ct_fail(error, CT_BAD_INPUT, "the objective %s is outside [0, --max-value %s]",
                       ct_shortest(value).text, ct_shortest(most).text);
    if (value < 0 && t->scoring.kind != CT_SCORE_VALUE)
        return ct_fail(error, CT_BAD_INPUT, "--score %s needs objectives that are not negative",
                       ct_score_name(t->scoring.kind));
    return CT_OK;
}

/* Brings the deadline forward by what remains to be done with the curves so far. */
static void reserve_time(ct_tuning *t, size_t new_pieces, size_t new_instances) {
    ct_job *job = t->job;
    if (!ct_job_given(job, CT_OPT_BUDGET))
        return;
    int files = ct_job_given(job, CT_OPT_CURVE) + ct_job_given(job, CT_OPT_INSTANCE_CURVES);
    double reserve = (double)(atomic_fetch_add(&t->pieces, new_pieces) + new_pieces) *
                         (seconds_a_piece + files * seconds_a_written_piece) +
                     (double)atomic_fetch_add(&t->instances, new_instances) * seconds_an_instance;
    if (ct_job_given(job, CT_OPT_TEST))
        reserve += test_share_of_budget * ct_job_number(job, CT_OPT_BUDGET);
    job->runner.stop.deadline = fmax(ct_budget_end(&job->runner) - reserve, job->runner.started);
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
    return ct_save_add(&t->save, &t->batch, record, error);
}

static ct_status open_save(void *context, uint64_t names_hash, ct_error *error) {
    ct_tuning *t = context;
    return ct_save_open(&t->save, t->job, ct_header_new(t->job, names_hash, t->shard), error);
}

ct_status ct_tuning_check_saved(const ct_tuning *t, const ct_record *record, const char *path,
                                ct_error *error) {
    size_t count = 0;
    while (record->curves[count] && record->curves[count]->end == t->range.high &&
           record->curves[count]->pieces.items[0].from == t->range.low)
        count++;
    if (count != t->knobs.setting_count || record->curves[count])
        return ct_fail(error, CT_BAD_INPUT, "%s: the curves do not fit the settings", path);
    return CT_OK;
}

static ct_status find_curve(ct_tuning *t, ct_worker *worker, const void *instance,
                            ct_error *error) {
    const ct_value *options = ct_setting(&t->knobs, worker->setting);
    ct_status status =
        wants_grid(t) ? CT_STOPPED : ct_evaluate_curve(worker, instance, options, t->range, error);
    if (status == CT_STOPPED && t->pace.point_count)
        return ct_evaluate_grid(&t->pace, worker, instance, options, error);
    return status;
}

static ct_status sweep_instance(void *context, ct_worker *worker, const void *instance,
                                ct_record *record, ct_error *error) {
    ct_tuning *t = context;
    double usual = t->job->family->theta_default, began = ct_now();
    CT_TRY(ct_tuning_admit(t, instance, record, error));
    if (ct_save_reuse(&t->save, record))
        return ct_tuning_check_saved(t, record, t->save.path, error);
    if (!(record->curves = CT_ZEROED(ct_curve *, t->knobs.setting_count + 1)))
        return CT_NO_MEMORY;
    /* The curve has the default's value too, but the pace needs the time of some single runs. */
    bool runs_default = t->knobs.knob_count || usual < t->range.low || usual >= t->range.high ||
                        (ct_job_given(t->job, CT_OPT_BUDGET) &&
                         (t->instances < TIMED_RUNS || !t->job->family->sweep));
    if (runs_default) {
        CT_TRY(ct_evaluate_default(worker, instance, &record->default_value, error));
        ct_pace_note_run(&t->pace, ct_now() - began, worker->share);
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

ct_status ct_find_repeats(const ct_batch *batch, const ct_batch *known, bool **repeated,
                          size_t *count) {
    size_t earlier = known ? known->records.count : 0;
    ct_names seen = {};
    ct_status status = (*repeated = CT_ZEROED(bool, batch->records.count)) ? CT_OK : CT_NO_MEMORY;
    *count = 0;
    for (size_t i = 0; status == CT_OK && i < earlier + batch->records.count; i++) {
        const ct_record *record =
            i < earlier ? &known->records.items[i] : &batch->records.items[i - earlier];
        size_t before = seen.keys.count;
        status = ct_names_add_number(&seen, record->fingerprint >> 1, &(uint32_t){});
        if (i >= earlier)
            *count += (*repeated)[i - earlier] = seen.keys.count == before;
    }
    ct_names_free(&seen);
    return status;
}

/* Of the records that are not `left_out`, which may be NULL. */
static ct_status build_sample(const ct_tuning *t, const bool *left_out, size_t count,
                              ct_owned_sample *owned) {
    *owned = (ct_owned_sample){.sample = {count, t->knobs.setting_count, .scoring = t->scoring},
                               .overlays = CT_ZEROED(ct_overlay, t->knobs.setting_count),
                               .curves = CT_NEW(const ct_curve *, count * t->knobs.setting_count),
                               .scales = CT_NEW(double, count),
                               .defaults = CT_NEW(double, count),
                               .keys = CT_NEW(uint64_t, count)};
    if (!owned->overlays || !owned->curves || !owned->scales || !owned->defaults || !owned->keys)
        return CT_NO_MEMORY;
    owned->sample.overlays = owned->overlays;
    owned->sample.keys = owned->keys;
    owned->sample.threads = ct_runner_threads(&t->job->runner);
    owned->sample.scoring.scales = owned->scales;
    owned->sample.scoring.defaults = owned->defaults;
    uint64_t seed = (uint64_t)ct_job_number(t->job, CT_OPT_SEED);
    for (size_t r = 0, i = 0; r < t->batch.records.count; r++) {
        const ct_record *record = &t->batch.records.items[r];
        if (left_out && left_out[r])
            continue;
        for (size_t k = 0; k < t->knobs.setting_count; k++)
            owned->curves[k * count + i] = record->curves[k];
        owned->scales[i] = record->scale;
        owned->defaults[i] = record->default_value;
        owned->keys[i++] = ct_random_start(seed, record->fingerprint).state;
    }
    for (size_t k = 0; k < t->knobs.setting_count; k++)
        CT_TRY(ct_overlay_build(&owned->overlays[k], owned->curves + k * count, count,
                                owned->sample.threads));
    return CT_OK;
}

static ct_status build_samples(ct_tuning *t) {
    bool *repeated;
    size_t count = t->batch.records.count, repeats;
    ct_status status = ct_find_repeats(&t->batch, nullptr, &repeated, &repeats);
    if (status == CT_OK && repeats)
        status = build_sample(t, repeated, count - repeats, &t->distinct);
    free(repeated);
    return status == CT_OK ? build_sample(t, nullptr, count, &t->all) : status;
}

ct_status ct_tuning_find_best(ct_tuning *t, ct_error *error) {
    ct_goal goal = ct_score_goal(&t->scoring);
    double best_merit = -INFINITY;
    for (size_t k = 0; k < t->knobs.setting_count; k++) {
        ct_curve *mean;
        ct_status status = ct_overlay_mean(&t->all.overlays[k], &t->all.sample.scoring, &mean);
        if (status != CT_OK)
            return ct_fail(error, status, "the sum of the objectives is too large");
        size_t piece = ct_curve_best(mean, goal);
        double merit = ct_goal_sign(goal) * mean->pieces.items[piece].value;
        bool better = merit > best_merit;
        ct_curve_free(better ? t->mean : mean);
        if (!better)
            continue;
        best_merit = merit;
        t->mean = mean;
        t->best = (ct_choice){k, ct_grid_point(&t->pace, ct_curve_inner_theta(mean, piece))};
    }
    return CT_OK;
}

ct_status ct_tuning_sweep(ct_tuning *t, ct_error *error) {
    reserve_time(t, 0, 0);
    ct_inputs inputs = ct_job_inputs(t->job);
    inputs.shard = t->shard;
    t->batch.kept = note_record;
    t->batch.listed = ct_job_given(t->job, CT_OPT_SAVE) ? open_save : nullptr;
    CT_TRY(ct_batch_run(&t->batch, t->job, inputs, sweep_instance, t, error));
    return t->save.journal.file && !t->batch.stopped ? ct_save_finish(&t->save, &t->batch, error)
                                                     : CT_OK;
}

ct_status ct_tuning_lay_out(ct_tuning *t) {
    for (size_t i = 0; t->pace.point_count && i < t->batch.records.count; i++)
        for (ct_curve **curve = t->batch.records.items[i].curves; *curve; curve++)
            CT_TRY(ct_restrict_to_grid(&t->pace, curve));
    return build_samples(t);
}

ct_score_kind ct_certified_score(const ct_tuning *t, ct_interval *range) {
    if (t->scoring.kind == CT_SCORE_SHARE) {
        *range = (ct_interval){0, 1};
        return CT_SCORE_SHARE;
    }
    if (t->scoring.kind == CT_SCORE_VALUE && ct_job_given(t->job, CT_OPT_MAX_VALUE)) {
        *range = (ct_interval){0, ct_job_number(t->job, CT_OPT_MAX_VALUE)};
        return CT_SCORE_VALUE;
    }
    *range = (ct_interval){-t->scoring.cap, t->scoring.cap};
    return CT_SCORE_GAIN;
}

static bool has_negative_objective(const ct_record *record) {
    bool negative = record->default_value < 0 || record->tried[0] < 0 || record->tried[1] < 0;
    for (ct_curve **curve = record->curves; curve && *curve; curve++)
        for (size_t piece = 0; piece < (*curve)->pieces.count; piece++)
            negative |= (*curve)->pieces.items[piece].value < 0;
    return negative;
}

const char *ct_obstacle_to_proof(const ct_tuning *t, const ct_batch *batch) {
    if (t->shards_missing)
        return "some shards are missing, and those that finish first may be the easy ones";
    if (!batch->fair)
        return "the run was cut short, and the instances done are not a random sample of the input "
               "(for one that is, give each instance a file of its own, outside any archive)";
    for (size_t i = 0; t->scoring.kind == CT_SCORE_VALUE && i < batch->records.count; i++)
        if (has_negative_objective(&batch->records.items[i]))
            return "some objectives are negative, so they have no known range";
    return nullptr;
}

double ct_mean_score(const ct_sample *sample, const ct_choice *choice) {
    ct_sum sum = {};
    for (size_t i = 0; i < sample->count; i++)
        ct_sum_add(&sum, ct_score(&sample->scoring, i,
                                  choice ? ct_sample_value(sample, i, *choice)
                                         : sample->scoring.defaults[i]));
    return ct_sum_value(&sum) / (double)sample->count;
}

void ct_put_choice(const ct_tuning *t, const char *parent, ct_choice choice, ct_result *result) {
    ct_put_number(result, ct_path(parent, "theta").text, choice.theta);
    if (t->knobs.knob_count)
        ct_put(result, ct_path(parent, "options").text,
               ct_knobs_json(&t->knobs, ct_setting(&t->knobs, choice.setting)));
}
