/* The recommended θ, and the figures that are estimates. */
#include "report/gain.h"
#include "report/text.h"
#include "tune/assess.h"

/* A short decimal close to the choice, at which every instance has the same objective. */
static double tidy(const ct_sample *sample, ct_choice choice) {
    double from = -INFINITY, to = INFINITY;
    for (size_t i = 0; i < sample->count; i++) {
        const ct_curve *curve = ct_overlay_curve(&sample->overlays[choice.setting], i);
        size_t piece = ct_curve_find(curve, choice.theta);
        from = CT_MAX(from, curve->pieces.items[piece].from);
        to = CT_MIN(to, ct_curve_piece_end(curve, piece));
    }
    double reach = fmin(0.02 * fabs(choice.theta) + 1e-12, (to - from) / 4);
    double centre = fmin(fmax(choice.theta, from + 2 * reach), to - 2 * reach);
    return ct_short_theta(centre - reach, centre + reach);
}

static double own_best_value(const ct_tuning *t, size_t instance) {
    double sign = ct_goal_sign(t->scoring.goal), best = -INFINITY;
    for (size_t setting = 0; setting < t->knobs.setting_count; setting++) {
        const ct_curve *curve = ct_overlay_curve(&t->all.overlays[setting], instance);
        for (size_t piece = 0; piece < curve->pieces.count; piece++)
            best = CT_MAX(best, sign * curve->pieces.items[piece].value);
    }
    return sign * best;
}

static void put_cross_validation(const ct_tuning *t, ct_result *result) {
    const ct_recommendation *recommendation = &t->recommendation;
    const ct_sample *sample = &t->all.sample;
    ct_scoring as_gain = sample->scoring;
    as_gain.kind = CT_SCORE_GAIN;
    ct_paired gains = {};
    ct_two_sided evidence = {.range = {-as_gain.cap, as_gain.cap}};
    for (size_t i = 0; recommendation->fold_count && i < sample->count; i++) {
        double value = ct_sample_value(sample, i, recommendation->without_fold[t->folds[i]]);
        ct_paired_add(&gains, ct_merit(&sample->scoring, i, value) -
                                  ct_merit(&sample->scoring, i, sample->scoring.defaults[i]));
        ct_two_sided_add(&evidence, ct_score(&as_gain, i, value), ct_score(&as_gain, i, value));
    }
    /* Repeats may be copies, which add no precision. */
    if (t->distinct.sample.count)
        gains.squares *= (double)sample->count / (double)t->distinct.sample.count;
    ct_put_text(result, "estimate.score", ct_score_name(t->scoring.kind));
    ct_put_gain(result, "estimate", &gains, ct_mean_score(sample, nullptr));
    ct_put_count(result, "estimate.folds", (size_t)recommendation->fold_count);
    ct_put_number(result, "estimate.instances_to_prove",
                  gains.mean > 0 ? ct_instances_for_gain(&evidence, ct_job_delta(t->job)) : NAN);
}

static void put_own_best(const ct_tuning *t, ct_result *result) {
    const ct_sample *sample = &t->all.sample;
    ct_sum sum = {};
    for (size_t i = 0; i < sample->count; i++)
        ct_sum_add(&sum, ct_score(&sample->scoring, i, own_best_value(t, i)));
    double mean = ct_sum_value(&sum) / (double)sample->count;
    ct_put_number(result, "estimate.own_best.mean", mean);
    ct_put_number(result, "estimate.own_best.gain", fabs(mean - ct_mean_score(sample, &t->best)));
}

ct_status ct_find_choices(ct_tuning *t, ct_error *error) {
    const ct_sample *sample = &t->all.sample;
    if (!(t->folds = CT_NEW(uint8_t, sample->count)))
        return CT_NO_MEMORY;
    /* In this order, the mean curve can have the memory that recommending took. */
    CT_TRY(ct_recommend(sample, (uint64_t)ct_job_number(t->job, CT_OPT_SEED), t->folds,
                        &t->recommendation));
    CT_TRY(ct_tuning_find_best(t, error));
    ct_choice rough = t->recommendation.choice;
    t->recommended = t->best;
    if (!t->recommendation.is_best_piece && t->recommendation.fold_count)
        t->recommended =
            (ct_choice){rough.setting, t->pace.point_count ? ct_grid_point(&t->pace, rough.theta)
                                                           : tidy(sample, rough)};
    return CT_OK;
}

