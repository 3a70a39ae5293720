/* Giffler and Thompson's dispatching. Of the jobs' next operations, one can end first. The
 * candidates are those on its machine that can start before then; a rule picks one to place.
 *
 * Each machine keeps the jobs that wait for it, so a step looks at the machines and at two lists.
 */
#ifndef CT_JOBSHOP_DISPATCH_H
#define CT_JOBSHOP_DISPATCH_H

#include "families/jobshop/jobshop.h"

typedef struct ct_shop_machine {
    double free;          /* the end of its last operation */
    double soonest;       /* the earliest end of a waiting operation; infinite if there is none */
    uint32_t soonest_job; /* the lowest job that has it */
    uint32_t first;       /* the lowest job that waits */
} ct_shop_machine;

typedef struct ct_shop_job {
    double ready;       /* the end of its last operation */
    uint32_t operation; /* its next */
    uint32_t behind;    /* the next higher job that waits for the same machine */
} ct_shop_job;

typedef struct ct_placed {
    double start, end;
    uint32_t job;
} ct_placed;

/* All that changes is in one block, which starts with this, so that it can be a checkpoint. */
typedef struct ct_dispatch {
    const ct_shop *shop;
    ct_shop_machine *machines;
    ct_shop_job *jobs;
    ct_placed *sequence; /* see ct_dispatch_record */
    size_t placed;
    double makespan;
} ct_dispatch;

typedef struct ct_conflict {
    uint32_t machine, count;
    double least_start;
} ct_conflict;

size_t ct_dispatch_size(const ct_shop *shop);

/* Sets up a block of that size. */
ct_dispatch *ct_dispatch_start(const ct_shop *shop, void *block);

/* Keeps each machine's operations in `room`, a block of that size. */
size_t ct_dispatch_record_size(const ct_shop *shop);
void ct_dispatch_record(ct_dispatch *dispatch, void *room);
void ct_dispatch_write(const ct_dispatch *dispatch, ct_solution *solution);

/* Lists the candidates' jobs, in rising order. Some operation must be left. */
ct_conflict ct_dispatch_candidates(const ct_dispatch *dispatch, uint32_t *jobs);

/* Starts the job's next operation as soon as it can. */
void ct_dispatch_place(ct_dispatch *dispatch, uint32_t job);

static inline const ct_operation *ct_next_operation(const ct_dispatch *dispatch, uint32_t job) {
    return &dispatch->shop->operations[dispatch->jobs[job].operation];
}

static inline double ct_earliest_start(const ct_dispatch *dispatch, uint32_t job,
                                       uint32_t machine) {
    return CT_MAX(dispatch->jobs[job].ready, dispatch->machines[machine].free);
}

#endif
