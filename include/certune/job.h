/* A job is one command with its options and inputs. Running it gives a result. */
#ifndef CERTUNE_JOB_H
#define CERTUNE_JOB_H

#include <certune/family.h>
#include <certune/matrix.h>
#include <certune/race.h>
#include <certune/run.h>

typedef struct ct_job ct_job;
typedef struct ct_result ct_result;

typedef struct ct_command {
    const char *name;
    const char *operands; /* as shown in the help; a command on a family has FAMILY first */
    const char *summary;
} ct_command;

/* The commands in turn; NULL past the last. */
CT_API const ct_command *ct_command_at(size_t index);

/* A job for "tune", "solve" or another command. `family` must outlive the job. */
CT_API ct_status ct_job_new(const char *command, const ct_family *family, ct_job **job,
                            ct_error *error);
CT_API void ct_job_free(ct_job *job);

/* The options that the job takes, the family's among them, in turn; NULL past the last. */
CT_API const ct_option *ct_job_option_at(const ct_job *job, size_t index);

/* Sets an option as the command line would, without the dashes: ("range", "0:2"). A flag takes
 * NULL, "true" or "false". CT_BAD_USAGE for an unknown name or a value out of range. */
CT_API ct_status ct_job_set(ct_job *job, const char *name, const char *value, ct_error *error);

/* Adds a file, a folder, an archive, or "-" for standard input. */
CT_API ct_status ct_job_add_path(ct_job *job, const char *path, ct_error *error);

/* Adds an instance in memory. `name` and `arrays` must stay as they are until the job has run. */
CT_API ct_status ct_job_add_arrays(ct_job *job, const char *name, const ct_array *arrays,
                                   size_t count, ct_error *error);

/* The same, for an instance that stands beside those of "test". */
CT_API ct_status ct_job_add_test_arrays(ct_job *job, const char *name, const ct_array *arrays,
                                        size_t count, ct_error *error);

/* These stand for a file of data, and for a model's file. Both must stay as they are until the job
 * has run. With "no-scale", singles are fitted in place, without a copy. */
CT_API void ct_job_set_matrix(ct_job *job, const ct_matrix *matrix);
CT_API void ct_job_set_model(ct_job *job, const char *json);
/* For each row of that matrix, in place of "weight-column" and "group". Either may be NULL. */
CT_API void ct_job_describe_rows(ct_job *job, const double *weights, const uint64_t *groups);

/* For `race` without files: name the candidates, the default first. Then set a matrix of costs,
 * with a row for each instance; or a target, which is called on one thread and returns NaN for a
 * failure. */
typedef double (*ct_race_target)(void *user, size_t candidate, size_t instance, uint32_t seed);
CT_API ct_status ct_job_add_candidate(ct_job *job, const char *name, ct_error *error);
CT_API void ct_job_set_target(ct_job *job, ct_race_target target, size_t instances, void *user);
/* A hash of each of the target's instances, so that copies are not taken for fresh ones. The array
 * must stay as it is until the job has run. */
CT_API void ct_job_set_fingerprints(ct_job *job, const uint64_t *fingerprints);
/* In place of those two, and with its own cutoff: a function, whose candidates may also come from
 * the job's options. It must stay as it is until the job has run. */
CT_API void ct_job_set_function(ct_job *job, const ct_race_function *function);

/* `team` must outlive the job. */
CT_API void ct_job_set_team(ct_job *job, const ct_team *team);

/* `report` is called about ten times a second, from any of the job's threads, one at a time. */
CT_API void ct_job_on_progress(ct_job *job, void (*report)(const ct_progress *, void *user),
                               void *user);

/* Asks a running job to stop. Safe from another thread and from a signal handler. */
CT_API void ct_job_stop(ct_job *job);

/* Runs the job, and writes the files that its options name. The caller frees `*result`, which is
 * NULL after a failure. */
CT_API ct_status ct_job_run(ct_job *job, ct_result **result, ct_error *error);

CT_API void ct_result_free(ct_result *result);

/* The result as JSON, as text for people, or as a web page. The caller frees it; NULL if memory
 * runs out. */
CT_API char *ct_result_json(const ct_result *result);
CT_API char *ct_result_text(const ct_result *result);
CT_API char *ct_result_html(const ct_result *result);

/* The number at a path of JSON keys, such as "best.theta" or "instances.0.value"; else NaN. */
CT_API double ct_result_number(const ct_result *result, const char *path);

/* A line for standard error where the text is data, as in `predict`; else NULL. The caller frees
 * it. */
CT_API char *ct_result_aside(const ct_result *result);

/* The model of `fit` as JSON, which the caller frees; else NULL. */
CT_API char *ct_result_model(const ct_result *result);

/* For `predict`, row by row: the number predicted, or the class's place; each output's
 * margin; and, for the logistic loss, each class's probability. The result owns them. */
CT_API const double *ct_result_numbers(const ct_result *result, size_t *count);

/* The mean curve of `tune`, which the result owns; NULL for other commands. */
CT_API const ct_curve *ct_result_curve(const ct_result *result);

#endif