void ct_put_estimates(const ct_tuning *t, ct_result *result) {
    ct_put_choice(t, "recommended", t->recommended, result);
    ct_put_number(result, "recommended.mean", ct_mean_score(&t->all.sample, &t->recommended));
    put_cross_validation(t, result);
    put_own_best(t, result);
}

/* From --optima, or else as the instances' files state them. The caller frees `*found`. */
static ct_status find_optima(const ct_tuning *t, const ct_optima *optima, ct_optimum_query **found,
                             ct_error *error) {
    size_t count = t->all.sample.count;
    ct_optimum_query *queries = CT_NEW(ct_optimum_query, count);
    if (!queries)
        return CT_NO_MEMORY;
    for (size_t i = 0; i < count; i++) {
        const ct_record *record = &t->batch.records.items[i];
        queries[i] = (ct_optimum_query){record->name, record->fingerprint, record->optimum};
    }
    ct_status status = ct_job_given(t->job, CT_OPT_OPTIMA)
                           ? ct_optima_match(optima, queries, count, error)
                           : CT_OK;
    if (status == CT_OK)
        *found = queries;
    else
        free(queries);
    return status;
}

ct_status ct_put_optima_gaps(const ct_tuning *t, const ct_optima *optima, ct_result *result,
                             ct_error *error) {
    static const char *const names[] = {"optimum", "default", "recommended", "best", "own_best"};
    const ct_sample *sample = &t->all.sample;
    if (optima->in_order && t->batch.stopped) {
        ct_add_note(
            result,
            "the optima have no names, so they cannot be matched to a run that was cut short");
        return CT_OK;
    }
    if (optima->in_order && optima->values.count != sample->count)
        return ct_fail(error, CT_BAD_INPUT, "%s: %zu optima with no names, for %zu instances",
                       ct_job_text(t->job, CT_OPT_OPTIMA), optima->values.count, sample->count);
    ct_optimum_query *found;
    CT_TRY(find_optima(t, optima, &found, error));
    ct_sum means[CT_COUNT_OF(names)] = {}, gaps[CT_COUNT_OF(names)] = {};
    size_t known = 0, beaten = 0;
    for (size_t i = 0; i < sample->count; i++) {
        const ct_record *record = &t->batch.records.items[i];
        double optimum = found[i].optimum;
        if (!(optimum >= 0))
            continue;
        double values[] = {optimum, record->default_value,
                           ct_sample_value(sample, i, t->recommended),
                           ct_sample_value(sample, i, t->best), own_best_value(t, i)};
        for (size_t k = 0; k < CT_COUNT_OF(names); k++) {
            ct_sum_add(&means[k], values[k]);
            ct_sum_add(&gaps[k], ct_gain(t->scoring.goal, fmax(values[k], 0), optimum));
        }
        known++;
        beaten += ct_gain(t->scoring.goal, optimum, values[4]) > 1e-6;
    }
    free(found);
    if (!known && ct_job_given(t->job, CT_OPT_OPTIMA))
        ct_add_note(result, "no name in %s matches an instance",
                    ct_job_text(t->job, CT_OPT_OPTIMA));
    if (beaten)
        ct_add_note(result,
                    "the heuristic beats the stated optimum on %zu instance%s; do the optima "
                    "belong to these instances and rules?",
                    beaten, ct_plural((double)beaten));
    if (known)
        ct_put_count(result, "estimate.optima.instances", known);
    for (size_t k = 0; known && k < CT_COUNT_OF(names); k++) {
        ct_put_number(result, ct_path("estimate.optima.mean", names[k]).text,
                      ct_sum_value(&means[k]) / (double)known);
        if (k)
            ct_put_number(result, ct_path("estimate.optima.gap", names[k]).text,
                          ct_sum_value(&gaps[k]) / (double)known);
    }
    return CT_OK;
}
