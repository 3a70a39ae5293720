/* A few values of θ to run in turn, keeping the best. */
#include "base/sum.h"
#include "tune/steps.h"

double ct_portfolio_value(const ct_tuning *t, const ct_portfolio *portfolio, size_t count,
                          const ct_record *record) {
    double sign = ct_goal_sign(t->scoring.goal), best = -INFINITY;
    for (size_t k = 0; k < count; k++)
        best = fmax(best, sign * ct_record_value(record, portfolio->choices[k]));
    return sign * best;
}

/* The total by which one more run, at each θ, would raise the merits so far. */
static ct_status add_up_rises(const ct_sample *sample, size_t setting, const double *merits,
                              double *rises, ct_curve *curve) {
    const ct_overlay *overlay = &sample->overlays[setting];
    ct_sum total = {};
    memset(rises, 0, sample->count * sizeof *rises);
    for (size_t k = 0; k < overlay->step_count; k++) {
        ct_step step = overlay->steps[k];
        double merit = ct_merit(&sample->scoring, step.curve, step.value);
        ct_sum_add(&total, -rises[step.curve]);
        rises[step.curve] = fmax(merit - merits[step.curve], 0);
        ct_sum_add(&total, rises[step.curve]);
        if (ct_is_last_at_its_theta(overlay, k))
            CT_TRY(ct_curve_append(curve, step.from, ct_sum_value(&total)));
    }
    return CT_OK;
}

/* `*rise` is 0 if no choice adds anything. */
static ct_status find_next(const ct_tuning *t, const ct_sample *sample, const double *merits,
                           double *rises, ct_choice *next, double *rise) {
    *rise = 0;
    for (size_t setting = 0; setting < sample->setting_count; setting++) {
        ct_curve *curve = ct_curve_new(t->knobs.range.high);
        ct_status status =
            curve ? add_up_rises(sample, setting, merits, rises, curve) : CT_NO_MEMORY;
        size_t piece = status == CT_OK ? ct_curve_best(curve, CT_MAXIMISE) : 0;
        if (status == CT_OK && curve->pieces.items[piece].value > *rise) {
            *rise = curve->pieces.items[piece].value;
            *next =
                (ct_choice){setting, ct_grid_point(&t->grid, ct_curve_inner_theta(curve, piece))};
        }
        ct_curve_free(curve);
        CT_TRY(status);
    }
    return CT_OK;
}

ct_status ct_pick_portfolio(const ct_tuning *t, const ct_sample *sample, ct_portfolio *portfolio) {
    if (t->options.portfolio < 2)
        return CT_OK;
    double *merits = CT_NEW(double, 2 * sample->count), rise = 1;
    if (!merits)
        return CT_NO_MEMORY;
    for (size_t i = 0; i < sample->count; i++)
        merits[i] = -INFINITY;
    ct_status status = CT_OK;
    while (status == CT_OK && rise > 0 && portfolio->count < t->options.portfolio) {
        ct_choice *next = &portfolio->choices[portfolio->count];
        for (size_t i = 0; i < sample->count; i++)
            merits[i] = fmax(merits[i], ct_sample_merit(sample, i, next[-1]));
        status = find_next(t, sample, merits, merits + sample->count, next, &rise);
        portfolio->count += rise > 0;
    }
    free(merits);
    return status;
}
