/* The figures of `tune` that are guarantees. */
#include "stats/worst_case.h"
#include "tune/assess.h"

/* Repeats may be fair draws or accidents, so the wider of the bounds with and without them holds.
 */
static ct_status certify(const ct_tuning *t, ct_choice choice, ct_certificate *widest) {
    const ct_sample *samples[] = {&t->all.sample, &t->distinct.sample};

    for (int k = 0; k < 2 && samples[k]->count; k++) {
        ct_interval range;
        ct_sample sample = *samples[k];
        sample.scoring.kind = ct_certified_score(t, &range);
        ct_certificate one;
        CT_TRY(ct_certify(&sample, range, ct_certificate_delta(t), choice, t->best, &one));
        *widest = k ? (ct_certificate){ct_interval_hull(widest->mean, one.mean),
                                       fmax(widest->regret, one.regret)}
                    : one;
    }
    return CT_OK;
}

static double worst_case_regret(const ct_tuning *t, const ct_sample *sample) {
    const ct_job *job = t->job;
    if (!sample->count || t->pace.point_count || !ct_job_given(job, CT_OPT_MAX_SIZE) ||
        !job->family->breakpoints || !job->family->size)
        return NAN;
    ct_interval range;
    ct_sample certified = *sample;
    certified.scoring.kind = ct_certified_score(t, &range);
    double count = (double)sample->count,
           delta = ct_job_delta(job) / (double)t->knobs.setting_count;
    if (t->batch.stopped || ct_job_given(job, CT_OPT_BUDGET))
        delta /= count * (count + 1);
    ct_richness richness = {job->family->breakpoints(ct_job_number(job, CT_OPT_MAX_SIZE)), NAN};
    /* The theorem is about the sample's best θ in the certified score. The θ reported may fall
     * short of that one: where it was tuned in another score, or with the repeats. */
    double sign = ct_goal_sign(ct_score_goal(&certified.scoring)), top = -INFINITY;
    for (size_t k = 0; k < t->knobs.setting_count; k++) {
        ct_curve *mean;
        if (ct_overlay_mean(&certified.overlays[k], &certified.scoring, &mean) != CT_OK)
            return INFINITY;
        for (size_t piece = 0; piece < mean->pieces.count; piece++)
            top = CT_MAX(top, sign * mean->pieces.items[piece].value);
        ct_curve_free(mean);
    }
    double shortfall = top - sign * ct_mean_score(&certified, &t->best),
           width = range.high - range.low;
    return ct_round_up(2 * width * ct_worst_case_epsilon(richness, count, delta) + shortfall,
                       width);
}

static void put_statement(ct_result *result, const char *parent, ct_certificate certificate) {
    ct_put_number(result, ct_path(parent, "low").text, certificate.mean.low);
    ct_put_number(result, ct_path(parent, "high").text, certificate.mean.high);
    ct_put_number(result, ct_path(parent, "regret").text, certificate.regret);
}

ct_status ct_put_certificate(const ct_tuning *t, ct_result *result) {
    const char *obstacle = ct_obstacle_to_proof(t, &t->batch);
    if (obstacle) {
        ct_put(result, "certificate", json_null());
        ct_put_text(result, "no_certificate", obstacle);
        return CT_OK;
    }
    ct_certificate found[2] = {};
    ct_status statuses[2];
#pragma omp parallel for num_threads(CT_MIN(ct_sample_threads(&t->all.sample), 2))
    for (int k = 0; k < 2; k++)
        statuses[k] = certify(t, k ? t->recommended : t->best, &found[k]);
    CT_TRY(statuses[0]);
    CT_TRY(statuses[1]);
    double worst =
        fmax(worst_case_regret(t, &t->all.sample), worst_case_regret(t, &t->distinct.sample));
    ct_interval range;
    ct_put_number(result, "certificate.confidence", ct_job_number(t->job, CT_OPT_CONFIDENCE));
    ct_put_text(result, "certificate.score", ct_score_name(ct_certified_score(t, &range)));
    ct_put_number(result, "certificate.range.low", range.low);
    ct_put_number(result, "certificate.range.high", range.high);
    ct_put_number(result, "certificate.worst_case_regret", worst);
    put_statement(result, "certificate.best", found[0]);
    put_statement(result, "certificate.recommended", found[1]);
    return isinf(worst) ? CT_NO_MEMORY : CT_OK;
}
