/* From the costs of runs to the responses that the search models, and back. */
#include "race/searcher.h"
#include "stats/paired.h"
#include <math.h>

constexpr double shift_share = 0.3;    /* of the geometric mean of the costs */
constexpr double failure_margin = 0.5; /* of the greatest excess over an instance's mean */
constexpr double least_spread = 1e-3;  /* of that between instances; doubles allow no less */
constexpr double bending_power = 0.4;  /* 0 would model the mean log, and 1 the mean */

constexpr double wide_gap = 8; /* the ratio of two excesses that are next in size */
constexpr size_t LEAST_EXCESSES = 8;

static int by_size(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static const double *sorted_scratch(ct_searcher *s, size_t count) {
    qsort(s->scratch.items, count, sizeof(double), by_size);
    return s->scratch.items;
}

double ct_response_of(const ct_searcher *s, double cost) {
    const ct_response_scale *scale = &s->scale;
    if (!scale->logarithmic)
        return asinh(fmin(fmax(cost / scale->unit, -1e300), 1e300));
    return scale->sign * log(fmax(scale->sign * cost + scale->shift, 1e-300));
}

double ct_cost_at_level(const ct_searcher *s, double level) {
    const ct_response_scale *scale = &s->scale;
    if (!scale->logarithmic)
        return scale->unit * sinh(level) + scale->factor;
    return scale->sign * (scale->factor * exp(scale->sign * level) - scale->shift);
}

/* A shift keeps costs of 0, and times below the clock's grain, from standing far apart. */
bool ct_choose_scale(ct_searcher *s) {
    ct_response_scale old = s->scale, *scale = &s->scale;
    *scale = (ct_response_scale){s->seen.low >= 0 || s->seen.high <= 0, s->seen.low >= 0 ? 1 : -1};
    size_t count = 0;
    double logs = 0;
    for (const ct_run *run = s->runs.items; run < s->runs.items + s->runs.count; run++)
        if (run->status == CT_RUN_DONE && run->cost != 0)
            logs += log(s->scratch.items[count++] = fabs(run->cost));
    if (!scale->logarithmic)
        scale->unit = 10 * sorted_scratch(s, count)[count / 4];
    else if (s->seen.low == 0 || s->seen.high == 0)
        scale->shift = shift_share * exp(logs / fmax((double)count, 1));
    return scale->logarithmic != old.logarithmic || scale->sign != old.sign ||
           !scale->shift != !old.shift;
}

/* NaN if nothing has been learnt. */
static double expected_response(const ct_searcher *s, const ct_run *run) {
    return s->sites.items[run->candidate].level + s->offsets[run->instance];
}

static bool has_cost(const ct_run *run) {
    return run->status == CT_RUN_DONE || run->status == CT_RUN_CUT;
}

static double excess_of(const ct_searcher *s, const ct_run *run) {
    return ct_response_of(s, run->cost) - s->centres[run->instance].least;
}

/* A target may give 1e9 for "no solution". Taken at its word, that would drown all else. */
static bool counts_as_failure(const ct_searcher *s, const ct_run *run) {
    return !has_cost(run) || excess_of(s, run) > s->scale.greatest_excess;
}

/* The last before a wide gap among the runs' excesses. */
static void find_greatest_excess(ct_searcher *s) {
    const ct_run *first = s->runs.items, *end = first + s->runs.count;
    for (const ct_run *run = first; run < end; run++)
        s->centres[run->instance] = (ct_centre){.least = INFINITY};
    for (const ct_run *run = first; run < end; run++) {
        double *least = &s->centres[run->instance].least;
        if (has_cost(run))
            *least = fmin(*least, ct_response_of(s, run->cost));
    }
    size_t count = 0;
    for (const ct_run *run = first; run < end; run++)
        if (has_cost(run) && excess_of(s, run) > 0)
            s->scratch.items[count++] = excess_of(s, run);
    const double *excesses = sorted_scratch(s, count);
    s->scale.greatest_excess = INFINITY;
    for (size_t k = CT_MAX(count / 4, LEAST_EXCESSES); k < count; k++)
        if (excesses[k] > wide_gap * excesses[k - 1])
            s->scale.greatest_excess = fmin(s->scale.greatest_excess, excesses[k - 1]);
}

/* Settings may differ by a thousandth where instances differ tenfold. So the model's unit is the
 * spread of the responses within an instance. */
void ct_measure_spreads(ct_searcher *s) {
    const ct_run *first = s->runs.items, *end = first + s->runs.count;
    find_greatest_excess(s);
    ct_paired all = {};
    double squares = 0, freedom = 0, excess = 0;
    for (const ct_run *run = first; run < end; run++) {
        if (counts_as_failure(s, run))
            continue;
        ct_centre *centre = &s->centres[run->instance];
        double response = ct_response_of(s, run->cost), distance = response - centre->mean;
        freedom += centre->count > 0;
        centre->mean += distance / ++centre->count;
        squares += distance * (response - centre->mean);
        ct_paired_add(&all, response);
    }
    for (const ct_run *run = first; run < end; run++) {
        ct_centre *centre = &s->centres[run->instance];
        if (!counts_as_failure(s, run))
            excess = fmax(excess, ct_response_of(s, run->cost) - centre->mean);
        else if (centre->count == 0)
            centre->mean = all.mean;
    }
    double total = sqrt(all.squares / (double)ct_paired_count(&all));
    if (!(total > 1e-12 * fabs(all.mean)))
        total = 1 + 0.1 * fabs(all.mean);
    s->model.scale = freedom > 0 ? fmax(sqrt(squares / freedom), least_spread * total) : total;
    s->model.instance_scale = total;
    /* Above every run that ended, but not so far as to drown their differences. */
    s->scale.failure = fmax((1 + failure_margin) * excess, 3 * s->model.scale);
}

/* The mean of a normal variable, given that it is above `least`. */
static double mean_above(double least, double mean, double deviation) {
    double z = (least - mean) / deviation;
    if (!(z < 6))
        return least + deviation / 6;
    return mean + deviation * sqrt(2 / M_PI) * exp(-z * z / 2) / erfc(z / M_SQRT2);
}

/* Users pay the mean cost, and the mean log would forgive rare long runs. So a run's distance from
 * what was expected is measured on a scale between the log and the cost itself. */
static double toward_mean(const ct_searcher *s, double response, double expected) {
    double power = bending_power * s->scale.sign, distance = response - expected;
    if (!s->scale.logarithmic || isnan(expected))
        return response;
    double bent = fmin(fmax(distance, -3), 3), scale = ct_surrogate_deviation(&s->model, CT_NOISE);
    bent = fmin(fmax(bent, -3 * scale), 3 * scale);
    return response - bent + expm1(power * bent) / power;
}

double ct_run_response(const ct_searcher *s, const ct_run *run) {
    double expected = expected_response(s, run), response = ct_response_of(s, run->cost);
    if (counts_as_failure(s, run)) {
        response = s->centres[run->instance].mean + s->scale.failure;
        return isfinite(s->rules.range.high)
                   ? fmin(response, ct_response_of(s, s->rules.range.high))
                   : response;
    }
    if (run->status == CT_RUN_DONE)
        return toward_mean(s, response, expected);
    if (isnan(expected))
        return response + M_LN2;
    double deviation = ct_surrogate_deviation(&s->model, CT_NOISE) + 0.2;
    return toward_mean(s, mean_above(response, expected, deviation), expected);
}

void ct_find_factor(ct_searcher *s) {
    double costs = 0, levels = 0, count = 0;
    for (const ct_run *run = s->runs.items; run < s->runs.items + s->runs.count; run++) {
        if (run->status != CT_RUN_DONE || counts_as_failure(s, run))
            continue;
        double level = s->sites.items[run->candidate].level;
        costs += s->scale.logarithmic ? s->scale.sign * run->cost + s->scale.shift : run->cost;
        levels += s->scale.logarithmic ? exp(s->scale.sign * level) : s->scale.unit * sinh(level);
        count++;
    }
    s->scale.factor = s->scale.logarithmic ? costs / levels : (costs - levels) / count;
}
