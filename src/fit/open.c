/* Rows for fitting, read within a runner's budget. */
#include "data/rows/dataset.h"
#include "run/messages.h"
#include <math.h>

ct_dataset_options ct_dataset_defaults(void) {
    return (ct_dataset_options){.holdout = 0.1, .seed = 1, .intercept = true, .budget_share = 0.55};
}

static ct_status read_classes(const char *list, ct_reading *reading, ct_error *error) {
    char *copy = strdup(list), *rest = copy;
    ct_status status = copy ? CT_OK : CT_NO_MEMORY;
    bool numbers = true;
    while (status == CT_OK && rest) {
        const char *name = ct_skip_blanks(strsep(&rest, ",\n"));
        size_t known = reading->classes.keys.count;
        double number = 0;
        if (*name)
            status = ct_names_add(&reading->classes, name, &(uint32_t){});
        if (status != CT_OK || reading->classes.keys.count == known)
            continue;
        numbers &= ct_parse_number(name, &number) && isfinite(number);
        status = CT_PUSH(reading->class_numbers, number);
    }
    free(copy);
    if (!numbers)
        reading->class_numbers.count = 0;
    if (status == CT_OK && reading->classes.keys.count < 2)
        return ct_fail(error, CT_BAD_USAGE, "`classes` needs at least two, with commas between");
    return status;
}

static void report_progress(void *runner, size_t rows, double fraction) {
    ct_report_progress(runner, rows, fraction);
}

static ct_status load(ct_dataset *data, ct_loading *loading, ct_runner *runner, ct_error *error) {
    ct_dataset_options *options = &loading->options;
    if (!(options->holdout >= 0 && options->holdout <= 0.9))
        return ct_fail(error, CT_BAD_USAGE, "`holdout` must be from 0 to 0.9");
    if (!(options->budget_share > 0 && options->budget_share <= 1))
        return ct_fail(error, CT_BAD_USAGE, "`budget_share` must be above 0, and at most 1");
    options->finds_repeats |= options->holdout > 0;
    loading->reading = (ct_reading){options->target,     options->weight_column, options->group,
                                    options->no_header,  options->ignore,        options->columns,
                                    options->categorical};
    loading->seconds = ct_has_budget(runner) ? options->budget_share * runner->budget : INFINITY;
    /* Copying a matrix is only part of the work of scaling it. */
    if (loading->matrix)
        loading->seconds *= options->scaling == CT_STANDARDISE ? 0.4 : 0.7;
    loading->stop = &runner->stop;
    loading->report = report_progress;
    loading->user = runner;
    if (options->classes)
        CT_TRY(read_classes(options->classes, &loading->reading, error));
    return ct_dataset_load(data, loading, error);
}

static ct_status open_rows(ct_loading loading, ct_runner *runner, ct_dataset **data,
                           ct_error *error) {
    ct_runner spare = {};
    ct_error cause = {};
    runner = ct_runner_begin(runner, &spare);
    runner->stop.deadline = 0; /* reading keeps its own time, and must end with some rows */
    *data = CT_ZEROED(ct_dataset, 1);
    ct_status status = *data ? load(*data, &loading, runner, &cause) : CT_NO_MEMORY;
    ct_names_free(&loading.reading.classes);
    free(loading.reading.class_numbers.items);
    if (status != CT_OK) {
        ct_dataset_free(*data);
        *data = nullptr;
    }
    return ct_runner_end(runner, status, &cause, error);
}

ct_status ct_dataset_read(const char *path, const ct_dataset_options *options, ct_runner *runner,
                          ct_dataset **data, ct_error *error) {
    return open_rows((ct_loading){.options = *options, .path = path}, runner, data, error);
}

ct_status ct_dataset_from_matrix(const ct_matrix *matrix, const ct_dataset_options *options,
                                 ct_runner *runner, ct_dataset **data, ct_error *error) {
    return open_rows((ct_loading){.options = *options, .matrix = matrix}, runner, data, error);
}
