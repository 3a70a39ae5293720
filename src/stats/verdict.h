/* Turns gains into the verdict. This alone knows its δ, its copies, and runs that were cut short.
 */
#ifndef CT_STATS_VERDICT_H
#define CT_STATS_VERDICT_H

#include "stats/paired.h"
#include "stats/split.h"
#include <certune/verdict.h>

typedef struct ct_trial {
    const ct_split *split;
    /* By instance, of the choice that the search part alone gave; more is better. It may be NaN for
     * an instance that is only searched on. */
    const double *gains;
    double confidence, default_mean;
    /* Set it if a clock chose the sample: its size then comes from ct_count_after_clock. */
    bool cut_by_clock;
    const char *obstacle; /* a reason, known to the caller, why nothing can be proved; or NULL */
} ct_trial;

ct_status ct_check_proof_options(double confidence, double holdout, ct_error *error);

/* The estimate is the mean held-out gain; with none, the status is CT_UNPROVED. */
ct_status ct_judge(const ct_trial *trial, ct_verdict *verdict);

/* Where nothing was proved, judges instead by these gains of the choice on all the data, which are
 * cross-validated. `holdout` is the share that a larger run would hold out. */
void ct_judge_by_estimate(ct_verdict *verdict, const double *gains, size_t count, double holdout);

/* How many of the first `done` instances, in their random order, a verdict may use after a clock
 * stopped the run. */
size_t ct_count_after_clock(size_t done);

/* An estimate of the instances in all that prove such gains half the time; NaN if none would. */
double ct_instances_for_proof(const double *gains, size_t count, double confidence, double holdout);

#endif
