#include "stats/recommend.h"

#include "stats/paired.h"

constexpr int WEIGHTINGS_IN_A_FOLD = 64;

/* In units of the noise: how far below the best piece the worst winner lies. */
constexpr double valley_depth = 1.5;
constexpr double cliff_depth = 4;

static double place_of(const ct_reweighting *r, size_t step) {
    return step < r->overlay->step_count
               ? ct_axis_place(ct_sample_axis(r->sample), r->overlay->steps[step].from)
               : 1;
}

static double middle_of(const ct_reweighting *r, ct_stretch piece) {
    return (place_of(r, piece.first) + place_of(r, piece.end)) / 2;
}

/* The furthest piece, going one way, before the curve falls below `floor`. */
static ct_stretch last_above(const ct_reweighting *r, ct_stretch at, bool rightward, double floor) {
    for (ct_stretch next = at; ct_walk(r, &next, rightward) && next.height >= floor;)
        at = next;
    return at;
}

/* Whether the curve falls below `floor` within `reach` of a piece, going one way. */
static bool falls_near(const ct_reweighting *r, ct_stretch at, bool rightward, double reach,
                       double floor) {
    double edge = place_of(r, rightward ? at.end : at.first);
    while (ct_walk(r, &at, rightward) &&
           fabs(place_of(r, rightward ? at.first : at.end) - edge) <= reach)
        if (at.height < floor)
            return true;
    return false;
}

/* The mean place of the winners in the stretch around the best piece that has no deep valley. NaN
 * if that would lead away from a cliff: the winners then all lie on one side of the truth. */
static double guarded_mean(const ct_reweighting *r, ct_stretch best, const ct_stretch *winners,
                           int count) {
    double noise = 0, sum = 0;
    for (int k = 0; k < count; k++)
        noise = fmax(noise, -winners[k].height);
    ct_stretch left = last_above(r, best, false, -valley_depth * noise),
               right = last_above(r, best, true, -valley_depth * noise);
    int inside = 0;
    for (int k = 0; k < count; k++) {
        bool counts = winners[k].first >= left.first && winners[k].first <= right.first;
        sum += counts ? middle_of(r, winners[k]) : 0;
        inside += counts;
    }
    double mean = inside ? sum / inside : NAN;
    double reach = (place_of(r, right.end) - place_of(r, left.first)) / 8;
    bool leads_left = mean < middle_of(r, best);
    return falls_near(r, leads_left ? right : left, leads_left, reach, -cliff_depth * noise) ? NAN
                                                                                             : mean;
}

typedef struct candidate {
    ct_choice choice;
    bool is_best_piece;
    double total; /* of its merits outside the fold */
} candidate;

static candidate recommend_in_fold(const ct_reweighting *r, size_t setting) {
    int count = r->fold == CT_NO_FOLD ? CT_WEIGHTINGS : WEIGHTINGS_IN_A_FOLD;
    ct_axis axis = ct_sample_axis(r->sample);
    ct_stretch winners[CT_WEIGHTINGS];
    ct_find_winners(r, count, winners);
    candidate peak = {{setting, ct_axis_theta(axis, middle_of(r, winners[0]))}, true, 0};
    double place = guarded_mean(r, winners[0], winners + 1, count - 1);
    candidate mean =
        isnan(place) ? peak : (candidate){{setting, ct_axis_theta(axis, place)}, false, 0};
    ct_paired lead = {};
    for (size_t i = 0; i < r->sample->count; i++) {
        if (ct_fold_of(r, i) == r->fold)
            continue;
        double at_peak = ct_sample_merit(r->sample, i, peak.choice);
        double at_mean = ct_sample_merit(r->sample, i, mean.choice);
        peak.total += at_peak;
        mean.total += at_mean;
        ct_paired_add(&lead, at_peak - at_mean);
    }
    /* A clear lead is a real peak, or a cliff that the mean has gone over. */
    double error = ct_standard_error(&lead) * sqrt((double)r->sample->count / (double)r->distinct);
    return lead.mean >= 2 * error ? peak : mean;
}

static void recommend(ct_reweighting *r, uint8_t *folds, ct_recommendation *out) {
    out->fold_count = folds && r->group_count > 1 ? (int)CT_MIN(r->group_count, CT_FOLDS) : 0;
    candidate kept[CT_FOLDS + 1] = {};
    for (size_t setting = 0; setting < r->sample->setting_count; setting++) {
        ct_reweighting_take(r, setting);
#pragma omp parallel for schedule(dynamic) num_threads(ct_sample_threads(r->sample))
        for (int fold = CT_NO_FOLD; fold < out->fold_count; fold++) {
            ct_reweighting own = *r;
            own.fold = fold;
            candidate found = recommend_in_fold(&own, setting);
            if (setting == 0 || found.total > kept[fold + 1].total)
                kept[fold + 1] = found;
        }
    }
    out->choice = kept[0].choice;
    out->is_best_piece = kept[0].is_best_piece;
    for (int fold = 0; fold < out->fold_count; fold++)
        out->without_fold[fold] = kept[fold + 1].choice;
    for (size_t i = 0; folds && i < r->sample->count; i++)
        folds[i] = (uint8_t)ct_fold_of(r, i);
}

ct_status ct_recommend(const ct_sample *sample, uint64_t seed, uint8_t *folds,
                       ct_recommendation *recommendation) {
    ct_reweighting reweighting;
    ct_status status = ct_reweighting_start(&reweighting, sample, seed);
    if (status == CT_OK)
        recommend(&reweighting, folds, recommendation);
    ct_reweighting_free(&reweighting);
    return status;
}
