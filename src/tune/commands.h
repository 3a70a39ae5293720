/* The commands that work on a family. */
#ifndef CT_TUNE_COMMANDS_H
#define CT_TUNE_COMMANDS_H

#include "commands/job.h"

ct_status ct_tune(ct_job *job, ct_result *result, ct_error *error);
ct_status ct_merge(ct_job *job, ct_result *result, ct_error *error);
ct_status ct_solve(ct_job *job, ct_result *result, ct_error *error);
ct_status ct_plan(ct_job *job, ct_result *result, ct_error *error);
ct_status ct_generate(ct_job *job, ct_result *result, ct_error *error);

#endif
