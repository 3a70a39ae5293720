/* For those who can afford several runs an instance: more rules, and the noise of perturbed runs.
 */
#include "base/random.h"
#include "learn/learning.h"
#include <math.h>
#include <string.h>

/* Of the search's runs. */
constexpr double portfolio_share = 0.5;
constexpr double temperature_share = 0.05;

static const double temperatures[] = {0.01, 0.03, CT_USUAL_TEMPERATURE, 0.15, 0.3};
constexpr size_t TEMPERATURES = CT_COUNT_OF(temperatures);
constexpr size_t TRIES = 8;

double ct_share_of_extra_runs(const ct_learning *l) {
    return temperature_share + (l->options.portfolio > 1 ? portfolio_share : 0);
}

/* The mean, over instances, of the share by which that candidate improves on the best so far. */
static double improvement(const ct_learning *l, size_t candidate, size_t instances,
                          const double *best) {
    double total = 0;
    for (size_t i = 0; i < instances; i++) {
        double cost = ct_queued_cost(&l->runs, candidate * instances + i);
        if (cost < best[i])
            total += (best[i] - cost) / fmax(fabs(best[i]), fabs(cost));
    }
    return total / (double)instances;
}

static void pick_greedily(ct_learning *l, const double *candidates, size_t count, size_t instances,
                          double *best) {
    for (size_t i = 0; i < instances; i++)
        best[i] = ct_queued_cost(&l->runs, i);
    while (l->rule_count < l->options.portfolio) {
        size_t next = 0;
        double most = 0;
        for (size_t candidate = 1; candidate < count; candidate++) {
            double found = improvement(l, candidate, instances, best);
            if (found > most) {
                most = found;
                next = candidate;
            }
        }
        if (!next)
            return;
        for (size_t i = 0; i < instances; i++)
            best[i] = fmin(best[i], ct_queued_cost(&l->runs, next * instances + i));
        memcpy(l->rules + l->rule_count++ * l->width, candidates + next * l->width,
               l->width * sizeof(double));
    }
}

static ct_status try_candidates(ct_learning *l, double *candidates, size_t count, size_t instances,
                                ct_error *error) {
    static const double reaches[] = {0.5, 1, 1.5};
    memcpy(candidates, l->rules, l->width * sizeof(double));
    ct_clear_queue(&l->runs);
    for (size_t c = 0; c < count; c++) {
        double *weights = candidates + c * l->width;
        if (c > 0)
            ct_strategy_variant(&l->strategy, reaches[c % CT_COUNT_OF(reaches)], weights);
        ct_round_weights(weights, l->width);
        for (size_t k = 0; k < l->width; k++)
            weights[k] = l->outcome.features[k].constant ? 0 : weights[k];
        for (size_t i = 0; i < instances; i++)
            CT_TRY(ct_queue_run(&l->runs, ct_searched_at(l, i), (ct_rule_call){weights}));
    }
    return ct_do_queued(&l->runs, error);
}

ct_status ct_grow_portfolio(ct_learning *l, size_t runs, ct_error *error) {
    if (l->options.portfolio < 2)
        return CT_OK;
    size_t count = CT_MAX(48, 3 * l->options.portfolio);
    size_t affordable = CT_MAX((size_t)(portfolio_share * (double)runs) / count, 4);
    size_t instances = CT_MIN(affordable, l->split.searched.count);
    double *candidates = CT_NEW(double, count * l->width + instances);
    if (!candidates)
        return CT_NO_MEMORY;
    ct_status status = try_candidates(l, candidates, count, instances, error);
    if (status == CT_OK)
        pick_greedily(l, candidates, count, instances, candidates + count * l->width);
    free(candidates);
    return status;
}

/* What the best of some dozens of runs would cost, were the tries from `first` on normal. */
static double promise(const ct_learning *l, size_t first, double scale) {
    constexpr double deviations = 2.3;
    double mean = 0, squares = 0;
    for (size_t k = 0; k < TRIES; k++)
        mean += ct_queued_cost(&l->runs, first + k) / TRIES;
    for (size_t k = 0; k < TRIES; k++)
        squares += pow(ct_queued_cost(&l->runs, first + k) - mean, 2);
    return (mean - deviations * sqrt(squares / (TRIES - 1))) / scale;
}

ct_status ct_learn_temperature(ct_learning *l, size_t runs, ct_error *error) {
    constexpr size_t RUNS_AN_INSTANCE = TEMPERATURES * TRIES;
    size_t instances = (size_t)(temperature_share * (double)runs) / RUNS_AN_INSTANCE;

    if (!l->outcome.made_choices || instances < 4)
        return CT_OK;
    ct_clear_queue(&l->runs);
    for (size_t place = 0; place < instances * RUNS_AN_INSTANCE; place++) {
        ct_rule_call call = {l->rules, temperatures[place / TRIES % TEMPERATURES],
                             ct_mix(l->options.seed) + place};
        CT_TRY(ct_queue_run(&l->runs, ct_searched_at(l, place / RUNS_AN_INSTANCE), call));
    }
    CT_TRY(ct_do_queued(&l->runs, error));
    double totals[TEMPERATURES] = {};
    for (size_t first = 0; first < instances * RUNS_AN_INSTANCE; first += RUNS_AN_INSTANCE) {
        double scale = 0;
        for (size_t k = 0; k < RUNS_AN_INSTANCE; k++)
            scale += fabs(ct_queued_cost(&l->runs, first + k));
        for (size_t t = 0; scale > 0 && t < TEMPERATURES; t++)
            totals[t] += promise(l, first + t * TRIES, scale);
    }
    size_t best = TEMPERATURES / 2;
    for (size_t t = 0; t < TEMPERATURES; t++)
        best = totals[t] < totals[best] ? t : best;
    l->temperature = temperatures[best];
    return CT_OK;
}
