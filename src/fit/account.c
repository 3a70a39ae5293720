/* The three errors of a fitted model: what is proved, what is estimated, and what to do next. */
#include "fit/training.h"
#include <math.h>

/* The mean loss of some training rows. For a regression, their largest also sets the cap. */
static double look_at_training_rows(ct_training *t) {
    size_t count = CT_MIN(t->training_rows, 200 + t->training_rows / 20);
    count = t->short_of_time ? CT_MIN(count, 5000) : CT_MIN(t->training_rows, 5000 + count);
    double largest = 0, mean = ct_mean_loss(t, t->data->order, count, &largest);
    if (!t->model->loss->classifies)
        t->model->loss_cap = largest > 0 ? largest : 1;
    return mean;
}

/* A coefficient times the spread of its feature, as some of the training rows show it. */
static ct_status find_effects(const ct_training *t) {
    const ct_model *model = t->model;
    size_t width = model->width, count = CT_MIN(t->training_rows, t->short_of_time ? 200 : 2000);
    double *squares = t->outcome->effects = CT_ZEROED(double, 2 * width), *means = squares + width;
    if (!squares)
        return CT_NO_MEMORY;
    for (size_t k = 0; k < count; k++) {
        ct_row row = ct_row_at(&t->rows, t->data->order[k]);
        for (size_t at = 0; at < row.length; at++) {
            size_t j = row.columns ? row.columns[at] : at;
            means[j] += row.values[at];
            squares[j] += (double)row.values[at] * row.values[at];
        }
    }
    for (size_t j = 0; j < width; j++) {
        double largest = 0, mean = means[j] / (double)count;
        for (size_t k = 0; k < ct_model_outputs(model); k++)
            largest = CT_MAX(largest, fabs(model->weights[k * (width + 1) + j]));
        t->outcome->features_used += largest > 0;
        t->outcome->effects[j] = model->label_scale * largest *
                                 sqrt(CT_MAX(squares[j] / (double)count - mean * mean, 0));
    }
    return CT_OK;
}

ct_status ct_account_for_errors(ct_training *t, ct_error *error) {
    const ct_model *model = t->model;
    double units = model->label_scale * model->label_scale;
    double fitted = look_at_training_rows(t);
    ct_fit_outcome *outcome = t->outcome;
    CT_TRY(ct_certify_fit(t, error));
    CT_TRY(find_effects(t));
    outcome->guess = ct_model_decide(model, model->baseline, t->room);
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
