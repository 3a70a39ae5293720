/* A runner says how work is done: on which threads and ranks, until when, and who hears of it.
 * Each method takes one, or NULL for all cores and no budget. It serves one call at a time. */
#ifndef CERTUNE_RUN_H
#define CERTUNE_RUN_H

#include <certune/base.h>

typedef struct ct_runner ct_runner;

/* NULL if memory runs out. */
CT_API ct_runner *ct_runner_new(void);
CT_API void ct_runner_free(ct_runner *runner);

/* 0 means one for each core, or one in a team. */
CT_API void ct_runner_set_threads(ct_runner *runner, int threads);

/* All calls from now on must end within this many seconds of now. NaN lifts the budget. */
CT_API void ct_runner_set_budget(ct_runner *runner, double seconds);

/* Processes that share a call's work; the command makes one from MPI. Each makes the same call.
 * Only rank 0 gets the outcome, and if it fails, it must end the others.
 * The calls come from one thread at a time, and messages between two ranks keep their order. */
typedef struct ct_team {
    int rank, size;
    void (*send)(int to, const void *bytes, size_t size);
    size_t (*peek)(int *from); /* the size of a message that waits; 0 if none does */
    void (*receive)(int from, void *bytes, size_t size);
} ct_team;

/* `team` must outlive the runner. */
CT_API void ct_runner_set_team(ct_runner *runner, const ct_team *team);

/* What ended a call. */
typedef enum ct_limit { CT_LIMIT_DATA, CT_LIMIT_TIME, CT_LIMIT_INTERRUPT } ct_limit;

typedef struct ct_progress {
    size_t done;         /* instances or runs */
    double fraction;     /* of the work, roughly */
    double seconds_left; /* an estimate; NaN while unknown */
} ct_progress;

/* `report` is called about ten times a second, from any of the threads, one at a time. */
CT_API void ct_runner_on_progress(ct_runner *runner,
                                  void (*report)(const ct_progress *, void *user), void *user);

/* Asks the call at hand to end with the answer so far. Safe from another thread and from a signal
 * handler. Later calls stop at once too, until the budget is set again. */
CT_API void ct_runner_stop(ct_runner *runner);

#endif
