/* `generate`: one file an instance. */
#include "base/options.h"
#include "base/text.h"
#include "commands/on_family.h"
#include "io/output.h"
#include "report/result.h"

static size_t size_of(const ct_job *job) {
    if (ct_job_given(job, CT_OPT_SIZE))
        return (size_t)ct_job_number(job, CT_OPT_SIZE);
    size_t usual = ct_whole_family(job->family).generated_size;
    return usual ? usual : 200;
}

/* The name holds all that decides the content, so only an identical file is ever replaced. */
static void name_set(const ct_job *job, char *name, size_t size) {
    size_t length = (size_t)ct_format(name, size, "%.60s", job->family->name);
    for (size_t i = 0; i < ct_option_count(job->family_options) && length < size / 2; i++) {
        const ct_option *option = &job->family_options[i];
        if (job->family_values[i].given)
            length += (size_t)ct_format(name + length, size - length, "-%.20s%.20s",
                                        option->kind == CT_CHOICE ? "" : option->name,
                                        job->family_values[i].text);
    }
    ct_format(name + length, size - length, "-n%zu-s%.0f", size_of(job),
              ct_job_number(job, CT_OPT_SEED));
}

static ct_status write_instance(const ct_job *job, const char *set, size_t index, ct_error *error) {
    if (ct_should_stop(&job->runner.stop))
        return CT_STOPPED;
    const ct_family *family = job->family;
    char *path = ct_format_new("%s/%s-%06zu.%s", job->paths.items[0], set, index + 1,
                               family->extension ? family->extension : "txt");
    ct_output output;
    ct_status status = path ? ct_output_open(&output, path, error) : CT_NO_MEMORY;
    free(path);
    CT_TRY(status);
    ct_random random = ct_random_start((uint64_t)ct_job_number(job, CT_OPT_SEED), index);
    return ct_output_finish(
        &output, family->generate(output.file, size_of(job), job->family_values, &random), error);
}

ct_status ct_generate_command(ct_job *job, ct_result *result, ct_error *error) {
    if (!job->family->generate)
        return ct_fail(error, CT_BAD_USAGE, "%s has no generator", job->family->name);
    if (job->paths.count != 1 || !*job->paths.items[0])
        return ct_fail(error, CT_BAD_USAGE, "name one folder to write the instances to");
    CT_TRY(ct_make_folder(job->paths.items[0], error));
    char set[256];
    name_set(job, set, sizeof set);
    size_t count = ct_job_given(job, CT_OPT_COUNT) ? (size_t)ct_job_number(job, CT_OPT_COUNT) : 100;
    size_t done = 0;
    atomic_int status = CT_OK;
#pragma omp parallel for schedule(dynamic) num_threads(ct_runner_threads(&job->runner))
    for (size_t index = 0; index < count; index++) {
        if (status != CT_OK)
            continue;
        ct_error own = {};
        ct_status outcome = write_instance(job, set, index, &own);
#pragma omp critical(ct_generate)
        {
            if (outcome != CT_OK && status == CT_OK) {
                status = (int)outcome;
                *error = own;
            }
            done++;
            ct_report_progress(&job->runner, done, (double)done / (double)count);
        }
    }
    ct_put_text(result, "family", job->family->name);
    ct_put_count(result, "instances", count);
    ct_put_count(result, "size", size_of(job));
    ct_put_text(result, "folder", job->paths.items[0]);
    return (ct_status)status;
}
