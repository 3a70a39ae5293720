/* A lower bound on a mean gain whose range is not known, by betting. */
#ifndef CT_STATS_CAPPED_MEAN_H
#define CT_STATS_CAPPED_MEAN_H

#include <stddef.h>

typedef struct ct_capped_mean {
    double at_least, cap, beyond_cap;
} ct_capped_mean;

/* The first cap on losses, from the gains of the search part. NaN among them is passed over. */
double ct_first_cap(const double *gains, size_t count);

/* `gains` are finite, in a random order, and at least one; their count was fixed beforehand. */
ct_capped_mean ct_bound_capped_mean(const double *gains, size_t count, double first_cap,
                                    double delta);

/* An estimate of how many held-out gains like these prove a gain half the time; NaN if none would.
 */
double ct_held_out_needed(const double *gains, size_t count, double delta);

#endif
