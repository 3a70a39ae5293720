/* The exact curve along each weight of the first rule, on a few instances. */
#include "curve/curve.h"
#include "learn/learning.h"
#include <math.h>

constexpr size_t TRACED_INSTANCES = 8;
constexpr size_t MOST_RUNS_A_CURVE = 150;
constexpr int NARROWINGS = 4;

static bool is_too_long(void *runs, double) {
    return ++*(size_t *)runs > MOST_RUNS_A_CURVE;
}

/* CT_STOPPED if some curve has too many pieces on this range. */
static ct_status trace_mean(const ct_learning *l, ct_worker *worker, ct_axis range, ct_curve **mean,
                            ct_error *error) {
    ct_curve *curves[TRACED_INSTANCES] = {};
    size_t count = CT_MIN(TRACED_INSTANCES, l->split.searched.count), runs;
    worker->tracer.watch = is_too_long;
    worker->tracer.watcher = &runs;
    ct_status status = CT_OK;
    for (size_t i = 0; status == CT_OK && i < count; i++) {
        runs = 0;
        status = ct_evaluate_curve(worker, ct_record_at(&l->runs, ct_searched_at(l, i))->instance,
                                   worker->heuristic->values, range, error);
        if (status == CT_OK && !(curves[i] = ct_curve_copy(worker->curve)))
            status = CT_NO_MEMORY;
    }
    worker->tracer.watcher = nullptr;
    if (status == CT_OK)
        status = ct_curve_mean((const ct_curve *const *)curves, count, mean);
    for (size_t i = 0; i < count; i++)
        ct_curve_free(curves[i]);
    return status;
}

static ct_status trace_weight(ct_learning *l, size_t feature, ct_error *error) {
    ct_heuristic heuristic = l->runs.instances->heuristic;
    ct_vary_weight(&heuristic, l->rules, l->width, feature);
    ct_worker worker;
    ct_status status = ct_worker_start(&worker, &heuristic, &l->runner->stop);
    worker.checks_curves = false;
    double weight = l->rules[feature], reach = fabs(weight);
    for (int tries = 0; status == CT_OK && tries <= NARROWINGS; tries++, reach /= 4) {
        status = trace_mean(l, &worker, (ct_axis){weight - reach, weight + reach},
                            &l->outcome.features[feature].curve, error);
        if (status != CT_STOPPED)
            break;
        status = CT_OK;
    }
    ct_worker_free(&worker);
    return status;
}

ct_status ct_trace_weights(ct_learning *l, ct_error *error) {
    ct_status first = CT_OK;
#pragma omp parallel for ordered schedule(dynamic) num_threads(ct_runner_threads(l -> runner))
    for (size_t k = 0; k < l->width; k++) {
        ct_error own = {};
        ct_status status = l->rules[k] != 0 ? trace_weight(l, k, &own) : CT_OK;
#pragma omp ordered
        if (first == CT_OK && status != CT_OK)
            first = ct_fail(error, status, "%s", own.message);
    }
    return first;
}
