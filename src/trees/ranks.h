/* Features as ranks, so that a random threshold is as good on any scale. */
#ifndef CT_TREES_RANKS_H
#define CT_TREES_RANKS_H

#include "trees/forest.h"

/* Each array has a run of `rows` for each feature. Missing values come first. */
typedef struct ct_ranks {
    uint32_t *ranks; /* by row: how many values are smaller */
    float *cuts;     /* by rank: halfway to the next greater value */
} ct_ranks;

/* Also sets each feature's fill: its median if no value is missing, and else NaN. Free the ranks in
 * any case. */
ct_status ct_rank_features(const ct_forest_plan *plan, ct_ranks *ranks, float *fills);
void ct_ranks_free(ct_ranks *ranks);

#endif
