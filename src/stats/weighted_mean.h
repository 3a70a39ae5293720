/* A bound on a weighted mean, E[weight·value] / E[weight], from independent draws.
 *
 * At the true mean m, 1 + weight·(m − value) has a mean of 1, and it grows with m. So each m for
 * which the evidence puts that mean above 1 is too high. */
#ifndef CT_STATS_WEIGHTED_MEAN_H
#define CT_STATS_WEIGHTED_MEAN_H

#include <certune/base.h>

/* Both are in [0, 1]. A draw of weight 0 changes nothing. */
typedef struct ct_weighted_draw {
    double weight, value;
} ct_weighted_draw;

/* Fails with probability at most δ. */
double ct_weighted_mean_at_most(const ct_weighted_draw *draws, size_t count, double delta);

#endif
