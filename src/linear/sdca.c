/* Stochastic dual coordinate ascent. Each row keeps a slope, and w = -Σ slope·row / λn. Rows are
 * shuffled in small blocks, so that memory is still read mostly in order. */
#include "base/random.h"
#include "linear/solvers.h"
#include <math.h>
#include <string.h>

constexpr int BLOCK = 16;
constexpr int MOST_PASSES = 5000;

typedef struct sdca {
    const ct_problem *problem;
    double *weights, *slopes;
    uint32_t *blocks;
    size_t block_count;
} sdca;

/* In the first pass the weights sum only the rows so far. Scaled up to all rows, they give slopes
 * that are far nearer the final ones, which saves about a pass. */
static double first_pass_boost(double share_done) {
    constexpr double head_start = 0.05;
    return (1 + head_start) / (share_done + head_start);
}

/* Returns an estimate of the gap, or NaN if time ran out. */
static double ascend(sdca *s, bool is_first, double reserve) {
    const ct_problem *p = s->problem;
    const ct_rows rows = *p->rows;
    const uint32_t *ids = p->subset.ascending;
    size_t count = p->subset.count;
    double pull = 1 / (p->lambda * (double)count), gap = 0;
    for (size_t b = 0; b < s->block_count; b++) {
        double boost = is_first ? first_pass_boost((double)b / (double)s->block_count) : 1;
        if (b % 64 == 63 && ct_out_of_time(p, reserve)) {
            for (size_t j = 0; j <= rows.width; j++)
                s->weights[j] *= boost;
            return NAN;
        }
        size_t first = (size_t)s->blocks[b] * BLOCK,
               soon = (size_t)s->blocks[CT_MIN(b + 1, s->block_count - 1)] * BLOCK;
        size_t later = (size_t)s->blocks[CT_MIN(b + 2, s->block_count - 1)] * BLOCK;
        __builtin_prefetch(&ids[(size_t)s->blocks[CT_MIN(b + 3, s->block_count - 1)] * BLOCK]);
        for (size_t k = first; k < CT_MIN(first + BLOCK, count); k++) {
            size_t ahead = CT_MIN(later + k - first, count - 1), i = ids[k];
            __builtin_prefetch(&s->slopes[ahead]);
            __builtin_prefetch(&p->labels[ids[ahead]]);
            __builtin_prefetch(&p->square_norms[ids[ahead]]);
            __builtin_prefetch(rows.starts ? &rows.starts[ids[ahead]] : nullptr);
            ct_prefetch_row(&rows, ids[CT_MIN(soon + k - first, count - 1)]);
            double wanted = p->loss->slope(
                boost * ct_margin(&rows, i, ids[CT_MIN(k + 1, count - 1)], s->weights),
                ct_target(p, i));
            double lack = wanted - s->slopes[k],
                   curvature = p->loss->curvature(wanted, s->slopes[k]);
            if (fabs(lack) < 1e-12)
                continue;
            double weight = ct_row_weight(p, i);
            double change = lack / (1 + curvature * p->square_norms[i] * (weight * pull * boost));
            gap += weight * lack * lack / (2 * curvature + 1e-300);
            s->slopes[k] += change;
            ct_add_row(&rows, i, -change * (weight * pull), s->weights);
        }
    }
    return gap / (double)count;
}

/* The duality gap. */
static void measure(const sdca *s, ct_minimum *outcome) {
    const ct_problem *p = s->problem;
    size_t count = p->subset.count;
    long double losses = 0, conjugates = 0;
    ct_loss_tile tile;
    for (size_t first = 0; first < count; first += tile.count) {
        losses += ct_sum_tile(p, first, count, s->weights, &tile);
        for (size_t k = 0; k < tile.count; k++)
            conjugates += ct_row_weight(p, p->subset.ascending[first + k]) *
                          p->loss->conjugate(s->slopes[first + k], tile.targets[k]);
    }
    double penalty = p->lambda / 2 * ct_vector_dot(s->weights, s->weights, p->rows->width + 1);
    outcome->objective = (double)(losses / (double)count) + penalty;
    outcome->gap =
        fmin(ct_padded_gap(outcome->objective + (double)(conjugates / (double)count) + penalty,
                           outcome->objective),
             outcome->objective);
    outcome->passes++;
}

static void iterate(sdca *s, ct_tolerance tolerance, ct_minimum *outcome) {
    const ct_problem *p = s->problem;
    ct_random random = ct_random_start(p->seed, 2);
    double objective = p->loss->classifies ? 0.5 : 1, previous = INFINITY, pass_seconds = 0,
           caution = 1;
    for (int pass = 0; pass < MOST_PASSES; pass++) {
        double began = ct_now();
        ct_random_order(&random, s->blocks, s->block_count);
        double estimate = ascend(s, pass == 0, 0.7 * pass_seconds);
        pass_seconds = pass ? pass_seconds : ct_now() - began;
        outcome->passes++;
        /* The estimate is from during the pass; the gap is now about half a pass lower. */
        double now = estimate * sqrt(pass ? fmin(estimate / previous, 1) : 1);
        previous = estimate;
        if (p->observe && !ct_out_of_time(p, 2 * pass_seconds)) {
            ct_minimum seen = {};
            measure(s, &seen);
            p->observe(p->observer, seen.objective);
        }
        if (now * caution > ct_gap_allowed(tolerance, objective) && now > 1e-14 * objective &&
            pass + 1 < MOST_PASSES)
            continue;
        if (isnan(estimate) && pass == 0)
            return;
        measure(s, outcome);
        objective = outcome->objective;
        caution = fmax(outcome->gap / now, 1);
        outcome->converged = outcome->gap <= ct_gap_allowed(tolerance, objective);
        if (outcome->converged || isnan(estimate) || outcome->gap <= 1e-12 * objective ||
            estimate == 0)
            return;
    }
}

ct_status ct_sdca(const ct_problem *p, ct_tolerance tolerance, double *weights,
                  ct_minimum *outcome) {
    size_t block_count = (p->subset.count + BLOCK - 1) / BLOCK;
    sdca s = {p, weights, CT_ZEROED(double, p->subset.count), CT_NEW(uint32_t, block_count),
              block_count};
    ct_status status = s.slopes && s.blocks ? CT_OK : CT_NO_MEMORY;
    outcome->solver = "sdca";
    memset(weights, 0, (p->rows->width + 1) * sizeof *weights);
    if (status == CT_OK)
        iterate(&s, tolerance, outcome);
    free(s.slopes);
    free(s.blocks);
    return status;
}
