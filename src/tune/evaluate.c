#include "tune/evaluate.h"

#include "base/options.h"
#include "base/text.h"
#include "curve/curve.h"

ct_status ct_worker_start(ct_worker *worker, const ct_job *job) {
    *worker = (ct_worker){job, {.stop = &job->runner.stop}, ct_curve_new(INFINITY)};
    return worker->curve ? CT_OK : CT_NO_MEMORY;
}

void ct_worker_free(ct_worker *worker) {
    ct_tracer_free(&worker->tracer);
    ct_curve_free(worker->curve);
}

ct_status ct_job_range(const ct_job *job, ct_axis *range, ct_error *error) {
    const ct_family *family = job->family;
    const char *text = ct_job_text(job, CT_OPT_RANGE);
    double ends[2] = {family->theta_low, family->theta_high}, least = fmin(family->theta_low, 0);
    if (text && !(ct_parse_colon_numbers(text, ends, 2) && ends[0] >= least && ends[0] < ends[1] &&
                  ends[0] <= 1e15))
        return ct_fail(error, CT_BAD_USAGE, "--range takes LO:HI with %g <= LO < HI, not '%s'",
                       least, text);
    *range = (ct_axis){ends[0] + 0.0, ends[1]};
    return CT_OK;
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

ct_status ct_evaluate_at(ct_worker *worker, const void *instance, const ct_value *options,
                         double theta, ct_solution *solution, double *value, ct_error *error) {
    ct_tracer_start(&worker->tracer, theta);
    worker->tracer.options = options;
    *value = worker->job->family->run(instance, &worker->tracer, solution);
    if (!isfinite(*value))
        ct_tracer_fail(&worker->tracer, "the objective at θ = %s is %g", ct_shortest(theta).text,
                       *value);
    return explain(&worker->tracer, CT_OK, error);
}

ct_status ct_evaluate_default(ct_worker *worker, const void *instance, double *value,
                              ct_error *error) {
    const ct_job *job = worker->job;
    return ct_evaluate_at(worker, instance, job->family_values, job->family->theta_default, nullptr,
                          value, error);
}

static ct_status check_curve(ct_worker *worker, const void *instance, const ct_value *options,
                             ct_error *error) {
    const ct_curve *curve = worker->curve;
    size_t last = curve->pieces.count - 1;
    size_t pieces[] = {0, last / 2, last, ct_curve_best(curve, worker->job->family->goal)};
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
    const ct_family *family = worker->job->family;
    ct_tracer *tracer = &worker->tracer;
    ct_curve *curve = worker->curve;
    ct_curve_restart(curve, range.high);
    ct_tracer_start(tracer, range.low);
    tracer->options = options;
    worker->range = range;
    ct_status status = family->sweep ? family->sweep(instance, tracer, range.high, curve)
                                     : ct_trace_curve(family, instance, tracer, range.high, curve);
    if (status == CT_OK && (!curve->pieces.count || curve->pieces.items[0].from != range.low))
        status = CT_BAD_USAGE;
    CT_TRY(explain(tracer, status, error));
    if (ct_family_find(family->name) == family || ct_job_number(worker->job, CT_OPT_NO_CHECK) != 0)
        return CT_OK;
    return check_curve(worker, instance, options, error);
}
