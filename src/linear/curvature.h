/* A quadratic model's matrix B: an estimate of the Hessian, corrected by BFGS for the last steps.
 */
#ifndef CT_LINEAR_CURVATURE_H
#define CT_LINEAR_CURVATURE_H

#include "linear/precondition.h"

constexpr size_t CT_PAIRS = 8;

/* B = scale·base + Σ gain·gainᵀ − Σ loss·lossᵀ, over the pairs. */
typedef struct ct_curvature {
    size_t size, pairs;
    ct_preconditioner base; /* whole or diagonal */
    double scale;
    double *steps, *gains, *losses; /* a vector for each pair, in a ring */
} ct_curvature;

/* Free it in any case. */
ct_status ct_curvature_start(ct_curvature *b, size_t size);
void ct_curvature_free(ct_curvature *b);

/* A step, and the change in the gradient that it brought. */
void ct_curvature_learn(ct_curvature *b, const double *step, const double *change);
/* Finds `scale` and the losses. Call it after any change to the base or the pairs. */
void ct_curvature_settle(ct_curvature *b);

static inline double ct_base_diagonal(const ct_curvature *b, size_t j) {
    size_t size = b->base.size;
    return b->scale * b->base.factor[b->base.full ? j * size + j % size : j];
}

/* Adds `factor` times column j of the scaled base. */
static inline void ct_add_base_column(const ct_curvature *b, size_t j, double factor,
                                      double *sums) {
    size_t size = b->base.size;
    if (b->base.full)
        ct_vector_add(b->base.factor + j * size, b->scale * factor, sums + j - j % size, size);
    else
        sums[j] += b->scale * factor * b->base.factor[j];
}

/* Moves `point` to near the least of gradientᵀd + dᵀBd/2 + l1·‖point + d‖₁. */
ct_status ct_minimise_model(const ct_curvature *b, const double *gradient, double l1,
                            double *point);

#endif
