/* A program's runs, as tasks for the runner. */
#include "race/contest.h"
#include "run/tasks.h"

typedef struct task {
    size_t index;
    bool testing;
    double patience;
    ct_run run;
    ct_run_report report;
} task;

typedef struct dispatch {
    ct_contest *contest;
    ct_run *runs;
} dispatch;

static ct_status execute(void *context, int, void *untyped, ct_error *error) {
    ct_contest *c = ((dispatch *)context)->contest;
    task *t = untyped;
    if (ct_is_helper(&c->job->runner)) {
        c->testing = t->testing;
        c->program.patience = t->patience;
    }
    return ct_execute_run(c, &t->run, &t->report, error);
}

static ct_status finish(void *context, void *untyped, ct_error *error) {
    dispatch *d = context;
    task *t = untyped;
    d->runs[t->index] = t->run;
    return ct_finish_run(d->contest, &d->runs[t->index], &t->report, error);
}

ct_status ct_dispatch_runs(ct_contest *c, ct_run *runs, size_t count, ct_error *error) {
    task *tasks = CT_ZEROED(task, count);
    if (!tasks)
        return CT_NO_MEMORY;
    size_t pending = 0;
    for (size_t i = 0; i < count; i++)
        if (runs[i].status == CT_RUN_PENDING)
            tasks[pending++] = (task){i, c->testing, c->program.patience, runs[i]};
    ct_task_kind kind = {sizeof(task), execute, finish, &(dispatch){c, runs}};
    ct_status status = ct_run_tasks(&c->job->runner, &kind, tasks, pending, error);
    free(tasks);
    return status;
}

ct_status ct_serve_runs(ct_contest *c) {
    ct_task_kind kind = {sizeof(task), execute, .context = &(dispatch){c}};
    return ct_serve_tasks(&c->job->runner, &kind, nullptr);
}
