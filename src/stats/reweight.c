#include "stats/reweight.h"

#include "base/simd.h"
#include "base/sort.h"
#include <assert.h>

constexpr int MOST_BLOCKS = 1000;
constexpr int LEAST_STEPS_A_GROUP = 12 /* in a block */;

static bool smaller_key(void *keys, uint32_t a, uint32_t b) {
    return ((const uint64_t *)keys)[a] < ((const uint64_t *)keys)[b];
}

/* Deals the instances out in the order of their keys. Identical ones stay together, so that none
 * is tested on its own copy. */
static ct_status deal_groups(ct_reweighting *r) {
    size_t count = r->sample->count;
    const uint64_t *keys = r->sample->keys;
    uint32_t *order = CT_NEW(uint32_t, 2 * count);
    if (!order)
        return CT_NO_MEMORY;
    for (size_t i = 0; i < count; i++)
        order[i] = (uint32_t)i;
    ct_merge_sort(order, count, order + count, smaller_key, (void *)keys);
    for (size_t i = 0; i < count; i++) {
        r->distinct += i == 0 || keys[order[i]] != keys[order[i - 1]];
        r->groups[order[i]] = (uint8_t)((r->distinct - 1) % CT_MOST_GROUPS);
    }
    free(order);
    r->group_count = CT_MIN(r->distinct, CT_MOST_GROUPS);
    return CT_OK;
}

static void draw_weights(ct_reweighting *r, uint64_t seed) {
    ct_random random = ct_random_start(seed, 1);
    for (size_t group = 0; group < r->group_count; group++) {
        /* More uneven than a bootstrap's, which smooths more. */
        for (int k = 0; k < CT_WEIGHTINGS; k++) {
            double exponential = -log(1 - ct_random_unit(&random));
            r->weights[group][k] = k ? (float)(exponential * sqrt(exponential)) : 1;
        }
    }
}

static size_t block_length(const ct_reweighting *r, size_t steps) {
    return CT_MAX(LEAST_STEPS_A_GROUP * r->group_count, steps / MOST_BLOCKS + 1);
}

ct_status ct_reweighting_start(ct_reweighting *r, const ct_sample *sample, uint64_t seed) {
    *r = (ct_reweighting){sample, .groups = CT_ZEROED(uint8_t, sample->count)};
    CT_TRY(r->groups ? deal_groups(r) : CT_NO_MEMORY);
    size_t steps = 0;
    for (size_t setting = 0; setting < sample->setting_count; setting++)
        steps = CT_MAX(steps, sample->overlays[setting].step_count);
    size_t blocks = CT_MIN(steps / block_length(r, 0), MOST_BLOCKS) + 1;
    r->weights = ct_allocate(r->group_count, sizeof *r->weights);
    r->changes = CT_NEW(double, steps);
    r->current = CT_ZEROED(double, sample->count);
    r->step_groups = CT_NEW(uint8_t, steps);
    r->block_ends = CT_NEW(size_t, blocks);
    r->nets = CT_NEW(double, 2 * blocks * r->group_count);
    if (!r->weights || !r->changes || !r->current || !r->step_groups || !r->block_ends || !r->nets)
        return CT_NO_MEMORY;
    r->rises = r->nets + blocks * r->group_count;
    draw_weights(r, seed);
    return CT_OK;
}

void ct_reweighting_free(ct_reweighting *r) {
    void *arrays[] = {r->groups,      r->weights,    r->changes, r->current,
                      r->step_groups, r->block_ends, r->nets};
    for (size_t i = 0; i < CT_COUNT_OF(arrays); i++)
        free(arrays[i]);
}

static void take_step(ct_reweighting *r, size_t s) {
    ct_step step = r->overlay->steps[s];
    ct_prefetch_instance(&r->sample->scoring, r->current, ct_curve_ahead(r->overlay, s));
    double merit = ct_merit(&r->sample->scoring, step.curve, step.value);
    r->changes[s] = s < r->overlay->curve_count ? 0 : merit - r->current[step.curve];
    r->current[step.curve] = merit;
    r->step_groups[s] = r->groups[step.curve];
}

void ct_reweighting_take(ct_reweighting *r, size_t setting) {
    const ct_overlay *overlay = r->overlay = &r->sample->overlays[setting];
    r->block_count = 0;
    for (size_t s = 0; s < overlay->step_count; r->block_ends[r->block_count++] = s) {
        size_t row = r->block_count * r->group_count, bytes = r->group_count * sizeof(double);
        double *nets = memset(r->nets + row, 0, bytes), *rises = memset(r->rises + row, 0, bytes);
        size_t end = CT_MIN(s + block_length(r, overlay->step_count), overlay->step_count);
        for (; s < end || !ct_is_last_at_its_theta(overlay, s - 1); s++) {
            take_step(r, s);
            size_t group = r->step_groups[s];
            nets[group] += r->changes[s];
            rises[group] = CT_MAX(rises[group], nets[group]);
        }
    }
}

