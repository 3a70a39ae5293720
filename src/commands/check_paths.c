/* The one check, before any work, that a job's inputs are there and its outputs lose nothing. */
#include "base/options.h"
#include "commands/job.h"
#include "io/output.h"
#include "io/system_error.h"
#include <sys/stat.h>
#include <unistd.h>

static ct_status refuse_same_file(const char *name, const char *path, const char *input,
                                  ct_error *error) {
    if (!ct_is_same_file(path, input))
        return CT_OK;
    return ct_fail(error, CT_BAD_USAGE, "--%s would overwrite the input %s", name, input);
}

static ct_status compare_with_option(const ct_option *output, const char *path,
                                     const ct_option *other, const ct_value *value,
                                     ct_error *error) {
    if (!value->given || other == output)
        return CT_OK;
    if (other->kind == CT_OUTPUT && ct_is_same_file(path, value->text))
        return ct_fail(error, CT_BAD_USAGE, "--%s and --%s would both write %s", output->name,
                       other->name, path);
    if (other->kind != CT_INPUT && other->kind != CT_INPUTS)
        return CT_OK;
    size_t count;
    char **inputs = ct_value_items(value, &count);
    ct_status status = inputs ? CT_OK : CT_NO_MEMORY;
    for (size_t i = 0; status == CT_OK && i < count; i++)
        status = refuse_same_file(output->name, path, inputs[i], error);
    free(inputs);
    return status;
}

/* Files inside an input folder, and those that a scenario names, are safe by their kind. */
static ct_status check_content(ct_option_id id, const char *path, ct_error *error) {
    const ct_file_kind *kind = &ct_output_kinds[id];
    struct stat about;
    if (!kind->name) {
        if (stat(path, &about) != 0 || S_ISDIR(about.st_mode))
            return CT_OK;
        return ct_fail(error, CT_BAD_USAGE, "--%s needs a folder, and %s is a file",
                       ct_options[id].name, path);
    }
    bool other = false;
    if (!ct_is_special_file(path))
        CT_TRY(ct_holds_another_kind(path, kind, &other));
    if (other)
        return ct_fail(error, CT_BAD_USAGE,
                       "--%s would overwrite %s, which is no %s; remove it, or name another file",
                       ct_options[id].name, path, kind->name);
    return strcmp(path, ":memory:") == 0 ? CT_OK : ct_output_check(path, error);
}

static ct_status check_output(const ct_job *job, ct_option_id id, ct_error *error) {
    const ct_option *output = &ct_options[id];
    const char *path = ct_job_text(job, id);
    for (size_t i = 0; i < job->paths.count; i++)
        CT_TRY(refuse_same_file(output->name, path, job->paths.items[i], error));
    for (ct_option_id other = 0; other < CT_OPT_END; other++)
        CT_TRY(compare_with_option(output, path, &ct_options[other], &job->values[other], error));
    for (size_t row = 0; row < ct_option_count(job->family_options); row++)
        CT_TRY(compare_with_option(output, path, &job->family_options[row],
                                   &job->family_values[row], error));
    return check_content(id, path, error);
}

/* They are read last, so a missing one would lose all the work before. */
static ct_status check_test_paths(const ct_job *job, ct_error *error) {
    size_t count;
    char **paths = ct_value_items(&job->values[CT_OPT_TEST], &count);
    ct_status status = paths ? CT_OK : CT_NO_MEMORY;
    for (size_t i = 0; status == CT_OK && i < count; i++)
        if (strcmp(paths[i], "-") != 0 && access(paths[i], R_OK) != 0)
            status = ct_fail_on_path(error, paths[i]);
    free(paths);
    return status;
}

ct_status ct_job_check_paths(const ct_job *job, ct_error *error) {
    for (ct_option_id id = 0; id < CT_OPT_END; id++)
        if (ct_options[id].kind == CT_OUTPUT && ct_job_given(job, id))
            CT_TRY(check_output(job, id, error));
    return check_test_paths(job, error);
}
