#include "linear/model.h"

#include <float.h>
#include <math.h>

void ct_model_free(ct_model *model) {
    if (!model)
        return;
    ct_schema_free(&model->schema);
    free(model->scaling.centres);
    free(model->classes.items);
    free(model->weights);
    free(model->baseline);
    free(model->class_weights);
    free(model);
}

size_t ct_model_feature_count(const ct_model *model) {
    return model->width;
}

size_t ct_model_outputs(const ct_model *model) {
    return model->classes.count > 2 ? model->classes.count : 1;
}

char *ct_model_feature_name(const ct_model *model, size_t feature) {
    if (!model->schema.features.keys.count)
        return ct_format_new("%zu", feature);
    char digits[24];
    const char *name = ct_names_text(&model->schema.features, (uint32_t)feature, digits);
    int length = (int)strcspn(name, CT_CATEGORY_MARK CT_MISSING_MARK CT_RARE_MARK);
    if (!name[length])
        return strdup(name);
    const char *value = name[length] == *CT_RARE_MARK ? "(rare)" : name + length + 1;
    return ct_format_new("%.*s=%s", length, name, *value ? value : "(missing)");
}

double ct_model_coefficient(const ct_model *model, size_t feature, size_t output) {
    return model->label_scale * model->weights[output * (model->width + 1) + feature] /
           model->scaling.scales[feature];
}

double ct_model_intercept(const ct_model *model, size_t output) {
    double last = model->weights[output * (model->width + 1) + model->width];
    double intercept = model->label_centre + model->label_scale * model->constant * last;
    for (size_t j = 0; j < model->width; j++)
        intercept -= ct_model_coefficient(model, j, output) * model->scaling.centres[j];
    return intercept;
}

size_t ct_class_place(const ct_model *model, double label) {
    size_t place = 0;
    while (place < model->classes.count && model->classes.items[place] != label)
        place++;
    return place;
}

double ct_model_decide(const ct_model *model, const double *margins, double *probabilities) {
    if (!model->loss->classifies)
        return model->label_centre + model->label_scale * margins[0];
    size_t count = model->classes.count, best = count == 2 && margins[0] > 0;
    for (size_t k = 1; count > 2 && k < count; k++)
        best = margins[k] > margins[best] ? k : best;
    if (!model->loss->gives_probabilities)
        return (double)best;
    if (model->loss->joint) {
        ct_softmax(margins, count, probabilities);
        return (double)best;
    }
    double total = 0;
    for (size_t k = 0; k < count; k++) {
        double lead = count > 2 ? margins[k] : margins[0];
        total += probabilities[k] = -model->loss->slope(count == 2 && k == 0 ? lead : -lead, 1);
    }
    /* The greatest takes what is left, so that they add up to 1. */
    double others = 0;
    for (size_t k = 0; k < count; k++)
        others += k == best ? 0 : (probabilities[k] /= total);
    probabilities[best] = 1 - others;
    return (double)best;
}

static double loss_of(const ct_model *model, const double *margins, double label,
                      const double *probabilities) {
    double slope, total = 0;
    size_t count = model->classes.count;
    if (!count)
        return model->label_scale * model->label_scale *
               model->loss->value(margins[0], (label - model->label_centre) / model->label_scale,
                                  &slope);
    if (model->loss->gives_probabilities) {
        size_t place = ct_class_place(model, label);
        return place < count ? -log(fmax(probabilities[place], DBL_MIN)) : model->loss_cap;
    }
    for (size_t k = 0; k < ct_model_outputs(model); k++)
        total += model->loss->value(
            margins[k], model->classes.items[count > 2 ? k : 1] == label ? 1 : -1, &slope);
    return total;
}

ct_grade ct_grade_row(const ct_model *model, const double *margins, double label,
                      double *probabilities) {
    double answer = ct_model_decide(model, margins, probabilities);
    double miss = model->loss->classifies ? model->classes.items[(size_t)answer] != label
                                          : (answer - label) * (answer - label);
    return (ct_grade){answer, loss_of(model, margins, label, probabilities), miss};
}

ct_status ct_predictor_start(ct_predictor *predictor, const ct_model *model) {
    size_t outputs = ct_model_outputs(model), size = model->width + 1;
    double *room = CT_ZEROED(double, 3 * outputs + 1);
    *predictor = (ct_predictor){model, room, model->constant};
    if (!room)
        return CT_NO_MEMORY;
    predictor->margins = room + outputs;
    predictor->probabilities = room + 2 * outputs;
    for (size_t j = 0; j < size; j++) {
        double feature = j < model->width ? -model->scaling.centres[j] / model->scaling.scales[j]
                                          : model->constant;
        predictor->square_norm_at_zero += j < model->width ? feature * feature : 0;
        for (size_t k = 0; k < outputs; k++)
            room[k] += feature * model->weights[k * size + j];
    }
    return CT_OK;
}

void ct_predictor_apply(ct_predictor *predictor, const ct_row_reader *row) {
    const ct_model *model = predictor->model;
    size_t outputs = ct_model_outputs(model), size = model->width + 1;
    double square_norm =
        predictor->square_norm_at_zero + (model->shrinks_by_all ? row->unnamed_squares : 0);
    bool shrinks = isfinite(model->row_norm);
    memcpy(predictor->margins, predictor->at_zero, outputs * sizeof(double));
    for (size_t at = 0; at < row->length; at++) {
        size_t j = row->features.items[at];
        double value =
            isnan(row->values.items[at]) ? model->scaling.fills[j] : row->values.items[at];
        double change = CT_MAX(CT_MIN(value / model->scaling.scales[j], 1e100), -1e100);
        if (shrinks)
            square_norm +=
                change * (change - 2 * model->scaling.centres[j] / model->scaling.scales[j]);
        for (size_t k = 0; k < outputs; k++)
            predictor->margins[k] += change * model->weights[k * size + j];
    }
    for (size_t k = 0; k < outputs && square_norm > model->row_norm * model->row_norm; k++)
        predictor->margins[k] *= model->row_norm / sqrt(square_norm);
}
