/* The three errors of a fitted model: what is proved, what is estimated, and what to do next. */
#include "fit/training.h"
#include <math.h>

/* The mean loss of some training rows. For a regression, their largest also sets the cap. */
static double look_at_training_rows(ct_training *t) {
    size_t count = CT_MIN(t->training_rows, 200 + t->training_rows / 20);
    count = t->short_of_time ? CT_MIN(count, 5000) : CT_MIN(t->training_rows, 5000 + count);
    ct_tally tally = {};
    double largest = 0;
    if (!t->model->loss->classifies)
        t->model->loss_cap = INFINITY;
    for (size_t k = 0; k < count; k++) {
        ct_tally_row(t, t->data->order[k], t->data->order[CT_MIN(k + 1, count - 1)], &tally);
        largest = fmax(largest, tally.last_capped_loss);
    }
    if (!t->model->loss->classifies)
        t->model->loss_cap = largest > 0 ? largest : 1;
    return tally.loss / (double)count;
}

ct_status ct_account_for_errors(ct_training *t, ct_error *error) {
    const ct_model *model = t->model;
    double units = model->label_scale * model->label_scale;
    double fitted = look_at_training_rows(t);
    ct_fit_outcome *outcome = t->outcome;
    CT_TRY(ct_certify_fit(t, error));
    double held_out = outcome->holdout.loss;
    /* Rows fitted look better than the best model does by about as much as new ones look worse. */
    double estimation = isnan(held_out) ? NAN : fmax(held_out - fitted, 0) / 2;
    double approximation = ct_gain_from_capacity(t, model->lambda);
    outcome->training_loss = fitted;
    outcome->estimation = estimation;
    outcome->approximation = approximation;
    bool unfinished =
        t->short_of_time && !(units * t->reached.gap < fmax(estimation, 1e-3 * fitted));
    bool scarce = !isnan(t->options->lambda) ? estimation > fmax(approximation, 0.005 * fitted)
                                             : fmax(estimation, approximation) > 0.02 * fitted;
    if (unfinished || (scarce && !t->data->whole))
        outcome->advice = CT_MORE_TIME;
    else
        outcome->advice = scarce ? CT_MORE_ROWS : CT_RICHER_MODEL;
    return CT_OK;
}
