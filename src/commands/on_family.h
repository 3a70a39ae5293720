/* The commands that work on a family, and what they share. */
#ifndef CT_COMMANDS_ON_FAMILY_H
#define CT_COMMANDS_ON_FAMILY_H

#include "commands/job.h"
#include "report/result.h"
#include <certune/rules.h>

ct_status ct_tune_command(ct_job *job, ct_result *result, ct_error *error);
ct_status ct_merge_command(ct_job *job, ct_result *result, ct_error *error);
ct_status ct_solve_command(ct_job *job, ct_result *result, ct_error *error);
ct_status ct_learn_command(ct_job *job, ct_result *result, ct_error *error);
ct_status ct_export_command(ct_job *job, ct_result *result, ct_error *error);
ct_status ct_plan_command(ct_job *job, ct_result *result, ct_error *error);
ct_status ct_generate_command(ct_job *job, ct_result *result, ct_error *error);

/* The job's own instances, and those of --test, which are NULL if there are none. Free them in any
 * case. */
ct_status ct_job_instances(const ct_job *job, ct_instances **instances, ct_error *error);
ct_status ct_job_test_instances(const ct_job *job, ct_instances **instances, ct_error *error);

/* Those of --model, or of a model set as text; NULL if there are none. */
ct_status ct_job_rules(const ct_job *job, ct_rules **rules, ct_error *error);

ct_status ct_job_sweep_options(const ct_job *job, ct_sweep_options *sweep, ct_error *error);
/* All but `test`. */
ct_status ct_job_tune_options(const ct_job *job, ct_tune_options *options, ct_error *error);

void ct_put_remarks(ct_result *result, const ct_reading_account *reading);
void ct_note_optima(ct_result *result, const ct_job *job, const ct_optima_account *optima);
void ct_put_goal(ct_result *result, ct_goal goal);
void ct_put_limit(ct_result *result, ct_limit limit);

/* An object of each knob's name and value; NULL if memory runs out. */
json_t *ct_knobs_json(const char *const *names, const double *values, size_t count);

typedef struct ct_named_gain {
    double gain;
    const char *name;
} ct_named_gain;

/* The figure of each instance's gain, in order of size. It sorts them. */
void ct_put_gains_figure(ct_result *result, ct_named_gain *gains, size_t count);

/* Takes the outcome's curve. */
ct_status ct_put_tuning(ct_result *result, const ct_job *job, ct_tune_outcome *outcome);

/* Writes the files of --curve and --instance-curves. */
ct_status ct_write_curve_files(const ct_job *job, const ct_tune_outcome *outcome, ct_error *error);

#endif
