/* Everything that a race is run on, and the ways to get a run's cost. */
#ifndef CT_RACE_CONTEST_H
#define CT_RACE_CONTEST_H

#include "commands/job.h"
#include "race/candidates.h"
#include "race/instances.h"
#include "race/program.h"
#include "report/result.h"

/* Start it zeroed, but for `job` and `result`. */
typedef struct ct_contest {
    ct_job *job;
    ct_result *result;
    ct_candidates candidates;
    ct_race_instances training, test;
    ct_race_rules rules;
    double sign;     /* -1 where greater is better; inside, less always is */
    uint32_t *order; /* of the training instances, or of a table's rows */
    bool testing;    /* positions then count through the test instances */
    size_t runs_done, runs_replayed, runs_outdated, counts[CT_RUN_STALLED + 1];
    char first_failure[600];

    /* A table of results: a row of costs for each instance, infinite for a crash. */
    CT_VECTOR(double) costs;

    /* A program. */
    ct_scenario scenario; /* zeroed if there is none */
    ct_program program;
    char *runner;
    ct_words *switches;  /* by candidate */
    size_t test_repeats; /* left out of `test` */
    bool checking;       /* recorded runs are being repeated, and count for nothing */
    double longest;
    ct_names seen_instances;
    struct ct_run_record *record;
} ct_contest;

void ct_contest_free(ct_contest *contest);

/* Takes from `scenario` whatever the job's options leave open. */
ct_status ct_apply_scenario(ct_contest *contest, ct_error *error);

/* Each of these sets `rules.evaluate`. */
ct_status ct_prepare_table(ct_contest *contest, ct_error *error);
ct_status ct_prepare_program(ct_contest *contest, ct_error *error);

/* A program's `rules.evaluate`, and its two steps: runs are looked up in the record, and those that
 * are still pending are done. */
ct_status ct_get_program_costs(void *contest, ct_run *runs, size_t count, ct_error *error);
ct_status ct_find_runs(void *contest, ct_run *runs, size_t count, ct_error *error);
ct_status ct_do_runs(void *contest, ct_run *runs, size_t count, ct_error *error);

ct_call ct_call_of(const ct_contest *contest, const ct_run *run);

/* Runs the program; safe on any thread. Then, from one thread at a time, the run is recorded. */
ct_status ct_execute_run(ct_contest *contest, ct_run *run, ct_run_report *report, ct_error *error);
ct_status ct_finish_run(ct_contest *contest, ct_run *run, const ct_run_report *report,
                        ct_error *error);

/* Does the pending runs, on threads and on the helpers, which serve until they are dismissed. */
ct_status ct_dispatch_runs(ct_contest *contest, ct_run *runs, size_t count, ct_error *error);
ct_status ct_serve_runs(ct_contest *contest);

/* Checks a finished run's cost against the stated range, and turns its sign. */
ct_status ct_settle_cost(const ct_contest *contest, ct_run *run, ct_error *error);

/* Counts a finished run, and shows the progress. Call it from one thread at a time. */
void ct_count_run(ct_contest *contest, const ct_run *run);

uint32_t ct_seed_at(const ct_contest *contest, size_t position);

ct_status ct_put_race(const ct_contest *contest, const ct_race *race);
ct_status ct_put_race_test(ct_contest *contest, const ct_race *race, ct_error *error);

ct_status ct_race_command(ct_job *job, ct_result *result, ct_error *error);

#endif
