/* Does a policy's tasks on threads, and on other ranks, as they come free. A task is plain data
 * with no pointers: it holds what is asked, and is given its result in place. */
#ifndef CT_RUN_TASKS_H
#define CT_RUN_TASKS_H

#include "run/runner.h"

typedef struct ct_task_kind {
    size_t size; /* of a task */
    /* On any thread or rank. `thread` is below ct_runner_threads. */
    ct_status (*work)(void *context, int thread, void *task, ct_error *error);
    /* On the leader, one at a time, after each task that succeeded. May be NULL. */
    ct_status (*finished)(void *context, void *task, ct_error *error);
    void *context;
} ct_task_kind;

/* Returns the failure of the first task that failed; or CT_STOPPED if a stop left some undone. */
ct_status ct_run_tasks(ct_runner *runner, const ct_task_kind *kind, void *tasks, size_t count,
                       ct_error *error);

/* On a helper: works for the leader's calls of ct_run_tasks, until it is dismissed. */
ct_status ct_serve_tasks(ct_runner *runner, const ct_task_kind *kind, ct_error *error);

/* Does nothing without a team. */
ct_status ct_dismiss_helpers(const ct_runner *runner);

#endif
