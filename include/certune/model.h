/* A fitted linear model: its file, and its predictions. */
#ifndef CERTUNE_MODEL_H
#define CERTUNE_MODEL_H

#include <certune/dataset.h>

typedef struct ct_model ct_model;

/* The caller frees `*model`, which is NULL after a failure. */
CT_API ct_status ct_model_read(const char *path, ct_model **model, ct_error *error);
/* The text of the model's file, which the caller frees; NULL if memory runs out. */
CT_API char *ct_model_text(const ct_model *model);
CT_API void ct_model_free(ct_model *model);

CT_API size_t ct_model_feature_count(const ct_model *model);
/* One for two classes or a regression; else one for each class. */
CT_API size_t ct_model_outputs(const ct_model *model);
/* Such as "size" or "town=Bern". The caller frees it; NULL if memory runs out. */
CT_API char *ct_model_feature_name(const ct_model *model, size_t feature);
/* In the units of the column and the label as they were read. */
CT_API double ct_model_coefficient(const ct_model *model, size_t feature, size_t output);
CT_API double ct_model_intercept(const ct_model *model, size_t output);

enum { CT_CALIBRATION_BINS = 10, CT_MOST_CONFUSED_CLASSES = 30 };

/* Rows that got much the same probability: of the second class or, among several, of the answer. */
typedef struct ct_calibration_bin {
    size_t rows;
    double predicted, observed;
} ct_calibration_bin;

/* How a model did on some labelled rows, each by its weight. NaN stands for "does not apply". */
typedef struct ct_model_score {
    size_t rows;
    double loss, error, rmse;
    double r_squared, auc;
    /* Of always guessing the training rows' commonest class, or their mean. */
    double baseline_loss, baseline_error, baseline_rmse;
    /* Rows by true class and then by answer, unless there are more classes. */
    uint32_t confusion[CT_MOST_CONFUSED_CLASSES][CT_MOST_CONFUSED_CLASSES];
    ct_calibration_bin calibration[CT_CALIBRATION_BINS];
} ct_model_score;

typedef struct ct_predict_options {
    const ct_dataset *trained_on; /* whose training rows are kept out of `fresh`; may be NULL */
    bool only_scores;             /* keep no `numbers` */
} ct_predict_options;

typedef struct ct_predictions {
    /* For each row, `row_width` numbers: the number predicted, or the class's place; each output's
     * margin; and `probability_count` probabilities. */
    double *numbers;
    size_t rows, row_width, probability_count;
    ct_model_score all, fresh;
    size_t unknown_categories; /* cells with a category that the model does not name */
    char **unused_columns;     /* of the tables, but for those that `trained_on` left out */
    size_t unused_count;
} ct_predictions;

CT_API ct_predict_options ct_predict_defaults(void);

/* Applies the model to rows of the kind that it was fitted on. The runner can stop it, but has no
 * say in its time. The caller frees `*predictions`, which is NULL after a failure. */
CT_API ct_status ct_predict_files(const ct_model *model, const char *const *paths, size_t count,
                                  const ct_predict_options *options, ct_runner *runner,
                                  ct_predictions **predictions, ct_error *error);
CT_API ct_status ct_predict_matrix(const ct_model *model, const ct_matrix *matrix,
                                   const ct_predict_options *options, ct_runner *runner,
                                   ct_predictions **predictions, ct_error *error);
CT_API void ct_predictions_free(ct_predictions *predictions);

#endif
