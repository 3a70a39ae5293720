/* The one building block of every certificate.
 *
 * For independent Y >= 0 with mean μ and a fixed c > 0, the product of (Y + c) / (μ + c) is a
 * martingale of mean 1. By Ville's inequality it never reaches 1/δ, but with probability δ. So
 *
 *     μ >= exp(mean of ln(Y + c) + ln(δ) / N) - c     for all N at once.
 *
 * A small c suits a low variance and a large c a high one, so δ is shared among a few. Callers
 * scale Y by the width of its range, as the offsets c are fixed. */
#ifndef CT_STATS_EVIDENCE_H
#define CT_STATS_EVIDENCE_H

#include <certune/base.h>

constexpr int CT_OFFSETS = 6;
extern const double ct_offsets[CT_OFFSETS];

/* The sums of ln(Y + c). Zeroed, it holds no draws. */
typedef struct ct_evidence {
    size_t count;
    double logs[CT_OFFSETS];
    double products[CT_OFFSETS]; /* of the last few draws, which saves most logarithms */
} ct_evidence;

/* `y` is in [0, 2]. */
void ct_evidence_add(ct_evidence *evidence, double y);

double ct_evidence_log_sum(const ct_evidence *evidence, int offset);

/* The bound from one offset, which pays for its share of δ; and the log sum that gives a bound. */
double ct_offset_bound(int offset, double log_sum, size_t count, double delta);
double ct_offset_log_sum_for(int offset, double bound, size_t count, double delta);

/* A lower bound on μ that fails with probability at most δ; never below 0. */
double ct_mean_at_least(const ct_evidence *evidence, double delta);

/* An estimate of the draws, like these, that would prove μ > `target`; infinity if none would. */
double ct_draws_to_prove(const ct_evidence *evidence, double target, double delta);

typedef struct ct_interval {
    double low, high;
} ct_interval;

/* Evidence on both sides of the mean of draws from a known range. Set `range`; zero the rest. */
typedef struct ct_two_sided {
    ct_interval range;
    ct_evidence below, above;
} ct_two_sided;

/* A draw that is known to lie in [least, most]. */
void ct_two_sided_add(ct_two_sided *evidence, double least, double most);

/* Each end fails with probability at most δ. */
ct_interval ct_two_sided_interval(const ct_two_sided *evidence, double delta);

/* These allow for the rounding errors in a bound on a range of that width, and keep few digits. */
double ct_round_down(double bound, double width);
double ct_round_up(double bound, double width);
ct_interval ct_round_outward(ct_interval interval, ct_interval range);

static inline ct_interval ct_interval_hull(ct_interval a, ct_interval b) {
    return (ct_interval){a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
}

#endif
