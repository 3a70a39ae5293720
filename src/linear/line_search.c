#include "linear/line_search.h"

#include <math.h>
#include <string.h>

static double evaluate(ct_line_search *line, const double *weights, double *gradient) {
    double began = ct_now(), objective = ct_objective(&line->evaluator, weights, gradient);
    line->pass_seconds = ct_now() - began;
    line->outcome->passes++;
    return objective + line->problem->l1 * ct_absolute_sum(weights, line->size);
}

ct_status ct_line_start(ct_line_search *line, const ct_problem *problem, double *weights,
                        ct_minimum *outcome) {
    size_t size = ct_problem_size(problem);
    *line = (ct_line_search){problem,
                             outcome,
                             size,
                             .weights = weights,
                             .gradient = CT_NEW(double, size),
                             .trial = CT_NEW(double, size),
                             .trial_gradient = CT_NEW(double, size)};
    if (!line->gradient || !line->trial || !line->trial_gradient)
        return CT_NO_MEMORY;
    CT_TRY(ct_evaluator_start(&line->evaluator, problem));
    outcome->objective = evaluate(line, weights, line->gradient);
    return CT_OK;
}

void ct_line_free(ct_line_search *line) {
    ct_evaluator_free(&line->evaluator);
    free(line->gradient);
    free(line->trial);
    free(line->trial_gradient);
}

bool ct_line_has_time(const ct_line_search *line) {
    return !ct_out_of_time(line->problem, line->pass_seconds);
}

double ct_line_try(ct_line_search *line) {
    return evaluate(line, line->trial, line->trial_gradient);
}

void ct_line_accept(ct_line_search *line, double reached, double *step, double *change) {
    for (size_t j = 0; j < line->size; j++) {
        step[j] = line->trial[j] - line->weights[j];
        change[j] = line->trial_gradient[j] - line->gradient[j];
    }
    memcpy(line->weights, line->trial, line->size * sizeof(double));
    memcpy(line->gradient, line->trial_gradient, line->size * sizeof(double));
    line->outcome->objective = reached;
}

double ct_line_shorten(double promised, double came) {
    return fmin(fmax(-promised / (2 * (came - promised)), 0.05), 0.5);
}
