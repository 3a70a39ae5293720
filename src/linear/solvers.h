/* One objective, mean loss + (λ/2)·‖w‖², and the ways to lower it. */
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
} ct_problem;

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
    float *slopes; /* by place in the subset, from the last pass */
} ct_evaluator;

/* Free the evaluator in any case. */
ct_status ct_evaluator_start(ct_evaluator *evaluator, const ct_problem *problem);
void ct_evaluator_free(ct_evaluator *evaluator);

/* The objective and its gradient. */
double ct_objective(ct_evaluator *evaluator, const double *weights, double *gradient);

/* The objective is λ-strongly convex, so ‖gradient‖² / 2λ bounds the gap. */
double ct_gap_from_gradient(const ct_problem *problem, double objective, const double *gradient);

/* Allows for rounding in a gap, and in the objective beside it. */
static inline double ct_padded_gap(double gap, double objective) {
    return CT_MAX(gap, 0) * (1 + 1e-6) + 1e-13 * objective;
}

/* One pass, for the objective and gap of weights that came from elsewhere. */
ct_status ct_assess_weights(const ct_problem *problem, const double *weights, ct_minimum *outcome);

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
