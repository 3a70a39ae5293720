/* `predict`, and any other run of a model over raw rows. */
#include "fit/commands.h"
#include "fit/training.h"
#include <math.h>

static ct_status keep_prediction(const ct_predictor *p, ct_result *result) {
    const ct_model *model = p->model;
    CT_TRY(CT_PUSH(result->numbers, ct_model_decide(model, p->margins, p->probabilities)));
    for (size_t k = 0; k < ct_model_outputs(model); k++)
        CT_TRY(CT_PUSH(result->numbers, p->margins[k]));
    for (size_t k = 0; k < result->probability_count; k++)
        CT_TRY(CT_PUSH(result->numbers, p->probabilities[k]));
    return CT_OK;
}

static ct_status apply_to_row(ct_predictor *p, const ct_row_reader *row, ct_application *run) {
    ct_predictor_apply(p, row);
    if (!isnan(row->label)) {
        ct_tally_add(&run->all, p->model, p->margins, row->label, p->probabilities);
        if (run->trained_on && !ct_hash_set_has(run->trained_on, ct_hash_of_row(row)))
            ct_tally_add(&run->fresh, p->model, p->margins, row->label, p->probabilities);
    }
    return run->predictions ? keep_prediction(p, run->predictions) : CT_OK;
}

ct_status ct_apply_model(ct_model *model, ct_job *job, const char *path, ct_application *run,
                         ct_error *error) {
    const ct_matrix *matrix = path ? nullptr : job->matrix;
    if (matrix ? matrix->width != model->width || model->schema.features.keys.count
               : model->schema.features.keys.count != model->width)
        return ct_fail(error, CT_BAD_INPUT,
                       "the model was fitted on %s of %zu features, and needs the same",
                       model->schema.features.keys.count ? "a file" : "a matrix", model->width);
    ct_predictor predictor;
    ct_row_reader reader = {};
    ct_reading settings = {.every_row = run->predictions != nullptr};
    ct_status status = ct_predictor_start(&predictor, model);
    if (status == CT_OK && path)
        status =
            ct_row_reader_open(&reader, &model->schema, path, &settings, &job->runner.stop, error);
    size_t rows = 0;
    for (; status == CT_OK && !(matrix && rows == matrix->rows); rows++) {
        status =
            matrix ? ct_row_reader_take(&reader, matrix, rows, error) : ct_row_reader_next(&reader);
        if (status != CT_OK || reader.ended)
            break;
        status = apply_to_row(&predictor, &reader, run);
    }
    run->rows += rows;
    run->unknown_categories += reader.counts.unknown_categories;
    ct_row_reader_close(&reader);
    free(predictor.at_zero);
    return status;
}

/* Other programs write 1e20 in full, which jansson refuses as an integer. Returns a copy in which
 * such numbers have a decimal point, or NULL. */
static char *with_long_integers_as_reals(const char *text) {
    constexpr size_t LONG = 19;
    char *copy = CT_NEW(char, strlen(text) + strlen(text) / LONG * 2 + 1), *out = copy;
    for (bool quoted = false; copy && *text;) {
        size_t length = quoted ? 0 : strspn(text, "0123456789+-.eE");
        bool too_long = length >= LONG && strspn(text, "0123456789-") == length;
        quoted ^= *text == '"';
        if (!length)
            length = *text == '\\' && text[1] ? 2 : 1;
        out = mempcpy(out, text, length);
        text += length;
        if (too_long)
            out = stpcpy(out, ".0");
    }
    if (copy)
        *out = '\0';
    return copy;
}

static ct_status parse_model(const char *text, const char *name, ct_model *model, ct_error *error) {
    json_error_t fault;
    json_t *root;
    ct_status status = ct_json_parse(text, &root, &fault);
    if (status == CT_BAD_INPUT && json_error_code(&fault) == json_error_numeric_overflow) {
        char *mended = with_long_integers_as_reals(text);
        status = mended ? ct_json_parse(mended, &root, &fault) : CT_NO_MEMORY;
        free(mended);
    }
    if (status == CT_BAD_INPUT)
        (void)ct_fail(error, status, "%s:%d: not a certune model, or a damaged one: %s", name,
                      fault.line, fault.text);
    if (status == CT_OK)
        status = ct_model_from_json(model, root, name, error);
    json_decref(root);
    return status;
}

static ct_status load_model(const ct_job *job, ct_model *model, ct_error *error) {
    if (job->model_text)
        return parse_model(job->model_text, "the model", model, error);
    ct_input input;
    ct_status status = ct_input_open(&input, job->paths.items[0], &job->runner.stop, error);
    /* Data that is named first by mistake may be large, and its start is enough to refuse it. */
    const char *start = status == CT_OK ? input.stream->buffer + input.stream->begin : "";
    if (start[strspn(start, " \t\r\n")] == '{')
        status = ct_input_fill(&input, SIZE_MAX);
    if (status == CT_OK)
        status = parse_model(input.stream->buffer + input.stream->begin, ct_input_path(&input),
                             model, error);
    ct_input_close(&input);
    return status;
}

ct_status ct_predict(ct_job *job, ct_result *result, ct_error *error) {
    if (job->paths.count + (job->model_text != nullptr) + (job->matrix != nullptr) != 2)
        return ct_fail(error, CT_BAD_USAGE, "name a model, then one file of data");
    ct_model model = {};
    ct_application run = {result};
    ct_status status = load_model(job, &model, error);
    for (size_t k = 0; status == CT_OK && k < model.classes.count; k++)
        ct_append(result, "classes", ct_class_json(&model, k));
    result->probability_count =
        status == CT_OK && model.loss->gives_probabilities ? model.classes.count : 0;
    result->row_width = 1 + ct_model_outputs(&model) + result->probability_count;
    if (status == CT_OK)
        status = ct_apply_model(&model, job,
                                job->matrix ? nullptr : job->paths.items[job->paths.count - 1],
                                &run, error);
    ct_put_count(result, "rows", run.rows);
    ct_put_count(result, "unknown_categories", run.unknown_categories);
    char digits[24];
    for (uint32_t c = 0; c < model.schema.unused.keys.count; c++)
        ct_append(result, "unused_columns",
                  ct_json_text(ct_names_text(&model.schema.unused, c, digits)));
    if (status == CT_OK && run.all.rows)
        ct_put_tally(result, "test", &run.all, &model);
    ct_model_free(&model);
    return status;
}
