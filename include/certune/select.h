/* Picks an algorithm for each instance from its features. docs/selecting.md has the method. */
#ifndef CERTUNE_SELECT_H
#define CERTUNE_SELECT_H

#include <certune/costs.h>
#include <certune/run.h>
#include <certune/verdict.h>

/* Recorded runs of several algorithms, and the features of their instances. With a cutoff, costs
 * are times and count as PAR10: a run that failed, timed out or is missing costs ten cutoffs.
 * Without one, such a run costs as much as the worst on its instance.
 *
 * The caller frees each `*data`, which is NULL after a failure. */
typedef struct ct_select_data ct_select_data;

/* Reads an ASlib scenario: a folder, or an archive of one. */
CT_API ct_status ct_select_data_read_scenario(const char *path, const ct_costs_options *options,
                                              ct_select_data **data, ct_error *error);

/* Reads a table of runs, as ct_costs_read does, or the record of a race; and a table with a row of
 * features for each instance. They are matched by the instances' names. */
CT_API ct_status ct_select_data_read_tables(const char *table, const char *features,
                                            const ct_costs_options *options, ct_select_data **data,
                                            ct_error *error);

typedef struct ct_select_arrays {
    size_t instances, algorithm_count, feature_count;
    const char *const *algorithm_names, *const *feature_names;
    const double *costs;         /* a row for each instance; NaN or infinity for a failure */
    const double *features;      /* a row for each instance; NaN where one is missing */
    const double *feature_costs; /* the time that each instance's features took; or NULL */
} ct_select_arrays;

/* Copies the arrays. */
CT_API ct_status ct_select_data_from_arrays(const ct_select_arrays *arrays,
                                            const ct_costs_options *options, ct_select_data **data,
                                            ct_error *error);

/* Keeps a feature from every selector. CT_BAD_USAGE if there is none of that name. */
CT_API ct_status ct_select_data_ignore(ct_select_data *data, const char *feature, ct_error *error);
CT_API void ct_select_data_free(ct_select_data *data);

/* A selector. To use it on an instance: run its presolvers in turn; if none finishes, compute its
 * features, and run the algorithm that it picks. Many threads may use one at once. */
typedef struct ct_selector ct_selector;

typedef struct ct_presolver {
    size_t algorithm;
    double seconds;
} ct_presolver;

/* Each of these lists gives NULL past its end. */
CT_API const char *ct_selector_algorithm(const ct_selector *selector, size_t index);
CT_API const char *ct_selector_feature(const ct_selector *selector, size_t index);
CT_API const ct_presolver *ct_selector_presolver(const ct_selector *selector, size_t index);

/* The index of the algorithm to run. `features` is in the order of ct_selector_feature, with NaN
 * for a missing one; if all are missing, the answer is the single best. It allocates nothing. */
CT_API size_t ct_selector_pick(const ct_selector *selector, const double *features);

/* The number that stands for a word in a feature that holds words. */
CT_API double ct_category_code(const char *word);

/* As versioned JSON. The caller frees `*selector`, which is NULL after a failure. */
CT_API ct_status ct_selector_save(const ct_selector *selector, const char *path, ct_error *error);
CT_API ct_status ct_selector_load(const char *path, ct_selector **selector, ct_error *error);
CT_API void ct_selector_free(ct_selector *selector);

typedef struct ct_select_options {
    double holdout;    /* the share of instances that is kept for the proof, in [0, 0.9] */
    double confidence; /* in [0.5, 1) */
    uint64_t seed;
} ct_select_options;

CT_API ct_select_options ct_select_defaults(void);

typedef struct ct_select_score {
    double mean;   /* cost an instance */
    size_t solved; /* instances */
} ct_select_score;

typedef struct ct_select_feature {
    const char *name;
    double importance; /* its share of what the trees' splits explain */
} ct_select_feature;

typedef struct ct_select_algorithm {
    const char *name;
    ct_select_score alone;
    double oracle_so_far; /* the oracle's mean, given only this one and those before it */
    size_t picked;        /* instances, in cross-validation */
} ct_select_algorithm;

typedef struct ct_select_instance {
    const char *name;
    size_t pick;                          /* in `algorithms`; by a selector that never saw it */
    double selector, single_best, oracle; /* costs */
} ct_select_instance;

/* It owns all that it points to. */
typedef struct ct_select_outcome {
    /* Against `baseline`, the single best of the search part if a gain is proved, and else of all
     * instances. A proof is withheld unless `features_help`. */
    ct_verdict verdict;
    const char *baseline;
    /* What to use: the selector that was tested, if proved; one that always picks the single best,
     * if that should be kept; else one learnt from all instances. */
    ct_selector *selector;

    /* Estimates, by cross-validation, with the time of presolvers and features counted. */
    size_t folds;
    ct_select_score single_best, selected, oracle;
    ct_select_score without_features; /* the presolvers, then the best fixed algorithm */
    bool features_help;               /* the picks beat any fixed one by two standard errors */
    double gap_closed;                /* NaN if the single best is as good as the oracle */

    size_t instance_count, algorithm_count, feature_count;
    ct_select_instance *instances;
    /* The single best, and then always the one that adds most to those before it. */
    ct_select_algorithm *algorithms;
    size_t shortlist;            /* so many of those close 95% of the gap, given an oracle */
    ct_select_feature *features; /* the most important first */
} ct_select_outcome;

/* Learns a selector, judges it on held-out instances, and cross-validates the method: on a
 * scenario's own folds, or else on ten. It needs two algorithms and three different instances. The
 * time is linear in each of instances, algorithms and features, but for sorting. A stop or the end
 * of a budget gives CT_STOPPED. The caller frees `*outcome`, which is NULL after a failure. */
CT_API ct_status ct_select(const ct_select_data *data, const ct_select_options *options,
                           ct_runner *runner, ct_select_outcome **outcome, ct_error *error);
CT_API void ct_select_outcome_free(ct_select_outcome *outcome);

#endif
