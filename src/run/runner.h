/* The inside of a runner. */
#ifndef CT_RUN_RUNNER_H
#define CT_RUN_RUNNER_H

#include "base/stop.h"
#include <certune/run.h>

/* Zeroed, it has all cores and no budget. */
struct ct_runner {
    int threads;
    const ct_team *team; /* NULL if it works alone */
    ct_stop stop;        /* a method may bring the deadline forward, to keep time back */
    double budget;       /* 0 for none */
    double started, last_report;
    bool has_failed; /* and told the leader so */
    void (*report)(const ct_progress *progress, void *user);
    void *report_user;
};

/* The first step of a public method: `runner`, or `spare` if that is NULL, with its whole budget.
 */
ct_runner *ct_runner_begin(ct_runner *runner, ct_runner *spare);

int ct_runner_threads(const ct_runner *runner);

static inline bool ct_has_budget(const ct_runner *runner) {
    return runner->budget > 0;
}

/* On the clock of ct_now; NaN with no budget. */
double ct_budget_end(const ct_runner *runner);

static inline bool ct_is_helper(const ct_runner *runner) {
    return runner->team && runner->team->rank > 0;
}

static inline bool ct_leads_team(const ct_runner *runner) {
    return runner->team && runner->team->rank == 0;
}

/* Passes progress on, if the last report is old enough. Call it from one thread at a time. */
void ct_report_progress(ct_runner *runner, size_t done, double fraction);

#endif
