/* The state that `fit` and `plan fit` share. */
#ifndef CT_FIT_TRAINING_H
#define CT_FIT_TRAINING_H

#include "fit/model.h"
#include "fit/solvers.h"

enum { CT_SOLVER_AUTO, CT_SOLVER_GD, CT_SOLVER_SGD };

typedef struct ct_training {
    ct_job *job;
    ct_result *result;
    ct_loading loading;
    ct_dataset data;
    ct_model model;
    size_t training_rows;
    ct_problem problem; /* on those rows, for the first output */
    uint32_t *ascending;
    double *room;        /* for one row's margins and probabilities */
    double pass_seconds; /* of SGD over the training rows, for all outputs */
    ct_outcome outcome;  /* summed over the outputs */
    bool short_of_time;
    size_t observations, next_noted;
} ct_training;

/* Loads and scales the data, within that share of any budget. Free the training in any case. */
ct_status ct_training_start(ct_training *training, ct_job *job, ct_result *result,
                            double reading_share, ct_error *error);
void ct_training_free(ct_training *training);

/* The subset of these rows. `room` has space for them. */
ct_status ct_make_subset(const ct_training *training, const uint32_t *shuffled, size_t count,
                         uint32_t *room, ct_subset *subset);

/* The problem of one output, with that output's share of the time that is left until `deadline`. */
ct_problem ct_problem_for(const ct_training *training, ct_subset subset, double lambda,
                          size_t output, double deadline);

/* Fits every output of the model. */
ct_status ct_fit_outputs(ct_training *training, ct_subset subset, double lambda,
                         ct_tolerance tolerance, bool warm, double deadline, ct_outcome *outcome);

void ct_tally_row(const ct_training *training, size_t row, size_t next, ct_tally *tally);
double ct_mean_loss(const ct_training *training, const uint32_t *rows, size_t count);

/* One λ of the search: losses on the rows fitted and on others, and the cost. */
typedef struct ct_path_point {
    double lambda, training_loss, validation_loss, square_norm, passes;
} ct_path_point;

constexpr int CT_MOST_PATH_POINTS = 16;
typedef struct ct_lambda_path {
    size_t count, best, fitted_rows;
    ct_path_point points[CT_MOST_PATH_POINTS];
} ct_lambda_path;

/* Lowers λ until the loss on validation rows rises, among the first `rows` training rows. */
ct_status ct_search_lambda(ct_training *training, size_t rows, double deadline,
                           ct_lambda_path *path);

/* The errors at one point of the path, carried over to another number of rows as 1/n. */
json_t *ct_predict_errors(const ct_training *training, const ct_lambda_path *path, size_t at,
                          double rows, double tolerance);

/* With --report, has the solvers note the first output's objective from now on. */
void ct_keep_history(ct_training *training);

/* Chooses λ, the solver and the tolerance, and fits. */
ct_status ct_fit_automatically(ct_training *training);

/* --solver gd or sgd. Puts what stability proves, or why it proves nothing. */
ct_status ct_fit_by_descent(ct_training *training, ct_error *error);

/* Puts what was left out of the data, or not taken at its word. */
void ct_put_reading(const ct_training *training);

/* Puts the hold-out certificate, the estimates and the advice. */
ct_status ct_put_account(ct_training *training, ct_error *error);

/* A run of a model over raw rows. Set what is wanted, and zero the rest. */
typedef struct ct_application {
    ct_result *predictions;        /* gets one for every row; may be NULL */
    const ct_hash_set *trained_on; /* rows to keep out of `fresh`; may be NULL */
    size_t rows, unknown_categories;
    ct_tally all, fresh; /* of the rows with a label */
} ct_application;

/* Applies a model to a file or, with no path, to the job's matrix. */
ct_status ct_apply_model(ct_model *model, ct_job *job, const char *path, ct_application *run,
                         ct_error *error);

#endif
