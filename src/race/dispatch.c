/* Pending runs, as tasks for the runner's threads and ranks. */
#include "race/session.h"
#include "run/tasks.h"
#include <math.h>

/* With no cutoff, a run is taken to hang once it is this much longer than any that has ended. */
constexpr double least_patience = 60;
constexpr double patience_factor = 100;

typedef struct task {
    size_t index;
    double patience;
    ct_run run;
    ct_run_report report;
} task;

typedef struct dispatch {
    ct_session *session;
    ct_run *runs;
} dispatch;

static ct_call call_of(ct_session *s, const ct_run *run) {
    return (ct_call){&s->candidates->space, s->candidates->list.items[run->candidate],
                     &s->patience};
}

static ct_status execute(void *context, int, void *untyped, ct_error *error) {
    ct_session *s = ((dispatch *)context)->session;
    task *t = untyped;
    if (ct_is_helper(s->runner))
        s->patience = t->patience;
    ct_call call = call_of(s, &t->run);
    return s->target->run(s->target->self, &call, &t->run, &t->report, error);
}

static bool awaits_evaluator(const ct_session *s, const ct_run *run) {
    return s->target->evaluate && run->status == CT_RUN_DONE && !run->replayed;
}

static ct_status finish(void *context, void *untyped, ct_error *error) {
    dispatch *d = context;
    ct_session *s = d->session;
    task *t = untyped;
    ct_run *run = &d->runs[t->index];
    *run = t->run;
    if (run->status == CT_RUN_DONE && t->report.wall_seconds > s->longest) {
        s->longest = t->report.wall_seconds;
        s->patience = fmax(least_patience, patience_factor * s->longest);
    }
    return awaits_evaluator(s, run) ? CT_OK : ct_enter_run(s, run, &t->report, error);
}

static ct_status dispatch_runs(ct_session *s, ct_run *runs, size_t count, ct_error *error) {
    task *tasks = CT_ZEROED(task, count);
    if (!tasks)
        return CT_NO_MEMORY;
    size_t pending = 0;
    for (size_t i = 0; i < count; i++)
        if (runs[i].status == CT_RUN_PENDING)
            tasks[pending++] = (task){i, s->patience, runs[i]};
    ct_task_kind kind = {sizeof(task), execute, finish, &(dispatch){s, runs}};
    ct_status status = ct_run_tasks(s->runner, &kind, tasks, pending, error);
    free(tasks);
    return status;
}

/* The runs are all on one instance. The evaluator is called for each, once all have ended. */
static ct_status run_and_evaluate(ct_session *s, ct_run *runs, size_t count, ct_error *error) {
    ct_status status = dispatch_runs(s, runs, count, error);
    for (ct_run *run = runs; run < runs + count; run++) {
        if (!awaits_evaluator(s, run))
            continue;
        ct_call call = call_of(s, run);
        ct_run_report report = {.wall_seconds = s->longest};
        if (status == CT_OK)
            status = s->target->evaluate(s->target->self, &call, runs, count, run, &report, error);
        if (status == CT_OK)
            status = ct_enter_run(s, run, &report, error);
        else
            *run = ct_run_anew(run);
    }
    return status;
}

ct_status ct_do_runs(ct_session *s, ct_run *runs, size_t count, ct_error *error) {
    if (!s->target->evaluate)
        return dispatch_runs(s, runs, count, error);
    ct_run *group = CT_NEW(ct_run, count);
    ct_status status = group ? CT_OK : CT_NO_MEMORY;
    for (size_t first = 0; status == CT_OK && first < count; first++) {
        if (runs[first].status != CT_RUN_PENDING)
            continue;
        size_t size = 0, position = runs[first].position;
        for (size_t i = 0; i < count; i++)
            if (runs[i].position == position)
                group[size++] = runs[i];
        status = run_and_evaluate(s, group, size, error);
        for (size_t i = count; i-- > 0;)
            if (runs[i].position == position)
                runs[i] = group[--size];
    }
    free(group);
    return status;
}

ct_status ct_serve_runs(ct_session *s, ct_error *error) {
    ct_task_kind kind = {sizeof(task), execute, .context = &(dispatch){s}};
    return ct_serve_tasks(s->runner, &kind, error);
}
