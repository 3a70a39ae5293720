/* Sources of curves whose truth is known, for simulations. A source is a pool that is drawn from
 * with replacement, so its true mean is the pool's. Scores are in [0, 1], and more is better. */
#ifndef SOURCES_H
#define SOURCES_H

#include "stats/certificate.h"
#include <stdio.h>

typedef struct source {
    const char *name;
    size_t count;
    ct_curve **curves;
    ct_curve *truth;
    double best; /* the true best mean */
} source;

/* Kinds of generated graphs, of 200 vertices. */
#define GRAPH_SOURCES "random", "labels", "auction"
#define SHAPED_SOURCES "cliff", "blurred cliff", "narrow peak", "two peaks"
#define HARD_SOURCES "rare huge losses", "two-point scores", "pure noise", "one instance 90%"

source source_make(const char *name, size_t count);
void source_free(source *pool);

typedef struct draws {
    ct_sample sample;
    ct_overlay overlay;
    ct_curve *mean;
    const ct_curve **curves;
    uint64_t *keys;
    ct_choice best;
} draws;

/* With `clocked`, an instance takes ten times as long if it scores below the truth, and the draws
 * stop when time is up: after about `count`, and without the one in progress. */
void draws_make(draws *d, const source *pool, size_t count, bool clocked, uint64_t seed);
void draws_free(draws *d);

/* The shares of repeats in which a statement about the best or the recommended θ was false. */
typedef struct failures {
    double low, high, regret, any, worst_case;
    double ignoring_the_choice; /* a lower end that takes θ as fixed beforehand, which is wrong */
} failures;

failures simulate_coverage(const source *pool, size_t count, bool clocked, int repeats);

/* The mean true regrets of the exact best and of the recommended θ. Writes the mean curve of each
 * repeat to `dump`, if that is not NULL. */
void simulate_regrets(const source *pool, size_t count, int repeats, FILE *dump, double regrets[2]);

/* The piece count, then the pieces, all as doubles. */
void dump_curve(FILE *file, const ct_curve *curve);

#endif
