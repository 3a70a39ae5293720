/* `fit`: a linear model, with its errors accounted for. */
#include "base/options.h"
#include "fit/commands.h"
#include "fit/training.h"
#include "io/output.h"
#include "report/text.h"
#include <math.h>
#include <sys/stat.h>

static ct_status check_options(const ct_job *job, ct_error *error) {
    static const ct_option_id for_descent[] = {CT_OPT_STEPS, CT_OPT_STEP_SIZE, CT_OPT_NORM,
                                               CT_OPT_ROW_NORM, CT_OPT_CHECK_STABILITY};
    bool descends = ct_job_number(job, CT_OPT_SOLVER) != CT_SOLVER_AUTO;
    for (size_t i = 0; i < CT_COUNT_OF(for_descent); i++)
        if (!descends && ct_job_given(job, for_descent[i]))
            return ct_fail(error, CT_BAD_USAGE, "--%s goes with --solver gd or sgd",
                           ct_options[for_descent[i]].name);
    if (descends && ct_job_given(job, CT_OPT_TOLERANCE))
        return ct_fail(error, CT_BAD_USAGE, "gd and sgd take fixed --steps, not a --tolerance");
    if (!descends && ct_job_number(job, CT_OPT_LAMBDA) == 0)
        return ct_fail(error, CT_BAD_USAGE,
                       "--lambda must be above 0, as the gap is proved from it");
    return CT_OK;
}

static void put_fit(const ct_training *t) {
    ct_result *result = t->result;
    const ct_model *model = &t->model;
    ct_put_count(result, "rows", t->training_rows);
    ct_put_number(result, "available", rint(t->data.available));
    ct_put_count(result, "features", model->width);
    ct_put_text(result, "loss", model->loss->name);
    for (size_t k = 0; k < model->classes.count; k++)
        ct_append(result, "classes", ct_class_json(model, k));
    ct_put_number(result, "lambda", model->lambda);
    ct_put_text(result, "solver", t->outcome.solver);
    ct_put_number(result, "passes", t->outcome.passes);
    ct_put_number(result, "objective", t->outcome.objective);
    ct_put_number(result, "gap", t->outcome.gap);
    ct_put_number(result, "budget", ct_job_number(t->job, CT_OPT_BUDGET));
    ct_put_text(result, "limit",
                t->job->runner.stop.requested        ? "interrupt"
                : t->short_of_time || !t->data.whole ? "time"
                                                     : "data");
    ct_put_number(result, "timings.reading", t->data.read_seconds);
}

static ct_status put_test(ct_training *t, ct_error *error) {
    size_t count;
    char **paths = ct_value_items(&t->job->values[CT_OPT_TEST], &count);
    ct_application run = {.trained_on = &t->data.trained_on};
    ct_status status = paths ? CT_OK : CT_NO_MEMORY;
    for (size_t i = 0; status == CT_OK && i < count; i++)
        status = ct_apply_model(&t->model, t->job, paths[i], &run, error);
    free(paths);
    if (status == CT_OK && count) {
        ct_put_tally(t->result, "test", &run.fresh, &t->model);
        ct_put_text(t->result, "test.source", "test");
        ct_put_count(t->result, "test.repeats", run.all.rows - run.fresh.rows);
        ct_put_tally(t->result, "test.with_repeats", &run.all, &t->model);
    }
    const ct_schema *schema = &t->model.schema;
    char digits[24];
    for (uint32_t c = 0; c < schema->unused.keys.count; c++) {
        const char *name = ct_names_text(&schema->unused, c, digits);
        if (ct_names_find(&schema->left_out, name) == CT_NO_NAME)
            ct_add_note(t->result, "in the test, the column '%s' was not used", name);
    }
    if (run.unknown_categories)
        ct_add_note(t->result, "in the test, %s",
                    ct_describe_unknown((double)run.unknown_categories).text);
    return status == CT_STOPPED ? CT_OK : status;
}

static void destroy_model(ct_model *model) {
    ct_model_free(model);
    free(model);
}

/* A model that was cut short must not replace one that may be better. */
static ct_status write_model(ct_result *result, const char *path, bool interrupted,
                             ct_error *error) {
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

static ct_status keep_model(ct_training *t, bool interrupted, ct_error *error) {
    if (!(t->result->model = CT_NEW(ct_model, 1)))
        return CT_NO_MEMORY;
    *t->result->model = t->model;
    t->result->free_model = destroy_model;
    t->model = (ct_model){};
    const char *path = ct_job_text(t->job, CT_OPT_MODEL);
    return path ? write_model(t->result, path, interrupted, error) : CT_OK;
}

static ct_status fit(ct_training *t, ct_error *error) {
    ct_put_number(t->result, "certificate.stability", NAN);
    ct_put_text(t->result, "no_stability",
                "it holds only for --solver gd or sgd, whose steps are fixed beforehand");
    CT_TRY(ct_job_number(t->job, CT_OPT_SOLVER) == CT_SOLVER_AUTO ? ct_fit_automatically(t)
                                                                  : ct_fit_by_descent(t, error));
    for (size_t j = 0; j < ct_model_outputs(&t->model) * (t->model.width + 1); j++)
        if (!isfinite(t->model.weights[j]))
            return ct_fail(error, CT_BAD_INPUT, "the numbers are too large to fit without scaling");
    bool interrupted = t->job->runner.stop.requested;
    put_fit(t);
    ct_put_reading(t);
    CT_TRY(ct_put_account(t, error));
    CT_TRY(put_test(t, error));
    return keep_model(t, interrupted, error);
}

ct_status ct_fit(ct_job *job, ct_result *result, ct_error *error) {
    CT_TRY(check_options(job, error));
    /* Each stage keeps its own time, and must end with a model. */
    job->runner.stop.deadline = 0;
    ct_training t;
    ct_status status = ct_training_start(&t, job, result, 0.55, error);
    if (status == CT_OK)
        status = fit(&t, error);
    ct_training_free(&t);
    return status;
}

char *ct_result_model(const ct_result *result) {
    json_t *json = result->model ? ct_model_to_json(result->model) : nullptr;
    char *text = ct_json_dump(json, JSON_COMPACT);
    json_decref(json);
    return text;
}
