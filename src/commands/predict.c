/* `predict`. The "format" of the model's file says which method applies it. */
#include "commands/fit.h"
#include "commands/select.h"
#include "store/linear_model.h"
#include "store/model_file.h"
#include "store/selector.h"

static void put_predictions(ct_result *result, ct_predictions *found, const ct_model *model) {
    ct_put_classes(result, model);
    result->row_width = found->row_width;
    result->probability_count = found->probability_count;
    result->numbers.items = found->numbers;
    result->numbers.count = result->numbers.capacity = found->rows * found->row_width;
    found->numbers = nullptr;
    ct_put_count(result, "rows", found->rows);
    ct_put_count(result, "unknown_categories", found->unknown_categories);
    for (size_t c = 0; c < found->unused_count; c++)
        ct_append(result, "unused_columns", ct_json_text(found->unused_columns[c]));
    if (found->all.rows)
        ct_put_model_score(result, "test", &found->all, model);
}

static ct_status predict_linear(ct_job *job, const json_t *root, const char *name,
                                ct_result *result, ct_error *error) {
    ct_predict_options options = ct_predict_defaults();
    ct_predictions *found = nullptr;
    ct_model *model;
    ct_status status = ct_model_from_json(root, name, &model, error);
    if (status == CT_OK && job->matrix)
        status = ct_predict_matrix(model, job->matrix, &options, &job->runner, &found, error);
    else if (status == CT_OK)
        status = ct_predict_files(model, &job->paths.items[job->paths.count - 1], 1, &options,
                                  &job->runner, &found, error);
    if (status == CT_OK)
        put_predictions(result, found, model);
    ct_predictions_free(found);
    ct_model_free(model);
    return status;
}

ct_status ct_predict_command(ct_job *job, ct_result *result, ct_error *error) {
    if (job->paths.count + (job->model_text != nullptr) + (job->matrix != nullptr) != 2)
        return ct_fail(error, CT_BAD_USAGE, "name a model, then one file of data");
    const char *name = job->model_text ? "the model" : job->paths.items[0];
    json_t *root;
    CT_TRY(job->model_text ? ct_model_file_parse(job->model_text, name, &root, error)
                           : ct_model_file_read(name, &job->runner.stop, &root, error));
    ct_status status = ct_is_selector_json(root)
                           ? ct_predict_by_selector(job, root, name, result, error)
                           : predict_linear(job, root, name, result, error);
    json_decref(root);
    return status;
}
