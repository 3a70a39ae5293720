#include "curve/curve.h"

#include <string.h>

ct_curve *ct_curve_new(double end) {
    ct_curve *curve = CT_ZEROED(ct_curve, 1);
    if (curve)
        curve->end = end;
    return curve;
}

void ct_curve_free(ct_curve *curve) {
    if (!curve)
        return;
    free(curve->pieces.items);
    free(curve->rests.items);
    free(curve);
}

ct_curve *ct_curve_copy(const ct_curve *curve) {
    ct_curve *copy = ct_curve_new(curve->end);
    if (!copy || !(copy->pieces.items = CT_NEW(ct_piece, curve->pieces.count)) ||
        CT_RESERVE(copy->rests, curve->rests.count) != CT_OK) {
        ct_curve_free(copy);
        return nullptr;
    }
    copy->pieces.count = copy->pieces.capacity = curve->pieces.count;
    memcpy(copy->pieces.items, curve->pieces.items, curve->pieces.count * sizeof(ct_piece));
    if ((copy->rests.count = curve->rests.count))
        memcpy(copy->rests.items, curve->rests.items, curve->rests.count * sizeof(double));
    return copy;
}

static ct_status append(ct_curve *curve, double from, double value, const double *rest) {
    if (!isfinite(from) || !isfinite(value) || !(from < curve->end))
        return CT_BAD_USAGE;
    if (curve->pieces.count) {
        const ct_piece *last = &curve->pieces.items[curve->pieces.count - 1];
        if (from <= last->from)
            return CT_BAD_USAGE;
        if (value == last->value &&
            (!rest || *rest == ct_curve_rest(curve, curve->pieces.count - 1)))
            return CT_OK;
    }
    if (rest)
        CT_TRY(CT_PUSH(curve->rests, *rest));
    return CT_PUSH(curve->pieces, (ct_piece){from, value});
}

ct_status ct_curve_append(ct_curve *curve, double from, double value) {
    return append(curve, from, value, nullptr);
}

ct_status ct_curve_append_sum(ct_curve *curve, double from, ct_sum *sum, double count,
                              bool keep_rest) {
    double value = ct_sum_value(sum) / count;
    if (!keep_rest)
        return append(curve, from, value, nullptr);
    ct_sum remainder = *sum;
    ct_sum_add(&remainder, -value * count);
    ct_sum_add(&remainder, -fma(value, count, -value * count));
    return append(curve, from, value, &(double){ct_sum_value(&remainder) / count});
}

size_t ct_curve_count(const ct_curve *curve) {
    return curve->pieces.count;
}

const ct_piece *ct_curve_pieces(const ct_curve *curve) {
    return curve->pieces.items;
}

double ct_curve_piece_end(const ct_curve *curve, size_t piece) {
    return piece + 1 < curve->pieces.count ? curve->pieces.items[piece + 1].from : curve->end;
}

size_t ct_curve_find(const ct_curve *curve, double theta) {
    size_t low = 0;
    for (size_t span = curve->pieces.count; span > 1; span -= span / 2)
        low += curve->pieces.items[low + span / 2].from <= theta ? span / 2 : 0;
    return low;
}

double ct_curve_at(const ct_curve *curve, double theta) {
    return curve->pieces.items[ct_curve_find(curve, theta)].value;
}

static double piece_width(const ct_curve *curve, size_t piece) {
    return ct_squash(ct_curve_piece_end(curve, piece)) - ct_squash(curve->pieces.items[piece].from);
}

bool ct_curve_is_sliver(const ct_curve *curve, size_t piece) {
    double from = curve->pieces.items[piece].from;
    return ct_curve_piece_end(curve, piece) - from < 1e-10 * fabs(from);
}

size_t ct_curve_best(const ct_curve *curve, ct_goal goal) {
    const ct_piece *pieces = curve->pieces.items;
    size_t best = 0;
    for (size_t i = 1; i < curve->pieces.count; i++) {
        double lead = ct_goal_sign(goal) * (pieces[i].value - pieces[best].value +
                                            (ct_curve_rest(curve, i) - ct_curve_rest(curve, best)));
        if ((lead >= 0 && !ct_curve_is_sliver(curve, i) &&
             (lead > 0 || piece_width(curve, i) > piece_width(curve, best))) ||
            ct_curve_is_sliver(curve, best))
            best = i;
    }
    return best;
}

/* Powers of whole numbers tie only at fractions p/q with q < 32, such as 1, 1.5 or 0.3, and there
 * plain code breaks ties by rounding noise. A last digit of 1, 3, 7 or 9 in the second place or
 * later gives q >= 100. */
double ct_short_theta(double low, double high) {
    double middle = low + (high - low) / 2, scale = 100;
    for (int places = 2; places <= 22 && fabs(middle) * scale < 1e15; places++) {
        int64_t nearest = (int64_t)rint(middle * scale);
        static const int offsets[] = {0, 1, -1};
        for (size_t i = 0; i < CT_COUNT_OF(offsets); i++) {
            int64_t digits = nearest + offsets[i];
            double theta = (double)digits / scale;
            if (digits % 2 != 0 && digits % 5 != 0 && theta >= low && theta <= high)
                return theta;
        }
        scale *= 10;
    }
    return middle;
}

double ct_curve_inner_theta(const ct_curve *curve, size_t piece) {
    double from = curve->pieces.items[piece].from, to = ct_curve_piece_end(curve, piece);
    /* Plain code loses its tie-breaking digits at a huge θ, so stay near the start. */
    to = fmin(to, from + fabs(from) + 2);
    double margin = (to - from) / 4;
    return ct_short_theta(from + margin, to - margin);
}
