/* A θ for new instances. The exact best piece is often a spike of noise, so this takes the mean of
 * the winners under many reweightings of the instances, guarded against valleys and cliffs. */
#ifndef CT_STATS_RECOMMEND_H
#define CT_STATS_RECOMMEND_H

#include "stats/reweight.h"

typedef struct ct_recommendation {
    ct_choice choice;
    bool is_best_piece; /* the guards kept the sample's best piece */
    int fold_count;     /* 0 if there is only one distinct instance */
    ct_choice without_fold[CT_FOLDS];
} ct_recommendation;

/* With `folds`, which has room for all instances, also recommends without each fold in turn. The
 * result depends on the keys and the seed, not on the order of the instances. */
ct_status ct_recommend(const ct_sample *sample, uint64_t seed, uint8_t *folds,
                       ct_recommendation *recommendation);

#endif
