/* An estimate of the inverse Hessian: from a sample of rows, or only its diagonal. */
#ifndef CT_LINEAR_PRECONDITION_H
#define CT_LINEAR_PRECONDITION_H

#include "linear/solvers.h"

/* Start it zeroed. */
typedef struct ct_preconditioner {
    size_t size;
    bool full;
    double *factor; /* the Hessian's Cholesky factor, or its diagonal */
} ct_preconditioner;

/* At the weights of the evaluator's last pass. */
ct_status ct_precondition(ct_preconditioner *preconditioner, const ct_evaluator *evaluator,
                          bool full);

/* Multiplies in place. */
void ct_apply_preconditioner(const ct_preconditioner *preconditioner, double *vector);

/* What a full one costs, in passes over the rows. */
double ct_hessian_cost(const ct_problem *problem);

#endif
