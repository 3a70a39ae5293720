/* One objective, mean loss + (λ/2)·‖w‖² + l1·‖w‖₁, and the ways to lower it. */
#ifndef CT_LINEAR_SOLVERS_H
#define CT_LINEAR_SOLVERS_H

#include "base/stop.h"
#include "data/rows/rows.h"
#include "linear/loss.h"

/* Some rows, in random order and in ascending order. */
typedef struct ct_subset {
    const uint32_t *shuffled, *ascending;
    size_t count;
} ct_subset;

typedef struct ct_problem {
    const ct_rows *rows;
    const float *square_norms; /* by row, with the intercept's feature */
    const double *labels;
    ct_subset subset;
    const ct_loss *loss;
    double lambda;
    double label_centre, label_scale; /* for a classifier, the centre is its class */
    uint64_t seed;
    int threads;
    const ct_stop *stop;
    double deadline; /* infinite for none */
    /* Told the objective as it falls, at the price of some passes; may be NULL. */
    void (*observe)(void *observer, double objective);
    void *observer;
    double l1;
    const double *row_weights; /* by row, with a mean near 1; may be NULL */
    size_t outputs;            /* 1, unless the loss is joint */
    const double *classes;     /* then each output's label */
} ct_problem;

/* The weights of one output follow those of another. */
static inline size_t ct_problem_size(const ct_problem *p) {
    return p->outputs * (p->rows->width + 1);
}

static inline double ct_row_weight(const ct_problem *p, size_t row) {
    return p->row_weights ? p->row_weights[row] : 1;
}

/* The joint loss of a row, and its slope in each margin. */
double ct_joint_loss(const ct_problem *problem, size_t row, const double *margins, double *slopes);

static inline double ct_target(const ct_problem *p, size_t row) {
    if (p->loss->classifies)
        return p->labels[row] == p->label_centre ? 1 : -1;
    return (p->labels[row] - p->label_centre) / p->label_scale;
}

/* Whether something that takes `seconds` can no longer be done. */
static inline bool ct_out_of_time(const ct_problem *p, double seconds) {
    return p->stop->requested || ct_now() + seconds >= p->deadline;
}

typedef struct ct_tolerance {
    double absolute, relative; /* the gap may be the larger of the two */
} ct_tolerance;

static inline double ct_gap_allowed(ct_tolerance tolerance, double objective) {
    return CT_MAX(tolerance.absolute, tolerance.relative * objective);
}

typedef struct ct_minimum {
    double objective;
    double gap; /* proved: the objective is within this of the least; NaN if that is unknown */
    double passes;
    bool converged;
    const char *solver;
} ct_minimum;

/* What passes over the rows reuse. The rows are summed in blocks that do not depend on threads. */
typedef struct ct_evaluator {
    const ct_problem *problem;
    size_t blocks;
    double *partial;
    float *slopes; /* by place in the subset and then output, from the last pass; unweighted */
} ct_evaluator;

/* Free the evaluator in any case. */
ct_status ct_evaluator_start(ct_evaluator *evaluator, const ct_problem *problem);
void ct_evaluator_free(ct_evaluator *evaluator);

/* Fills the tile with some places in the subset from `first` on, and returns their summed loss. */
double ct_sum_tile(const ct_problem *problem, size_t first, size_t end, const double *weights,
                   ct_loss_tile *tile);

/* For a joint loss: the summed loss of these places in the subset, whose gradient is added. */
double ct_sum_joint_loss(const ct_evaluator *evaluator, size_t first, size_t end,
                         const double *weights, double *gradient);

/* The objective and its gradient, less the L1 term. */
double ct_objective(ct_evaluator *evaluator, const double *weights, double *gradient);

/* The objective is λ-strongly convex, so ‖gradient‖² / 2λ bounds the gap. */
double ct_gap_from_gradient(const ct_problem *problem, double objective, const double *gradient);

/* Allows for rounding in a gap, and in the objective beside it. */
static inline double ct_padded_gap(double gap, double objective) {
    return CT_MAX(gap, 0) * (1 + 1e-6) + 1e-13 * objective;
}

/* One pass, for the objective and gap of weights that came from elsewhere. */
ct_status ct_assess_weights(const ct_problem *problem, const double *weights, ct_minimum *outcome);

double ct_absolute_sum(const double *weights, size_t count);
double ct_weight_penalty(double lambda, double l1, const double *weights, size_t count);

/* The least L1 term at which all weights are 0. */
ct_status ct_greatest_useful_l1(const ct_problem *problem, double *l1);

double ct_mean_square_norm(const ct_problem *problem);

/* Picks the solver that suits the rows. `weights` are the start if `warm`, and always the result.
 */
ct_status ct_minimise(const ct_problem *problem, ct_tolerance tolerance, bool warm, double *weights,
                      ct_minimum *outcome);

/* Whether a sampled Hessian is worth its cost as L-BFGS's preconditioner. */
bool ct_affords_hessian(const ct_problem *problem);
ct_status ct_lbfgs(const ct_problem *problem, ct_tolerance tolerance, double *weights,
                   ct_minimum *outcome);
ct_status ct_sdca(const ct_problem *problem, ct_tolerance tolerance, double *weights,
                  ct_minimum *outcome);

/* For any problem with an L1 term. `weights` are the start. */
ct_status ct_proximal_newton(const ct_problem *problem, ct_tolerance tolerance, double *weights,
                             ct_minimum *outcome);

/* Descent from zero with a fixed step. `weights` become the mean of the iterates. */
typedef struct ct_descent {
    double step_size;
    size_t steps;  /* lowered to those taken, if time runs out */
    bool textbook; /* SGD draws with replacement and weighs all iterates alike; else it goes through
                      the shuffled rows and favours the later iterates */
    size_t visits_to_first; /* set by SGD */
} ct_descent;

ct_status ct_sgd(const ct_problem *problem, ct_descent *descent, double *weights);
ct_status ct_gradient_descent(const ct_problem *problem, ct_descent *descent, double *weights);

/* A step size that suits a few passes of SGD. */
double ct_usual_sgd_step(const ct_problem *problem);

#endif
