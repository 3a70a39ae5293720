/* What the family gives away: the gaps to each instance's own best θ, and to known optima. */
#include "base/sum.h"
#include "tune/steps.h"

static double own_best_value(const ct_tuning *t, size_t instance) {
    double sign = ct_goal_sign(t->scoring.goal), best = -INFINITY;
    for (size_t setting = 0; setting < t->knobs.setting_count; setting++) {
        const ct_curve *curve = ct_overlay_curve(&t->all.overlays[setting], instance);
        for (size_t piece = 0; piece < curve->pieces.count; piece++)
            best = CT_MAX(best, sign * curve->pieces.items[piece].value);
    }
    return sign * best;
}

typedef struct sums {
    ct_sum at_default, recommended, best, own_best;
} sums;

static void add(sums *total, ct_tune_gaps one) {
    ct_sum_add(&total->at_default, one.at_default);
    ct_sum_add(&total->recommended, one.recommended);
    ct_sum_add(&total->best, one.best);
    ct_sum_add(&total->own_best, one.own_best);
}

static ct_tune_gaps means_of(sums *total, double count) {
    return (ct_tune_gaps){
        ct_sum_value(&total->at_default) / count, ct_sum_value(&total->recommended) / count,
        ct_sum_value(&total->best) / count, ct_sum_value(&total->own_best) / count};
}

static void compare_with_optima(ct_tuning *t, const double *optima) {
    ct_tune_outcome *out = &t->outcome;
    ct_goal goal = t->scoring.goal;
    ct_sum total = {};
    sums values = {}, gaps = {};
    for (size_t i = 0; i < t->batch.records.count; i++) {
        const ct_record *record = &t->batch.records.items[i];
        if (isnan(optima[i]))
            continue;
        ct_tune_gaps value = {record->default_value, ct_recommended_value(t, record),
                              ct_record_value(record, t->best), own_best_value(t, i)};
        ct_sum_add(&total, optima[i]);
        add(&values, value);
        add(&gaps, (ct_tune_gaps){ct_gain(goal, fmax(value.at_default, 0), optima[i]),
                                  ct_gain(goal, fmax(value.recommended, 0), optima[i]),
                                  ct_gain(goal, fmax(value.best, 0), optima[i]),
                                  ct_gain(goal, fmax(value.own_best, 0), optima[i])});
        out->optima.beaten += ct_beats_optimum(goal, value.own_best, optima[i]);
    }
    out->mean_optimum = ct_sum_value(&total) / (double)out->optima.known;
    out->means_where_known = means_of(&values, (double)out->optima.known);
    out->gaps = means_of(&gaps, (double)out->optima.known);
}

ct_status ct_estimate_giveaway(ct_tuning *t, ct_error *error) {
    const ct_sample *sample = &t->all.sample;
    ct_sum sum = {};
    for (size_t i = 0; i < sample->count; i++)
        ct_sum_add(&sum, ct_score(&sample->scoring, i, own_best_value(t, i)));
    t->outcome.own_best_mean = ct_sum_value(&sum) / (double)sample->count;
    double *optima;
    ct_status status = ct_find_optima(&t->optima, &t->batch.records, t->batch.stopped, &optima,
                                      &t->outcome.optima, error);
    if (status == CT_OK)
        compare_with_optima(t, optima);
    free(optima);
    return status;
}
