/* Finds instances that a family shatters: a checkable lower bound on its pseudo-dimension. */
#ifndef CT_STATS_SHATTER_H
#define CT_STATS_SHATTER_H

#include "curve/curve.h"

constexpr int CT_MOST_SHATTERED = 12;

/* At thetas[p], instance k's objective is above targets[k] exactly if bit k of p is set. */
typedef struct ct_shattering {
    int count;
    size_t instances[CT_MOST_SHATTERED];
    double targets[CT_MOST_SHATTERED];
    double thetas[1 << CT_MOST_SHATTERED];
} ct_shattering;

/* A greedy search among the first few hundred curves, so a larger set may exist. */
ct_status ct_shatter(const ct_curve *const *curves, size_t count, ct_shattering *shattering);

#endif
