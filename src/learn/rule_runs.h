/* Runs of rules on loaded instances, queued up and then done on threads and ranks. */
#ifndef CT_LEARN_RULE_RUNS_H
#define CT_LEARN_RULE_RUNS_H

#include "data/instances.h"
#include "run/runner.h"
#include "run/worker.h"

typedef struct ct_rule_runs {
    const ct_instances *instances, *test; /* the second may be NULL; its indices come after */
    ct_runner *runner;
    size_t width, task_size;
    ct_worker *workers;
    int worker_count;
    CT_VECTOR(char) tasks;
    size_t done; /* in all */
} ct_rule_runs;

/* Free them in any case. */
ct_status ct_rule_runs_start(ct_rule_runs *runs, const ct_instances *instances,
                             const ct_instances *test, ct_runner *runner);
void ct_rule_runs_free(ct_rule_runs *runs);

const ct_record *ct_record_at(const ct_rule_runs *runs, size_t instance);

static inline void ct_clear_queue(ct_rule_runs *runs) {
    runs->tasks.count = 0;
}

ct_status ct_queue_run(ct_rule_runs *runs, size_t instance, ct_rule_call call);

/* With CT_STOPPED, some are not done. */
ct_status ct_do_queued(ct_rule_runs *runs, ct_error *error);

/* The objective of the run at that place in the queue, negated if more is better; NaN if it was not
 * done. */
double ct_queued_cost(const ct_rule_runs *runs, size_t place);

/* On this thread alone, which names the instance in any failure. */
ct_status ct_run_rule_here(const ct_rule_runs *runs, int thread, size_t instance, ct_rule_call call,
                           double *value, ct_error *error);

/* On a helper: does the leader's runs until it is dismissed. */
ct_status ct_serve_rule_runs(ct_rule_runs *runs, ct_error *error);

#endif
