/* A solution for each instance. */
#ifndef CERTUNE_SOLVE_H
#define CERTUNE_SOLVE_H

#include <certune/tune.h>

typedef struct ct_solve_options {
    double theta; /* NaN for each instance's own best */
    ct_sweep_options sweep;
    const char *optima; /* as in ct_tune_options */
    uint64_t seed;
} ct_solve_options;

CT_API ct_solve_options ct_solve_defaults(void);

typedef enum ct_entry_kind { CT_ITEM, CT_NAMED_ITEM, CT_NEW_GROUP } ct_entry_kind;

/* One call that the run made on its ct_solution. */
typedef struct ct_solution_entry {
    ct_entry_kind kind;
    bool is_timed;
    int64_t item;
    const char *name;
    double start, end; /* if it is timed */
} ct_solution_entry;

typedef struct ct_solved {
    const char *name;
    double value, optimum; /* the optimum is NaN if it is not known */
    double theta;          /* NaN for a learnt rule */
    double knobs[CT_MOST_KNOBS];
    size_t runs; /* of a learnt rule */
    const ct_solution_entry *entries;
    size_t entry_count;
} ct_solved;

typedef struct ct_solve_outcome {
    ct_family family; /* as its options configured it */
    ct_solved *instances;
    size_t instance_count;
    const char *knob_names[CT_MOST_KNOBS];
    size_t knob_count;
    double mean, default_mean; /* the second is NaN if the default was not run */
    /* Over the instances with a known optimum. An instance's gap is its distance from the optimum,
     * as a share of that; where the optimum is 0, it is 0 or 1. */
    ct_optima_account optima;
    double mean_optimum, mean_gap;
    ct_reading_account reading;
} ct_solve_outcome;

/* The caller frees `*outcome`, which is NULL after a failure and on a team's helpers. */
CT_API ct_status ct_solve(ct_instances *instances, const ct_solve_options *options,
                          ct_runner *runner, ct_solve_outcome **outcome, ct_error *error);
CT_API void ct_solve_outcome_free(ct_solve_outcome *outcome);

#endif
