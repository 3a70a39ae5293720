#include "run/messages.h"
#include "stats/shatter.h"
#include "stats/verdict.h"
#include "stats/worst_case.h"
#include "tune/steps.h"
#include <certune/plan.h>

constexpr double usual_epsilon = 0.05;

typedef struct planning {
    ct_plan_outcome outcome; /* first, so that a pointer to it leads back here */
    ct_tuning tuning;
    ct_shattering shattering;
    const char *names[CT_MOST_SHATTERED];
} planning;

ct_plan_options ct_plan_defaults(void) {
    return (ct_plan_options){NAN, NAN, NAN, NAN, NAN, ct_tune_defaults()};
}

static ct_status find_richness(const ct_instances *pilot, const ct_plan_options *options,
                               ct_richness *richness, ct_error *error) {
    int sources = !isnan(options->size) + !isnan(options->breakpoints) + !isnan(options->pdim);
    if (sources > 1 || (sources == 0 && !(pilot && ct_has_inputs(pilot))) ||
        (!pilot && !isnan(options->size)))
        return ct_fail(
            error, CT_BAD_USAGE,
            "plan needs one of: a family with `size` or pilot instances; `breakpoints`; `pdim`");
    if (!isnan(options->count) && !isnan(options->epsilon))
        return ct_fail(error, CT_BAD_USAGE, "give `count` or `epsilon`, and plan finds the other");
    if (options->size < 1 || options->breakpoints < 0 || options->pdim < 1 || options->count < 1 ||
        options->epsilon <= 0)
        return ct_fail(error, CT_BAD_USAGE, "the numbers of a plan must be positive");
    *richness = (ct_richness){options->breakpoints, options->pdim};
    if (pilot && pilot->heuristic.family.breakpoints && !isnan(options->size))
        richness->breakpoints = pilot->heuristic.family.breakpoints(options->size);
    return ct_check_proof_options(options->tune.confidence, options->tune.holdout, error);
}

static void plan_worst_case(const ct_plan_options *options, ct_richness richness,
                            ct_plan_outcome *out) {
    bool proved = !isnan(richness.breakpoints) || !isnan(richness.pseudo_dimension);
    double delta = 1 - options->tune.confidence;
    out->breakpoints = richness.breakpoints;
    out->pseudo_dimension_at_most = ct_pseudo_dimension_at_most(richness);
    out->instances = options->count;
    out->epsilon =
        isnan(options->count) && isnan(options->epsilon) ? usual_epsilon : options->epsilon;
    if (proved && isnan(options->count))
        out->instances = ct_worst_case_count(richness, out->epsilon, delta);
    else if (proved)
        out->epsilon = ct_round_up(ct_worst_case_epsilon(richness, options->count, delta), 1e-3);
}

static ct_status shatter(planning *p) {
    const ct_tuning *t = &p->tuning;
    CT_TRY(ct_shatter(t->all.curves, t->all.sample.count, &p->shattering));
    p->outcome.shattered = (size_t)p->shattering.count;
    for (int k = 0; k < p->shattering.count; k++)
        p->names[k] = t->batch.records.items[p->shattering.instances[k]].name;
    p->outcome.names = p->names;
    p->outcome.targets = p->shattering.targets;
    p->outcome.thetas = p->shattering.thetas;
    return CT_OK;
}

static ct_status plan_from_pilot(planning *p, ct_error *error) {
    ct_tuning *t = &p->tuning;
    ct_plan_outcome *out = &p->outcome;
    if (t->batch.stopped)
        return CT_STOPPED;
    CT_TRY(ct_find_choices(t, error));
    ct_interval range;
    ct_sample sample = t->all.sample;
    out->score = sample.scoring.kind = ct_certified_score(t, &range);
    out->pilot_instances = sample.count;
    out->regret =
        2 * (isnan(out->epsilon) ? usual_epsilon : out->epsilon) * (range.high - range.low);
    if (!ct_obstacle_to_certificate(t, &t->batch))
        out->instances_for_regret = ct_instances_for_regret(
            &sample, range, 1 - t->options.confidence, t->best, t->best, out->regret);
    if (t->fold_gains && t->options.holdout > 0)
        out->instances_for_verdict = ct_instances_for_proof(
            t->fold_gains, sample.count, t->options.confidence, t->options.holdout);
    ct_account_for_reading(&t->batch.records, &out->reading);
    return shatter(p);
}

static ct_status plan(planning *p, ct_instances *pilot, const ct_plan_options *options,
                      ct_runner *runner, ct_error *error) {
    ct_richness richness = {};
    if (pilot)
        CT_TRY(ct_heuristic_configure(&pilot->heuristic, error));
    CT_TRY(find_richness(pilot, options, &richness, error));
    plan_worst_case(options, richness, &p->outcome);
    p->outcome.instances_for_verdict = p->outcome.instances_for_regret = NAN;
    if (!pilot || !ct_has_inputs(pilot))
        return CT_OK;
    CT_TRY(ct_tuning_start(&p->tuning, &pilot->heuristic, &options->tune, runner, error));
    CT_TRY(ct_find_curves(&p->tuning, pilot, error));
    return ct_is_helper(runner) ? CT_OK : plan_from_pilot(p, error);
}

ct_status ct_plan(ct_instances *pilot, const ct_plan_options *options, ct_runner *runner,
                  ct_plan_outcome **outcome, ct_error *error) {
    ct_error cause = {};
    ct_runner spare = {};
    runner = ct_runner_begin(runner, &spare);
    planning *p = CT_ZEROED(planning, 1);
    ct_status status = p ? plan(p, pilot, options, runner, &cause) : CT_NO_MEMORY;
    *outcome = (ct_plan_outcome *)p;
    if (status != CT_OK || ct_is_helper(runner)) {
        ct_plan_outcome_free(*outcome);
        *outcome = nullptr;
    }
    return ct_runner_end(runner, status, &cause, error);
}

void ct_plan_outcome_free(ct_plan_outcome *outcome) {
    if (outcome)
        ct_tuning_free(&((planning *)outcome)->tuning);
    free(outcome);
}
