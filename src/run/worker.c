#include "run/worker.h"

#include "base/text.h"
#include "curve/curve.h"
#include "trace/along.h"

static bool runs_users_code(const ct_heuristic *heuristic) {
    const ct_family *given = heuristic->given;
    return ct_family_find(given->name) != given || given->from_path;
}

ct_status ct_worker_start(ct_worker *worker, const ct_heuristic *heuristic, const ct_stop *stop) {
    *worker =
        (ct_worker){heuristic, runs_users_code(heuristic), {.stop = stop}, ct_curve_new(INFINITY)};
    return worker->curve ? CT_OK : CT_NO_MEMORY;
}

void ct_worker_free(ct_worker *worker) {
    ct_tracer_free(&worker->tracer);
    ct_curve_free(worker->curve);
    ct_chooser_free(&worker->chooser);
}

static ct_status explain(const ct_tracer *tracer, ct_status status, ct_error *error) {
    if (ct_tracer_failed(tracer))
        return ct_fail(error, tracer->failure.status, "%s",
                       tracer->failure.status == CT_NO_MEMORY ||
                               tracer->failure.status == CT_STOPPED
                           ? ""
                           : tracer->failure.message);
    return status == CT_OK
               ? CT_OK
               : ct_fail(error, status, "the family's sweep failed, or made no valid curve");
}

/* The family that has θ. Along a weight, `*instance` becomes `along`. */
static const ct_family *family_with_theta(ct_worker *worker, const void **instance,
                                          ct_along *along) {
    const ct_heuristic *heuristic = worker->heuristic;
    if (!heuristic->varies_weight)
        return &heuristic->family;
    *along = (ct_along){&heuristic->family, *instance, heuristic->weights, heuristic->varied,
                        &worker->chooser};
    *instance = along;
    return &ct_along_family;
}

ct_status ct_evaluate_rule(ct_worker *worker, const void *instance, ct_rule_call call,
                           ct_solution *solution, double *value, ct_error *error) {
    const ct_family *family = &worker->heuristic->family;
    ct_chooser *chooser = &worker->chooser;
    chooser->features = family->features;
    chooser->width = ct_feature_count(family->features);
    chooser->options = worker->heuristic->values;
    chooser->stop = worker->tracer.stop;
    chooser->weights = call.weights;
    chooser->temperature = call.temperature;
    chooser->random = ct_random_start(call.key, 0);
    ct_chooser_start(chooser);
    *value = family->run_rule(instance, chooser, solution);
    if (!isfinite(*value))
        ct_chooser_fail(chooser, "the objective is %g", *value);
    if (chooser->failure.status == CT_OK)
        return CT_OK;
    return ct_fail(error, chooser->failure.status, "%s", chooser->failure.message);
}

ct_status ct_evaluate_at(ct_worker *worker, const void *instance, const ct_value *options,
                         double theta, ct_solution *solution, double *value, ct_error *error) {
    ct_tracer_start(&worker->tracer, theta);
    worker->tracer.options = options;
    ct_along along;
    const ct_family *family = family_with_theta(worker, &instance, &along);
    *value = family->run(instance, &worker->tracer, solution);
    if (!isfinite(*value))
        ct_tracer_fail(&worker->tracer, "the objective at θ = %s is %g", ct_shortest(theta).text,
                       *value);
    return explain(&worker->tracer, CT_OK, error);
}

ct_status ct_evaluate_default(ct_worker *worker, const void *instance, double *value,
                              ct_error *error) {
    const ct_heuristic *heuristic = worker->heuristic;
    return ct_evaluate_at(worker, instance, heuristic->values, heuristic->family.theta_default,
                          nullptr, value, error);
}

static ct_status check_curve(ct_worker *worker, const void *instance, const ct_value *options,
                             ct_error *error) {
    const ct_curve *curve = worker->curve;
    size_t last = curve->pieces.count - 1;
    size_t pieces[] = {0, last / 2, last, ct_curve_best(curve, worker->heuristic->family.goal)};
    for (size_t i = 0; i < CT_COUNT_OF(pieces); i++) {
        double theta = ct_curve_inner_theta(curve, pieces[i]), expected = ct_curve_at(curve, theta),
               value;
        CT_TRY(ct_evaluate_at(worker, instance, options, theta, nullptr, &value, error));
        if (fabs(value - expected) > 1e-12 * fabs(expected))
            return ct_fail(
                error, CT_BAD_INPUT,
                "a fresh run at θ = %s gives %s, but the curve says %s: the heuristic is random, "
                "keeps state between runs, or uses θ behind the tracer's back",
                ct_shortest(theta).text, ct_shortest(value).text, ct_shortest(expected).text);
    }
    return CT_OK;
}

ct_status ct_evaluate_curve(ct_worker *worker, const void *instance, const ct_value *options,
                            ct_axis range, ct_error *error) {
    ct_along along;
    const void *traced = instance;
    const ct_family *family = family_with_theta(worker, &traced, &along);
    ct_tracer *tracer = &worker->tracer;
    ct_curve *curve = worker->curve;
    ct_curve_restart(curve, range.high);
    ct_tracer_start(tracer, range.low);
    tracer->options = options;
    worker->range = range;
    /* The built-in sweeps rely on θ >= 0. A program has only its sweep. */
    bool sweeps = family->sweep && (range.low >= 0 || runs_users_code(worker->heuristic));
    ct_status status = sweeps ? family->sweep(traced, tracer, range.high, curve)
                              : ct_trace_curve(family, traced, tracer, range.high, curve);
    if (status == CT_OK && (!curve->pieces.count || curve->pieces.items[0].from != range.low))
        status = CT_BAD_USAGE;
    CT_TRY(explain(tracer, status, error));
    return worker->checks_curves ? check_curve(worker, instance, options, error) : CT_OK;
}
