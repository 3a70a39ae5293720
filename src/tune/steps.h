/* The steps of a tuning, in their order. Each fills in its part of the outcome. */
#ifndef CT_TUNE_STEPS_H
#define CT_TUNE_STEPS_H

#include "tune/tuning.h"

/* Reads the instances, finds their curves, and does what `save` asks. */
ct_status ct_find_curves(ct_tuning *t, const ct_instances *instances, ct_error *error);

/* Makes the samples, and finds the best θ, a recommended one and its cross-validated gains. */
ct_status ct_find_choices(ct_tuning *t, ct_error *error);

/* The θ to recommend from this sample alone. */
ct_status ct_recommend_from(const ct_tuning *t, const ct_sample *sample, ct_choice *choice);

typedef struct ct_portfolio {
    ct_choice choices[CT_MOST_IN_PORTFOLIO];
    size_t count;
} ct_portfolio;

/* Adds, in turn, the choice that most improves the mean of each instance's best. */
ct_status ct_pick_portfolio(const ct_tuning *t, const ct_sample *sample, ct_portfolio *portfolio);

/* The best objective of its first `count` choices. */
double ct_portfolio_value(const ct_tuning *t, const ct_portfolio *portfolio, size_t count,
                          const ct_record *record);

/* Runs the test's instances. `batch` is then empty if the budget ran out first; its records have
 * the objective of the whole portfolio. */
ct_status ct_run_test(ct_tuning *t, const ct_portfolio *tested, ct_batch *batch, ct_error *error);

/* Helpers wait for one or the other. */
ct_status ct_skip_test(const ct_tuning *t, ct_error *error);
ct_status ct_help_with_test(const ct_tuning *t, ct_error *error);

/* Gives the verdict, and so settles what is recommended. */
ct_status ct_give_verdict(ct_tuning *t, ct_error *error);

ct_status ct_estimate_giveaway(ct_tuning *t, ct_error *error);
ct_status ct_certify_tuning(ct_tuning *t);

/* All the steps after the curves. */
ct_status ct_conclude_tuning(ct_tuning *t, ct_error *error);

#endif
