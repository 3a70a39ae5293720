/* What `fit`, `plan fit` and `predict` have in common: options in, and parts of the result out. */
#include "commands/fit.h"
#include "store/linear_model.h"
#include <math.h>

ct_fit_options ct_job_fit_options(const ct_job *job) {
    ct_fit_options options = ct_fit_defaults();
    if (ct_job_given(job, CT_OPT_LOSS))
        options.loss = (ct_loss_kind)ct_job_number(job, CT_OPT_LOSS);
    if (ct_job_given(job, CT_OPT_NORM))
        options.norm = ct_job_number(job, CT_OPT_NORM);
    options.lambda = ct_job_number(job, CT_OPT_LAMBDA);
    const double l1_ratios[] = {0, 1, ct_job_number(job, CT_OPT_L1_RATIO)};
    options.l1_ratio = l1_ratios[(int)ct_job_number(job, CT_OPT_PENALTY)];
    options.tolerance = ct_job_number(job, CT_OPT_TOLERANCE);
    options.balance = ct_job_number(job, CT_OPT_BALANCE) != 0;
    options.confidence = ct_job_number(job, CT_OPT_CONFIDENCE);
    options.seed = (uint64_t)ct_job_number(job, CT_OPT_SEED);
    options.figures = ct_job_given(job, CT_OPT_REPORT);
    options.will_save = ct_job_given(job, CT_OPT_MODEL);
    options.solver = (ct_solver_kind)ct_job_number(job, CT_OPT_SOLVER);
    options.steps = ct_job_number(job, CT_OPT_STEPS);
    options.step_size = ct_job_number(job, CT_OPT_STEP_SIZE);
    options.row_norm = ct_job_number(job, CT_OPT_ROW_NORM);
    options.check_stability = ct_job_number(job, CT_OPT_CHECK_STABILITY) != 0;
    return options;
}

void ct_job_describe_rows(ct_job *job, const double *weights, const uint64_t *groups) {
    job->row_weights = weights;
    job->row_groups = groups;
}

ct_status ct_job_dataset(ct_job *job, double budget_share, ct_dataset **data, ct_error *error) {
    if (job->paths.count + (job->matrix != nullptr) != 1)
        return ct_fail(error, CT_BAD_USAGE, "name one file of training data");
    ct_dataset_options options = ct_dataset_defaults();
    options.target = ct_job_text(job, CT_OPT_TARGET);
    options.ignore = ct_job_text(job, CT_OPT_IGNORE);
    options.columns = ct_job_text(job, CT_OPT_COLUMNS);
    options.weight_column = ct_job_text(job, CT_OPT_WEIGHT_COLUMN);
    options.group = ct_job_text(job, CT_OPT_GROUP);
    options.no_header = ct_job_number(job, CT_OPT_NO_HEADER) != 0;
    options.weights = job->row_weights;
    options.groups = job->row_groups;
    options.categorical = ct_job_text(job, CT_OPT_CATEGORICAL);
    options.classes = ct_job_text(job, CT_OPT_CLASSES);
    if (ct_job_given(job, CT_OPT_HOLDOUT))
        options.holdout = ct_job_number(job, CT_OPT_HOLDOUT);
    options.seed = (uint64_t)ct_job_number(job, CT_OPT_SEED);
    if (ct_job_number(job, CT_OPT_SOLVER) != CT_SOLVER_AUTO)
        options.scaling = CT_FILL_WITH_ZERO;
    else if (ct_job_number(job, CT_OPT_NO_SCALE) != 0)
        options.scaling = CT_ONLY_FILL;
    options.intercept = ct_job_number(job, CT_OPT_NO_INTERCEPT) == 0;
    options.finds_repeats = ct_job_given(job, CT_OPT_TEST);
    options.budget_share = budget_share;
    return job->matrix ? ct_dataset_from_matrix(job->matrix, &options, &job->runner, data, error)
                       : ct_dataset_read(job->paths.items[0], &options, &job->runner, data, error);
}

