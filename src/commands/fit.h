/* The commands on linear models, and what they share. */
#ifndef CT_COMMANDS_FIT_H
#define CT_COMMANDS_FIT_H

#include "commands/job.h"
#include "report/result.h"
#include <certune/fit.h>

ct_status ct_fit_command(ct_job *job, ct_result *result, ct_error *error);
ct_status ct_plan_fit_command(ct_job *job, ct_result *result, ct_error *error);
ct_status ct_predict_command(ct_job *job, ct_result *result, ct_error *error);

ct_fit_options ct_job_fit_options(const ct_job *job);
/* Reads the job's file or matrix, within that share of any budget. */
ct_status ct_job_dataset(ct_job *job, double budget_share, ct_dataset **data, ct_error *error);

/* Puts what was left out of the data, or not taken at its word. */
void ct_put_reading(ct_result *result, const ct_dataset *data);
void ct_put_classes(ct_result *result, const ct_model *model);
void ct_put_model_score(ct_result *result, const char *parent, const ct_model_score *score,
                        const ct_model *model);
/* Puts the "test", and what is shown of the same rows: the baseline, confusion and calibration. */
void ct_put_test_score(ct_result *result, const ct_model_score *score, const ct_fit_outcome *fit);
ct_status ct_put_coefficients(ct_result *result, const ct_fit_outcome *fit);
json_t *ct_forecast_json(const ct_fit_forecast *forecast, double budget);

#endif
