/* The trial of one choice against the default, on instances that played no part in choosing it. */
#ifndef CT_RACE_HOLDOUT_H
#define CT_RACE_HOLDOUT_H

#include "race/session.h"
#include "stats/verdict.h"

typedef struct ct_race_holdout {
    size_t first;   /* the choice rests on the places before this one */
    double share;   /* of the instances, as it was asked for */
    ct_split split; /* of the places */
    size_t visits;  /* to each held-out instance, with a seed for each */
    size_t fewest_visits, most_visits;
    double seconds, effort; /* kept back for the trial */

    bool fixed; /* the choice and the number of instances */
    size_t choice;
    size_t length; /* of ct_race_holdout_list, as far as the verdict uses it */

    /* By place and visit: the default's run and the choice's, where they are known. */
    ct_run (*pairs)[2];
    double
        expected_gain; /* from the search part; it sets the cap on losses if no pair there does */
} ct_race_holdout;

/* Splits the instances. The test instances are held out if there are any; else a share, as far as
 * the runs allow beyond the `least_runs` of the search. Free it in any case. */
ct_status ct_race_holdout_plan(ct_race_holdout *holdout, const ct_session *session,
                               double usual_share, double least_runs, bool revisits);
void ct_race_holdout_free(ct_race_holdout *holdout);

/* Sets the visits so that there are about that many pairs of runs, within the runs that are left.
 */
void ct_race_holdout_aim(ct_race_holdout *holdout, double pairs, double runs_left);

/* The places of the trial, in its order. */
const ct_indices *ct_race_holdout_list(const ct_race_holdout *holdout);

/* The runs that it takes from the session's limit. */
double ct_race_holdout_runs(const ct_race_holdout *holdout, const ct_session *session);

/* Keeps time and effort back, at the rates so far, and brings the runner's deadline forward. */
void ct_race_holdout_reserve(ct_race_holdout *holdout, ct_session *session);

/* Fixes the choice, and how many instances it meets. Call it before any held-out run. With `now`,
 * the trial has all that is left, and else only what was kept back. */
void ct_race_holdout_fix(ct_race_holdout *holdout, const ct_session *session, size_t choice,
                         bool now);

/* Does the runs that `pairs` lacks. A stop is no failure. */
ct_status ct_race_holdout_run(ct_race_holdout *holdout, ct_session *session, ct_error *error);

/* Puts the verdict and the test into the outcome, and the held-out gains into `estimate`. */
ct_status ct_race_holdout_judge(const ct_race_holdout *holdout, ct_session *session,
                                ct_race_gain *estimate);

ct_race_gain ct_race_gain_of(const ct_paired *gains, double default_mean);

#endif
