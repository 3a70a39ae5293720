#include "learn/rule_runs.h"

#include "data/source.h"
#include "run/tasks.h"
#include <math.h>
#include <string.h>

typedef struct task {
    size_t instance;
    double temperature;
    uint64_t key;
    double value;
    double weights[];
} task;

ct_status ct_rule_runs_start(ct_rule_runs *runs, const ct_instances *instances,
                             const ct_instances *test, ct_runner *runner) {
    size_t width = ct_feature_count(instances->heuristic.family.features);
    int threads = ct_runner_threads(runner);
    *runs = (ct_rule_runs){instances,
                           test,
                           runner,
                           width,
                           sizeof(task) + width * sizeof(double),
                           CT_ZEROED(ct_worker, (size_t)threads)};
    if (!runs->workers)
        return CT_NO_MEMORY;
    while (runs->worker_count < threads)
        CT_TRY(ct_worker_start(&runs->workers[runs->worker_count++], &instances->heuristic,
                               &runner->stop));
    return CT_OK;
}

void ct_rule_runs_free(ct_rule_runs *runs) {
    for (int k = 0; k < runs->worker_count; k++)
        ct_worker_free(&runs->workers[k]);
    free(runs->workers);
    free(runs->tasks.items);
}

const ct_record *ct_record_at(const ct_rule_runs *runs, size_t instance) {
    const ct_records *own = &runs->instances->loaded;
    return instance < own->count ? &own->items[instance]
                                 : &runs->test->loaded.items[instance - own->count];
}

static task *task_at(const ct_rule_runs *runs, size_t place) {
    return (task *)(runs->tasks.items + place * runs->task_size);
}

ct_status ct_queue_run(ct_rule_runs *runs, size_t instance, ct_rule_call call) {
    CT_TRY(CT_RESERVE(runs->tasks, runs->tasks.count + runs->task_size));
    task *added = task_at(runs, runs->tasks.count / runs->task_size);
    runs->tasks.count += runs->task_size;
    *added = (task){instance, call.temperature, call.key, NAN};
    memcpy(added->weights, call.weights, runs->width * sizeof(double));
    return CT_OK;
}

ct_status ct_run_rule_here(const ct_rule_runs *runs, int thread, size_t instance, ct_rule_call call,
                           double *value, ct_error *error) {
    const ct_record *record = ct_record_at(runs, instance);
    ct_error cause;
    double found;
    ct_set_instance_at_hand(record->name);
    ct_status status =
        ct_evaluate_rule(&runs->workers[thread], record->instance, call, nullptr, &found, &cause);
    ct_set_instance_at_hand("");
    if (status != CT_OK)
        return ct_fail(error, status, "%s: %s", record->name, cause.message);
    *value = found;
    return CT_OK;
}

static ct_status do_task(void *runs, int thread, void *untyped, ct_error *error) {
    task *t = untyped;
    return ct_run_rule_here(runs, thread, t->instance,
                            (ct_rule_call){t->weights, t->temperature, t->key}, &t->value, error);
}

ct_status ct_do_queued(ct_rule_runs *runs, ct_error *error) {
    size_t count = runs->tasks.count / runs->task_size;
    ct_task_kind kind = {runs->task_size, do_task, .context = runs};
    ct_status status = ct_run_tasks(runs->runner, &kind, runs->tasks.items, count, error);
    for (size_t place = 0; place < count; place++)
        runs->done += !isnan(task_at(runs, place)->value);
    return status;
}

double ct_queued_cost(const ct_rule_runs *runs, size_t place) {
    return -ct_goal_sign(runs->instances->heuristic.family.goal) * task_at(runs, place)->value;
}

ct_status ct_serve_rule_runs(ct_rule_runs *runs, ct_error *error) {
    return ct_serve_tasks(runs->runner, &(ct_task_kind){runs->task_size, do_task, .context = runs},
                          error);
}
