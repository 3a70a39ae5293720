/* The inside of a job: what each command is given. */
#ifndef CT_COMMANDS_JOB_H
#define CT_COMMANDS_JOB_H

#include "base/arena.h"
#include "base/memory.h"

#include "commands/options.h"
#include "data/instances.h"
#include "run/runner.h"
#include <certune/job.h>

typedef struct ct_command_spec {
    ct_command about;
    const ct_option_id *options; /* up to CT_OPT_END */
    ct_status (*run)(ct_job *job, ct_result *result, ct_error *error);
    void (*write_text)(const ct_result *result, FILE *file);
} ct_command_spec;

struct ct_job {
    const ct_command_spec *command;
    const ct_family *family;
    const ct_option *family_options;
    ct_value *values, *family_values;
    CT_VECTOR(const char *) paths;
    CT_VECTOR(ct_array_instance) in_memory, test_in_memory;
    const ct_matrix *matrix;
    const double *row_weights;
    const uint64_t *row_groups;
    const char *model_text;
    CT_VECTOR(const char *) candidate_names;
    const ct_race_function *function;
    ct_race_target target;
    size_t target_instances;
    const uint64_t *fingerprints;
    void *target_user;

    ct_arena text;
    ct_runner runner;
};

/* Takes the family's options from `family_options`. Free `*job` in any case. */
ct_status ct_job_start(const ct_command_spec *command, const ct_family *family,
                       const ct_option *family_options, ct_job **job);

static inline double ct_job_number(const ct_job *job, ct_option_id option) {
    return job->values[option].number;
}

static inline const char *ct_job_text(const ct_job *job, ct_option_id option) {
    return job->values[option].text;
}

static inline bool ct_job_given(const ct_job *job, ct_option_id option) {
    return job->values[option].given;
}

/* The chance that the guarantees may fail. */
static inline double ct_job_delta(const ct_job *job) {
    return 1 - ct_job_number(job, CT_OPT_CONFIDENCE);
}

/* Writes --model, if it is given. One that was cut short does not replace a file, which may be
 * better, but goes beside it. */
ct_status ct_write_model(const ct_job *job, ct_result *result, bool interrupted, ct_error *error);

/* Fails now if an output cannot be written or would replace what it should not, or if a --test path
 * is missing. */
ct_status ct_job_check_paths(const ct_job *job, ct_error *error);

#endif
