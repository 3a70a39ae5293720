/* The racing logic. It is asked for runs and told their costs, and runs nothing itself.
 *
 * All candidates meet the instances in one order, in step. Who runs on an instance is settled
 * before any result on it is known, which is what the certificate needs. */
#ifndef CT_RACE_POLICY_H
#define CT_RACE_POLICY_H

#include "base/memory.h"
#include "data/run.h"
#include "stats/evidence.h"
#include <certune/race.h>

typedef struct ct_race_rules {
    size_t candidates, instances; /* candidate 0 is the default */
    bool repeats;                 /* whether a second seed on an instance could tell anything new */
    double runs, effort, deadline; /* each infinite for no limit */
    bool exhaustive;               /* costs are free: drop nobody */
    bool cuts;                     /* the cost is time, so that hopeless runs can be cut short */
    ct_interval range;             /* of costs; infinite if unknown, and then gains are certified */
    double gain_cap, delta;
    size_t pause; /* no round goes past this position without ending there; 0 for none */
} ct_race_rules;

constexpr int CT_FINALISTS = 2;

typedef struct ct_racer {
    CT_VECTOR(ct_run) runs; /* by position */
    bool racing, out;       /* `out`: rejected or cut, and so never the winner */
    size_t dropped_at;      /* the position; 0 if it stayed */
    bool finalist;
} ct_racer;

typedef struct ct_race_policy {
    ct_race_rules rules;
    ct_racer *racers;
    size_t positions, runs, replayed, leader;
    size_t closing; /* the first position of the closing phase; SIZE_MAX if there was none */
    double effort, began;
    ct_interval seen;            /* the least and greatest finite cost so far */
    CT_VECTOR(uint32_t) leaders; /* by position: the leader before it */
    size_t telling;              /* positions at which the costs were not all the same */
    size_t crashes;
    size_t spared; /* a candidate that, like the default, is never cut short */
    bool ended;
    ct_race_limit limit; /* why */

    /* The round at hand: each runner's `length` positions, of which `told` runs are known. */
    CT_VECTOR(ct_run) batch;
    size_t length, told, asked;
    struct ct_standing *standings;
} ct_race_policy;

/* Free the policy in any case. Its limits on effort and time may be changed between rounds. */
ct_status ct_race_start(ct_race_policy *race, const ct_race_rules *rules, ct_error *error);
void ct_race_policy_free(ct_race_policy *race);

/* The next runs, which may be done at once; none if the race has ended. Position p stands for the
 * instance p modulo their count, with a seed of its own. */
ct_status ct_race_ask(ct_race_policy *race, ct_run **runs, size_t *count);

/* The runs last asked for have been filled in. If `stopped`, some may be pending, and it ends. */
ct_status ct_race_tell(ct_race_policy *race, bool stopped, ct_error *error);

/* Finite, for ranking: worse than any of the costs `seen`. */
double ct_cost_of_failure(ct_interval range, ct_interval seen);

static inline double ct_finite_cost(const ct_run *run, ct_interval range, ct_interval seen) {
    bool has_cost = run->status == CT_RUN_DONE || run->status == CT_RUN_CUT;
    return has_cost ? run->cost : ct_cost_of_failure(range, seen);
}

static inline double ct_ranking_cost(const ct_race_policy *race, const ct_run *run) {
    return ct_finite_cost(run, race->rules.range, race->seen);
}

/* NULL if the candidate did not run there. */
const ct_run *ct_run_at(const ct_race_policy *race, size_t candidate, size_t position);

#endif
