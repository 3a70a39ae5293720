/* Runs and features, matched by instance. */
#ifndef CT_DATA_SELECT_DATA_H
#define CT_DATA_SELECT_DATA_H

#include "data/costs.h"
#include "data/features.h"
#include <certune/select.h>

/* Features are computed in steps, each of which takes time. This has a bit for each step. */
typedef uint64_t ct_steps;
constexpr size_t CT_MOST_STEPS = 64;

typedef struct ct_select_column {
    ct_steps needs;
    bool holds_words, is_constant, is_ignored;
} ct_select_column;

/* Instances that are in one table and not in the other. */
typedef struct ct_unmatched {
    size_t count;
    char example[104];
} ct_unmatched;

struct ct_select_data {
    ct_costs *costs; /* its instances are the rows here; every cell is finite */
    size_t rows, algorithms;
    size_t missing_runs, failed_runs;
    ct_unmatched without_features, without_runs;

    ct_words feature_names;
    ct_select_column *columns;
    double *features; /* a row for each instance; NaN where one is missing */

    ct_words step_names; /* none if features are free */
    bool has_feature_costs;
    ct_steps default_steps;
    double *step_costs;  /* a row for each instance */
    ct_steps *solved_by; /* by instance: the steps that solve it */

    double *folds; /* by instance; NULL if the data has none of its own */
};

/* The options with which the runs must be read. */
ct_costs_options ct_costs_options_for_select(const ct_costs_options *options);

/* Takes the costs over, also on failure. Free `*data` in any case. */
ct_status ct_select_data_start(ct_costs *costs, ct_select_data **data, ct_error *error);
/* `source` names the table in messages. */
ct_status ct_select_data_add_features(ct_select_data *data, const ct_features *table,
                                      const char *source, ct_error *error);
/* Makes room for the costs of the steps that have been named. */
ct_status ct_select_data_start_steps(ct_select_data *data);
/* A column "fold" of the table gives the folds, if it has one for every instance. */
ct_status ct_select_data_add_folds(ct_select_data *data, const ct_features *table,
                                   const char *source, ct_error *error);
/* The cell of a table for one of the data's instances; NaN if it has none, or `column` is -1. */
double ct_select_data_look_up(const ct_select_data *data, size_t row, const ct_features *table,
                              int column);
/* The last step of a public call: frees `*data` after a failure. */
ct_status ct_select_data_finish(ct_select_data **data, ct_status status, ct_error *error);

/* As ct_select_data_read_tables, on costs that it takes over. */
ct_status ct_select_data_join(ct_costs *costs, const char *features, ct_select_data **data,
                              ct_error *error);

#endif
