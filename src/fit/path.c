/* The search for λ: a path from strong to weak, each fit starting from the one before. */

#include "fit/training.h"
#include <math.h>

constexpr int FOLDS = 5;
constexpr int MOST_ROWS_FOR_FOLDS = 5000;
constexpr int MOST_VALIDATION_ROWS = 20000;
constexpr int LEAST_SEARCH_ROWS = 8;

static bool is_sparse(const ct_training *t) {
    return t->model->l1_ratio > 0;
}

ct_tolerance ct_rough_tolerance(const ct_training *t) {
    return (ct_tolerance){0, is_sparse(t) ? 3e-2 : 3e-3};
}

double ct_prior_lambda(const ct_training *t, size_t rows) {
    double square_norm = ct_mean_square_norm(&t->problem), for_l2 = square_norm / (double)rows;
    /* About the slope that chance gives a useless feature. */
    double for_l1 = sqrt(for_l2 / (double)(t->model->width + 1));
    return fmin(for_l2 / (1 - t->model->l1_ratio), for_l1 / t->model->l1_ratio);
}

double ct_lambda_for_rows(const ct_training *t, double lambda, double fitted_rows, double rows) {
    double fewer = fitted_rows / rows;
    return lambda * (is_sparse(t) ? sqrt(fewer) : fewer);
}

/* With an L1 term, the path starts just below where the first weight leaves 0. */
static ct_status find_first_lambda(const ct_training *t, ct_subset subset, double step,
                                   double *lambda) {
    *lambda = ct_prior_lambda(t, subset.count) * step;
    for (size_t output = 0; is_sparse(t) && output < ct_problem_count(t); output++) {
        ct_problem problem = ct_problem_for(t, subset, 0, output, INFINITY);
        double l1;
        CT_TRY(ct_greatest_useful_l1(&problem, &l1));
        *lambda = fmax(*lambda, l1 / fmax(t->model->l1_ratio, 0.01) / step);
    }
    return CT_OK;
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
        CT_TRY(ct_fit_outputs(t, subset, point->lambda, ct_rough_tolerance(t), warm, deadline,
                              &outcome));
        memcpy(f->weights + fold * size, t->model->weights, size * sizeof(double));
        point->validation_loss +=
            share * ct_mean_loss(t, subset.shuffled + subset.count, f->held, nullptr);
        point->training_loss +=
            share * ct_mean_loss(t, subset.shuffled, CT_MIN(subset.count, 2 * f->held), nullptr);
        point->square_norm += share * ct_vector_dot(t->model->weights, t->model->weights, size);
        point->gain_left += share * ct_gain_from_capacity(t, point->lambda);
        point->passes += share * outcome.passes;
    }
    return CT_OK;
}

static ct_status walk_path(ct_training *t, folding *f, double deadline, ct_lambda_path *path) {
    for (size_t fold = 0; fold < f->count; fold++) {
        uint32_t *ids = f->ids + 2 * fold * f->rows;
        for (size_t k = 0; k < f->rows; k++)
            ids[k] = t->for_folds[(k + fold * f->held) % f->rows];
        CT_TRY(ct_make_subset(t, ids, path->fitted_rows, ids + f->rows, &f->subsets[fold]));
    }
    double lambda, lambda_step = is_sparse(t) ? 2.5 : 4, seconds = 0;
    CT_TRY(find_first_lambda(t, f->subsets[0], lambda_step, &lambda));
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
        /* Above the slopes that chance gives, features may yet come in. */
        bool early = is_sparse(t) && lambda > ct_prior_lambda(t, path->fitted_rows) / 4;
        if (early || point->validation_loss < best * (1 - 2e-3))
            gained = path->count;
        path->best = point->validation_loss < best * (1 - 1e-4) ? path->count : path->best;
        seconds = ct_now() - began;
        if (path->count++ && !early &&
            point->validation_loss > best * (1 + fmin(5 / (double)(f->held * f->count), 0.05)))
            break;
    }
    return CT_OK;
}

ct_status ct_search_lambda(ct_training *t, size_t rows, double deadline, ct_lambda_path *path) {
    bool folds = rows <= MOST_ROWS_FOR_FOLDS && rows == t->training_rows &&
                 ct_now() + 4 * FOLDS * CT_SEARCH_PASSES * t->pass_seconds < deadline;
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
    double penalty = chosen.gain_left;
    double widening = (point.validation_loss - point.training_loss - chosen.validation_loss +
                       chosen.training_loss) /
                      2;
    double estimation = fewer * fmax(penalty + widening, 0);
    double approximation =
        fewer * fmax(penalty + point.validation_loss - chosen.validation_loss - widening, 0);
    double passes = 2 + point.passes * log(tolerance) / log(3e-3);
    double seconds = rows * (t->data->read_seconds / (double)t->data->usable +
                             passes * t->pass_seconds / (double)t->training_rows);
    return (ct_fit_forecast){ct_lambda_for_rows(t, point.lambda, (double)path->fitted_rows, rows),
                             rows,
                             tolerance,
                             seconds,
                             approximation,
                             estimation,
                             units * tolerance};
}
