/* The state of a learning, and its steps in their order. */
#ifndef CT_LEARN_LEARNING_H
#define CT_LEARN_LEARNING_H

#include "data/known_optima.h"
#include "learn/rule_runs.h"
#include "learn/strategy.h"
#include "stats/split.h"
#include <certune/learn.h>

constexpr double CT_USUAL_TEMPERATURE = 0.07;

/* What a group of the search's rules cost on average. */
typedef struct ct_group_result {
    uint32_t instance, generation;
    double cost;
} ct_group_result;

typedef struct ct_learning {
    ct_learn_outcome outcome; /* first, so that a pointer to it leads back here */
    ct_learn_options options;
    ct_runner *runner;
    ct_known_optima optima;
    ct_rule_runs runs;
    size_t width, instance_count; /* those of the test too */
    bool allowed[CT_MOST_FEATURES];
    double usual[CT_MOST_FEATURES]; /* the default rule */
    ct_split split;

    ct_square covariance;
    double run_seconds; /* of one run on one thread */
    ct_strategy strategy;
    CT_VECTOR(ct_group_result) history;

    double *rules; /* room for the portfolio */
    size_t rule_count;
    double temperature;
} ct_learning;

/* The searched instance at that turn of their cycle. */
static inline size_t ct_searched_at(const ct_learning *l, size_t turn) {
    return l->split.searched.items[turn % l->split.searched.count];
}

/* Watches the default rule's choices, for the features' covariance and the time of a run. */
ct_status ct_study_features(ct_learning *l, ct_error *error);

/* Makes about that many runs, and leaves the first rule. It does so after a stop too. */
ct_status ct_search_weights(ct_learning *l, size_t runs, ct_error *error);

/* Watches the first rule's choices, for what each feature decides. */
ct_status ct_weigh_features(ct_learning *l, ct_error *error);

/* Each of these adds runs in proportion to those of the search. */
ct_status ct_grow_portfolio(ct_learning *l, size_t runs, ct_error *error);
ct_status ct_learn_temperature(ct_learning *l, size_t runs, ct_error *error);
double ct_share_of_extra_runs(const ct_learning *l);

/* Runs the default and the learnt rules on every instance, and gives the verdict. */
ct_status ct_judge_rules(ct_learning *l, ct_error *error);

ct_status ct_trace_weights(ct_learning *l, ct_error *error);

/* To a few digits, so that the formula shown is the rule itself. */
void ct_round_weights(double *weights, size_t width);

#endif
