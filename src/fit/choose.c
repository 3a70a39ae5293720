/* The three knobs: capacity (λ), rows and tolerance. */
#include "fit/training.h"
#include <math.h>

constexpr int FOLDS = 5;
constexpr int MOST_ROWS_FOR_FOLDS = 5000;
constexpr int MOST_VALIDATION_ROWS = 20000;
constexpr int LEAST_SEARCH_ROWS = 8;
/* Costs, in passes of SGD over the rows concerned. */
constexpr double search_passes = 50;
constexpr double least_batch_passes = 6;
constexpr double least_sdca_passes = 3;
constexpr double lambda_step = 4;

/* A prior under which a typical row's margin is about 1. */
static double first_lambda(const ct_training *t, size_t rows) {
    return ct_mean_square_norm(&t->problem) / (double)rows;
}

typedef struct folding {
    size_t count, held, rows;
    uint32_t *ids; /* for each fold: its rows shuffled with the held ones last, then ascending */
    double *weights;
    ct_subset subsets[FOLDS];
} folding;

static ct_status try_lambda(ct_training *t, folding *f, bool warm, double deadline,
                            ct_path_point *point) {
    size_t size = ct_model_outputs(t->model) * (t->model->width + 1);
    double share = 1 / (double)f->count;
    for (size_t fold = 0; fold < f->count; fold++) {
        ct_subset subset = f->subsets[fold];
        ct_minimum outcome;
        memcpy(t->model->weights, f->weights + fold * size, size * sizeof(double));
        CT_TRY(ct_fit_outputs(t, subset, point->lambda, (ct_tolerance){0, 3e-3}, warm, deadline,
                              &outcome));
        memcpy(f->weights + fold * size, t->model->weights, size * sizeof(double));
        point->validation_loss += share * ct_mean_loss(t, subset.shuffled + subset.count, f->held);
        point->training_loss +=
            share * ct_mean_loss(t, subset.shuffled, CT_MIN(subset.count, 2 * f->held));
        point->square_norm += share * ct_vector_dot(t->model->weights, t->model->weights, size);
        point->passes += share * outcome.passes;
    }
    return CT_OK;
}

static ct_status walk_path(ct_training *t, folding *f, double deadline, ct_lambda_path *path) {
    for (size_t fold = 0; fold < f->count; fold++) {
        uint32_t *ids = f->ids + 2 * fold * f->rows;
        for (size_t k = 0; k < f->rows; k++)
            ids[k] = t->data->order[(k + fold * f->held) % f->rows];
        CT_TRY(ct_make_subset(t, ids, path->fitted_rows, ids + f->rows, &f->subsets[fold]));
    }
    double lambda = first_lambda(t, path->fitted_rows) * lambda_step, seconds = 0;
    /* It ends when two steps have brought next to nothing. */
    for (size_t gained = 0; path->count < CT_MIN(gained + 3, CT_MOST_PATH_POINTS);
         lambda /= lambda_step) {
        double began = ct_now();
        if (path->count && (t->runner->stop.requested || began + seconds > deadline))
            break;
        ct_path_point *point = &path->points[path->count];
        point->lambda = lambda;
        CT_TRY(try_lambda(t, f, path->count > 0, deadline, point));
        /* Where the classes can be told apart, the loss falls for ever; so few rows cannot show
         * that. */
        if (t->model->loss->gives_probabilities)
            point->validation_loss =
                fmax(point->validation_loss,
                     fmin(CT_LEAST_PROBABILITY, 1 / (double)(f->held * f->count)));
        double best = path->points[path->best].validation_loss;
        gained = point->validation_loss < best * (1 - 2e-3) ? path->count : gained;
        path->best = point->validation_loss < best * (1 - 1e-4) ? path->count : path->best;
        seconds = ct_now() - began;
        if (path->count++ &&
            point->validation_loss > best * (1 + fmin(5 / (double)(f->held * f->count), 0.05)))
            break;
    }
    return CT_OK;
}

ct_status ct_search_lambda(ct_training *t, size_t rows, double deadline, ct_lambda_path *path) {
    bool folds = rows <= MOST_ROWS_FOR_FOLDS && rows == t->training_rows &&
                 ct_now() + 4 * FOLDS * search_passes * t->pass_seconds < deadline;
    folding f = {folds ? FOLDS : 1, CT_MIN(CT_MAX(rows / FOLDS, 1), MOST_VALIDATION_ROWS), rows};
    *path = (ct_lambda_path){.fitted_rows = rows - f.held};
    if (rows < LEAST_SEARCH_ROWS)
        return CT_OK;
    f.ids = CT_NEW(uint32_t, 2 * f.count * rows);
    f.weights = CT_ZEROED(double, f.count *ct_model_outputs(t->model) * (t->model->width + 1));
    ct_status status = f.ids && f.weights ? walk_path(t, &f, deadline, path) : CT_NO_MEMORY;
    free(f.ids);
    free(f.weights);
    return status;
}

ct_fit_forecast ct_predict_errors(const ct_training *t, const ct_lambda_path *path, size_t at,
                                  double rows, double tolerance) {
    ct_path_point point = path->points[at], chosen = path->points[path->best];
    double units = t->model->label_scale * t->model->label_scale,
           fewer = (double)path->fitted_rows / rows;
    /* At the best λ, the penalty is about the estimation error. Elsewhere that changes by half of
     * what the gap between new and fitted rows does, and the rest of the change is approximation.
     */
    double penalty = units * chosen.lambda / 2 * chosen.square_norm;
    double widening = (point.validation_loss - point.training_loss - chosen.validation_loss +
                       chosen.training_loss) /
                      2;
    double estimation = fewer * fmax(penalty + widening, 0);
    double approximation =
        fewer * fmax(penalty + point.validation_loss - chosen.validation_loss - widening, 0);
    double passes = 2 + point.passes * log(tolerance) / log(3e-3);
    double seconds = rows * (t->data->read_seconds / (double)t->data->usable +
                             passes * t->pass_seconds / (double)t->training_rows);
    return (ct_fit_forecast){point.lambda * fewer, rows,       tolerance,        seconds,
                             approximation,        estimation, units * tolerance};
}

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
    size_t outputs = ct_model_outputs(t->model);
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
        passes < (ct_affords_hessian(&t->problem) ? least_batch_passes : least_sdca_passes);
    ct_lambda_path path = {};
    if (isnan(t->model->lambda) || t->options->figures) {
        double share = streams ? 0 : fmin(1, 0.4 * passes / search_passes);
        CT_TRY(ct_search_lambda(t, (size_t)(share * (double)rows),
                                ct_now() + (deadline - ct_now()) / 2, &path));
    }
    if (isnan(t->model->lambda)) {
        ct_path_point best = path.points[path.best];
        /* The same prior for more rows. Optimising on would be lost in the estimation error. */
        double fewer = (double)path.fitted_rows / (double)rows;
        t->model->lambda =
            path.count ? best.lambda * fewer : first_lambda(t, rows) / (streams ? 1000 : 16);
        tolerance.relative =
            fmin(fmax(0.01 * fewer * (1 - best.training_loss / best.validation_loss),
                      0.1 / (double)rows),
                 1e-3);
    }
    if (!isnan(t->options->tolerance))
        tolerance = (ct_tolerance){t->options->tolerance, 0};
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
