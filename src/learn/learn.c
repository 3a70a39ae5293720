/* Learning, from the options to the outcome. */
#include "base/sum.h"
#include "data/rule_features.h"
#include "learn/learning.h"
#include "run/load.h"
#include "run/messages.h"
#include "run/tasks.h"
#include "stats/verdict.h"
#include "store/rules.h"
#include <math.h>

/* After a stop request, judging the rule so far may take this long. */
constexpr double seconds_after_a_stop = 1;
constexpr double most_of_budget_for_judging = 0.4;

ct_learn_options ct_learn_defaults(void) {
    return (ct_learn_options){
        .runs = 20000, .portfolio = 1, .confidence = 0.95, .holdout = 1.0 / 3, .seed = 1};
}

static ct_status check_options(ct_learning *l, const ct_family *family, ct_error *error) {
    const ct_learn_options *options = &l->options;
    CT_TRY(ct_require_features(family, error));
    CT_TRY(ct_check_proof_options(options->confidence, options->holdout, error));
    if (options->portfolio < 1 || options->portfolio > CT_MOST_IN_PORTFOLIO)
        return ct_fail(error, CT_BAD_USAGE, "`portfolio` is from 1 to %d", CT_MOST_IN_PORTFOLIO);
    if (options->runs < CT_RULES_A_GROUP)
        return ct_fail(error, CT_BAD_USAGE, "learning needs `runs` of at least %zu",
                       CT_RULES_A_GROUP);
    l->width = ct_feature_count(family->features);
    for (size_t k = 0; k < l->width; k++) {
        l->usual[k] = family->features[k].weight;
        l->allowed[k] = !options->only_count;
    }
    for (size_t i = 0, place; i < options->only_count; i++) {
        CT_TRY(ct_find_rule_feature(family, options->only[i], &place, error));
        l->allowed[place] = true;
    }
    return CT_OK;
}

static ct_status prepare(ct_learning *l, ct_instances *instances, ct_error *error) {
    ct_instances *test = l->options.test;
    CT_TRY(ct_heuristic_configure(&instances->heuristic, error));
    CT_TRY(check_options(l, &instances->heuristic.family, error));
    if (test && test->heuristic.given != instances->heuristic.given)
        return ct_fail(error, CT_BAD_USAGE, "the instances of `test` are of another family");
    CT_TRY(ct_known_optima_read(&l->optima, l->options.optima, error));
    CT_TRY(ct_load(instances, l->runner, error));
    if (test)
        CT_TRY(ct_load(test, l->runner, error));
    l->outcome.family = instances->heuristic.family;
    ct_account_for_reading(&instances->loaded, &l->outcome.reading);
    l->instance_count = instances->loaded.count + (test ? test->loaded.count : 0);
    if (!(l->rules = CT_NEW(double, l->options.portfolio * l->width)))
        return CT_NO_MEMORY;
    return ct_rule_runs_start(&l->runs, instances, test, l->runner);
}

static ct_status split(ct_learning *l) {
    const ct_records *own = &l->runs.instances->loaded;
    const ct_learn_options *options = &l->options;
    uint64_t *fingerprints =
        ct_fingerprints_of(own, options->test ? &options->test->loaded : nullptr);
    if (!fingerprints)
        return CT_NO_MEMORY;
    ct_status status = options->test ? ct_split_at(fingerprints, l->instance_count, own->count,
                                                   options->seed, &l->split)
                                     : ct_split_by_share(fingerprints, own->count, options->holdout,
                                                         options->seed, &l->split);
    free(fingerprints);
    return status;
}

/* The runs that the search can afford. It brings the deadline forward, to leave time for judging.
 */
static size_t plan_runs(ct_learning *l) {
    ct_runner *runner = l->runner;
    if (!ct_has_budget(runner))
        return l->options.runs;
    double ranks = runner->team ? runner->team->size : 1;
    double seconds_a_run = l->run_seconds / ct_runner_threads(runner) / ranks;
    double left = fmax(ct_budget_end(runner) - ct_now(), 0);
    double judging = 1.5 * seconds_a_run * (double)(l->instance_count * (1 + l->options.portfolio));
    left -= fmin(judging + 0.05 * left, most_of_budget_for_judging * left);
    runner->stop.deadline = ct_now() + left;
    double affordable = left / seconds_a_run / (1 + ct_share_of_extra_runs(l));
    if (affordable >= (double)l->options.runs)
        return l->options.runs;
    l->outcome.limit = CT_LIMIT_TIME;
    return (size_t)affordable;
}

static ct_status find_rules(ct_learning *l, ct_error *error) {
    size_t runs = plan_runs(l);
    CT_TRY(ct_search_weights(l, runs, error));
    CT_TRY(ct_weigh_features(l, error));
    CT_TRY(ct_grow_portfolio(l, runs, error));
    return ct_learn_temperature(l, runs, error);
}

/* A stop is no failure. */
static ct_status note_stop(ct_learning *l, ct_status status) {
    if (status != CT_STOPPED)
        return status;
    if (l->runner->stop.requested)
        l->outcome.limit = CT_LIMIT_INTERRUPT;
    else if (l->outcome.limit == CT_LIMIT_DATA)
        l->outcome.limit = CT_LIMIT_TIME;
    return CT_OK;
}

