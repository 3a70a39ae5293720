/* What the labels are: classes, or numbers to predict. */
#include "fit/training.h"
#include <math.h>

constexpr int MOST_GUESSED_CLASSES = 20;

static int by_label(const void *a, const void *b, void *context) {
    const ct_schema *schema = context;
    double first = *(const double *)a, second = *(const double *)b;
    char digits[2][24];
    if (!schema->text_labels)
        return (first > second) - (first < second);
    return strcmp(ct_names_text(&schema->labels, (uint32_t)first, digits[0]),
                  ct_names_text(&schema->labels, (uint32_t)second, digits[1]));
}

/* Lists the stated classes, or else the training rows' distinct labels; but no more than `most`
 * + 1. */
static ct_status list_classes(ct_training *t, size_t most) {
    ct_model *model = t->model;
    size_t stated = t->data->stated_classes.count;
    for (size_t k = 0; k < (stated ? stated : t->training_rows) && model->classes.count <= most;
         k++) {
        double label = stated ? t->data->stated_classes.items[k] : t->data->labels[t->ascending[k]];
        size_t matches = 0;
        for (size_t c = 0; c < model->classes.count; c++)
            matches += model->classes.items[c] == label;
        if (!matches)
            CT_TRY(CT_PUSH(model->classes, label));
    }
    if (model->classes.items)
        qsort_r(model->classes.items, model->classes.count, sizeof(double), by_label,
                &model->schema);
    return CT_OK;
}

static bool look_like_classes(const ct_training *t) {
    const ct_model *model = t->model;
    bool whole = true;
    for (size_t k = 0; k < model->classes.count; k++)
        whole &= model->classes.items[k] == rint(model->classes.items[k]);
    return model->schema.text_labels || model->classes.count <= 2 ||
           (whole && model->classes.count <= MOST_GUESSED_CLASSES &&
            4 * model->classes.count <= t->training_rows);
}

double ct_mean_label(const ct_training *t) {
    double mean = 0, total = 0;
    for (size_t k = 0; k < t->training_rows; k++)
        total += ct_given_weight(t->data, t->ascending[k]);
    for (size_t k = 0; k < t->training_rows; k++)
        mean +=
            t->data->labels[t->ascending[k]] * ct_given_weight(t->data, t->ascending[k]) / total;
    return mean;
}

static void scale_labels(ct_training *t) {
    double mean = ct_mean_label(t), largest = 0, squares = 0, count = (double)t->training_rows;
    for (size_t k = 0; k < t->training_rows; k++)
        largest = fmax(largest, fabs(t->data->labels[t->ascending[k]] - mean));
    for (size_t k = 0; k < t->training_rows && largest > 0; k++)
        squares += pow((t->data->labels[t->ascending[k]] - mean) / largest, 2);
    t->model->label_centre = mean;
    t->model->label_scale = largest > 0 ? largest * sqrt(squares / count) : 1;
}

ct_status ct_settle_labels(ct_training *t, ct_error *error) {
    ct_model *model = t->model;
    bool given = t->options->loss != CT_LOSS_BY_LABELS;
    model->loss = &ct_losses[given ? t->options->loss : CT_LOGISTIC];
    model->label_scale = 1;
    if (t->data->stated_classes.count) {
        if (!model->loss->classifies)
            return ct_fail(error, CT_BAD_USAGE, "`loss` %s predicts numbers, not `classes`",
                           model->loss->name);
        given = true;
    }
    if (model->loss->classifies)
        CT_TRY(list_classes(t, given || model->schema.text_labels ? CT_MOST_CLASSES
                                                                  : MOST_GUESSED_CLASSES));
    if (!given && !look_like_classes(t))
        model->loss = &ct_losses[CT_SQUARED];
    if (!model->loss->classifies) {
        model->classes.count = 0;
        if (t->data->scaling_mode == CT_STANDARDISE)
            scale_labels(t);
        return model->schema.text_labels
                   ? ct_fail(error, CT_BAD_INPUT,
                             "`loss` %s needs numbers to predict, but '%s' holds text",
                             model->loss->name, model->schema.target)
                   : CT_OK;
    }
    if (model->classes.count > CT_MOST_CLASSES)
        return ct_fail(error, CT_BAD_INPUT,
                       "more than the limit of %d classes; for a regression, say `loss` squared",
                       CT_MOST_CLASSES);
    if (model->classes.count < 2)
        return ct_fail(error, CT_BAD_INPUT, "all %zu training rows are of one class%s",
                       t->training_rows,
                       t->data->whole ? ""
                                      : "; the budget ended before the rest was read, and only a "
                                        "plain file can be sampled");
    bool joint = t->options->loss == CT_MULTINOMIAL ||
                 (t->options->loss == CT_LOSS_BY_LABELS && t->options->solver == CT_SOLVER_AUTO);
    if (joint)
        model->loss = &ct_losses[model->classes.count > 2 ? CT_MULTINOMIAL : CT_LOGISTIC];
    model->loss_cap = model->loss->gives_probabilities
                          ? -log(fmin(CT_LEAST_PROBABILITY, 0.1 / (double)model->classes.count))
                          : 4;
    return CT_OK;
}
