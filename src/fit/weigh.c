/* How much each training row counts, and the baseline that follows from it. */
#include "fit/training.h"
#include <math.h>

/* The margin with the least loss, for a class that has this share. */
static double constant_margin(const ct_loss *loss, double share) {
    share = fmin(fmax(share, 1e-12), 1 - 1e-12);
    if (loss->joint)
        return log(share);
    return loss->gives_probabilities ? log(share / (1 - share))
                                     : (2 * share - 1) / fmax(share, 1 - share);
}

static ct_status weigh_classes(ct_training *t, double *totals) {
    ct_model *model = t->model;
    size_t count = model->classes.count;
    double total = 0, present = 0;
    for (size_t k = 0; k < t->training_rows; k++)
        totals[ct_class_place(model, t->data->labels[t->ascending[k]])] +=
            ct_given_weight(t->data, t->ascending[k]);
    for (size_t c = 0; c < count; c++) {
        total += totals[c];
        present += totals[c] > 0;
    }
    if (t->options->balance && !(model->class_weights = CT_NEW(double, count)))
        return CT_NO_MEMORY;
    for (size_t c = 0; model->class_weights && c < count; c++) {
        model->class_weights[c] = totals[c] > 0 ? total / present / totals[c] : 1;
        totals[c] = totals[c] > 0 ? total / present : 0;
    }
    for (size_t k = 0; k < ct_model_outputs(model); k++)
        model->baseline[k] = constant_margin(model->loss, totals[count > 2 ? k : 1] / total);
    return CT_OK;
}

static double whole_weight(const ct_training *t, size_t row) {
    return ct_given_weight(t->data, row) * ct_class_weight(t->model, t->data->labels[row]);
}

static ct_status set_row_weights(ct_training *t) {
    if (!(t->problem.row_weights = t->row_weights = CT_NEW(double, t->rows.count)))
        return CT_NO_MEMORY;
    double mean = 0;
    t->weight_cap = 0;
    for (size_t k = 0; k < t->training_rows; k++) {
        mean += whole_weight(t, t->ascending[k]) / (double)t->training_rows;
        t->weight_cap = fmax(t->weight_cap, whole_weight(t, t->ascending[k]));
    }
    for (size_t k = 0; k < t->training_rows; k++)
        t->row_weights[t->ascending[k]] = fmax(whole_weight(t, t->ascending[k]) / mean, 1e-30);
    return CT_OK;
}

ct_status ct_weigh_rows(ct_training *t, ct_error *error) {
    ct_model *model = t->model;
    bool weighted = t->data->weighted || t->options->balance;
    if (t->options->balance && !model->loss->classifies)
        return ct_fail(error, CT_BAD_USAGE, "`balance` is for classes, and this is a regression");
    if ((weighted || t->data->grouped) && t->options->solver != CT_SOLVER_AUTO)
        return ct_fail(error, CT_BAD_USAGE, "gd and sgd take neither weights nor groups");
    t->weight_cap = 1;
    if (!(model->baseline = CT_ZEROED(double, ct_model_outputs(model))))
        return CT_NO_MEMORY;
    if (model->loss->classifies) {
        double totals[CT_MOST_CLASSES + 1] = {};
        CT_TRY(weigh_classes(t, totals));
    } else {
        model->baseline[0] = (ct_mean_label(t) - model->label_centre) / model->label_scale;
    }
    return weighted ? set_row_weights(t) : CT_OK;
}
