/* The certificate: statements that hold for every θ at once. */
#include "stats/worst_case.h"
#include "tune/steps.h"

static double certificate_delta(const ct_tuning *t) {
    return (1 - t->options.confidence) * (t->grid.point_count ? CT_GRID_SHARE_OF_DELTA : 1);
}

static double worst_case_regret(const ct_tuning *t, const ct_sample *sample, ct_interval range) {
    const ct_family *family = &t->heuristic->family;
    if (t->grid.point_count || isnan(t->options.max_size) || !family->breakpoints || !family->size)
        return NAN;
    double count = (double)sample->count;
    double delta = (1 - t->options.confidence) / (double)t->knobs.setting_count;
    if (t->batch.stopped || ct_has_budget(t->runner))
        delta /= count * (count + 1);
    ct_richness richness = {family->breakpoints(t->options.max_size), NAN};
    /* The theorem is about the sample's best θ in the certified score. The θ reported may fall
     * short of that one: where it was tuned in another score, or with the repeats. */
    double sign = ct_goal_sign(ct_score_goal(&sample->scoring)), top = -INFINITY;
    for (size_t k = 0; k < t->knobs.setting_count; k++) {
        ct_curve *mean;
        if (ct_overlay_mean(&sample->overlays[k], &sample->scoring, &mean) != CT_OK)
            return INFINITY;
        for (size_t piece = 0; piece < mean->pieces.count; piece++)
            top = CT_MAX(top, sign * mean->pieces.items[piece].value);
        ct_curve_free(mean);
    }
    double shortfall = top - sign * ct_mean_score(sample, &t->best), width = range.high - range.low;
    return ct_round_up(2 * width * ct_worst_case_epsilon(richness, count, delta) + shortfall,
                       width);
}

/* Whether the curves have the default among their choices. */
static bool find_default(const ct_tuning *t, ct_choice *choice) {
    const ct_knobs *knobs = &t->knobs;
    *choice = (ct_choice){0, t->heuristic->family.theta_default};
    if (choice->theta < knobs->range.low || choice->theta >= knobs->range.high)
        return false;
    for (; choice->setting < knobs->setting_count; choice->setting++) {
        bool same = true;
        for (size_t k = 0; k < knobs->knob_count; k++)
            same &= ct_setting(knobs, choice->setting)[knobs->rows[k]].number ==
                    t->heuristic->values[knobs->rows[k]].number;
        if (same)
            return true;
    }
    return false;
}

static void widen(ct_statement *statement, ct_certificate found) {
    statement->low = fmin(statement->low, found.mean.low);
    statement->high = fmax(statement->high, found.mean.high);
    statement->regret = fmax(statement->regret, found.regret);
}

/* Widens the certificate to what this sample gives. */
static ct_status certify(const ct_tuning *t, ct_sample sample, ct_tune_certificate *certificate) {
    ct_interval range;
    sample.scoring.kind = ct_certified_score(t, &range);
    ct_choice choices[] = {t->best, t->recommended};
    int count = t->keeps_default && !find_default(t, &choices[1]) ? 1 : 2;
    ct_certificate found[2] = {};
    ct_status statuses[2] = {};
#pragma omp parallel for num_threads(CT_MIN(ct_sample_threads(&sample), 2))
    for (int k = 0; k < count; k++)
        statuses[k] =
            ct_certify(&sample, range, certificate_delta(t), choices[k], t->best, &found[k]);
    CT_TRY(statuses[0]);
    CT_TRY(statuses[1]);
    widen(&certificate->best, found[0]);
    if (count == 2)
        widen(&certificate->recommended, found[1]);

    double worst = worst_case_regret(t, &sample, range);
    certificate->worst_case_regret = fmax(certificate->worst_case_regret, worst);

    ct_band_cell cells[CT_BAND_CELLS];
    ct_find_band(&sample, t->best.setting, range, certificate_delta(t), cells);
    for (int k = 0; k < CT_BAND_CELLS; k++) {
        ct_band *band = &certificate->band[k];
        *band = (ct_band){cells[k].from, fmin(band->low, cells[k].holds.low),
                          fmax(band->high, cells[k].holds.high), cells[k].mean};
    }
    return isinf(worst) ? CT_NO_MEMORY : CT_OK;
}

ct_status ct_certify_tuning(ct_tuning *t) {
    ct_interval range;
    ct_score_kind score = ct_certified_score(t, &range);
    ct_tune_certificate *certificate = &t->outcome.certificate;
    *certificate = (ct_tune_certificate){.obstacle = ct_obstacle_to_certificate(t, &t->batch),
                                         .confidence = t->options.confidence,
                                         .score = score,
                                         .range = {range.low, range.high},
                                         .best = {NAN, NAN, NAN},
                                         .recommended = {NAN, NAN, NAN},
                                         .worst_case_regret = NAN};
    for (int k = 0; k < CT_BAND_CELLS; k++)
        certificate->band[k] = (ct_band){NAN, NAN, NAN, NAN};
    if (certificate->obstacle)
        return CT_OK;
    /* Repeats may be fair draws or accidents, so the wider of the two holds. */
    if (t->distinct.sample.count)
        CT_TRY(certify(t, t->distinct.sample, certificate));
    return certify(t, t->all.sample, certificate);
}
