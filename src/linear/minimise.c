/* The choice of a solver. */
#include "linear/solvers.h"
#include <math.h>
#include <string.h>

ct_status ct_minimise(const ct_problem *p, ct_tolerance tolerance, bool warm, double *weights,
                      ct_minimum *outcome) {
    /* About the passes that SDCA needs for each factor of e. */
    double stiffness =
        p->loss->most_curvature * ct_mean_square_norm(p) / (p->lambda * (double)p->subset.count);
    bool hessian = ct_affords_hessian(p);
    *outcome = (ct_minimum){NAN, NAN};
    if (p->l1 > 0) {
        if (!warm)
            memset(weights, 0, ct_problem_size(p) * sizeof *weights);
        return ct_proximal_newton(p, tolerance, weights, outcome);
    }
    if (!hessian && stiffness < 20 && !p->loss->joint)
        return ct_sdca(p, tolerance, weights, outcome);
    if (!warm) {
        /* Steps with a Hessian need only a rough start. */
        size_t enough = hessian ? 2000 + 64 * p->rows->width : SIZE_MAX;
        ct_descent start = {ct_usual_sgd_step(p), CT_MIN(p->subset.count, enough)};
        CT_TRY(ct_sgd(p, &start, weights));
        outcome->passes += (double)start.steps / (double)p->subset.count;
    }
    return ct_lbfgs(p, tolerance, weights, outcome);
}
