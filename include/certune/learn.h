/* Learns the weights of a rule from a family's features. */
#ifndef CERTUNE_LEARN_H
#define CERTUNE_LEARN_H

#include <certune/rules.h>

typedef struct ct_learn_options {
    size_t runs;             /* of the search */
    const char *const *only; /* the features that may have a weight; all, if there are none */
    size_t only_count;
    size_t portfolio; /* the number of rules */
    double confidence, holdout;
    uint64_t seed;
    ct_instances *test;  /* held out in place of a share; may be NULL */
    const char *optima;  /* as in ct_tune_options */
    bool traces_weights; /* also find the exact curve along each weight */
} ct_learn_options;

CT_API ct_learn_options ct_learn_defaults(void);

typedef struct ct_learnt_feature {
    bool constant;  /* it never differed between the candidates of a choice */
    double decides; /* the share of choices that would change without it; NaN if not known */
    /* The mean objective of a few instances against this weight, near the learnt; may be NULL. */
    ct_curve *curve;
} ct_learnt_feature;

typedef struct ct_learning_step {
    size_t runs;
    double
        gain; /* of the rules that were then being tried, as a share of the default's objective */
} ct_learning_step;

typedef struct ct_learnt_instance {
    const char *name;
    double default_value, learnt_value; /* NaN if the budget ran out first */
    bool held_out;
} ct_learnt_instance;

typedef struct ct_learn_outcome {
    ct_verdict verdict;
    /* What the verdict is about: the default rule, if that is kept. To keep them, take them and
     * leave NULL. */
    ct_rules *rules;
    ct_family family; /* as its options configured it; its `features` last as the instances do */
    ct_learnt_feature features[CT_MOST_FEATURES];
    bool made_choices; /* through the chooser, in which case the features were seen */

    ct_learnt_instance *instances; /* those of `test` come last */
    size_t instance_count;
    double default_mean, learnt_mean;
    size_t runs, runs_in_all; /* the second counts those that judged and explained the rule */
    ct_limit limit;
    ct_learning_step *steps;
    size_t step_count;

    ct_optima_account optima; /* of the instances before those of `test` */
    double default_gap, learnt_gap;
    ct_reading_account reading;
} ct_learn_outcome;

/* Loads the instances. The caller frees `*outcome` before them; it is NULL after a failure and on a
 * team's helpers. A budget or a stop gives the rule so far. */
CT_API ct_status ct_learn(ct_instances *instances, const ct_learn_options *options,
                          ct_runner *runner, ct_learn_outcome **outcome, ct_error *error);
CT_API void ct_learn_outcome_free(ct_learn_outcome *outcome);

#endif
