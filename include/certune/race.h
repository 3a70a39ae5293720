/* Racing: the best of some candidates, and whether it beats the first of them, the default.
 * docs/racing.md describes it, and docs/guarantees.md has the proofs. */
#ifndef CERTUNE_RACE_H
#define CERTUNE_RACE_H

#include <certune/candidates.h>
#include <certune/costs.h>
#include <certune/run.h>
#include <certune/verdict.h>

typedef struct ct_race_options {
    ct_goal goal;      /* a table has its own */
    double confidence; /* in [0.5, 1) */
    double holdout; /* the share of instances kept for the verdict, up to 0.9; NaN for the usual */
    /* Limits, each infinite for none. With no limit and no budget, a race takes 1000 runs or 20 a
     * candidate, and a table is used whole. `effort` is on the sum of the runs' seconds. */
    double runs, effort;
    double cost_low, cost_high; /* every cost, also in future, is between them; NaN if unknown */
    double cap;                 /* with no such range, relative gains are certified, within ±cap */
    uint64_t seed;
    /* Search the candidates' space, starting from them, and add those that are tried. A space with
     * few settings is raced whole instead. */
    bool search;
    int retries; /* of a run that crashes */
    /* The SQLite file that keeps finished runs. If NULL, a program has one in the current folder,
     * and a function has none. */
    const char *record;
} ct_race_options;

CT_API ct_race_options ct_race_defaults(void);

/* One of `command` and `target_runner` is set. Zeroed, the rest is as usual. */
typedef struct ct_race_program {
    const char *command;       /* with {instance} and other placeholders; run without a shell */
    const char *target_runner; /* called as irace would */
    /* An irace scenario, or NULL. It says how the runner is called, in which folder, and on which
     * instances if there are no paths. Its limits and candidates are left to the caller. */
    const char *scenario;
    const char *const *paths, *const *test_paths; /* files and folders of instances */
    size_t path_count, test_path_count;
    bool reads_output;   /* a command's cost is the number that it prints, and not its CPU time */
    double cutoff;       /* seconds; 0 for none */
    const char *ok_exit; /* exit statuses beside 0 that are no crash, as in "10,20" */
    /* An extended regular expression, or NULL. On the last line of output that it matches, its
     * first group, or else the number after the match, is the cost. */
    const char *cost_pattern;
} ct_race_program;

/* What a function is asked. */
typedef struct ct_race_call {
    size_t candidate, instance;
    const char *const *values; /* by parameter, NULL where inactive; NULL if there are none */
    uint32_t seed;
    bool timed_out; /* the function may set this */
} ct_race_call;

typedef struct ct_race_function {
    double (*cost)(void *user, ct_race_call *call); /* NaN for a failure */
    void *user;
    size_t instances;
    const uint64_t *fingerprints; /* equal for copies of an instance; NULL if there are none */
    double cutoff;                /* a cost that reaches it is a time-out; 0 for none */
    bool uses_seed;               /* another seed on an instance could give another cost */
    bool thread_safe;             /* it is called on all the runner's threads, and not on one */
} ct_race_function;

typedef enum ct_race_limit {
    CT_RACE_PROVED,
    CT_RACE_RUNS,
    CT_RACE_TIME,
    CT_RACE_INSTANCES,
    CT_RACE_INTERRUPT
} ct_race_limit;

typedef struct ct_race_entry {
    size_t candidate;
    const char *name, *switches;
    size_t runs, instances, failures;
    double mean;          /* of its runs */
    double low, high;     /* hold its true mean score; NaN if nothing does */
    size_t dropped_after; /* that many runs; 0 if it stayed */
    bool finalist;
} ct_race_entry;

/* An estimate from runs in pairs with the default. More is better; NaN stands for "not known". */
typedef struct ct_race_gain {
    double gain, standard_error, default_mean;
    size_t wins, ties, losses;
    double sign_test_p;
} ct_race_gain;

/* All of it holds together, with the confidence asked for. A score is a cost if its range is known,
 * and else the relative gain on the default. */
