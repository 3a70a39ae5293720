/* The racing logic. It asks a callback for costs, and knows nothing of processes.
 *
 * All candidates meet the instances in one order, in step. Who runs on an instance is settled
 * before any result on it is known, which is what the certificate needs. */
#ifndef CT_RACE_POLICY_H
#define CT_RACE_POLICY_H

#include "base/memory.h"
#include "stats/evidence.h"

typedef enum ct_run_status : uint8_t {
    CT_RUN_PENDING,
    CT_RUN_DONE,
    CT_RUN_TIMED_OUT, /* at the fixed cutoff: the worst cost */
    CT_RUN_CRASHED,   /* the worst cost */
    CT_RUN_REJECTED,  /* the worst cost, and the candidate is out */
    CT_RUN_CUT,       /* cut short: its cost is only known to be at least `cost` */
    CT_RUN_STALLED    /* ended by the watchdog: nothing is known */
} ct_run_status;

/* Position p is instance p modulo their count, with a seed of its own. Less cost is better. */
typedef struct ct_run {
    uint32_t candidate, position;
    double cap; /* it may be cut short at this cost */
    /* Filled in by the callback. */
    ct_run_status status;
    double cost, effort;
    bool replayed; /* from a record, so that it took no time */
    bool repeated; /* its instance is identical to one at an earlier position */
} ct_run;

/* May work on the runs at once. With CT_STOPPED, some may stay pending. */
typedef ct_status (*ct_evaluate_runs)(void *user, ct_run *runs, size_t count, ct_error *error);

typedef struct ct_race_rules {
    size_t candidates, instances; /* candidate 0 is the default */
    bool repeats;                 /* whether a second seed on an instance could tell anything new */
    double runs, effort, deadline; /* each infinite for no limit */
    bool exhaustive;               /* costs are free: drop nobody */
    bool cuts;                     /* the cost is time, so that hopeless runs can be cut short */
    ct_interval range;             /* of costs; infinite if unknown, and then gains are certified */
    double gain_cap, delta;
    ct_evaluate_runs evaluate;
    void *user;
} ct_race_rules;

constexpr int CT_FINALISTS = 2;

typedef struct ct_entrant {
    CT_VECTOR(ct_run) runs; /* by position */
    bool racing, out;       /* `out`: rejected or cut, and so never the winner */
    size_t dropped_at;      /* the position; 0 if it stayed */
    bool finalist;
} ct_entrant;

typedef struct ct_race {
    ct_race_rules rules;
    ct_entrant *entrants;
    size_t positions, runs, replayed, leader;
    size_t closing; /* the first position of the closing phase; SIZE_MAX if there was none */
    double effort, began;
    ct_interval seen;            /* the least and greatest finite cost so far */
    CT_VECTOR(uint32_t) leaders; /* by position: the leader before it */
    size_t telling;              /* positions at which the costs were not all the same */
    size_t crashes;
    CT_VECTOR(ct_run) batch;
    const char *ending; /* "proved", "runs", "time", "instances" or "stopped" */
} ct_race;

/* Free the race in any case. */
ct_status ct_race_run(ct_race *race, const ct_race_rules *rules, ct_error *error);
void ct_race_free(ct_race *race);

/* A finite cost for ranking: a failure counts as worse than any run that ended. */
double ct_ranking_cost(const ct_race *race, const ct_run *run);

/* NULL if the candidate did not run there. */
const ct_run *ct_run_at(const ct_race *race, size_t candidate, size_t position);

#endif
