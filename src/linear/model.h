/* A fitted model: what it predicts, and what that costs. */
#ifndef CT_LINEAR_MODEL_H
#define CT_LINEAR_MODEL_H

#include "data/rows/dataset.h"
#include "linear/loss.h"
#include <certune/model.h>

/* The certificate's logistic loss is capped as if no class had less. */
constexpr double CT_LEAST_PROBABILITY = 0.001;

/* Zeroed, it is empty. */
struct ct_model {
    ct_schema schema; /* with no features if it was fitted on a matrix */
    const ct_loss *loss;
    size_t width;
    ct_column_scaling scaling;
    CT_VECTOR(double) classes; /* labels, in order; for text, places among the schema's labels */
    double label_centre, label_scale;
    double lambda, l1_ratio, constant;
    double row_norm;     /* longer rows are shrunk to this; infinite for none */
    bool shrinks_by_all; /* features that the model does not name count in that norm */
    double loss_cap;
    double *weights; /* for each output, `width` + 1 */

    /* These are not saved, and may be NULL. */
    double *baseline;      /* for each output, the margin of the best guess that ignores the row */
    double *class_weights; /* that balance the classes */
};

/* The label's place among the classes; their count if it is none of them. */
size_t ct_class_place(const ct_model *model, double label);

/* Turns each output's margin into the answer: a class's place, or a number. If the loss gives them,
 * also writes each class's probability. */
double ct_model_decide(const ct_model *model, const double *margins, double *probabilities);

/* How the margins do on one row. */
typedef struct ct_grade {
    double answer; /* as of ct_model_decide */
    double loss;
    double miss; /* 1 for a wrong class; or the square of a number's error */
} ct_grade;

ct_grade ct_grade_row(const ct_model *model, const double *margins, double label,
                      double *probabilities);

static inline double ct_class_weight(const ct_model *model, double label) {
    size_t place = model->class_weights ? ct_class_place(model, label) : SIZE_MAX;
    return place < model->classes.count ? model->class_weights[place] : 1;
}

/* Applies a model to raw rows. */
typedef struct ct_predictor {
    const ct_model *model;
    double *at_zero, square_norm_at_zero; /* the margins and norm of a row of zeros, once scaled */
    double *margins, *probabilities;
} ct_predictor;

/* Free `at_zero` afterwards. */
ct_status ct_predictor_start(ct_predictor *predictor, const ct_model *model);
void ct_predictor_apply(ct_predictor *predictor, const ct_row_reader *row);

#endif
