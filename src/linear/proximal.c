/* Proximal quasi-Newton steps, for an objective with an L1 term. One pass over the rows a step. */
#include "linear/curvature.h"
#include "linear/line_search.h"
#include <math.h>
#include <string.h>

constexpr int MOST_STEPS = 5000;
constexpr int MOST_HALVINGS = 30;
constexpr int SHORT_FIT = 12;

typedef struct proximal {
    ct_line_search line;
    ct_curvature curvature;
    double *step, *change; /* of the weights and of the gradient, in the last move */
    double spread;         /* at the weights: see find_spread */
} proximal;

/* Shrinking each row's slope to a share s lowers the line that supports its loss. In the mean that
 * is by at most (1 − s)·loss, as no loss is negative; and by at most (1 − s)² times this. For
 * probabilities it is a Kullback-Leibler divergence, which χ² bounds: the odds against the label.
 */
static double find_spread(const proximal *s) {
    const ct_problem *p = s->line.problem;
    if (!p->loss->gives_probabilities && isfinite(p->loss->most_slope))
        return INFINITY;
    double total = 0;
    for (size_t k = 0; k < p->subset.count; k++) {
        double slope = 0;
        for (size_t output = 0; output < p->outputs; output++)
            slope = CT_MAX(slope, fabsf(s->line.evaluator.slopes[k * p->outputs + output]));
        slope *= 1 + 2e-7; /* it was rounded to single precision */
        total += ct_row_weight(p, p->subset.ascending[k]) *
                 (p->loss->gives_probabilities ? slope / CT_MAX(1 - slope, 0) : slope * slope / 2);
    }
    return total / (double)p->subset.count;
}

/* The mean loss is at least that lowered line. With the penalty added, the line has a least value
 * in closed form, which bounds the least objective. */
static double least_with_share(const proximal *s, double share, double loss) {
    const ct_problem *p = s->line.problem;
    double rest = 1 - share, beyond = 0;
    double at_zero = loss - fmin(rest * loss, rest * rest * s->spread);
    for (size_t j = 0; j < s->line.size; j++) {
        double slope = share * (s->line.gradient[j] - p->lambda * s->line.weights[j]);
        double excess = CT_MAX(fabs(slope) - p->l1, 0);
        at_zero -= slope * s->line.weights[j];
        beyond += excess * excess;
    }
    return at_zero - (p->lambda > 0 ? beyond / (2 * p->lambda) : 0);
}

static double find_gap(const proximal *s) {
    const ct_problem *p = s->line.problem;
    double objective = s->line.outcome->objective, steepest = p->l1;
    double loss = objective - ct_weight_penalty(p->lambda, p->l1, s->line.weights, s->line.size);
    for (size_t j = 0; j < s->line.size; j++)
        steepest = CT_MAX(steepest, fabs(s->line.gradient[j] - p->lambda * s->line.weights[j]));
    double least = least_with_share(s, p->l1 / steepest, loss);
    if (p->lambda > 0)
        least = fmax(least, least_with_share(s, 1, loss));
    return fmin(ct_padded_gap(objective - least, objective), objective);
}

/* From the trial back towards the weights. False if there is no time, or no step makes progress. */
static bool search_line(proximal *s) {
    double objective = s->line.outcome->objective, promised = 0;
    for (size_t j = 0; j < s->line.size; j++)
        promised += s->line.gradient[j] * (s->line.trial[j] - s->line.weights[j]) +
                    s->line.problem->l1 * (fabs(s->line.trial[j]) - fabs(s->line.weights[j]));
    for (int tries = 0; tries < MOST_HALVINGS && promised < 0 && ct_line_has_time(&s->line);
         tries++) {
        double reached = ct_line_try(&s->line);
        /* Near the least, the objective's digits are used up before the gradient's. */
        if (reached < objective + 1e-4 * promised + 1e-13 * objective) {
            ct_line_accept(&s->line, reached, s->step, s->change);
            ct_curvature_learn(&s->curvature, s->step, s->change);
            s->spread = find_spread(s);
            return true;
        }
        double share = ct_line_shorten(promised, reached - objective);
        for (size_t j = 0; j < s->line.size; j++)
            s->line.trial[j] = s->line.weights[j] + share * (s->line.trial[j] - s->line.weights[j]);
        promised *= share;
    }
    return false;
}

static ct_status iterate(proximal *s, ct_tolerance tolerance) {
    const ct_problem *p = s->line.problem;
    ct_minimum *outcome = s->line.outcome;
    ct_curvature *curvature = &s->curvature;
    double renewal = 0, objective_then = INFINITY;
    s->spread = find_spread(s);
    for (int step = 0, stalls = 0;; step++) {
        if (p->observe)
            p->observe(p->observer, outcome->objective);
        outcome->gap = find_gap(s);
        if ((outcome->converged = outcome->gap <= ct_gap_allowed(tolerance, outcome->objective)) ||
            outcome->gap <= 1e-11 * outcome->objective || !ct_line_has_time(&s->line) ||
            step == MOST_STEPS || stalls > 3)
            return CT_OK;
        if (step >= renewal) {
            bool full = ct_hessian_fits(p, step, s->line.pass_seconds);
            /* A diagonal is rough anyway. A short fit in which the loss falls little needs only
             * one. */
            bool stale = outcome->objective < 0.9 * objective_then || step > SHORT_FIT;
            if (full || (!curvature->base.full && stale)) {
                CT_TRY(ct_precondition(&curvature->base, &s->line.evaluator,
                                       full ? CT_WHOLE : CT_DIAGONAL));
                objective_then = outcome->objective;
            }
            renewal = ct_next_renewal(p, step);
            curvature->pairs *= !full;
        }
        ct_curvature_settle(curvature);
        memcpy(s->line.trial, s->line.weights, s->line.size * sizeof(double));
        CT_TRY(ct_minimise_model(curvature, s->line.gradient, p->l1, s->line.trial));
        if (search_line(s))
            continue;
        stalls++;
        curvature->pairs = 0;
        renewal = 0;
    }
}

ct_status ct_proximal_newton(const ct_problem *p, ct_tolerance tolerance, double *weights,
                             ct_minimum *outcome) {
    size_t size = ct_problem_size(p);
    double *room = CT_NEW(double, 2 * size);
    if (!room)
        return CT_NO_MEMORY;
    proximal s = {.step = room, .change = room + size};
    outcome->solver = "proximal newton";
    ct_status status = ct_line_start(&s.line, p, weights, outcome);
    if (status == CT_OK)
        status = ct_curvature_start(&s.curvature, size);
    if (status == CT_OK)
        status = iterate(&s, tolerance);
    ct_line_free(&s.line);
    ct_curvature_free(&s.curvature);
    free(room);
    return status;
}
