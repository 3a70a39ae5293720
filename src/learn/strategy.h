/* A natural evolution strategy on the direction of a rule's weights. It is asked for rules and told
 * their costs, and runs nothing itself. */
#ifndef CT_LEARN_STRATEGY_H
#define CT_LEARN_STRATEGY_H

#include "base/memory.h"
#include "learn/matrix.h"

/* An instance gets so many rules: half of them drawn, and the others their mirror images. */
constexpr size_t CT_RULES_A_GROUP = 8;

typedef struct ct_strategy {
    size_t width; /* of a rule */
    size_t free_count, free[CT_MOST_FEATURES];
    /* The search is in coordinates in which the features are uncorrelated and of one size. */
    ct_square whitening, spread;
    double centre[CT_MOST_FEATURES];
    ct_random random;
    CT_VECTOR(double) draws;   /* of this generation */
    CT_VECTOR(double) centres; /* after each generation */
} ct_strategy;

/* `covariance` is that of the features among the candidates of a choice. Only those that are
 * `allowed` get a weight, and at least one is. Free the strategy in any case. */
void ct_strategy_start(ct_strategy *strategy, const ct_square *covariance, const double *start,
                       const bool *allowed, uint64_t seed);
void ct_strategy_free(ct_strategy *strategy);

/* The groups that the next generation should have, out of that many runs in all. */
size_t ct_groups_wanted(const ct_strategy *strategy, size_t runs);

/* Adds a group to the generation, and writes its rules in rows. */
ct_status ct_strategy_ask(ct_strategy *strategy, double *rules);

/* Ends the generation, with a cost for each of its rules; less is better. It overwrites them. */
ct_status ct_strategy_tell(ct_strategy *strategy, double *costs);

/* The mean of the late centres, as weights. */
void ct_strategy_answer(const ct_strategy *strategy, double *weights);

/* A rule near the answer, `reach` times as far off as those being tried. */
void ct_strategy_variant(ct_strategy *strategy, double reach, double *weights);

#endif
