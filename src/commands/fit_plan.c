/* `plan fit`. */
#include "commands/fit.h"

static void put_plan(ct_result *result, const ct_fit_plan *plan, double budget) {
    ct_put_number(result, "rows", plan->rows);
    ct_put_count(result, "features", plan->features);
    ct_put_text(result, "loss", plan->loss);
    ct_put_number(result, "budget", budget);
    ct_put_number(result, "rates.rows_read", plan->rows_read);
    ct_put_number(result, "rates.rows_passed", plan->rows_passed);
    ct_put_number(result, "lambda", plan->lambda);
    ct_put_number(result, "tolerance", plan->tolerance);
    ct_put_number(result, "condition_number", plan->condition_number);
    ct_put_number(result, "textbook.operations", plan->operations);
    ct_put_number(result, "textbook.norm", plan->norm);
    ct_put_number(result, "textbook.row_norm", plan->row_norm);
    ct_put_number(result, "textbook.rademacher", plan->rademacher);
    ct_put_number(result, "textbook.excess_error", plan->excess_error);
    for (size_t k = 0; k < plan->choices.count; k++)
        ct_append(result, "choices", ct_forecast_json(&plan->choices.items[k], budget));
}

ct_status ct_plan_fit_command(ct_job *job, ct_result *result, ct_error *error) {
    ct_fit_options options = ct_job_fit_options(job);
    ct_dataset *data;
    ct_fit_plan plan;
    CT_TRY(ct_fit_check_options(&options, error));
    CT_TRY(ct_job_dataset(job, 0.3, &data, error));
    ct_status status = ct_plan_fit(data, &options, &job->runner, &plan, error);
    if (status == CT_OK) {
        ct_put_reading(result, data);
        put_plan(result, &plan, ct_job_number(job, CT_OPT_BUDGET));
    }
    ct_dataset_free(data);
    return status;
}
