/* Estimates from paired differences, where more is better. */
#ifndef CT_STATS_PAIRED_H
#define CT_STATS_PAIRED_H

#include <certune/verdict.h>

/* Zeroed, it holds no differences. */
typedef struct ct_paired {
    size_t wins, ties, losses;
    double mean, squares; /* about the mean */
} ct_paired;

void ct_paired_add(ct_paired *paired, double difference);

static inline size_t ct_paired_count(const ct_paired *paired) {
    return paired->wins + paired->ties + paired->losses;
}

/* NaN for fewer than two. */
double ct_standard_error(const ct_paired *paired);

ct_gain_estimate ct_estimate_of(const ct_paired *paired);

/* The exact two-sided p-value for "a win is as likely as a loss". */
double ct_sign_test(const ct_paired *paired);

#endif
