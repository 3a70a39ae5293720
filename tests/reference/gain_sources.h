/* Sources of gains whose truth is known, for simulations of the verdict. A source is a pool of
 * instances, each with a gain for every one of a few choices, that is drawn from with replacement.
 */
#ifndef GAIN_SOURCES_H
#define GAIN_SOURCES_H

#include <stddef.h>

#define GAIN_SOURCES                                                                               \
    "rare huge losses", "two-point gains", "pure noise", "heavy tails", "stray copies",            \
        "one common instance"

typedef enum trial_kind {
    FAIR_TRIAL,
    CLOCKED_TRIAL, /* losses are slow, and the draws end when time is up */
    REUSING_TRIAL  /* the choice is also made on the held-out instances, which is wrong */
} trial_kind;

/* The share of repeats in which the verdict, at 95%, said something false. */
double simulate_verdicts(const char *source, size_t count, trial_kind kind, int repeats);

#endif