static void put_column(ct_result *result, const char *name, const char *taken_as) {
    if (name)
        ct_append(result, "columns",
                  json_pack("{s:o, s:s}", "name", ct_json_text(name), "as", taken_as));
}

static void put_columns(ct_result *result, const ct_schema *schema) {
    char digits[24];
    put_column(result, schema->target, "target");
    for (uint32_t c = 0; c < schema->columns.keys.count; c++)
        put_column(result, ct_names_text(&schema->columns, c, digits),
                   schema->column_is_text.items[c] ? "category"
                                                   : ct_form_names[schema->column_forms.items[c]]);
    put_column(result, schema->weight_column, "weight");
    put_column(result, schema->group_column, "group");
    for (uint32_t c = 0; c < schema->reasons.count; c++)
        put_column(result, ct_names_text(&schema->left_out, c, digits), "left out");
    if (schema->bare_width)
        ct_add_note(result, "the table has no header, so its columns are named 1 to %zu",
                    schema->bare_width);
}

void ct_put_reading(ct_result *result, const ct_dataset *data) {
    const ct_schema *schema = &data->schema;
    char digits[24];
    for (uint32_t c = 0; c < schema->reasons.count; c++) {
        const char *name = ct_names_text(&schema->left_out, c, digits);
        ct_append(result, "left_out", ct_json_text(name));
        if (schema->reasons.items[c] != ct_not_listed)
            ct_add_note(result, "the column '%s' was left out, as %s", name,
                        schema->reasons.items[c]);
    }
    put_columns(result, schema);
    if (data->rare_values)
        ct_add_note(
            result,
            "categories seen in fewer than %d training rows were pooled, unnamed: %zu of them",
            CT_LEAST_ROWS_A_CATEGORY, data->rare_values);
    if (data->counts.missing_words)
        ct_add_note(result,
                    "words such as NA or unknown among numbers were taken as missing: %zu of them",
                    data->counts.missing_words);
    if (data->counts.respelt_labels)
        ct_add_note(result,
                    "labels that differ from a class only in letter case or blanks were taken as "
                    "that class: "
                    "%zu of them; --classes can keep them apart",
                    data->counts.respelt_labels);
    if (data->weightless)
        ct_add_note(result, "%zu rows have a weight of 0, and were left out", data->weightless);
    if (data->unlabelled)
        ct_add_note(result, "%zu rows have no label, and were left out", data->unlabelled);
    for (int i = 0; i < CT_MOST_NOTES && data->notes[i]; i++)
        ct_add_note(result, "%s", data->notes[i]);
}

void ct_put_classes(ct_result *result, const ct_model *model) {
    for (size_t k = 0; k < model->classes.count; k++)
        ct_append(result, "classes", ct_class_json(model, k));
}

void ct_put_model_score(ct_result *result, const char *parent, const ct_model_score *score,
                        const ct_model *model) {
    ct_put_count(result, ct_path(parent, "rows").text, score->rows);
    ct_put_number(result, ct_path(parent, "loss").text, score->loss);
    ct_put_number(result, ct_path(parent, "error").text, score->error);
    if (model->classes.count == 2)
        ct_put_number(result, ct_path(parent, "auc").text, score->auc);
    if (model->loss->classifies)
        return;
    ct_put_number(result, ct_path(parent, "rmse").text, score->rmse);
    ct_put_number(result, ct_path(parent, "r_squared").text, score->r_squared);
}

json_t *ct_forecast_json(const ct_fit_forecast *f, double budget) {
    return json_pack("{s:f, s:f, s:f, s:f, s:b, s:o, s:o, s:f, s:o}", "lambda", f->lambda, "rows",
                     f->rows, "tolerance", f->tolerance, "seconds", f->seconds, "fits",
                     !(f->seconds > budget), "approximation", ct_json_number(f->approximation),
                     "estimation", ct_json_number(f->estimation), "optimisation", f->optimisation,
                     "total", ct_json_number(f->approximation + f->estimation + f->optimisation));
}
