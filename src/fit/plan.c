/* `plan fit`: the textbook figures, measured rates, and predicted errors, from a short pilot. */
#include "fit/commands.h"
#include "fit/training.h"
#include <math.h>

constexpr int PILOT_ROWS = 20000;
constexpr int POWER_STEPS = 20;
constexpr double usual_tolerance = 1e-4;

/* The largest eigenvalue of the rows' second moments, by the power method. */
static ct_status find_top_eigenvalue(const ct_training *t, double *eigenvalue) {
    size_t size = t->model.width + 1, count = CT_MIN(t->training_rows, 2000);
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
        for (const uint32_t *row = t->data.order; row < t->data.order + count; row++)
            ct_add_row(&t->data.rows, *row,
                       ct_margin(&t->data.rows, *row, *row, vector) / (double)count, image);
    }
    free(vector);
    return CT_OK;
}

static ct_status put_textbook(const ct_training *t, double rows, double lambda, double norm) {
    const ct_loss *loss = t->model.loss;
    double eigenvalue = 0, longest = 0;
    double tolerance = ct_job_given(t->job, CT_OPT_TOLERANCE)
                           ? ct_job_number(t->job, CT_OPT_TOLERANCE)
                           : usual_tolerance;
    CT_TRY(find_top_eigenvalue(t, &eigenvalue));
    for (size_t k = 0; k < t->training_rows; k++)
        longest = fmax(longest, sqrt((double)t->data.square_norms[t->data.order[k]]));
    double condition = (loss->most_curvature * eigenvalue + lambda) / lambda;
    double complexity = loss->most_slope * longest * norm / sqrt(rows);
    ct_put_number(t->result, "lambda", lambda);
    ct_put_number(t->result, "tolerance", tolerance);
    ct_put_number(t->result, "condition_number", condition);
    ct_put_number(t->result, "textbook.operations",
                  rows * (double)t->model.width * condition * log(1 / tolerance));
    ct_put_number(t->result, "textbook.norm", norm);
    ct_put_number(t->result, "textbook.row_norm", longest);
    ct_put_number(t->result, "textbook.rademacher", complexity);
    ct_put_number(t->result, "textbook.excess_error", 2 * complexity + tolerance);
    return CT_OK;
}

static ct_status plan(ct_training *t, ct_error *error) {
    ct_lambda_path path;
    double deadline =
        ct_job_given(t->job, CT_OPT_BUDGET) ? ct_budget_end(&t->job->runner) + 1 : INFINITY;
    CT_TRY(ct_search_lambda(t, CT_MIN(t->training_rows, PILOT_ROWS), deadline, &path));
    if (!path.count)
        return ct_fail(error, CT_BAD_INPUT, "%zu rows are too few to plan from", t->training_rows);
    double rows = rint(fmax(t->data.available, (double)t->data.usable));
    ct_path_point best = path.points[path.best];
    ct_put_reading(t);
    ct_put_number(t->result, "rows", rows);
    ct_put_count(t->result, "features", t->model.width);
    ct_put_text(t->result, "loss", t->model.loss->name);
    ct_put_number(t->result, "budget", ct_job_number(t->job, CT_OPT_BUDGET));
    ct_put_number(t->result, "rates.rows_read", (double)t->data.usable / t->data.read_seconds);
    ct_put_number(t->result, "rates.rows_passed", (double)t->training_rows / t->pass_seconds);
    CT_TRY(put_textbook(t, rows,
                        ct_job_given(t->job, CT_OPT_LAMBDA)
                            ? ct_job_number(t->job, CT_OPT_LAMBDA)
                            : best.lambda * (double)path.fitted_rows / rows,
                        ct_job_given(t->job, CT_OPT_NORM) ? ct_job_number(t->job, CT_OPT_NORM)
                                                          : sqrt(best.square_norm)));
    for (size_t at = path.best - (path.best > 0); at < CT_MIN(path.best + 2, path.count); at++)
        for (int shift = 4; shift >= 0; shift -= 2)
            for (int digits = 2; digits <= 4; digits += 2)
                ct_append(
                    t->result, "choices",
                    ct_predict_errors(t, &path, at, ceil(ldexp(rows, -shift)), pow(10, -digits)));
    return CT_OK;
}

ct_status ct_plan_fit(ct_job *job, ct_result *result, ct_error *error) {
    if (ct_job_number(job, CT_OPT_LAMBDA) == 0)
        return ct_fail(error, CT_BAD_USAGE, "--lambda must be above 0");
    job->runner.stop.deadline = 0;
    ct_training t;
    ct_status status = ct_training_start(&t, job, result, 0.3, error);
    if (status == CT_OK)
        status = plan(&t, error);
    ct_training_free(&t);
    return status;
}
