/* The commands on linear models. */
#ifndef CT_FIT_COMMANDS_H
#define CT_FIT_COMMANDS_H

#include "commands/job.h"

ct_status ct_fit(ct_job *job, ct_result *result, ct_error *error);
ct_status ct_predict(ct_job *job, ct_result *result, ct_error *error);
ct_status ct_plan_fit(ct_job *job, ct_result *result, ct_error *error);

#endif