typedef struct ct_race_certificate {
    const char *obstacle; /* why there is none, or NULL */
    bool in_gain;
    double range_low, range_high;
    double low, high; /* hold the winner's true mean score */
    double regret, regret_among_finalists, gain_at_least;
    bool separated, beats_default;
} ct_race_certificate;

typedef enum ct_race_resumption {
    CT_RECORD_PLAIN,
    CT_RECORD_RESUMED,
    CT_RECORD_EMPTIED,  /* the target had changed */
    CT_RECORD_UNCHECKED /* the target now only crashes */
} ct_race_resumption;

typedef struct ct_effect_point {
    const char *value;
    double cost;
} ct_effect_point;

/* How the mean cost moves with one parameter, while the others stay at their best. */
typedef struct ct_parameter_effect {
    size_t parameter;
    double importance; /* its share of that variation in all of them */
    const ct_effect_point *points;
    size_t point_count;
    bool logarithmic;
} ct_parameter_effect;

typedef struct ct_parameter_change {
    size_t parameter;
    const char *value;
} ct_parameter_change;

typedef struct ct_search_step {
    size_t runs;
    double cost; /* of the best by then */
} ct_search_step;

/* Costs and gains here are estimates, by the search's model. */
typedef struct ct_search_account {
    const ct_race_entry *best; /* it was tested against the default; NULL if there was no search */
    size_t tried;              /* candidates */
    const ct_parameter_effect *effects; /* the most important first */
    size_t effect_count;
    /* Few changes from the default that keep most of the best's gain. That setting was not run. */
    const ct_parameter_change *changes;
    size_t change_count;
    const char *changed_switches; /* NULL if there is no gain */
    double gain_kept;
    const ct_search_step *steps; /* the first is the default's */
    size_t step_count;
} ct_search_account;

typedef struct ct_race_outcome {
    ct_verdict verdict;
    /* These point into `entries`. The verdict is about `recommended`, which is the default, the
     * first entry, if that is to be kept. The certificate is about `winner`. */
    const ct_race_entry *recommended, *winner;
    const ct_race_entry *entries; /* in the candidates' order; of a search, only the best */
    size_t entry_count;
    ct_race_certificate certificate;
    ct_search_account search;

    ct_goal goal;
    bool measures_time;
    ct_race_limit limit;                  /* what ended it */
    size_t instances, available, repeats; /* that the winner saw; in all; copies among the first */
    size_t runs;                          /* but for those on test instances */
    size_t done, timed_out, crashed, rejected, cut, stalled;
    const char *first_crash; /* may be NULL */

    /* Estimates. */
    ct_race_gain estimate;
    double instances_to_prove; /* by the certificate */
    double own_best_gain;      /* of each instance's own best candidate on the winner */
    size_t own_best_instances;
    ct_race_gain test; /* on the test instances that are no copies */
    double test_mean;  /* of the choice, there */
    size_t tests, test_repeats;

    const char *record; /* may be NULL */
    ct_race_resumption resumption;
    size_t runs_checked, runs_replayed, runs_outdated;
    size_t files_passed_over; /* as they hold no instance */
    const char *file_passed_over;
} ct_race_outcome;

/* Each of these fails if no run of the winner succeeded. The caller frees `*outcome`, which is NULL
 * after a failure and on all ranks but the first. */
CT_API ct_status ct_race_on_table(const ct_costs *costs, const ct_race_options *options,
                                  ct_runner *runner, ct_race_outcome **outcome, ct_error *error);
CT_API ct_status ct_race_on_program(const ct_race_program *program, ct_candidates *candidates,
                                    const ct_race_options *options, ct_runner *runner,
                                    ct_race_outcome **outcome, ct_error *error);
CT_API ct_status ct_race_on_function(const ct_race_function *function, ct_candidates *candidates,
                                     const ct_race_options *options, ct_runner *runner,
                                     ct_race_outcome **outcome, ct_error *error);
CT_API void ct_race_outcome_free(ct_race_outcome *outcome);

#endif