static ct_status judge_in_time(ct_learning *l, ct_error *error) {
    ct_stop *stop = &l->runner->stop;
    bool requested = atomic_exchange(&stop->requested, false);
    double end = fmin(ct_budget_end(l->runner), requested ? ct_now() + seconds_after_a_stop : NAN);
    stop->deadline = isnan(end) ? 0 : end;
    ct_status status = ct_judge_rules(l, error);
    if (requested)
        stop->requested = true;
    return note_stop(l, status);
}

static ct_status draw_learning_curve(ct_learning *l) {
    ct_learn_outcome *out = &l->outcome;
    double sign = ct_goal_sign(out->family.goal), gain = 0, size = 0;
    if (!(out->steps = CT_NEW(ct_learning_step, l->history.count)))
        return CT_NO_MEMORY;
    for (size_t g = 0; g < l->history.count; g++) {
        const ct_group_result *group = &l->history.items[g];
        double usual = out->instances[group->instance].default_value;
        if (!isnan(usual + group->cost)) {
            gain += -sign * usual - group->cost;
            size += fabs(usual);
        }
        if (g + 1 < l->history.count && group[1].generation == group->generation)
            continue;
        if (size > 0)
            out->steps[out->step_count++] =
                (ct_learning_step){(g + 1) * CT_RULES_A_GROUP, gain / size};
        gain = size = 0;
    }
    return CT_OK;
}

static ct_status compare_with_optima(ct_learning *l, ct_error *error) {
    ct_learn_outcome *out = &l->outcome;
    const ct_records *records = &l->runs.instances->loaded;
    double *optima;
    ct_sum usual = {}, learnt = {};
    ct_status status = ct_find_optima(&l->optima, records, false, &optima, &out->optima, error);
    for (size_t i = 0; status == CT_OK && i < records->count; i++) {
        const ct_learnt_instance *one = &out->instances[i];
        out->optima.known -= !isnan(optima[i]) && isnan(one->learnt_value);
        if (isnan(optima[i] + one->learnt_value))
            continue;
        ct_sum_add(&usual, ct_gap_to(out->family.goal, one->default_value, optima[i]));
        ct_sum_add(&learnt, ct_gap_to(out->family.goal, one->learnt_value, optima[i]));
        out->optima.beaten += ct_beats_optimum(out->family.goal, one->learnt_value, optima[i]);
    }
    out->default_gap = ct_sum_value(&usual) / (double)out->optima.known;
    out->learnt_gap = ct_sum_value(&learnt) / (double)out->optima.known;
    free(optima);
    return status;
}

static ct_status lead(ct_learning *l, ct_error *error) {
    ct_learn_outcome *out = &l->outcome;
    CT_TRY(split(l));
    CT_TRY(ct_study_features(l, error));
    l->temperature = CT_USUAL_TEMPERATURE;
    CT_TRY(note_stop(l, find_rules(l, error)));
    if (!out->runs)
        return ct_fail(error, CT_STOPPED, "%s before anything was learnt",
                       out->limit == CT_LIMIT_INTERRUPT ? "stopped" : "the budget ran out");
    CT_TRY(judge_in_time(l, error));
    bool keeps_default = out->verdict.status == CT_KEEP_DEFAULT;
    CT_TRY(ct_rules_new(&out->family, keeps_default ? l->usual : l->rules,
                        keeps_default ? 1 : l->rule_count, &out->rules));
    out->rules->temperature = l->temperature;
    out->runs_in_all = l->runs.done;
    if (l->options.traces_weights && out->made_choices && !keeps_default)
        CT_TRY(ct_trace_weights(l, error));
    CT_TRY(draw_learning_curve(l));
    return compare_with_optima(l, error);
}

static ct_status learn(ct_learning *l, ct_instances *instances, ct_error *error) {
    CT_TRY(prepare(l, instances, error));
    if (ct_is_helper(l->runner))
        return ct_serve_rule_runs(&l->runs, error);
    CT_TRY(lead(l, error));
    return ct_dismiss_helpers(l->runner);
}

ct_status ct_learn(ct_instances *instances, const ct_learn_options *options, ct_runner *runner,
                   ct_learn_outcome **outcome, ct_error *error) {
    ct_error cause = {};
    ct_runner spare = {};
    runner = ct_runner_begin(runner, &spare);
    ct_learning *l = CT_ZEROED(ct_learning, 1);
    if (l) {
        l->options = *options;
        l->runner = runner;
    }
    ct_status status = l ? learn(l, instances, &cause) : CT_NO_MEMORY;
    *outcome = (ct_learn_outcome *)l;
    if (status != CT_OK || ct_is_helper(runner)) {
        ct_learn_outcome_free(*outcome);
        *outcome = nullptr;
    }
    return ct_runner_end(runner, status, &cause, error);
}

void ct_learn_outcome_free(ct_learn_outcome *outcome) {
    ct_learning *l = (ct_learning *)outcome;
    if (!l)
        return;
    ct_rules_free(outcome->rules);
    for (size_t k = 0; k < l->width; k++)
        ct_curve_free(outcome->features[k].curve);
    free(outcome->instances);
    free(outcome->steps);
    ct_known_optima_free(&l->optima);
    ct_rule_runs_free(&l->runs);
    ct_split_free(&l->split);
    ct_strategy_free(&l->strategy);
    free(l->history.items);
    free(l->rules);
    free(l);
}