static bool counts(const ct_reweighting *r, size_t step) {
    return r->step_groups[step] % CT_FOLDS != r->fold && r->changes[step] != 0;
}

static void go_right(const ct_reweighting *r, ct_stretch *at) {
    const ct_step *steps = r->overlay->steps;
    for (at->first = at->end; at->end < r->overlay->step_count; at->end++) {
        if (!counts(r, at->end))
            continue;
        if (steps[at->end].from != steps[at->first].from)
            break;
        at->height += r->changes[at->end];
    }
}

static void go_left(const ct_reweighting *r, ct_stretch *at) {
    const ct_step *steps = r->overlay->steps;
    for (; at->end > at->first; at->end--)
        at->height -= counts(r, at->end - 1) ? r->changes[at->end - 1] : 0;
    at->first = 0;
    for (size_t s = at->end; s-- > r->overlay->curve_count;) {
        if (at->first && steps[s].from != steps[at->first].from)
            break;
        at->first = counts(r, s) ? s : at->first;
    }
}

bool ct_walk(const ct_reweighting *r, ct_stretch *at, bool rightward) {
    bool can = rightward ? at->end < r->overlay->step_count : at->first > 0;
    if (can)
        (rightward ? go_right : go_left)(r, at);
    return can;
}

static inline void add_weighted(double *restrict sums, const float *restrict weights, double change,
                                int count) {
    for (int k = 0; k < count; k++)
        sums[k] += change * weights[k];
}

CT_WIDE static void add_block(const ct_reweighting *r, const double *changes, size_t block,
                              int count, double *sums) {
    for (size_t group = 0; group < r->group_count; group++)
        if ((int)(group % CT_FOLDS) != r->fold)
            add_weighted(sums, r->weights[group], changes[block * r->group_count + group], count);
}

/* By weighting: the greatest sum so far, and the first step of its piece. */
typedef struct leaders {
    double most[CT_WEIGHTINGS];
    uint64_t firsts[CT_WEIGHTINGS];
} leaders;

CT_WIDE static void search_block(const ct_reweighting *r, size_t block, int count,
                                 double *restrict sums, leaders *restrict best) {
    uint64_t first = 0;
    for (size_t s = block ? r->block_ends[block - 1] : 0; s < r->block_ends[block]; s++) {
        if (counts(r, s)) {
            add_weighted(sums, r->weights[r->step_groups[s]], r->changes[s], count);
            first = first ? first : s;
        }
        if (!first || !ct_is_last_at_its_theta(r->overlay, s))
            continue;
        for (int k = 0; k < count; k++) {
            best->firsts[k] = sums[k] > best->most[k] ? first : best->firsts[k];
            best->most[k] = sums[k] > best->most[k] ? sums[k] : best->most[k];
        }
        first = 0;
    }
}

/* A block is searched only if, with every group at its highest, it could match the best of the
 * blocks' ends. In a large sample, few can. */
static void find_leaders(const ct_reweighting *r, int count, leaders *best) {
    double sums[CT_WEIGHTINGS] = {}, floors[CT_WEIGHTINGS] = {}, trial[CT_WEIGHTINGS];
    for (size_t block = 0; block + 1 < r->block_count; block++) {
        add_block(r, r->nets, block, count, sums);
        for (int k = 0; k < count; k++)
            floors[k] = CT_MAX(floors[k], sums[k]);
    }
    memset(sums, 0, sizeof sums);
    for (size_t block = 0; block < r->block_count; block++) {
        bool promising = false;
        add_block(r, r->rises, block, count, memcpy(trial, sums, sizeof sums));
        for (int k = 0; k < count; k++)
            promising |= trial[k] >= floors[k];
        if (promising)
            search_block(r, block, count, memcpy(trial, sums, sizeof sums), best);
        add_block(r, r->nets, block, count, sums);
    }
}

void ct_find_winners(const ct_reweighting *r, int count, ct_stretch *winners) {
    assert(count >= 1 && count <= CT_WEIGHTINGS);
    leaders best = {};
    find_leaders(r, count, &best);
    winners[0] = (ct_stretch){.end = best.firsts[0]};
    go_right(r, winners);
    winners[0].height = 0;
    qsort(best.firsts + 1, (size_t)count - 1, sizeof(uint64_t), ct_compare_uint64);
    ct_stretch left = winners[0], right = left;
    for (int k = count; --k > 0; winners[k] = left)
        while (left.first > best.firsts[k])
            go_left(r, &left);
    for (int k = 1; k < count; k++) {
        while (right.first < best.firsts[k])
            go_right(r, &right);
        winners[k] = best.firsts[k] > winners[0].first ? right : winners[k];
    }
}
