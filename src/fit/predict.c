/* A model's answers for files or a matrix. */
#include "fit/exam.h"
#include "run/messages.h"

typedef struct predicting {
    const ct_model *model;
    const ct_predict_options *options;
    const char *const *paths;
    size_t path_count;
    const ct_matrix *matrix;
    ct_predictions *found;
    ct_schema schema; /* a copy, as reading adds to it */
    ct_exam exam;
    ct_row_reader reader;
    CT_VECTOR(double) numbers;
    ct_name_list unused;
} predicting;

ct_predict_options ct_predict_defaults(void) {
    return (ct_predict_options){};
}

void ct_predictions_free(ct_predictions *predictions) {
    if (!predictions)
        return;
    free(predictions->numbers);
    ct_name_list_free(predictions->unused_columns, predictions->unused_count);
    free(predictions);
}

static ct_status take_row(predicting *p) {
    const ct_predictor *predictor = &p->exam.predictor;
    CT_TRY(ct_exam_try(&p->exam, &p->reader, p->matrix, p->found->rows++));
    if (p->options->only_scores)
        return CT_OK;
    CT_TRY(CT_PUSH(p->numbers,
                   ct_model_decide(p->model, predictor->margins, predictor->probabilities)));
    for (size_t k = 0; k < ct_model_outputs(p->model); k++)
        CT_TRY(CT_PUSH(p->numbers, predictor->margins[k]));
    for (size_t k = 0; k < p->found->probability_count; k++)
        CT_TRY(CT_PUSH(p->numbers, predictor->probabilities[k]));
    return CT_OK;
}

static ct_status take_file(predicting *p, const char *path, const ct_stop *stop, ct_error *error) {
    ct_reading settings = {.every_row = !p->options->only_scores};
    ct_status status = ct_row_reader_open(&p->reader, &p->schema, path, &settings, stop, error);
    while (status == CT_OK && (status = ct_row_reader_next(&p->reader)) == CT_OK &&
           !p->reader.ended)
        status = take_row(p);
    p->found->unknown_categories += p->reader.counts.unknown_categories;
    ct_row_reader_close(&p->reader);
    return status;
}

static ct_status list_unused_columns(predicting *p) {
    const ct_dataset *data = p->options->trained_on;
    const ct_names *unused = &p->schema.unused;
    char digits[24];
    for (uint32_t c = 0; c < unused->keys.count; c++)
        if (!data ||
            ct_names_find(&data->schema.left_out, ct_names_text(unused, c, digits)) == CT_NO_NAME)
            CT_TRY(ct_name_list_add(&p->unused, unused, c));
    return CT_OK;
}

static ct_status predict(predicting *p, const ct_stop *stop, ct_error *error) {
    const ct_model *model = p->model;
    size_t named = model->schema.features.keys.count;
    if (p->matrix ? p->matrix->width != model->width || named : named != model->width)
        return ct_fail(error, CT_BAD_INPUT,
                       "the model was fitted on %s of %zu features, and needs the same",
                       named ? "a file" : "a matrix", model->width);
    p->found->probability_count = model->loss->gives_probabilities ? model->classes.count : 0;
    p->found->row_width = 1 + ct_model_outputs(model) + p->found->probability_count;
    CT_TRY(ct_schema_copy(&model->schema, &p->schema));
    CT_TRY(ct_exam_start(&p->exam, model, p->options->trained_on));
    for (size_t i = 0; i < p->path_count; i++)
        CT_TRY(take_file(p, p->paths[i], stop, error));
    for (size_t i = 0; p->matrix && i < p->matrix->rows; i++) {
        CT_TRY(ct_row_reader_take(&p->reader, p->matrix, i, error));
        CT_TRY(take_row(p));
    }
    p->found->all = ct_tally_score(&p->exam.all, model);
    bool has_repeats = p->exam.fresh.sums.rows < p->exam.all.sums.rows;
    p->found->fresh = has_repeats ? ct_tally_score(&p->exam.fresh, model) : p->found->all;
    return list_unused_columns(p);
}

static ct_status run(predicting *p, ct_runner *runner, ct_predictions **found, ct_error *error) {
    ct_runner spare = {};
    ct_error cause = {};
    runner = ct_runner_begin(runner, &spare);
    runner->stop.deadline = 0;
    *found = p->found = CT_ZEROED(ct_predictions, 1);
    ct_status status = p->found ? predict(p, &runner->stop, &cause) : CT_NO_MEMORY;
    if (p->found) {
        p->found->numbers = p->numbers.items;
        p->found->unused_columns = p->unused.items;
        p->found->unused_count = p->unused.count;
    }
    ct_row_reader_close(&p->reader);
    ct_exam_free(&p->exam);
    ct_schema_free(&p->schema);
    if (status != CT_OK) {
        ct_predictions_free(*found);
        *found = nullptr;
    }
    return ct_runner_end(runner, status, &cause, error);
}

ct_status ct_predict_files(const ct_model *model, const char *const *paths, size_t count,
                           const ct_predict_options *options, ct_runner *runner,
                           ct_predictions **predictions, ct_error *error) {
    return run(&(predicting){model, options, paths, count}, runner, predictions, error);
}

ct_status ct_predict_matrix(const ct_model *model, const ct_matrix *matrix,
                            const ct_predict_options *options, ct_runner *runner,
                            ct_predictions **predictions, ct_error *error) {
    return run(&(predicting){model, options, .matrix = matrix}, runner, predictions, error);
}
