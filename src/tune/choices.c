/* The best θ, a recommended one, and the gain to expect of it. */
#include "stats/paired.h"
#include "stats/recommend.h"
#include "tune/steps.h"

static ct_status lay_out_distinct(ct_tuning *t) {
    const ct_records *records = &t->batch.records;
    uint64_t *fingerprints = ct_fingerprints_of(records, nullptr);
    bool *repeated = nullptr;
    ct_indices distinct = {};
    ct_status status =
        fingerprints ? ct_mark_repeats(fingerprints, records->count, &repeated, &t->outcome.repeats)
                     : CT_NO_MEMORY;
    for (uint32_t i = 0; status == CT_OK && t->outcome.repeats && i < records->count; i++)
        if (!repeated[i])
            status = CT_PUSH(distinct, i);
    if (status == CT_OK && distinct.count)
        status = ct_tuning_sample(t, &distinct, &t->distinct);
    free(fingerprints);
    free(repeated);
    free(distinct.items);
    return status;
}

static ct_status lay_out(ct_tuning *t) {
    for (size_t i = 0; t->grid.point_count && i < t->batch.records.count; i++)
        for (ct_curve **curve = t->batch.records.items[i].curves; *curve; curve++)
            CT_TRY(ct_restrict_to_grid(&t->grid, curve));
    CT_TRY(lay_out_distinct(t));
    return ct_tuning_sample(t, nullptr, &t->all);
}

static ct_status find_best(ct_tuning *t, ct_error *error) {
    ct_goal goal = ct_score_goal(&t->scoring);
    double best_merit = -INFINITY;
    for (size_t k = 0; k < t->knobs.setting_count; k++) {
        ct_curve *mean;
        ct_status status = ct_overlay_mean(&t->all.overlays[k], &t->all.sample.scoring, &mean);
        if (status != CT_OK)
            return ct_fail(error, status, "the sum of the objectives is too large");
        size_t piece = ct_curve_best(mean, goal);
        double merit = ct_goal_sign(goal) * mean->pieces.items[piece].value;
        bool better = merit > best_merit;
        ct_curve_free(better ? t->outcome.curve : mean);
        if (!better)
            continue;
        best_merit = merit;
        t->outcome.curve = mean;
        t->best = (ct_choice){k, ct_grid_point(&t->grid, ct_curve_inner_theta(mean, piece))};
    }
    return CT_OK;
}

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

static ct_choice as_typed(const ct_tuning *t, const ct_sample *sample, ct_choice rough) {
    double theta = t->grid.point_count ? ct_grid_point(&t->grid, rough.theta) : tidy(sample, rough);
    return (ct_choice){rough.setting, theta};
}

/* A rounder θ nearby, unless the sample shows it to be worse. */
static ct_choice rounded(const ct_tuning *t, const ct_sample *sample, ct_choice choice) {
    double reach = 0.01 * fabs(choice.theta);
    if (t->grid.point_count || !(reach > 0) || choice.theta - reach < t->knobs.range.low ||
        choice.theta + reach >= t->knobs.range.high)
        return choice;
    ct_choice round = {choice.setting, ct_short_theta(choice.theta - reach, choice.theta + reach)};
    ct_paired losses = {};
    for (size_t i = 0; i < sample->count; i++)
        ct_paired_add(&losses,
                      ct_sample_merit(sample, i, choice) - ct_sample_merit(sample, i, round));
    return losses.mean <= 0 || losses.mean < ct_standard_error(&losses) ? round : choice;
}

ct_status ct_recommend_from(const ct_tuning *t, const ct_sample *sample, ct_choice *choice) {
    ct_recommendation recommendation;
    CT_TRY(ct_recommend(sample, t->options.seed, nullptr, &recommendation));
    *choice = as_typed(t, sample, recommendation.choice);
    if (!recommendation.is_best_piece)
        *choice = rounded(t, sample, *choice);
    return CT_OK;
}

static ct_status cross_validate(ct_tuning *t, const ct_recommendation *recommendation,
                                const uint8_t *folds) {
    const ct_sample *sample = &t->all.sample;
    if (recommendation->fold_count && !(t->fold_gains = CT_NEW(double, sample->count)))
        return CT_NO_MEMORY;
    ct_scoring as_gain = sample->scoring;
    as_gain.kind = CT_SCORE_GAIN;
    ct_paired gains = {};
    ct_two_sided evidence = {.range = {-as_gain.cap, as_gain.cap}};
    for (size_t i = 0; t->fold_gains && i < sample->count; i++) {
        double value = ct_sample_value(sample, i, recommendation->without_fold[folds[i]]);
        t->fold_gains[i] = ct_merit(&sample->scoring, i, value) -
                           ct_merit(&sample->scoring, i, sample->scoring.defaults[i]);
        ct_paired_add(&gains, t->fold_gains[i]);
        ct_two_sided_add(&evidence, ct_score(&as_gain, i, value), ct_score(&as_gain, i, value));
    }
    /* Repeats may be copies, which add no precision. */
    if (t->distinct.sample.count)
        gains.squares *= (double)sample->count / (double)t->distinct.sample.count;
    t->outcome.gain = ct_estimate_of(&gains);
    t->outcome.folds = (size_t)recommendation->fold_count;
    t->outcome.instances_for_certificate =
        gains.mean > 0 ? ct_instances_for_gain(&evidence, 1 - t->options.confidence) : NAN;
    return CT_OK;
}

static ct_status choose(ct_tuning *t, uint8_t *folds, ct_error *error) {
    ct_recommendation recommendation;
    /* In this order, the mean curve can have the memory that recommending took. */
    CT_TRY(ct_recommend(&t->all.sample, t->options.seed, folds, &recommendation));
    CT_TRY(find_best(t, error));
    t->recommended = t->best;
    if (!recommendation.is_best_piece && recommendation.fold_count)
        t->recommended = as_typed(t, &t->all.sample, recommendation.choice);
    return cross_validate(t, &recommendation, folds);
}

ct_status ct_find_choices(ct_tuning *t, ct_error *error) {
    CT_TRY(lay_out(t));
    uint8_t *folds = CT_NEW(uint8_t, t->all.sample.count);
    ct_status status = folds ? choose(t, folds, error) : CT_NO_MEMORY;
    free(folds);
    return status;
}
