/* How many instances an accuracy needs: in the worst case, and judging by a pilot. */
#ifndef CERTUNE_PLAN_H
#define CERTUNE_PLAN_H

#include <certune/tune.h>

/* NaN for what is not given. */
typedef struct ct_plan_options {
    double size, breakpoints, pdim; /* at most one: each bounds how rich the curves can be */
    double epsilon, count;          /* at most one, and the plan finds the other */
    ct_tune_options tune;           /* the confidence, and how the pilot is tuned */
} ct_plan_options;

CT_API ct_plan_options ct_plan_defaults(void);

typedef struct ct_plan_outcome {
    /* Proved, or NaN: with that many instances, each θ's sample mean is within `epsilon`. */
    double breakpoints, pseudo_dimension_at_most, instances, epsilon;

    /* Estimates from the pilot, if it has instances: those needed for a proved gain, and for a
     * certificate with that regret in that score. */
    size_t pilot_instances;
    double instances_for_verdict, instances_for_regret, regret;
    ct_score_kind score;
    ct_reading_account reading;

    /* Some pilot instances, and a θ for each pattern of them above and below their targets. */
    size_t shattered;
    const char **names;
    const double *targets, *thetas;
} ct_plan_outcome;

/* `pilot` gives the family, and need hold no instance; with no family it is NULL. The caller frees
 * `*outcome`, which is NULL after a failure and on a team's helpers. */
CT_API ct_status ct_plan(ct_instances *pilot, const ct_plan_options *options, ct_runner *runner,
                         ct_plan_outcome **outcome, ct_error *error);
CT_API void ct_plan_outcome_free(ct_plan_outcome *outcome);

#endif
