/* One call of a race: its target, its candidates, and the account of its runs. Every run that a
 * policy asks for goes through here. */
#ifndef CT_RACE_SESSION_H
#define CT_RACE_SESSION_H

#include "race/target.h"
#include "run/runner.h"
#include "store/record.h"

/* What runs have taken so far. */
typedef struct ct_usage {
    double runs, seconds, effort;
} ct_usage;

typedef struct ct_session {
    const ct_target *target;
    ct_candidates *candidates;
    ct_race_options options;
    ct_runner *runner;
    ct_race_outcome *outcome;
    ct_arena *kept; /* the outcome's memory */

    double sign;       /* -1 where greater is better; inside, less always is */
    ct_interval range; /* of costs, with that sign; infinite if unknown */
    ct_interval seen;  /* the least and greatest cost so far */
    bool repeats;      /* an instance may be met again, with another seed */

    /* A place is an instance's rank in a random order. The test instances keep their numbers. */
    uint32_t *order;
    uint64_t *fingerprints; /* by place */
    bool *repeated;         /* by place */

    ct_run_record *record; /* may be NULL */
    bool checking;         /* recorded runs are being repeated, and count for nothing */
    _Atomic double patience;
    double longest;
    double planned_runs; /* for the progress */
    size_t runs_done, counts[CT_RUN_STALLED + 1];
    ct_usage of_default, of_others;
    char first_crash[600];
    uint64_t first_crash_place;
    size_t bad_exits[256]; /* the crashes, by exit status */
    bool has_no_winner;
} ct_session;

/* Puts the instances in order. Call ct_session_close in any case. */
ct_status ct_session_open(ct_session *session);
void ct_session_close(ct_session *session);

/* Gives the run its instance, and the seed of that visit to it, counting from 0. */
void ct_session_place(const ct_session *session, ct_run *run, size_t place, size_t visit);

/* Fills in the runs, from the record or by doing them. With CT_STOPPED, some stay pending. */
ct_status ct_session_run(ct_session *session, ct_run *runs, size_t count, ct_error *error);

/* Its two steps, which leave the costs as the target gave them. */
ct_status ct_find_runs(ct_session *session, ct_run *runs, size_t count, ct_error *error);
ct_status ct_do_runs(ct_session *session, ct_run *runs, size_t count, ct_error *error);

/* Every candidate's run at that place in a table. They do not count as runs. */
ct_status ct_session_read_row(ct_session *session, size_t place, ct_run *row, ct_error *error);

/* On a helper: does the leader's runs until it is dismissed. */
ct_status ct_serve_runs(ct_session *session, ct_error *error);

/* Records and counts a run that has just ended. Call it from one thread at a time. */
ct_status ct_enter_run(ct_session *session, ct_run *run, const ct_run_report *report,
                       ct_error *error);
void ct_count_run(ct_session *session, const ct_run *run, double seconds);

/* Opens the record, if there is to be one, and checks the target against those of the `first` runs
 * that are in it: the earliest of each candidate. */
ct_status ct_open_record(ct_session *session, const ct_run *first, size_t count, ct_error *error);

/* Copies a text into the outcome's memory. */
ct_status ct_keep_text(ct_session *session, const char *text, const char **kept);

#endif
