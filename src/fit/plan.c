/* `plan fit`: the textbook figures, measured rates, and predicted errors, from a short pilot. */
#include "fit/training.h"
#include "run/messages.h"
#include <math.h>

constexpr int PILOT_ROWS = 20000;
constexpr int POWER_STEPS = 20;
constexpr double usual_tolerance = 1e-4;

/* The largest eigenvalue of the rows' second moments, by the power method. */
static ct_status find_top_eigenvalue(const ct_training *t, double *eigenvalue) {
    size_t size = t->model->width + 1, count = CT_MIN(t->training_rows, 2000);
    double *vector = CT_ZEROED(double, 2 * size), *image = vector + size;
    if (!vector)
        return CT_NO_MEMORY;
    ct_random random = ct_random_start(t->problem.seed, 6);
    for (size_t j = 0; j < size; j++)
        image[j] = ct_random_unit(&random);
    for (int step = 0;
         step <= POWER_STEPS && (*eigenvalue = sqrt(ct_vector_dot(image, image, size))) > 0;
         step++) {
        for (size_t j = 0; j < size; j++) {
            vector[j] = image[j] / *eigenvalue;
            image[j] = 0;
        }
        for (const uint32_t *row = t->data->order; row < t->data->order + count; row++)
            ct_add_row(&t->rows, *row, ct_margin(&t->rows, *row, *row, vector) / (double)count,
                       image);
    }
    free(vector);
    return CT_OK;
}

static ct_status follow_textbook(const ct_training *t, ct_fit_plan *plan) {
    const ct_loss *loss = t->model->loss;
    double eigenvalue = 0, longest = 0;
    double tolerance = !isnan(t->options->tolerance) ? t->options->tolerance : usual_tolerance;
    CT_TRY(find_top_eigenvalue(t, &eigenvalue));
    for (size_t k = 0; k < t->training_rows; k++)
        longest = fmax(longest, sqrt((double)t->data->square_norms[t->data->order[k]]));
    plan->tolerance = tolerance;
    plan->condition_number = (loss->most_curvature * eigenvalue + plan->lambda) / plan->lambda;
    plan->operations =
        plan->rows * (double)plan->features * plan->condition_number * log(1 / tolerance);
    plan->row_norm = longest;
    plan->rademacher = loss->most_slope * longest * plan->norm / sqrt(plan->rows);
    plan->excess_error = 2 * plan->rademacher + tolerance;
    return CT_OK;
}

static ct_status make_plan(ct_training *t, ct_fit_plan *plan, ct_error *error) {
    CT_TRY(ct_training_start(t, error));
    ct_lambda_path path;
    double deadline = ct_has_budget(t->runner) ? ct_budget_end(t->runner) + 1 : INFINITY;
    CT_TRY(ct_search_lambda(t, CT_MIN(t->training_rows, PILOT_ROWS), deadline, &path));
    if (!path.count)
        return ct_fail(error, CT_BAD_INPUT, "%zu rows are too few to plan from", t->training_rows);
    double rows = rint(fmax(t->data->available, (double)t->data->usable));
    ct_path_point best = path.points[path.best];
    const ct_fit_options *options = t->options;
    *plan = (ct_fit_plan){rows,
                          t->model->width,
                          t->model->loss->name,
                          .rows_read = (double)t->data->usable / t->data->read_seconds,
                          .rows_passed = (double)t->training_rows / t->pass_seconds,
                          .lambda = isnan(options->lambda)
                                        ? best.lambda * (double)path.fitted_rows / rows
                                        : options->lambda,
                          .norm = isnan(options->norm) ? sqrt(best.square_norm) : options->norm};
    for (size_t at = path.best - (path.best > 0); at < CT_MIN(path.best + 2, path.count); at++)
        for (int shift = 4; shift >= 0; shift -= 2)
            for (int digits = 2; digits <= 4; digits += 2)
                plan->choices.items[plan->choices.count++] =
                    ct_predict_errors(t, &path, at, ceil(ldexp(rows, -shift)), pow(10, -digits));
    return follow_textbook(t, plan);
}

ct_status ct_plan_fit(const ct_dataset *data, const ct_fit_options *options, ct_runner *runner,
                      ct_fit_plan *plan, ct_error *error) {
    ct_runner spare = {};
    ct_error cause = {};
    ct_fit_options plain = ct_fit_defaults();
    plain.loss = options->loss;
    plain.lambda = options->lambda;
    plain.tolerance = options->tolerance;
    plain.norm = options->norm;
    plain.seed = options->seed;
    ct_training t = {data, &plain, ct_runner_begin(runner, &spare)};
    ct_status status = make_plan(&t, plan, &cause);
    ct_training_free(&t);
    return ct_runner_end(t.runner, status, &cause, error);
}
