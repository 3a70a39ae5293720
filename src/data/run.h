/* One run of a candidate on an instance. */
#ifndef CT_DATA_RUN_H
#define CT_DATA_RUN_H

#include <certune/base.h>

typedef enum ct_run_status : uint8_t {
    CT_RUN_PENDING,
    CT_RUN_DONE,
    CT_RUN_TIMED_OUT, /* at the fixed cutoff: the worst cost */
    CT_RUN_CRASHED,   /* the worst cost */
    CT_RUN_REJECTED,  /* the worst cost, and the candidate is out */
    CT_RUN_CUT,       /* cut short: its cost is only known to be at least `cost` */
    CT_RUN_STALLED    /* ended by the watchdog: nothing is known */
} ct_run_status;

/* Less cost is better. */
typedef struct ct_run {
    uint32_t candidate;
    uint32_t position; /* in its policy's own count */
    double cap;        /* it may be cut short at this cost */
    uint32_t instance, seed;
    bool repeated; /* its instance is identical to one at an earlier position */

    ct_run_status status;
    double cost, effort;
    bool replayed; /* from a record, so that it took no time */
} ct_run;

/* The same request, still to be done. */
static inline ct_run ct_run_anew(const ct_run *run) {
    return (ct_run){run->candidate, run->position, run->cap,
                    run->instance,  run->seed,     run->repeated};
}

#endif
