/* Which instances are searched on, and which are held out. Identical ones stay on one side. The
 * split and its orders depend on the seed and the fingerprints, not on the order of the input. */
#ifndef CT_STATS_SPLIT_H
#define CT_STATS_SPLIT_H

#include "base/memory.h"

typedef CT_VECTOR(uint32_t) ct_indices;

/* Each list is shuffled. Zeroed, the split is empty. */
typedef struct ct_split {
    ct_indices searched;    /* copies included */
    ct_indices held_out;    /* distinct, and copies of nothing that is searched on */
    ct_indices with_copies; /* what would be held out if copies were fresh; empty if none differ */
    size_t distinct;
} ct_split;

/* Holds out that share of the distinct instances, rounded down. Free the split in any case. */
ct_status ct_split_by_share(const uint64_t *fingerprints, size_t count, double share, uint64_t seed,
                            ct_split *split);

/* Holds out the instances from `first_test` on. */
ct_status ct_split_at(const uint64_t *fingerprints, size_t count, size_t first_test, uint64_t seed,
                      ct_split *split);

void ct_split_free(ct_split *split);

/* Sets `(*repeated)[i]` if an earlier instance is identical, and counts them. The caller frees it.
 */
ct_status ct_mark_repeats(const uint64_t *fingerprints, size_t count, bool **repeated,
                          size_t *repeats);

#endif
