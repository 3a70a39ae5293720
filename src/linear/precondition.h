/* An estimate of the Hessian: from a sample of rows, or only its diagonal. Each output has a block
 * of its own, and the terms between outputs are left out. */
#ifndef CT_LINEAR_PRECONDITION_H
#define CT_LINEAR_PRECONDITION_H

#include "linear/solvers.h"

/* Start it zeroed. */
typedef struct ct_preconditioner {
    size_t outputs, size; /* of the blocks */
    bool full;
    double *factor; /* block after block, in the form that was asked for; or else the diagonal */
} ct_preconditioner;

typedef enum ct_hessian_form { CT_DIAGONAL, CT_FACTORISED, CT_WHOLE } ct_hessian_form;

/* At the weights of the evaluator's last pass. */
ct_status ct_precondition(ct_preconditioner *preconditioner, const ct_evaluator *evaluator,
                          ct_hessian_form form);

/* A joint loss ignores what all outputs have in common, so that is 0 where the L2 penalty is least.
 * This takes it off. A single output stays as it is. */
void ct_centre_outputs(size_t outputs, size_t size, double *vector);

/* Multiplies by the inverse, in place. Not for CT_WHOLE. */
void ct_apply_preconditioner(const ct_preconditioner *preconditioner, double *vector);

/* Whether a full one is worth its cost, and there is time for it. */
bool ct_hessian_fits(const ct_problem *problem, int step, double pass_seconds);
/* The step at which one that is made at this step should be made anew. */
double ct_next_renewal(const ct_problem *problem, int step);

#endif
