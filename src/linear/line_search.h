/* What the solvers that search along lines share: where they stand, and the point on trial. */
#ifndef CT_LINEAR_LINE_SEARCH_H
#define CT_LINEAR_LINE_SEARCH_H

#include "linear/solvers.h"

typedef struct ct_line_search {
    const ct_problem *problem;
    ct_minimum *outcome; /* has the objective at the weights */
    size_t size;
    ct_evaluator evaluator;
    double *weights, *gradient, *trial, *trial_gradient;
    double pass_seconds;
} ct_line_search;

/* Stands at the weights, which stay the caller's, and evaluates them. Free it in any case. */
ct_status ct_line_start(ct_line_search *line, const ct_problem *problem, double *weights,
                        ct_minimum *outcome);
void ct_line_free(ct_line_search *line);

bool ct_line_has_time(const ct_line_search *line);

/* The objective at the trial, by one pass over the rows. The gradient leaves out the L1 term. */
double ct_line_try(ct_line_search *line);

/* Moves to the trial, and gives the step and the change of the gradient. */
void ct_line_accept(ct_line_search *line, double reached, double *step, double *change);

/* The share of a failed step to try next: near the least of the parabola that fits the change which
 * the slope promised, and the one that came. */
double ct_line_shorten(double promised, double came);

#endif
