/* Tuning, from the curves to the outcome. */
#include "run/messages.h"
#include "store/curves_settings.h"
#include "tune/steps.h"

ct_tune_options ct_tune_defaults(void) {
    return ct_usual_tune_options;
}

static ct_limit limit_of(const ct_tuning *t) {
    if (!t->batch.stopped && !t->grid.point_count)
        return CT_LIMIT_DATA;
    return t->runner->stop.requested ? CT_LIMIT_INTERRUPT : CT_LIMIT_TIME;
}

static void describe_run(ct_tuning *t) {
    ct_tune_outcome *out = &t->outcome;
    out->family = t->heuristic->family;
    out->score = t->scoring.kind;
    out->goal = ct_score_goal(&t->scoring);
    out->range[0] = t->knobs.range.low;
    out->range[1] = t->knobs.range.high;
    memcpy(out->knob_names, t->knobs.names, sizeof out->knob_names);
    out->knob_count = t->knobs.knob_count;
    out->setting_count = t->knobs.setting_count;
    out->instances = out->with_curves = t->batch.records.count;
    out->available = t->batch.is_sample && t->batch.stopped ? 0 : t->batch.available;
    out->limit = limit_of(t);
    out->grid = t->grid.points;
    out->grid_count = t->grid.point_count;
    out->save_unfinished = t->save.journal.file != nullptr;
    ct_account_for_reading(&t->batch.records, &out->reading);
}

static void describe_curve(ct_tuning *t) {
    ct_tune_outcome *out = &t->outcome;
    out->at_default =
        (ct_tune_choice){out->family.theta_default, .mean = ct_mean_score(&t->all.sample, nullptr)};
    ct_get_knobs(&t->knobs, t->heuristic->values, out->at_default.knobs);
    size_t piece = ct_curve_find(out->curve, t->best.theta);
    out->best = ct_public_choice(t, t->best);
    out->best_from = out->curve->pieces.items[piece].from;
    out->best_to = ct_curve_piece_end(out->curve, piece);
    for (size_t k = 0; k < t->knobs.setting_count; k++)
        out->theta_matters |= t->all.overlays[k].step_count > t->all.sample.count;
}

ct_status ct_conclude_tuning(ct_tuning *t, ct_error *error) {
    double began = ct_now();
    describe_run(t);
    CT_TRY(ct_find_choices(t, error));
    describe_curve(t);
    double chosen = ct_now();
    CT_TRY(ct_give_verdict(t, error));
    t->outcome.verdict_seconds = ct_now() - chosen;
    CT_TRY(ct_estimate_giveaway(t, error));
    CT_TRY(ct_certify_tuning(t));
    t->outcome.curve_seconds = began - t->runner->started;
    t->outcome.statistics_seconds = ct_now() - began;
    return CT_OK;
}

static ct_status tune(ct_tuning *t, ct_instances *instances, const ct_tune_options *options,
                      ct_runner *runner, ct_error *error) {
    CT_TRY(ct_heuristic_configure(&instances->heuristic, error));
    CT_TRY(ct_tuning_start(t, &instances->heuristic, options, runner, error));
    if (options->test && options->test->heuristic.given != instances->heuristic.given)
        return ct_fail(error, CT_BAD_USAGE, "the instances of `test` are of another family");
    if (options->test)
        CT_TRY(ct_heuristic_configure(&options->test->heuristic, error));
    CT_TRY(ct_find_curves(t, instances, error));
    if (ct_is_helper(runner))
        return ct_has_test(t) ? ct_help_with_test(t, error) : CT_OK;
    if (!options->shard.count)
        return ct_conclude_tuning(t, error);
    if (t->batch.stopped)
        return ct_fail(error, CT_STOPPED, "the shard is unfinished; the same command resumes it");
    describe_run(t);
    return CT_OK;
}

ct_status ct_tune(ct_instances *instances, const ct_tune_options *options, ct_runner *runner,
                  ct_tune_outcome **outcome, ct_error *error) {
    ct_error cause = {};
    ct_runner spare = {};
    runner = ct_runner_begin(runner, &spare);
    ct_tuning *t = CT_ZEROED(ct_tuning, 1);
    ct_status status = t ? tune(t, instances, options, runner, &cause) : CT_NO_MEMORY;
    *outcome = (ct_tune_outcome *)t;
    if (status != CT_OK || ct_is_helper(runner)) {
        ct_tune_outcome_free(*outcome);
        *outcome = nullptr;
    }
    return ct_runner_end(runner, status, &cause, error);
}

void ct_tune_outcome_free(ct_tune_outcome *outcome) {
    if (outcome)
        ct_tuning_free((ct_tuning *)outcome);
    free(outcome);
}

ct_tuned_instance ct_tune_instance(const ct_tune_outcome *outcome, size_t index) {
    const ct_tuning *t = (const ct_tuning *)outcome;
    const ct_record *record = &t->batch.records.items[index];
    return (ct_tuned_instance){record->name, record->curves[t->best.setting], record->default_value,
                               ct_recommended_value(t, record)};
}

double ct_tune_score(const ct_tune_outcome *outcome, size_t index, double value) {
    return ct_score(&((const ct_tuning *)outcome)->all.sample.scoring, index, value);
}
