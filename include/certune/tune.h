/* The exact curve of a heuristic's one knob θ, the θ to use, and how far that can be trusted. */
#ifndef CERTUNE_TUNE_H
#define CERTUNE_TUNE_H

#include <certune/instances.h>
#include <certune/verdict.h>

#define CT_MOST_KNOBS 8
#define CT_MOST_IN_PORTFOLIO 64
#define CT_BAND_CELLS 64

/* A grid on one of the family's numeric options, with both ends included. */
typedef struct ct_knob {
    const char *name;
    double low, high, step;
} ct_knob;

/* Which curves are found. */
typedef struct ct_sweep_options {
    double range[2]; /* θ in [low, high); NaN for the family's own */
    ct_knob over[CT_MOST_KNOBS];
    size_t knob_count;
    bool no_check; /* of a user's family, by fresh runs */
} ct_sweep_options;

/* What an instance counts as: its objective; that over the family's scale; or its improvement on
 * the default, as a share of the larger of the two. */
typedef enum ct_score_kind { CT_SCORE_VALUE, CT_SCORE_SHARE, CT_SCORE_GAIN } ct_score_kind;

/* Part `index`, counting from 0, of `count`. Zeroed, it is no shard. */
typedef struct ct_shard {
    size_t index, count;
} ct_shard;

typedef struct ct_tune_options {
    ct_sweep_options sweep;
    ct_score_kind score;
    double cap;                 /* on the size of the score `gain` */
    double max_value, max_size; /* of any instance, now or in future; NaN if not known */
    double confidence, holdout;
    size_t portfolio; /* above 1, the verdict is about the best of that many runs */
    uint64_t seed;
    ct_instances *test; /* held out in place of a share; may be NULL */
    const char *optima; /* the path of known optima; may be NULL */
    const char *save;   /* the path at which curves are kept for ct_merge; may be NULL */
    ct_shard shard;     /* needs `save`; the outcome then has only `instances` */
    /* Bounds the memory: of more than twice this many inputs, only so many get curves, and the
     * others are held out. All get them if it is 0, or `holdout` is, or with `test`, `optima` or
     * `save`. */
    size_t sample_size;
    double seconds_kept_a_piece; /* of a budget, for the caller's own work on the curves */
} ct_tune_options;

CT_API ct_tune_options ct_tune_defaults(void);

typedef struct ct_tune_choice {
    double theta, knobs[CT_MOST_KNOBS];
    double mean; /* score */
} ct_tune_choice;

/* The true mean is in [low, high], and no choice's is better by more than `regret`. */
typedef struct ct_statement {
    double low, high, regret;
} ct_statement;

/* From this θ to the next cell's, the true mean is in [low, high]. */
typedef struct ct_band {
    double from, low, high, mean;
} ct_band;

typedef struct ct_tune_certificate {
    const char *obstacle; /* why there is none; else NULL */
    double confidence;
    ct_score_kind score;
    double range[2]; /* of that score */
    ct_statement best, recommended;
    double worst_case_regret; /* NaN without `max_size` and a bound on the breakpoints */
    ct_band band[CT_BAND_CELLS];
} ct_tune_certificate;

/* The θ that the tuning instances gave, on those of `test`. */
typedef struct ct_tune_test {
    size_t instances, repeats; /* no instances if the budget ran out first */
    ct_tune_choice tested;
    double default_mean, best_mean;
    ct_gain_estimate gain;
    double sign_test_p;
    const char *obstacle; /* why there is no interval; else NULL */
    double low, high;     /* the true mean, in the certificate's score */
} ct_tune_test;

/* Means over the instances with a known optimum. */
typedef struct ct_tune_gaps {
    double at_default, recommended, best, own_best;
} ct_tune_gaps;

typedef struct ct_tune_outcome {
    ct_verdict verdict;
    ct_tune_choice recommended; /* what the verdict is about, or the first of the portfolio */
    ct_tune_choice portfolio[CT_MOST_IN_PORTFOLIO]; /* each mean is of the best so far */
    size_t portfolio_count;
    ct_tune_choice at_default, best;
    double best_from, best_to;
    ct_curve *curve; /* the mean, at the best knobs; to keep it, take it and leave NULL */

    ct_family family; /* as its options configured it */
    ct_score_kind score;
    ct_goal goal; /* of the score */
    double range[2];
    const char *knob_names[CT_MOST_KNOBS];
    size_t knob_count, setting_count;
    size_t instances, repeats, available; /* none available means that their number is unknown */
    size_t with_curves; /* fewer than `instances` under `sample_size`; the curve is of these */
    ct_limit limit;
    const double *grid; /* the only values of θ tried, where exact curves did not fit the budget */
    size_t grid_count;
    bool theta_matters, save_unfinished;

    ct_tune_certificate certificate;
    ct_tune_test test;

    /* Estimates. The gain is cross-validated, of the choice that all the instances give. */
    ct_gain_estimate gain;
    size_t folds;
    double instances_for_certificate, own_best_mean;
    ct_optima_account optima;
    double mean_optimum;
    ct_tune_gaps means_where_known, gaps;

    ct_reading_account reading;
    double curve_seconds, statistics_seconds, verdict_seconds; /* the last is part of the second */
} ct_tune_outcome;

/* The caller frees `*outcome`, which is NULL after a failure and on a team's helpers. A budget or a
 * stop is no failure once an instance is done. */
CT_API ct_status ct_tune(ct_instances *instances, const ct_tune_options *options, ct_runner *runner,
                         ct_tune_outcome **outcome, ct_error *error);
CT_API void ct_tune_outcome_free(ct_tune_outcome *outcome);

typedef struct ct_tuned_instance {
    const char *name;
    const ct_curve *curve; /* of the objective, at the best knobs */
    double default_value, recommended_value;
} ct_tuned_instance;

/* One of those `with_curves`, in the order of the input. The outcome owns the name and the curve.
 */
CT_API ct_tuned_instance ct_tune_instance(const ct_tune_outcome *outcome, size_t index);

/* What an objective counts as on that instance. */
CT_API double ct_tune_score(const ct_tune_outcome *outcome, size_t index, double value);

typedef struct ct_merge_options {
    const ct_family *family;    /* needed for a user's own: a file never chooses code to load */
    double confidence, holdout; /* NaN for those that were saved */
    size_t portfolio;
    const char *optima, *save;
} ct_merge_options;

CT_API ct_merge_options ct_merge_defaults(void);

/* What ct_tune would give on all the instances of these files of saved curves. */
CT_API ct_status ct_merge(const char *const *paths, size_t count, const ct_merge_options *options,
                          ct_runner *runner, ct_tune_outcome **outcome, ct_error *error);

#endif
