/* Where costs come from: a table, a function or a program. */
#ifndef CT_RACE_TARGET_H
#define CT_RACE_TARGET_H

#include "data/candidates.h"
#include "data/run.h"
#include "io/paths.h"
#include <certune/race.h>

/* What a target is given beside the run. */
typedef struct ct_call {
    const ct_space *space;
    ct_candidate candidate;
    const _Atomic double *patience; /* the watchdog's limit, in seconds */
} ct_call;

typedef struct ct_run_report {
    double wall_seconds;
    char ending[400];
    int bad_exit; /* the exit status, if that is why the run counts as a crash; else 0 */
} ct_run_report;

constexpr int CT_MOST_SETTINGS = 8;

typedef struct ct_target {
    const void *self;
    /* One of these two is set. `run` fills in the run, with the cost as the target gave it. */
    const ct_costs *table;
    ct_status (*run)(const void *self, const ct_call *call, ct_run *run, ct_run_report *report,
                     ct_error *error);
    /* If set, it gives the cost of a run once all the `rivals` on its instance have ended. */
    ct_status (*evaluate)(const void *self, const ct_call *call, const ct_run *rivals, size_t count,
                          ct_run *run, ct_run_report *report, ct_error *error);
    /* NULL where an instance has only its number. */
    const ct_words *(*instance_words)(const void *self, size_t instance);

    size_t instances, tests;      /* the test instances are numbered after the others */
    const uint64_t *fingerprints; /* of both; NULL if no two are alike */
    double worst;                 /* costs are in [0, worst]; infinite if that is not known */
    bool timed;                   /* a cost is a time, so that a run can be cut short */
    bool measures_time, uses_seed, thread_safe;
    bool always_recorded;
    /* Names and values in turn: what the runs in a record depend on. */
    const char *settings[2 * CT_MOST_SETTINGS];
    size_t setting_count;
    ct_passed_over passed_over;
} ct_target;

#endif
