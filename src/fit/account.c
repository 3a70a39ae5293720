/* The three errors of a fitted model: what is proved, what is estimated, and what to do next. */
#include "fit/certify.h"
#include "fit/training.h"
#include <math.h>

/* The mean loss of some training rows. For a regression, their largest also sets the cap. */
static double look_at_training_rows(ct_training *t) {
    size_t count = CT_MIN(t->training_rows, 200 + t->training_rows / 20);
    count = t->short_of_time ? CT_MIN(count, 5000) : CT_MIN(t->training_rows, 5000 + count);
    ct_tally tally = {};
    double largest = 0;
    if (!t->model.loss->classifies)
        t->model.loss_cap = INFINITY;
    for (size_t k = 0; k < count; k++) {
        ct_tally_row(t, t->data.order[k], t->data.order[CT_MIN(k + 1, count - 1)], &tally);
        largest = fmax(largest, tally.last_capped_loss);
    }
    if (!t->model.loss->classifies)
        t->model.loss_cap = largest > 0 ? largest : 1;
    return tally.loss / (double)count;
}

void ct_put_reading(const ct_training *t) {
    const ct_dataset *data = &t->data;
    const ct_schema *schema = &t->model.schema;
    ct_result *result = t->result;
    char digits[24];
    for (uint32_t c = 0; c < schema->reasons.count; c++) {
        const char *name = ct_names_text(&schema->left_out, c, digits);
        ct_append(result, "left_out", ct_json_text(name));
        ct_add_note(result, "the column '%s' was left out, as %s", name, schema->reasons.items[c]);
    }
    for (size_t k = 0; k < data->giveaways.count; k++)
        ct_append(result, "predict_alone",
                  ct_json_text(ct_names_text(&schema->columns, data->giveaways.items[k], digits)));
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
    if (data->unlabelled)
        ct_add_note(result, "%zu rows have no label, and were left out", data->unlabelled);
    for (int i = 0; i < CT_MOST_NOTES && data->notes[i]; i++)
        ct_add_note(result, "%s", data->notes[i]);
}

static void put_certificate(const ct_training *t, const ct_fit_certificate *found) {
    const ct_model *model = &t->model;
    ct_put_tally(t->result, "holdout", &found->tally, model);
    ct_put_count(t->result, "holdout.repeats", found->repeats);
    ct_put_tally(t->result, "test", &found->tally, model);
    ct_put_text(t->result, "test.source", "holdout");
    ct_put_text(t->result, "no_certificate", found->why_not);
    ct_put_number(t->result, "certificate.confidence", ct_job_number(t->job, CT_OPT_CONFIDENCE));
    ct_put_number(t->result, "certificate.loss_cap", model->loss_cap);
    ct_put_number(t->result, "certificate.loss_at_most", found->loss_at_most);
    ct_put_number(t->result, "certificate.error_at_most", found->error_at_most);
}

ct_status ct_put_account(ct_training *t, ct_error *error) {
    const ct_model *model = &t->model;
    double units = model->label_scale * model->label_scale;
    double fitted = look_at_training_rows(t);
    ct_fit_certificate found;
    CT_TRY(ct_certify_model(model, &t->data, ct_job_delta(t->job), &found, error));
    put_certificate(t, &found);
    double held_out = found.tally.loss / (double)found.tally.rows;
    /* Rows fitted look better than the best model does by about as much as new ones look worse. */
    double estimation = isnan(held_out) ? NAN : fmax(held_out - fitted, 0) / 2;
    /* By convexity, half as much norm again lowers the training loss by no more than the penalty.
     */
    double approximation =
        units * model->lambda / 2 *
        ct_vector_dot(model->weights, model->weights, ct_model_outputs(model) * (model->width + 1));
    ct_put_number(t->result, "estimate.training_loss", fitted);
    ct_put_number(t->result, "estimate.estimation", estimation);
    ct_put_number(t->result, "estimate.approximation", approximation);
    bool unfinished =
        t->short_of_time && !(units * t->outcome.gap < fmax(estimation, 1e-3 * fitted));
    bool scarce = ct_job_given(t->job, CT_OPT_LAMBDA)
                      ? estimation > fmax(approximation, 0.005 * fitted)
                      : fmax(estimation, approximation) > 0.02 * fitted;
    ct_put_text(t->result, "advice",
                unfinished || (scarce && !t->data.whole) ? "more time"
                : scarce                                 ? "more rows"
                                                         : "a richer model");
    return CT_OK;
}
