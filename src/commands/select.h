/* `select`, and `predict` with a selector. */
#ifndef CT_COMMANDS_SELECT_H
#define CT_COMMANDS_SELECT_H

#include "commands/job.h"
#include "report/result.h"
#include <certune/select.h>

ct_status ct_select_command(ct_job *job, ct_result *result, ct_error *error);

/* `model` is the selector's JSON, from the file called `name`. */
ct_status ct_predict_by_selector(ct_job *job, const json_t *model, const char *name,
                                 ct_result *result, ct_error *error);

/* Puts "presolve" and "steps". */
void ct_put_selector_plan(ct_result *result, const ct_selector *selector);

#endif
