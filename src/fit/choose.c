/* The three knobs: capacity (λ), rows and tolerance. */
#include "fit/training.h"
#include <math.h>

/* Costs, in passes of SGD over the rows concerned. */

constexpr double least_batch_passes = 6;
constexpr double least_sdca_passes = 3;

static void forecast(const ct_training *t, const ct_lambda_path *path) {
    ct_fit_forecasts *by_capacity = &t->outcome->by_capacity, *by_rows = &t->outcome->by_rows;
    double rows = (double)t->training_rows, gap = fmax(t->reached.gap, 1e-16);
    static_assert(CT_MOST_PATH_POINTS <= CT_MOST_FORECASTS);
    for (size_t at = 0; at < path->count; at++)
        by_capacity->items[by_capacity->count++] = ct_predict_errors(t, path, at, rows, gap);
    for (int shift = -4; path->count && shift <= 4; shift++)
        by_rows->items[by_rows->count++] =
            ct_predict_errors(t, path, path->best, ceil(ldexp(rows, shift)), gap);
}

static void note_objective(void *observer, double objective) {
    ct_training *t = observer;
    /* Ever more rarely, so that a long fit makes no large page. */
    if (t->observations++ < t->next_noted)
        return;
    t->next_noted = t->observations + t->observations / 50;
    ct_fit_moment moment = {ct_now() - t->runner->started, objective};
    t->lost_history |= CT_PUSH(t->history, moment) != CT_OK;
}

void ct_keep_history(ct_training *t) {
    t->problem.observe = t->options->figures ? note_objective : nullptr;
    t->problem.observer = t;
}

/* With very little time, averaged SGD on as many rows as it reaches does best. */
static ct_status fit_by_sgd(ct_training *t, double passes, double deadline) {
    size_t outputs = ct_problem_count(t);
    t->reached = (ct_minimum){NAN, NAN, .solver = "averaged sgd"};
    for (size_t output = 0; output < outputs; output++) {
        ct_problem problem =
            ct_problem_for(t, t->problem.subset, t->model->lambda, output, deadline);
        ct_descent descent = {ct_usual_sgd_step(&problem),
                              (size_t)(2 * (passes + 1) * (double)t->training_rows)};
        CT_TRY(ct_sgd(&problem, &descent, t->model->weights + output * (t->model->width + 1)));
        t->reached.passes += (double)descent.steps / (double)(t->training_rows * outputs);
    }
    return CT_OK;
}

ct_status ct_fit_automatically(ct_training *t) {
    size_t rows = t->training_rows;
    /* Time is kept back for the held-out rows and the estimates. */
    double reserve =
        t->pass_seconds *
        (3 * (double)t->data->held.rows.count + 0.6 * (double)CT_MIN(rows / 20, 5000)) /
        (double)rows;
    double deadline = ct_has_budget(t->runner) ? ct_budget_end(t->runner) - reserve : INFINITY;
    if (t->options->will_save)
        deadline -= 1e-6 * (double)((ct_model_outputs(t->model) + 4) * t->model->width);
    double passes = isinf(deadline) ? INFINITY : fmax(deadline - ct_now(), 0) / t->pass_seconds;
    ct_tolerance tolerance = {0, 1e-7};
    t->model->lambda = t->options->lambda;
    bool streams =
        t->model->l1_ratio == 0 &&
        passes < (ct_affords_hessian(&t->problem) ? least_batch_passes : least_sdca_passes);
    ct_lambda_path path = {};
    if (isnan(t->model->lambda) || t->options->figures) {
        double share = streams ? 0 : fmin(1, 0.4 * passes / CT_SEARCH_PASSES);
        CT_TRY(ct_search_lambda(t, (size_t)(share * (double)rows),
                                ct_now() + (deadline - ct_now()) / 2, &path));
    }
    if (isnan(t->model->lambda)) {
        ct_path_point best = path.points[path.best];
        /* The same prior for more rows. Optimising on would be lost in the estimation error. */
        double fewer = (double)path.fitted_rows / (double)rows;
        double unsearched = ct_prior_lambda(t, rows) / (streams ? 1000 : 16);
        t->model->lambda =
            path.count ? ct_lambda_for_rows(t, best.lambda, (double)path.fitted_rows, (double)rows)
                       : unsearched;
        tolerance.relative =
            fmin(fmax(0.01 * fewer * (1 - best.training_loss / best.validation_loss),
                      0.1 / (double)rows),
                 1e-3);
    }
    if (!isnan(t->options->tolerance))
        tolerance = (ct_tolerance){t->options->tolerance, 0};
    if (t->options->figures && path.count)
        CT_TRY(ct_trace_learning(t, t->model->lambda, ct_now() + (deadline - ct_now()) / 3));
    ct_keep_history(t);
    if (streams)
        CT_TRY(fit_by_sgd(t, passes, deadline));
    else
        CT_TRY(ct_fit_outputs(t, t->problem.subset, t->model->lambda, tolerance, false, deadline,
                              &t->reached));
    t->short_of_time = !t->reached.converged &&
                       (t->runner->stop.requested || ct_now() > deadline - 3 * t->pass_seconds);
    if (t->options->figures)
        forecast(t, &path);
    t->outcome->tolerance = ct_gap_allowed(tolerance, t->reached.objective);
    t->outcome->stalled = !t->reached.converged && !t->short_of_time;
    return CT_OK;
}
