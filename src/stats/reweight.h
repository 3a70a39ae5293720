/* The best piece of the sum of a sample's merits, under many random weights on the instances. */
#ifndef CT_STATS_REWEIGHT_H
#define CT_STATS_REWEIGHT_H

#include "stats/sample.h"

/* Instances are weighted in groups, which keeps the weights in the cache. */
constexpr int CT_FOLDS = 10;
constexpr int CT_NO_FOLD = -1;
constexpr int CT_MOST_GROUPS = 250;
constexpr int CT_WEIGHTINGS = 208;

typedef struct ct_reweighting {
    const ct_sample *sample;
    size_t distinct, group_count;
    uint8_t *groups;                 /* by instance */
    float (*weights)[CT_WEIGHTINGS]; /* by group; the first is 1 */
    /* Of the setting at hand. By step: the change in merit, and the group. */
    const ct_overlay *overlay;
    double *changes, *current;
    uint8_t *step_groups;
    /* By block of steps: its end; and by group, the change over it and the most that it rises. */
    size_t block_count, *block_ends;
    double *nets, *rises;
    int fold; /* that is left out; each thread sets it in a copy of its own */
} ct_reweighting;

/* The weights depend on the sample's keys and the seed. Free it in any case. */
ct_status ct_reweighting_start(ct_reweighting *reweighting, const ct_sample *sample, uint64_t seed);
void ct_reweighting_free(ct_reweighting *reweighting);
void ct_reweighting_take(ct_reweighting *reweighting, size_t setting);

static inline int ct_fold_of(const ct_reweighting *reweighting, size_t instance) {
    return reweighting->groups[instance] % CT_FOLDS;
}

/* A piece of the plain sum outside the fold. That curve is walked, and never held. */
typedef struct ct_stretch {
    size_t first, end; /* the steps at which it and the next begin */
    double height;     /* above the best piece */
} ct_stretch;

/* Moves to the next piece. At an end of the curve it stays, and returns false. */
bool ct_walk(const ct_reweighting *reweighting, ct_stretch *at, bool rightward);

/* The best pieces under the first `count` weightings: the plain one, then the others from left to
 * right. */
void ct_find_winners(const ct_reweighting *reweighting, int count, ct_stretch *winners);

#endif
