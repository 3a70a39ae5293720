/* The answer to "should I change my setting?". docs/guarantees.md has the theorem. */
#ifndef CERTUNE_VERDICT_H
#define CERTUNE_VERDICT_H

#include <certune/base.h>

typedef enum ct_verdict_status { CT_KEEP_DEFAULT, CT_UNPROVED, CT_PROVED } ct_verdict_status;

/* A gain is an instance's improvement on the default. NaN stands for "not known". */
typedef struct ct_verdict {
    ct_verdict_status status;
    size_t instances, held_out; /* distinct ones */

    /* With this confidence, for the choice that was tested: the mean gain is at least
     * `gain_at_least` if no loss counts for more than `loss_cap`, and the chance of a greater loss
     * is at most `beyond_cap`. */
    double confidence, gain_at_least, loss_cap, beyond_cap;
    const char *obstacle; /* why no proof was tried, or NULL */

    /* Estimates. */
    double estimate, standard_error, default_mean;
    double instances_needed; /* in all, for a proof half the time */
} ct_verdict;

/* The mean of some gains, which is NaN if there are none. */
typedef struct ct_gain_estimate {
    double mean, standard_error;
    size_t wins, ties, losses;
} ct_gain_estimate;

#endif
