/* From the fits to the verdict, and to the selector that it recommends. */
#include "run/messages.h"
#include "select/account.h"
#include "stats/verdict.h"

typedef struct whole_outcome {
    ct_select_outcome outcome;
    ct_arena arena;
} whole_outcome;

ct_select_options ct_select_defaults() {
    return (ct_select_options){.holdout = 1.0 / 3, .confidence = 0.95, .seed = 1};
}

void ct_select_outcome_free(ct_select_outcome *outcome) {
    if (!outcome)
        return;
    ct_selector_free(outcome->selector);
    ct_arena_free(&((whole_outcome *)outcome)->arena);
    free(outcome);
}

/* A run that is missing counts as a failure, which must never pass for a gain on the baseline. */
static double gain_on_baseline(const ct_select_data *data, const ct_trained *trained, size_t row,
                               size_t pick) {
    size_t baseline = trained->selector->single_best;
    double gain = ct_run_cost(data, row, baseline) -
                  ct_replay_all(data, row, &trained->selector->schedule, trained->steps, pick).cost;
    bool is_known = data->costs->endings[row * data->algorithms + baseline] != CT_NEVER_RAN;
    return is_known ? gain : fmin(gain, 0);
}

/* The search part's own gains set the first cap on losses, so they come from trees that did not see
 * the instance. */
static void find_trial_gains(const ct_study *study, double *gains) {
    const ct_trained *trained = &study->on_search_part;
    const ct_indices *searched = &study->split.searched;
    for (size_t row = 0; row < study->data->rows; row++)
        gains[row] = NAN;
    if (!trained->selector)
        return;
    for (size_t k = 0; k < searched->count; k++)
        gains[searched->items[k]] =
            gain_on_baseline(study->data, trained, searched->items[k], trained->picks[k]);
    for (size_t row = 0; row < study->data->rows; row++)
        if (isnan(gains[row]))
            gains[row] = gain_on_baseline(study->data, trained, row,
                                          ct_trained_pick(trained, study->data, row));
}

static ct_status judge(const ct_study *study, const ct_select_options *options, double *gains,
                       ct_select_outcome *o) {
    ct_verdict *verdict = &o->verdict;
    find_trial_gains(study, gains);
    CT_TRY(ct_judge(&(ct_trial){&study->split, gains, options->confidence, o->single_best.mean},
                    verdict));
    /* Presolvers alone can beat the single best, which would say nothing for the selector. */
    if (verdict->status == CT_PROVED && !o->features_help) {
        verdict->status = CT_UNPROVED;
        verdict->gain_at_least = verdict->loss_cap = verdict->beyond_cap = NAN;
        verdict->obstacle = "the features show no gain of their own";
    }
    for (size_t k = 0; k < study->rows.count; k++) {
        size_t row = study->rows.items[k];
        gains[k] =
            ct_run_cost(study->data, row, study->single_best) - study->tried[row].selected.cost;
    }
    ct_judge_by_estimate(verdict, gains, study->rows.count,
                         options->holdout > 0 ? options->holdout : ct_select_defaults().holdout);
    return CT_OK;
}

static ct_status recommend(ct_study *study, ct_select_outcome *o) {
    if (o->verdict.status == CT_KEEP_DEFAULT) {
        CT_TRY(ct_constant_selector(study->data, study->single_best, &o->selector));
    } else {
        ct_trained *kept = o->verdict.status == CT_PROVED ? &study->on_search_part : &study->on_all;
        o->selector = kept->selector;
        kept->selector = nullptr;
    }
    o->baseline = o->selector->algorithms.items[o->selector->single_best];
    for (size_t place = 0; place < o->algorithm_count; place++)
        if (strcmp(o->algorithms[place].name, o->baseline) == 0)
            o->verdict.default_mean = o->algorithms[place].alone.mean;
    return CT_OK;
}

static ct_status conclude(ct_study *study, const ct_select_options *options,
                          ct_select_outcome **outcome) {
    whole_outcome *whole = CT_ZEROED(whole_outcome, 1);
    if (!whole)
        return CT_NO_MEMORY;
    *outcome = &whole->outcome;
    CT_TRY(ct_give_account(study, &whole->arena, *outcome));
    double *gains = ct_arena_take(&whole->arena, study->rows.count, sizeof *gains);
    CT_TRY(gains ? judge(study, options, gains, *outcome) : CT_NO_MEMORY);
    return recommend(study, *outcome);
}

static ct_status check(const ct_select_data *data, const ct_select_options *options,
                       ct_error *error) {
    if (!(options->holdout >= 0 && options->holdout <= 0.9))
        return ct_fail(error, CT_BAD_USAGE, "`holdout` must be in [0, 0.9]");
    if (!(options->confidence >= 0.5 && options->confidence < 1))
        return ct_fail(error, CT_BAD_USAGE, "`confidence` must be in [0.5, 1)");
    if (data->algorithms < 2)
        return ct_fail(error, CT_BAD_INPUT, "there is only one algorithm to select from");
    for (size_t column = 0; column < data->feature_names.count; column++)
        if (!data->columns[column].is_constant && !data->columns[column].is_ignored)
            return CT_OK;
    return ct_fail(error, CT_BAD_INPUT,
                   "there is no feature that is not constant, so nothing tells instances apart");
}

ct_status ct_select(const ct_select_data *data, const ct_select_options *options, ct_runner *runner,
                    ct_select_outcome **outcome, ct_error *error) {
    ct_runner spare = {};
    ct_error cause = {};
    ct_study study = {};
    *outcome = nullptr;
    runner = ct_runner_begin(runner, &spare);
    if (ct_is_helper(runner))
        return CT_OK;
    ct_status status = check(data, options, &cause);
    if (status == CT_OK)
        status = ct_run_study(&study, data, options, runner, &cause);
    if (status == CT_OK)
        status = conclude(&study, options, outcome);
    ct_study_free(&study);
    if (status != CT_OK) {
        ct_select_outcome_free(*outcome);
        *outcome = nullptr;
    }
    return ct_runner_end(runner, status, &cause, error);
}
