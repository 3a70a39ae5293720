#include "stats/capped_mean.h"

#include "base/memory.h"
#include "base/sum.h"
#include <assert.h>
#include <math.h>

constexpr double bets_share_of_delta = 0.8;
constexpr int BISECTIONS = 40;

typedef struct game {
    const double *gains;
    size_t count;
    size_t removed; /* the loss that set the cap; `count` if none did */
    double cap, greatest_stake;
    double debt; /* the log of the wealth that refutes a level */
} game;

static double greatest_stake(double count) {
    return fmin(0.8, 16 / sqrt(count));
}

double ct_first_cap(const double *gains, size_t count) {
    ct_sum sizes = {};
    double worst = 0, changed = 0;
    for (size_t i = 0; i < count; i++)
        if (isfinite(gains[i]) && gains[i] != 0) {
            ct_sum_add(&sizes, fabs(gains[i]));
            worst = fmax(worst, -gains[i]);
            changed++;
        }
    return changed > 0 ? fmax(worst, 2 * ct_sum_value(&sizes) / changed) : 0;
}

/* Bets against "the mean is at most `level`", with stakes that depend only on the past. */
static bool passes(const game *g, double level) {
    double debt = g->debt, squares = 0.25;
    double round = 1, rounds = (double)(g->count - (g->removed < g->count));
    for (size_t i = 0; i < g->count; i++) {
        if (i == g->removed)
            continue;
        double gain = g->gains[i],
               wanted = sqrt(2 * debt * round / (squares * (rounds - round + 1)));
        debt -= log1p(fmin(g->greatest_stake, wanted) * (gain - level) / (g->cap + level));
        if (debt <= 0)
            return true;
        squares += (gain / g->cap) * (gain / g->cap);
        round++;
    }
    return false;
}

ct_capped_mean ct_bound_capped_mean(const double *gains, size_t count, double first_cap,
                                    double delta) {
    assert(count > 0 && first_cap >= 0);
    game g = {gains,
              count,
              count,
              first_cap,
              greatest_stake((double)count),
              -log(bets_share_of_delta * delta)};
    double high = 0;
    for (size_t i = 0; i < count; i++) {
        high = fmax(high, gains[i]);
        if (-gains[i] > g.cap) {
            g.cap = -gains[i];
            g.removed = i;
        }
    }
    if (g.removed < count)
        g.debt -= log1p(-g.greatest_stake);
    double low = 0 - g.cap;
    for (int step = 0; g.cap > 0 && step < BISECTIONS; step++) {
        double middle = (low + high) / 2;
        if (passes(&g, middle))
            low = middle;
        else
            high = middle;
    }
    double beyond = -expm1(log((1 - bets_share_of_delta) * delta) / (double)count);
    return (ct_capped_mean){low, g.cap, beyond};
}

/* The sum of log(1 + stake · gain), with one logarithm for several factors. */
static double log_wealth(const double *gains, size_t count, double stake) {
    constexpr size_t FACTORS = 8;
    ct_sum total = {};
    for (size_t first = 0; first < count; first += FACTORS) {
        double excess = 0; /* of their product over 1 */
        for (size_t i = first; i < CT_MIN(first + FACTORS, count); i++)
            excess += stake * gains[i] * (1 + excess);
        ct_sum_add(&total, log1p(excess));
    }
    return ct_sum_value(&total);
}

double ct_held_out_needed(const double *gains, size_t count, double delta) {
    constexpr int STAKES = 16;
    double cap = ct_first_cap(gains, count), fewest = NAN;
    for (int k = 0; cap > 0 && k < STAKES; k++) {
        double stake = 0.8 * exp2(-k / 2.0);
        double needed = -log(bets_share_of_delta * delta) * (double)count /
                        log_wealth(gains, count, stake / cap);
        if (needed > 0 && isfinite(needed) && (stake <= greatest_stake(needed) || k == STAKES - 1))
            fewest = fmin(fewest, needed);
    }
    return ceil(fewest);
}
