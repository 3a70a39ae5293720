/* Gradient descent and SGD as the stability theorem needs them: rows shrunk to a stated norm, and
 * the step size and count fixed without looking at the data. */
#include "fit/training.h"
#include <math.h>

constexpr double usual_norm = 20;

static ct_status descend(ct_training *t, ct_subset subset, ct_descent *descent, double *weights) {
    size_t wanted = descent->steps, size = t->model->width + 1;
    double deadline =
        ct_has_budget(t->runner) ? ct_budget_end(t->runner) - 1.2 * t->pass_seconds : INFINITY;
    for (size_t output = 0; output < ct_model_outputs(t->model); output++) {
        ct_problem problem = ct_problem_for(t, subset, t->model->lambda, output, deadline);
        ct_descent one = {descent->step_size, wanted, .textbook = true};
        CT_TRY((t->options->solver == CT_SOLVER_GD ? ct_gradient_descent : ct_sgd)(
            &problem, &one, weights + output * size));
        descent->steps = CT_MIN(descent->steps, one.steps);
        descent->visits_to_first = one.visits_to_first;
    }
    t->short_of_time |= descent->steps < wanted;
    return CT_OK;
}

/* The most that any row's loss, summed over the outputs, differs between the model and `other`. */
static double largest_change(const ct_training *t, const double *other) {
    size_t size = t->model->width + 1;
    double largest = 0, slope;
    for (size_t k = 0; k < t->training_rows; k++) {
        size_t row = t->data->order[k];
        double change = 0;
        for (size_t output = 0; output < ct_model_outputs(t->model); output++) {
            ct_problem p = ct_problem_for(t, t->problem.subset, 0, output, INFINITY);
            change += p.loss->value(ct_margin(p.rows, row, row, t->model->weights + output * size),
                                    ct_target(&p, row), &slope) -
                      p.loss->value(ct_margin(p.rows, row, row, other + output * size),
                                    ct_target(&p, row), &slope);
        }
        largest = fmax(largest, fabs(change));
    }
    return largest;
}

/* Replaces the first training row by a copy of the last. */
static ct_status check_stability(ct_training *t, ct_descent descent, double bound) {
    size_t count = t->training_rows;
    uint32_t *ids = CT_NEW(uint32_t, count);
    double *other = CT_NEW(double, ct_model_outputs(t->model) * (t->model->width + 1));
    ct_status status = ids && other ? CT_OK : CT_NO_MEMORY;
    if (status == CT_OK) {
        memcpy(ids, t->data->order, count * sizeof *ids);
        ids[0] = t->data->order[t->training_rows - 1];
        status = descend(t, (ct_subset){ids, ids, count}, &descent, other);
    }
    if (status == CT_OK && !t->short_of_time) {
        /* SGD's bound is a mean over its draws. For this run, the visits to that row count. */
        bool sgd = t->options->solver == CT_SOLVER_SGD;
        t->outcome->stability.measured = largest_change(t, other);
        t->outcome->stability.bound_for_run =
            sgd ? bound * (double)(descent.visits_to_first * count) / (double)descent.steps : bound;
    }
    free(ids);
    free(other);
    return status;
}

static const char *obstacle(const ct_training *t, double step_size, double smoothness) {
    if (isinf(t->model->loss->most_slope))
        return "the squared loss has no bound on its slope; `loss` huber has one";
    if (step_size * smoothness > 1 + 1e-12)
        return "the step size is above 1/β, where β is the greatest curvature of any row";
    if (t->short_of_time || !t->data->whole)
        return "a clock decided the steps or the rows";
    if (t->model->loss->classifies && !t->data->stated_classes.count)
        return "the rows decided the classes, and another sample could have others; state them "
               "with `classes`";
    return t->data->pooled ? "the rows decided which categories are pooled or left out" : nullptr;
}

static ct_status fit_and_bound(ct_training *t, double lipschitz, double smoothness,
                               ct_error *error) {
    double rows = (double)t->training_rows,
           norm = isnan(t->options->norm) ? usual_norm : t->options->norm;
    double step_size = t->options->step_size, steps = t->options->steps;
    /* B²/2ηT + 2ηL²T/n is least where ηT is this. */
    double reach = norm * sqrt(rows) / (2 * lipschitz);
    bool sgd = t->options->solver == CT_SOLVER_SGD;
    double expected_steps = isnan(steps) && sgd ? rows : steps;
    if (isnan(step_size))
        step_size = fmin(1 / smoothness, reach / expected_steps);
    ct_descent descent = {
        step_size, (size_t)(isnan(steps) ? fmin(fmax(rint(reach / step_size), 1), 1e15) : steps)};
    ct_keep_history(t);
    CT_TRY(descend(t, t->problem.subset, &descent, t->model->weights));
    t->problem.observe = nullptr;
    t->reached = (ct_minimum){.passes = (double)descent.steps / (sgd ? rows : 1),
                              .solver = sgd ? "sgd" : "gd"};
    for (size_t output = 0; output < ct_model_outputs(t->model); output++) {
        ct_problem problem =
            ct_problem_for(t, t->problem.subset, t->model->lambda, output, INFINITY);
        ct_minimum one = {};
        CT_TRY(
            ct_assess_weights(&problem, t->model->weights + output * (t->model->width + 1), &one));
        t->reached.objective += one.objective;
        t->reached.gap += one.gap;
    }
    if (!isfinite(t->reached.objective))
        return ct_fail(error, CT_BAD_USAGE,
                       "the descent diverged; take a `step_size` of at most %g", 1 / smoothness);
    const char *why_not = obstacle(t, step_size, smoothness);
    double bound = why_not ? NAN
                           : (double)ct_model_outputs(t->model) * 2 * step_size * lipschitz *
                                 lipschitz * (double)descent.steps / rows;
    ct_fit_stability *found = &t->outcome->stability;
    *found =
        (ct_fit_stability){descent.steps, found->shrunk_rows, step_size, bound, why_not, NAN, NAN};
    return t->options->check_stability ? check_stability(t, descent, bound) : CT_OK;
}

ct_status ct_fit_by_descent(ct_training *t, ct_error *error) {
    if (t->data->scaling_mode != CT_FILL_WITH_ZERO)
        return ct_fail(error, CT_BAD_USAGE,
                       "gd and sgd need rows that were read with CT_FILL_WITH_ZERO");
    double row_norm = t->model->row_norm = t->options->row_norm;
    t->model->lambda = !isnan(t->options->lambda) ? t->options->lambda : 0;
    if (!(t->rows.factors = t->factors = CT_NEW(float, t->rows.count)))
        return CT_NO_MEMORY;
    for (size_t k = 0; k < t->training_rows; k++) {
        size_t i = t->data->order[k];
        /* Rounded down. */
        t->factors[i] =
            (float)fmin(1, (1 - 2e-7) * row_norm / sqrt((double)t->data->square_norms[i]));
        t->outcome->stability.shrunk_rows += t->factors[i] < 0.999;
    }
    return fit_and_bound(t, row_norm * fmin(t->model->loss->most_slope, 1),
                         t->model->loss->most_curvature * row_norm * row_norm + t->model->lambda,
                         error);
}
