/* Proximal quasi-Newton steps, for an objective with an L1 term. One pass over the rows a step. */
#include "linear/curvature.h"
#include <math.h>
#include <string.h>

constexpr int MOST_STEPS = 5000;
constexpr int MOST_HALVINGS = 30;
constexpr int SHORT_FIT = 12;

typedef struct proximal {
    const ct_problem *problem;
    ct_minimum *outcome;
    size_t size;
    ct_evaluator evaluator;
    ct_curvature curvature;
    double *weights, *gradient, *trial, *trial_gradient, *step;
    double pass_seconds;
    double spread; /* at the weights: see find_spread */
} proximal;

static double evaluate(proximal *s, const double *weights, double *gradient) {
    double began = ct_now(), objective = ct_objective(&s->evaluator, weights, gradient);
    s->pass_seconds = ct_now() - began;
    s->outcome->passes++;
    return objective + s->problem->l1 * ct_absolute_sum(weights, s->size);
}

/* Shrinking each row's slope to a share s lowers the line that supports its loss. In the mean that
 * is by at most (1 − s)·loss, as no loss is negative; and by at most (1 − s)² times this. For
 * probabilities it is a Kullback-Leibler divergence, which χ² bounds: the odds against the label.
 */
static double find_spread(const proximal *s) {
    const ct_problem *p = s->problem;
    if (!p->loss->gives_probabilities && isfinite(p->loss->most_slope))
        return INFINITY;
    double total = 0;
    for (size_t k = 0; k < p->subset.count; k++) {
        double slope = 0;
        for (size_t output = 0; output < p->outputs; output++)
            slope = CT_MAX(slope, fabsf(s->evaluator.slopes[k * p->outputs + output]));
        slope *= 1 + 2e-7; /* it was rounded to single precision */
        total += ct_row_weight(p, p->subset.ascending[k]) *
                 (p->loss->gives_probabilities ? slope / CT_MAX(1 - slope, 0) : slope * slope / 2);
    }
    return total / (double)p->subset.count;
}

/* The mean loss is at least that lowered line. With the penalty added, the line has a least value
 * in closed form, which bounds the least objective. */
static double least_with_share(const proximal *s, double share, double loss) {
    const ct_problem *p = s->problem;
    double rest = 1 - share, beyond = 0;
    double at_zero = loss - fmin(rest * loss, rest * rest * s->spread);
    for (size_t j = 0; j < s->size; j++) {
        double slope = share * (s->gradient[j] - p->lambda * s->weights[j]);
        double excess = CT_MAX(fabs(slope) - p->l1, 0);
        at_zero -= slope * s->weights[j];
        beyond += excess * excess;
    }
    return at_zero - (p->lambda > 0 ? beyond / (2 * p->lambda) : 0);
}

static double find_gap(const proximal *s) {
    const ct_problem *p = s->problem;
    double objective = s->outcome->objective, steepest = p->l1;
    double loss = objective - ct_weight_penalty(p->lambda, p->l1, s->weights, s->size);
    for (size_t j = 0; j < s->size; j++)
        steepest = CT_MAX(steepest, fabs(s->gradient[j] - p->lambda * s->weights[j]));
    double least = least_with_share(s, p->l1 / steepest, loss);
    if (p->lambda > 0)
        least = fmax(least, least_with_share(s, 1, loss));
    return fmin(ct_padded_gap(objective - least, objective), objective);
}

static void accept_trial(proximal *s) {
    for (size_t j = 0; j < s->size; j++) {
        s->step[j] = s->trial[j] - s->weights[j];
        s->gradient[j] = s->trial_gradient[j] - s->gradient[j];
    }
    ct_curvature_learn(&s->curvature, s->step, s->gradient);
    s->spread = find_spread(s);
    memcpy(s->weights, s->trial, s->size * sizeof(double));
    memcpy(s->gradient, s->trial_gradient, s->size * sizeof(double));
}

/* From the trial back towards the weights. False if there is no time, or no step makes progress. */
static bool search_line(proximal *s) {
    double objective = s->outcome->objective, promised = 0;
    for (size_t j = 0; j < s->size; j++)
        promised += s->gradient[j] * (s->trial[j] - s->weights[j]) +
                    s->problem->l1 * (fabs(s->trial[j]) - fabs(s->weights[j]));
    for (int tries = 0;
         tries < MOST_HALVINGS && promised < 0 && !ct_out_of_time(s->problem, s->pass_seconds);
         tries++) {
        double reached = evaluate(s, s->trial, s->trial_gradient);
        /* Near the least, the objective's digits are used up before the gradient's. */
        if (reached < objective + 1e-4 * promised + 1e-13 * objective) {
            s->outcome->objective = reached;
            accept_trial(s);
            return true;
        }
        double share = fmin(fmax(-promised / (2 * (reached - objective - promised)), 0.05), 0.5);
        for (size_t j = 0; j < s->size; j++)
            s->trial[j] = s->weights[j] + share * (s->trial[j] - s->weights[j]);
        promised *= share;
    }
    return false;
}

static ct_status iterate(proximal *s, ct_tolerance tolerance) {
    const ct_problem *p = s->problem;
    ct_minimum *outcome = s->outcome;
    ct_curvature *curvature = &s->curvature;
    double renewal = 0, objective_then = INFINITY;
    outcome->objective = evaluate(s, s->weights, s->gradient);
    s->spread = find_spread(s);
    for (int step = 0, stalls = 0;; step++) {
        if (p->observe)
            p->observe(p->observer, outcome->objective);
        outcome->gap = find_gap(s);
        if ((outcome->converged = outcome->gap <= ct_gap_allowed(tolerance, outcome->objective)) ||
            outcome->gap <= 1e-11 * outcome->objective || ct_out_of_time(p, s->pass_seconds) ||
            step == MOST_STEPS || stalls > 3)
            return CT_OK;
        if (step >= renewal) {
            bool full = ct_hessian_fits(p, step, s->pass_seconds);
            /* A diagonal is rough anyway. A short fit in which the loss falls little needs only
             * one. */
            bool stale = outcome->objective < 0.9 * objective_then || step > SHORT_FIT;
            if (full || (!curvature->base.full && stale)) {
                CT_TRY(ct_precondition(&curvature->base, &s->evaluator,
                                       full ? CT_WHOLE : CT_DIAGONAL));
                objective_then = outcome->objective;
            }
            renewal = ct_next_renewal(p, step);
            curvature->pairs *= !full;
        }
        ct_curvature_settle(curvature);
        memcpy(s->trial, s->weights, s->size * sizeof(double));
        CT_TRY(ct_minimise_model(curvature, s->gradient, p->l1, s->trial));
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
    double *room = CT_NEW(double, 4 * size);
    if (!room)
        return CT_NO_MEMORY;
    proximal s = {p,
                  outcome,
                  size,
                  .weights = weights,
                  .gradient = room,
                  .trial = room + size,
                  .trial_gradient = room + 2 * size,
                  .step = room + 3 * size};
    outcome->solver = "proximal newton";
    ct_status status = ct_evaluator_start(&s.evaluator, p);
    if (status == CT_OK)
        status = ct_curvature_start(&s.curvature, size);
    if (status == CT_OK)
        status = iterate(&s, tolerance);
    ct_evaluator_free(&s.evaluator);
    ct_curvature_free(&s.curvature);
    free(room);
    return status;
}
