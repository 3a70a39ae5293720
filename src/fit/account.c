/* The three errors of a fitted model: what is proved, what is estimated, and what to do next. */
#include "bound/evidence.h"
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

/* Returns the held-out rows' mean loss. */
static double put_holdout(const ct_training *t) {
    const ct_model *model = &t->model;
    ct_tally tally = {};
    ct_two_sided losses = {.range = {0, model->loss_cap}}, errors = {.range = {0, 1}};
    for (size_t k = t->training_rows, last = t->data.usable - 1; k <= last; k++) {
        ct_prefetch_row(&t->data.rows, t->data.order[CT_MIN(k + 8, last)]);
        ct_tally_row(t, t->data.order[k], t->data.order[CT_MIN(k + 1, last)], &tally);
        ct_two_sided_add(&losses, tally.last_capped_loss, tally.last_capped_loss);
        ct_two_sided_add(&errors, tally.last_wrong, tally.last_wrong);
    }
    const char *why_not = !tally.rows ? "no rows were held out"
                          : !t->data.uniform
                              ? "the rows that were read are not a uniform sample of the input"
                              : nullptr;
    double delta = ct_job_delta(t->job) / (model->loss->classifies ? 2 : 1);
    ct_put_tally(t->result, "holdout", &tally, model);
    ct_put_tally(t->result, "test", &tally, model);
    ct_put_text(t->result, "test.source", "holdout");
    ct_put_text(t->result, "no_certificate", why_not);
    ct_put_number(t->result, "certificate.confidence", ct_job_number(t->job, CT_OPT_CONFIDENCE));
    ct_put_number(t->result, "certificate.loss_cap", model->loss_cap);
    ct_put_number(
        t->result, "certificate.loss_at_most",
        why_not ? NAN : ct_round_outward(ct_two_sided_interval(&losses, delta), losses.range).high);
    ct_put_number(t->result, "certificate.error_at_most",
                  why_not || !model->loss->classifies
                      ? NAN
                      : ct_round_outward(ct_two_sided_interval(&errors, delta), errors.range).high);
    return tally.loss / (double)tally.rows;
}

void ct_put_account(ct_training *t) {
    const ct_model *model = &t->model;
    double units = model->label_scale * model->label_scale;
    double fitted = look_at_training_rows(t), held_out = put_holdout(t);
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
}
