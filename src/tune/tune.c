/* `tune`: the best θ, a recommended one, and how far each can be trusted. */
#include "report/text.h"
#include "run/messages.h"
#include "tune/assess.h"
#include "tune/commands.h"

static void put_answer(const ct_tuning *t, ct_result *result) {
    const ct_job *job = t->job;
    size_t count = t->all.sample.count, piece = ct_curve_find(t->mean, t->best.theta);
    ct_put_text(result, "family", job->family->name);
    ct_put_count(result, "instances", count);
    ct_put_count(result, "repeats",
                 t->distinct.sample.count ? count - t->distinct.sample.count : 0);
    ct_put_text(result, "limit",
                !t->batch.stopped && !t->pace.point_count ? "data"
                : job->runner.stop.requested              ? "interrupt"
                                                          : "time");
    ct_put(result, "available",
           t->batch.available ? json_integer((json_int_t)t->batch.available) : json_null());
    ct_put_number(result, "budget", ct_job_number(job, CT_OPT_BUDGET));
    ct_put_flag(result, "exact", !t->pace.point_count);
    for (size_t i = 0; i < t->pace.point_count; i++)
        ct_append(result, "grid", json_real(t->pace.points[i]));
    ct_put_count(result, "settings", t->knobs.setting_count);
    ct_put_count(result, "pieces", t->mean->pieces.count);
    ct_put_text(result, "score", ct_score_name(t->scoring.kind));
    ct_put_text(result, "goal",
                ct_score_goal(&t->scoring) == CT_MAXIMISE ? "maximise" : "minimise");
    ct_put_number(result, "range.from", t->range.low);
    ct_put_number(result, "range.to", t->range.high);
    ct_put_number(result, "default.theta", job->family->theta_default);
    if (t->knobs.knob_count)
        ct_put(result, "default.options", ct_knobs_json(&t->knobs, job->family_values));
    ct_put_number(result, "default.mean", ct_mean_score(&t->all.sample, nullptr));
    ct_put_choice(t, "best", t->best, result);
    ct_put_number(result, "best.from", t->mean->pieces.items[piece].from);
    ct_put_number(result, "best.to", ct_curve_piece_end(t->mean, piece));
    ct_put_number(result, "best.mean", t->mean->pieces.items[piece].value);
}

static void warn_if_flat(const ct_tuning *t, ct_result *result) {
    for (size_t k = 0; k < t->knobs.setting_count; k++)
        if (t->all.overlays[k].step_count > t->all.sample.count)
            return;
    ct_add_warning(result, "θ had no effect on any instance%s",
                   ct_family_find(t->job->family->name)
                       ? ""
                       : "; does the heuristic make its choices through the tracer?");
}

/* A shard has no answer of its own. */
static ct_status save_shard(ct_tuning *t, ct_result *result, ct_error *error) {
    static const ct_option_id unusable[] = {CT_OPT_CURVE, CT_OPT_INSTANCE_CURVES, CT_OPT_REPORT,
                                            CT_OPT_OPTIMA, CT_OPT_TEST};
    for (size_t i = 0; i < CT_COUNT_OF(unusable); i++)
        if (ct_job_given(t->job, unusable[i]))
            return ct_fail(error, CT_BAD_USAGE,
                           "a shard has no answer of its own, so it takes no --%s",
                           ct_options[unusable[i]].name);
    CT_TRY(ct_tuning_sweep(t, error));
    if (t->batch.stopped)
        return ct_fail(error, CT_STOPPED, "the shard is unfinished; the same command resumes it");
    ct_put_count(result, "shard", t->shard.index + 1);
    ct_put_count(result, "shards", t->shard.count);
    ct_put_count(result, "instances", t->batch.records.count);
    ct_put_text(result, "saved", t->save.path);
    result->write_text = ct_write_shard_text;
    return CT_OK;
}

static ct_status tune(ct_tuning *t, ct_gather gather, ct_optima *optima, ct_result *result,
                      ct_error *error) {
    const ct_job *job = t->job;

    if (ct_job_given(job, CT_OPT_SHARD))
        return save_shard(t, result, error);

    if (ct_job_given(job, CT_OPT_OPTIMA))
        CT_TRY(ct_optima_read(optima, ct_job_text(job, CT_OPT_OPTIMA), error));
    CT_TRY(gather(t, error));
    if (ct_is_helper(&job->runner))
        return CT_OK;
    double swept = ct_now();
    CT_TRY(ct_tuning_lay_out(t));
    CT_TRY(ct_find_choices(t, error));
    put_answer(t, result);
    ct_put_estimates(t, result);
    CT_TRY(ct_put_optima_gaps(t, optima, result, error));
    CT_TRY(ct_put_certificate(t, result));
    CT_TRY(ct_put_figures(t, result));
    ct_put_number(result, "timings.curves", swept - job->runner.started);
    ct_put_number(result, "timings.statistics", ct_now() - swept);
    ct_batch_put_notes(&t->batch, result);
    warn_if_flat(t, result);
    if (t->save.journal.file)
        ct_add_note(result, "%s is unfinished; the same command resumes it", t->save.path);
    if (ct_job_given(job, CT_OPT_TEST))
        CT_TRY(ct_put_test(t, result, error));
    CT_TRY(ct_write_curve_files(t, error));
    result->curve = t->mean;
    t->mean = nullptr;
    return CT_OK;
}

ct_status ct_tune_on(ct_job *job, ct_gather gather, ct_result *result, ct_error *error) {
    ct_tuning t;
    ct_optima optima = {};
    ct_status status = ct_tuning_start(&t, job, error);
    if (status == CT_OK)
        status = tune(&t, gather, &optima, result, error);
    ct_optima_free(&optima);
    ct_tuning_free(&t);
    return status;
}

ct_status ct_tune(ct_job *job, ct_result *result, ct_error *error) {
    return ct_tune_on(job, ct_tuning_sweep, result, error);
}
