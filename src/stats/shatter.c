#include "stats/shatter.h"

#include "curve/overlay.h"

constexpr int MOST_CURVES = 300;
constexpr int MOST_POINTS = 1 << CT_MOST_SHATTERED;
constexpr int TARGETS_TRIED = 7;

typedef struct search {
    size_t point_count;
    int classes; /* of points that have the same pattern so far */
    double thetas[MOST_POINTS], values[MOST_POINTS];
    uint16_t patterns[MOST_POINTS];
    double least[MOST_POINTS], most[MOST_POINTS]; /* by class */
    int stretches[2 * MOST_POINTS];
} search;

static ct_status choose_points(search *s, const ct_curve *const *curves, size_t count) {
    ct_curve *mean;
    CT_TRY(ct_curve_mean(curves, count, &mean));
    size_t stride = (mean->pieces.count + MOST_POINTS - 1) / MOST_POINTS;
    for (size_t piece = 0; piece < mean->pieces.count; piece += stride)
        if (!ct_curve_is_sliver(mean, piece))
            s->thetas[s->point_count++] = ct_curve_inner_theta(mean, piece);
    ct_curve_free(mean);
    return CT_OK;
}

static void evaluate(search *s, const ct_curve *curve) {
    for (size_t p = 0, piece = 0; p < s->point_count; p++) {
        while (ct_curve_piece_end(curve, piece) <= s->thetas[p])
            piece++;
        s->values[p] = curve->pieces.items[piece].value;
    }
}

/* A class that lies in few stretches of θ is hard to split again, so this is least where all lie
 * in many. */
static double scarcity(search *s, double target) {
    memset(s->stretches, 0, 2 * (size_t)s->classes * sizeof(int));
    int last = -1;
    for (size_t p = 0; p < s->point_count; p++) {
        int class = 2 * s->patterns[p] + (s->values[p] > target);
        s->stretches[class] += class != last;
        last = class;
    }
    double sum = 0;
    for (int k = 0; k < 2 * s->classes; k++)
        sum += s->stretches[k] ? 1.0 / s->stretches[k] : INFINITY;
    return sum;
}

/* The best target that splits every class by the values at hand; infinity if none does. */
static double best_split(search *s, double *target) {
    for (int k = 0; k < s->classes; k++)
        s->most[k] = -(s->least[k] = INFINITY);
    for (size_t p = 0; p < s->point_count; p++) {
        s->least[s->patterns[p]] = CT_MIN(s->least[s->patterns[p]], s->values[p]);
        s->most[s->patterns[p]] = CT_MAX(s->most[s->patterns[p]], s->values[p]);
    }
    double low = -INFINITY, high = INFINITY, best = INFINITY;
    for (int k = 0; k < s->classes; k++) {
        low = fmax(low, s->least[k]);
        high = fmin(high, s->most[k]);
    }
    for (int t = 0; t < TARGETS_TRIED && low < high; t++) {
        double tried = low + (high - low) * (t + 0.5) / TARGETS_TRIED, score = scarcity(s, tried);
        *target = score < best ? tried : *target;
        best = fmin(best, score);
    }
    return best;
}

static bool add_instance(search *s, const ct_curve *const *curves, size_t count,
                         ct_shattering *out) {
    double best = INFINITY;
    s->classes = 1 << out->count;
    for (size_t c = 0; c < count; c++) {
        double target = 0;
        evaluate(s, curves[c]);
        double score = best_split(s, &target);
        if (score < best) {
            best = score;
            out->instances[out->count] = c;
            out->targets[out->count] = target;
        }
    }
    if (isinf(best))
        return false;
    evaluate(s, curves[out->instances[out->count]]);
    for (size_t p = 0; p < s->point_count; p++)
        s->patterns[p] |= s->values[p] > out->targets[out->count] ? s->classes : 0;
    return ++out->count < CT_MOST_SHATTERED;
}

ct_status ct_shatter(const ct_curve *const *curves, size_t count, ct_shattering *shattering) {
    search *s = CT_ZEROED(search, 1);
    count = CT_MIN(count, MOST_CURVES);
    shattering->count = 0;
    ct_status status = s ? choose_points(s, curves, count) : CT_NO_MEMORY;
    while (status == CT_OK && add_instance(s, curves, count, shattering))
        continue;
    for (size_t p = 0; status == CT_OK && p < s->point_count; p++)
        shattering->thetas[s->patterns[p]] = s->thetas[p];
    free(s);
    return status;
}
