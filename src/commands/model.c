/* A result's model, as text and as a file. */
#include "base/text.h"
#include "commands/job.h"
#include "io/output.h"
#include "report/result.h"
#include <certune/model.h>
#include <string.h>
#include <sys/stat.h>

char *ct_result_model(const ct_result *result) {
    if (result->model_text)
        return strdup(result->model_text);
    return result->model ? ct_model_text(result->model) : nullptr;
}

ct_status ct_write_model(const ct_job *job, ct_result *result, bool interrupted, ct_error *error) {
    const char *path = ct_job_text(job, CT_OPT_MODEL);
    if (!path)
        return CT_OK;
    struct stat old;
    if (!interrupted || stat(path, &old) != 0 || !S_ISREG(old.st_mode))
        return ct_write_text_file(path, ct_result_model(result), true, error);
    char *beside = ct_format_new("%s.partial", path);
    if (!beside)
        return CT_NO_MEMORY;
    ct_add_note(result, "%s is unchanged; the interrupted model is in %s", path, beside);
    ct_status status = ct_write_text_file(beside, ct_result_model(result), true, error);
    free(beside);
    return status;
}
