/* The state that `fit` and `plan fit` share. */
#ifndef CT_FIT_TRAINING_H
#define CT_FIT_TRAINING_H

#include "linear/model.h"
#include "linear/solvers.h"
#include "run/runner.h"
#include <certune/fit.h>

typedef struct ct_training {
    const ct_dataset *data;
    const ct_fit_options *options;
    ct_runner *runner;
    ct_fit_outcome *outcome; /* NULL in a plan */
    ct_model *model;
    ct_rows rows; /* the dataset's, perhaps with `factors` */
    float *factors;
    double *row_weights; /* by row, with a mean of 1; NULL if all are the same */
    double weight_cap;   /* the greatest, before they were brought to that mean */
    uint32_t *by_group;
    size_t training_rows;
    ct_problem problem; /* on those rows, for the first output */
    uint32_t *ascending;
    const uint32_t *for_folds; /* the training rows, shuffled, but with those of a group together */
    double *room;              /* for one row's margins and probabilities */
    double pass_seconds;       /* of SGD over the training rows, for all outputs */
    ct_minimum reached;        /* summed over the outputs */
    bool short_of_time;
    CT_VECTOR(ct_fit_moment) history;
    size_t observations, next_noted;
    bool lost_history; /* as memory ran out */
} ct_training;

/* Set the first four members, and zero the rest. This checks the options, and gives the model all
 * but its weights and λ. Free the training in any case. */
ct_status ct_training_start(ct_training *training, ct_error *error);
void ct_training_free(ct_training *training);

/* The subset of these rows. `room` has space for them. */
ct_status ct_make_subset(const ct_training *training, const uint32_t *shuffled, size_t count,
                         uint32_t *room, ct_subset *subset);

/* Each output is a problem of its own, unless the loss is joint. */
static inline size_t ct_problem_count(const ct_training *training) {
    return training->model->loss->joint ? 1 : ct_model_outputs(training->model);
}

/* The most that half as much norm again could lower the mean loss, by convexity. */
double ct_gain_from_capacity(const ct_training *training, double lambda);

/* The problem of one output, with that output's share of the time that is left until `deadline`. */
ct_problem ct_problem_for(const ct_training *training, ct_subset subset, double lambda,
                          size_t output, double deadline);

/* Fits every output of the model. */
ct_status ct_fit_outputs(ct_training *training, ct_subset subset, double lambda,
                         ct_tolerance tolerance, bool warm, double deadline, ct_minimum *outcome);

/* The mean loss of these rows. `largest` may be NULL. */
double ct_mean_loss(const ct_training *training, const uint32_t *rows, size_t count,
                    double *largest);

/* One λ of the search: losses on the rows fitted and on others, and the cost. */
typedef struct ct_path_point {
    double lambda, training_loss, validation_loss, square_norm, passes, gain_left;
} ct_path_point;

constexpr int CT_MOST_PATH_POINTS = 16;
typedef struct ct_lambda_path {
    size_t count, best, fitted_rows;
    ct_path_point points[CT_MOST_PATH_POINTS];
} ct_lambda_path;

constexpr double CT_SEARCH_PASSES = 50; /* about what a search costs, in passes of SGD */

/* Enough to compare losses on validation rows. The gap with an L1 term overstates far more. */
ct_tolerance ct_rough_tolerance(const ct_training *training);
/* One under which a typical row's margin is about 1. */
double ct_prior_lambda(const ct_training *training, size_t rows);
/* Carries a good λ over to another number of rows. */
double ct_lambda_for_rows(const ct_training *training, double lambda, double fitted_rows,
                          double rows);

/* Lowers λ until the loss on validation rows rises, among the first `rows` training rows. */
ct_status ct_search_lambda(ct_training *training, size_t rows, double deadline,
                           ct_lambda_path *path);

/* The errors at one point of the path, carried over to another number of rows as 1/n. */
ct_fit_forecast ct_predict_errors(const ct_training *training, const ct_lambda_path *path,
                                  size_t at, double rows, double tolerance);

/* Fits at that λ on more and more rows. It overwrites the model's weights. */
ct_status ct_trace_learning(ct_training *training, double lambda, double deadline);

/* For `figures`, has the solvers note the first output's objective from now on. */
void ct_keep_history(ct_training *training);

/* Chooses λ, the solver and the tolerance, and fits. */
ct_status ct_fit_automatically(ct_training *training);

/* Gradient descent or SGD, and what stability proves. */
ct_status ct_fit_by_descent(ct_training *training, ct_error *error);

/* Applies the model to the held-out rows as they were read, with the code of `predict`. */
ct_status ct_certify_fit(ct_training *training, ct_error *error);

/* The certificate, the estimates and the advice. */
ct_status ct_account_for_errors(ct_training *training, ct_error *error);

/* Chooses the loss, and lists the classes or scales the labels. */
ct_status ct_settle_labels(ct_training *training, ct_error *error);
double ct_mean_label(const ct_training *training);
/* Once the classes are known: the rows' weights, and the baseline. */
ct_status ct_weigh_rows(ct_training *training, ct_error *error);

#endif
