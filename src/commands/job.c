#include "commands/job.h"

#include "base/options.h"
#include "base/text.h"
#include "commands/flag_names.h"
#include "io/output.h"

#include "report/result.h"
#include "run/messages.h"
#include <math.h>
#include <string.h>

ct_status ct_job_start(const ct_command_spec *command, const ct_family *family,
                       const ct_option *family_options, ct_job **made) {
    ct_job *job = *made = CT_ZEROED(ct_job, 1);
    if (!job)
        return CT_NO_MEMORY;
    job->command = command;
    job->family = family;
    job->family_options = family_options;
    job->values = ct_values_new(ct_options);
    job->family_values = ct_values_new(family_options);
    return job->values && job->family_values ? CT_OK : CT_NO_MEMORY;
}

void ct_job_free(ct_job *job) {
    if (!job)
        return;
    ct_values_free(job->values, ct_options);
    ct_values_free(job->family_values, job->family_options);
    free(job->paths.items);
    free(job->in_memory.items);
    free(job->test_in_memory.items);
    free(job->candidate_names.items);
    ct_arena_free(&job->text);
    free(job);
}

const ct_option *ct_job_option_at(const ct_job *job, size_t index) {
    size_t of_family = ct_option_count(job->family_options);
    if (index < of_family)
        return &job->family_options[index];
    const ct_option_id *id = job->command->options;
    for (index -= of_family; index > 0 && *id != CT_OPT_END; index--)
        id++;
    return *id == CT_OPT_END ? nullptr : &ct_options[*id];
}

static const ct_option *find_option(const ct_job *job, const char *name) {
    for (const ct_option_id *id = job->command->options; *id != CT_OPT_END; id++)
        if (strcmp(ct_options[*id].name, name) == 0)
            return &ct_options[*id];
    return nullptr;
}

/* "maximise" also goes by its other spelling, and by its opposites. */
static const char *usual_name(const ct_job *job, const char *name, bool *opposite) {
    int other = ct_choice_index("maximize|minimise|minimize", name, strlen(name));
    bool renamed =
        other >= 0 && ct_option_find(job->family_options, name) < 0 &&
        (find_option(job, "maximise") || ct_option_find(job->family_options, "maximise") >= 0);
    *opposite = renamed && other > 0;
    return renamed ? "maximise" : name;
}

ct_status ct_job_set(ct_job *job, const char *name, const char *value, ct_error *error) {
    bool opposite;
    name = usual_name(job, name, &opposite);
    int row = ct_option_find(job->family_options, name);
    const ct_option *option = row < 0 ? find_option(job, name) : &job->family_options[row];
    if (!option)
        return ct_fail(error, CT_BAD_USAGE, "%s has no option --%s", job->command->about.name,
                       name);
    ct_value *kept = row < 0 ? &job->values[option - ct_options] : &job->family_values[row];
    ct_status status = ct_value_set(kept, option, value, error);
    if (status == CT_OK && opposite)
        status = ct_value_set(kept, option, kept->number != 0 ? "false" : "true", error);
    if (status != CT_OK && error)
        *error = ct_with_flag_names(job, error);
    return status;
}

static ct_status out_of_memory(ct_error *error) {
    return ct_fail(error, CT_NO_MEMORY, "out of memory");
}

ct_status ct_job_add_path(ct_job *job, const char *path, ct_error *error) {
    const char *kept = ct_arena_copy(&job->text, path, strlen(path));
    return kept && CT_PUSH(job->paths, kept) == CT_OK ? CT_OK : out_of_memory(error);
}

ct_status ct_job_add_arrays(ct_job *job, const char *name, const ct_array *arrays, size_t count,
                            ct_error *error) {
    if (!job->family || !job->family->from_arrays)
        return ct_fail(error, CT_BAD_USAGE, "this job takes no instances as arrays");
    ct_array_instance instance = {name, arrays, count};
    return CT_PUSH(job->in_memory, instance) == CT_OK ? CT_OK : out_of_memory(error);
}

ct_status ct_job_add_test_arrays(ct_job *job, const char *name, const ct_array *arrays,
                                 size_t count, ct_error *error) {
    if (!job->family || !job->family->from_arrays || !find_option(job, "test"))
        return ct_fail(error, CT_BAD_USAGE, "this job takes no test instances as arrays");
    ct_array_instance instance = {name, arrays, count};
    return CT_PUSH(job->test_in_memory, instance) == CT_OK ? CT_OK : out_of_memory(error);
}

ct_status ct_job_add_candidate(ct_job *job, const char *name, ct_error *error) {
    const char *kept = ct_arena_copy(&job->text, name, strlen(name));
    return kept && CT_PUSH(job->candidate_names, kept) == CT_OK ? CT_OK : out_of_memory(error);
}

void ct_job_set_target(ct_job *job, ct_race_target target, size_t instances, void *user) {
    job->target = target;
    job->target_instances = instances;
    job->target_user = user;
}

void ct_job_set_function(ct_job *job, const ct_race_function *function) {
    job->function = function;
}

void ct_job_set_fingerprints(ct_job *job, const uint64_t *fingerprints) {
    job->fingerprints = fingerprints;
}

void ct_job_set_matrix(ct_job *job, const ct_matrix *matrix) {
    job->matrix = matrix;
}

void ct_job_set_model(ct_job *job, const char *json) {
    job->model_text = json;
}

void ct_job_on_progress(ct_job *job, void (*report)(const ct_progress *, void *), void *user) {
    ct_runner_on_progress(&job->runner, report, user);
}

void ct_job_stop(ct_job *job) {
    ct_runner_stop(&job->runner);
}

void ct_job_set_team(ct_job *job, const ct_team *team) {
    ct_runner_set_team(&job->runner, team);
}

static ct_status run_command(ct_job *job, ct_result *result, ct_error *error) {
    result->verbose = ct_job_number(job, CT_OPT_VERBOSE) != 0;

    if (!ct_is_helper(&job->runner))
        CT_TRY(ct_job_check_paths(job, error));
    CT_TRY(job->command->run(job, result, error));
    ct_name_flags_in_result(job, result);
    return ct_job_given(job, CT_OPT_REPORT) && !result->incomplete && !ct_is_helper(&job->runner)
               ? ct_write_text_file(ct_job_text(job, CT_OPT_REPORT), ct_result_html(result), false,
                                    error)
               : CT_OK;
}

static void start_runner(ct_job *job) {
    ct_runner *runner = &job->runner;
    runner->started = ct_now();
    runner->budget = ct_job_given(job, CT_OPT_BUDGET) ? ct_job_number(job, CT_OPT_BUDGET) : 0;
    if (ct_job_given(job, CT_OPT_THREADS))
        runner->threads = (int)ct_job_number(job, CT_OPT_THREADS);
    ct_runner_begin(runner, nullptr);
}

ct_status ct_job_run(ct_job *job, ct_result **result, ct_error *error) {
    ct_error cause = {};
    double started = ct_now();
    start_runner(job);
    *result = ct_result_new(job->command->about.name, job->command->write_text);
    ct_status status = *result ? run_command(job, *result, &cause) : CT_NO_MEMORY;
    job->runner.stop.requested = false;
    if (status == CT_OK) {
        ct_put_number(*result, "timings.total", ct_now() - started);
        if (!(*result)->incomplete)
            return CT_OK;
        status = CT_NO_MEMORY;
    }
    ct_result_free(*result);
    *result = nullptr;
    cause = ct_with_flag_names(job, &cause);
    return ct_runner_end(&job->runner, status, &cause, error);
}
