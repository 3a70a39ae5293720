/* A linear model, with its three errors accounted for. docs/fitting.md describes the method.
 * Among the numbers, NaN stands for "choose it" in an option, and for "not known" in an outcome. */
#ifndef CERTUNE_FIT_H
#define CERTUNE_FIT_H

#include <certune/model.h>

typedef enum ct_loss_kind {
    CT_LOSS_BY_LABELS = -1,
    CT_LOGISTIC, /* with several classes, this and the next fit each against the rest */
    CT_HINGE,
    CT_HUBER,
    CT_SQUARED,
    CT_MULTINOMIAL /* with two classes, the same as CT_LOGISTIC */
} ct_loss_kind;

/* The last two need rows that were read with CT_FILL_WITH_ZERO. */
typedef enum ct_solver_kind { CT_SOLVER_AUTO, CT_SOLVER_GD, CT_SOLVER_SGD } ct_solver_kind;

typedef struct ct_fit_options {
    ct_loss_kind loss;
    /* The penalty is λ·(l1_ratio·‖w‖₁ + (1 − l1_ratio)·‖w‖²/2), the intercept included. */
    double lambda, l1_ratio;
    double tolerance; /* the gap to reach */
    bool balance;     /* weigh the rows so that each class counts the same */
    double confidence;
    uint64_t seed;
    bool figures;   /* also fill in `history`, `learning_curve`, `by_capacity` and `by_rows` */
    bool will_save; /* keep some of the budget back for writing the model */

    ct_solver_kind solver;
    double steps, step_size;
    double norm;     /* of the models to compete with */
    double row_norm; /* longer rows are shrunk to this */
    bool check_stability;
} ct_fit_options;

CT_API ct_fit_options ct_fit_defaults(void);
/* The check that the calls below start with, for use before a long read. */
CT_API ct_status ct_fit_check_options(const ct_fit_options *options, ct_error *error);

/* The errors to expect of one choice of λ, rows and tolerance. */
typedef struct ct_fit_forecast {
    double lambda, rows, tolerance, seconds;
    double approximation, estimation, optimisation;
} ct_fit_forecast;

/* With this confidence, all at once, on new rows. A row's loss counts for at most `loss_cap`, and
 * its weight for at most `weight_cap`. With groups, each new group counts as one row. */
typedef struct ct_fit_certificate {
    double confidence, loss_cap, weight_cap, loss_at_most, error_at_most;
    double gain_at_least; /* over the baseline: in the error rate or, for a regression, the loss */
    const char *obstacle; /* why nothing is proved, or NULL */
} ct_fit_certificate;

/* What gradient descent or SGD did, and what follows from it. */
typedef struct ct_fit_stability {
    size_t steps, shrunk_rows;
    double step_size;
    double bound; /* on the expected excess of new rows' loss over the training rows' */
    const char *obstacle;
    double measured, bound_for_run; /* the greatest change in a loss, with one row replaced */
} ct_fit_stability;

typedef enum ct_fit_advice { CT_MORE_TIME, CT_MORE_ROWS, CT_RICHER_MODEL } ct_fit_advice;

typedef struct ct_fit_moment {
    double seconds, objective;
} ct_fit_moment;

/* The mean loss of a model that was fitted on some of the training rows. */
typedef struct ct_learning_point {
    size_t rows;
    double training_loss, validation_loss;
} ct_learning_point;

enum { CT_MOST_FORECASTS = 18, CT_MOST_LEARNING_POINTS = 6 };

typedef struct ct_fit_forecasts {
    size_t count;
    ct_fit_forecast items[CT_MOST_FORECASTS];
} ct_fit_forecasts;

typedef struct ct_fit_outcome {
    ct_model *model; /* to keep it beyond the outcome, take it and leave NULL */
    size_t rows, features;
    size_t features_used; /* that have a weight other than 0 */
    const char *loss, *solver;
    double lambda, passes, tolerance;
    double objective, gap; /* proved: the objective is within the gap of the least */
    bool stalled;          /* above the tolerance, though there was time */
    ct_limit limit;

    ct_model_score holdout;
    size_t held_groups; /* 0 without groups */
    double guess;       /* of the baseline: a number, or a class's place */
    size_t repeats;     /* held-out rows that equal a training row or an earlier one */
    ct_fit_certificate certificate;
    ct_fit_stability stability;

    /* Estimates. */
    double training_loss, estimation, approximation;
    ct_fit_advice advice;
    double *effects; /* by feature: its largest coefficient times its standard deviation */
    ct_learning_point learning_curve[CT_MOST_LEARNING_POINTS];
    size_t learning_count;
    char **predict_alone; /* columns that may restate the label */
    size_t predict_alone_count;
    ct_fit_moment *history;
    size_t history_count;
    ct_fit_forecasts by_capacity, by_rows;
} ct_fit_outcome;

/* A spent budget or a stop still gives a model. The caller frees `*outcome`, which is NULL after a
 * failure. The dataset is not changed. */
CT_API ct_status ct_fit(const ct_dataset *data, const ct_fit_options *options, ct_runner *runner,
                        ct_fit_outcome **outcome, ct_error *error);
CT_API void ct_fit_outcome_free(ct_fit_outcome *outcome);

/* Estimates, from a short pilot. */
typedef struct ct_fit_plan {
    double rows;
    size_t features;
    const char *loss;
    double rows_read, rows_passed; /* a second */
    double lambda, tolerance, condition_number;
    double operations, norm, row_norm, rademacher, excess_error; /* by the textbook */
    ct_fit_forecasts choices;
} ct_fit_plan;

/* Takes `loss`, `lambda`, `tolerance`, `norm` and `seed` from the options. */
CT_API ct_status ct_plan_fit(const ct_dataset *data, const ct_fit_options *options,
                             ct_runner *runner, ct_fit_plan *plan, ct_error *error);

#endif
