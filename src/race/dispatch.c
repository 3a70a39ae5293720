/* Pending runs, as tasks for the runner's threads and ranks. */
#include "data/points.h"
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
    /* In a team that searches: the candidate, which only the leader knows. */
    ct_numeral name;
    double point[];
} task;

typedef struct dispatch {
    ct_session *session;
    ct_run *runs;
} dispatch;

static bool sends_points(const ct_session *s) {
    return s->options.search && s->runner->team;
}

static size_t task_size(const ct_session *s) {
    return sizeof(task) +
           (sends_points(s) ? s->candidates->space.parameters.count : 0) * sizeof(double);
}

static ct_call call_of(ct_session *s, const ct_run *run) {
    return (ct_call){&s->candidates->space, s->candidates->list.items[run->candidate],
                     &s->patience};
}

static ct_status run_with_retries(const ct_session *s, const ct_call *call, task *t,
                                  ct_error *error) {
    for (int retries = s->options.retries;; retries--) {
        CT_TRY(s->target->run(s->target->self, call, &t->run, &t->report, error));
        if (t->run.status != CT_RUN_CRASHED || retries == 0)
            return CT_OK;
        t->run = ct_run_anew(&t->run);
    }
}

static ct_status execute(void *context, int, void *untyped, ct_error *error) {
    ct_session *s = ((dispatch *)context)->session;
    task *t = untyped;
    if (ct_is_helper(s->runner))
        s->patience = t->patience;
    if (t->run.candidate < s->candidates->list.count) {
        ct_call call = call_of(s, &t->run);
        return run_with_retries(s, &call, t, error);
    }
    ct_points points;
    ct_status status = ct_points_start(&points, &s->candidates->space);
    if (status == CT_OK) {
        ct_call call = {
            points.space, {t->name.text, ct_point_spell(&points, t->point)}, &s->patience};
        status = run_with_retries(s, &call, t, error);
    }
    ct_points_free(&points);
    return status;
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
    char *tasks = ct_allocate_zeroed(count, task_size(s));
    if (!tasks)
        return CT_NO_MEMORY;
    size_t pending = 0;
    for (size_t i = 0; i < count; i++) {
        if (runs[i].status != CT_RUN_PENDING)
            continue;
        task *t = (void *)(tasks + pending++ * task_size(s));
        *t = (task){i, s->patience, runs[i]};
        if (!sends_points(s))
            continue;
        const ct_candidate *candidate = &s->candidates->list.items[runs[i].candidate];
        ct_format(t->name.text, sizeof t->name.text, "%s", candidate->name);
        ct_point_read(&s->candidates->space, candidate->values, t->point);
    }
    ct_task_kind kind = {task_size(s), execute, finish, &(dispatch){s, runs}};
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
    ct_task_kind kind = {task_size(s), execute, .context = &(dispatch){s}};
    return ct_serve_tasks(s->runner, &kind, error);
}
