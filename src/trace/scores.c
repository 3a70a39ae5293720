#include "trace/scores.h"

#include "base/memory.h"
#include "base/simd.h"
#include "trace/crossing.h"
#include <math.h>
#include <string.h>

constexpr int FEW = 16;      /* below this, plain loops are faster */
constexpr double far = 1e18; /* beyond this, rough lines rule nothing out */
constexpr double log_error = 2e-9;
constexpr double most_power_part = 1e250;

/* ln(number) to within log_error, with no branch or table, so that it vectorises. */
static inline double rough_log(double number) {
    const uint64_t root_half = 0x3fe6a09e667f3bcdu;
    double scaled = number * 0x1p64, mantissa, exponent;
    uint64_t bits;
    memcpy(&bits, &scaled, sizeof bits);
    bits += 0x3ff0000000000000u - root_half;
    uint64_t low = (bits & 0x000fffffffffffffu) + root_half,
             high = bits >> 52 | 0x4330000000000000u;
    memcpy(&mantissa, &low, sizeof low);
    memcpy(&exponent, &high, sizeof high);
    double z = (mantissa - 1) / (mantissa + 1), s = z * z;
    return (exponent - (0x1p52 + 1023 + 64)) * M_LN2 +
           z * (2 + s * (2.0 / 3 + s * (2.0 / 5 + s * (2.0 / 7 + s * (2.0 / 9)))));
}

CT_WIDE static bool draw_powers(double sign, const double *restrict a, const double *restrict b,
                                size_t count, double *restrict x, double *restrict y) {
    int64_t faults = 0;
    for (size_t i = 0; i < count; i++) {
        double weight = a[i], size = b[i], log_weight = rough_log(weight),
               log_size = rough_log(size);
        faults += (weight != -INFINITY) & !((weight >= 0) & (weight < most_power_part) &
                                            (size > 0) & (size < most_power_part));
        double present = sign * (weight > 0 ? log_weight : -1e300);
        x[i] = weight < 0 ? -INFINITY : present;
        y[i] = weight > 0 ? -sign * log_size : 0;
    }
    return faults == 0;
}

/* Sizes are compared as whole numbers, which also ranks NaN above infinity. */
static inline double greatest_size(const double *numbers, size_t count, bool may_be_absent) {
    int64_t most = 0, absent = may_be_absent ? (int64_t)0xfff0000000000000u : 0;
    for (size_t i = 0; i < count; i++) {
        int64_t bits;
        memcpy(&bits, &numbers[i], sizeof bits);
        bits = bits == absent ? 0 : bits & INT64_MAX;
        most = CT_MAX(most, bits);
    }
    double size;
    memcpy(&size, &most, sizeof size);
    return size;
}

CT_WIDE static double greatest_of_many(const double *numbers, size_t count, bool may_be_absent) {
    return greatest_size(numbers, count, may_be_absent);
}

bool ct_scores_start(ct_scores *scores, ct_form form, const double *a, const double *b,
                     size_t count, double *x, double *y) {
    if (form == CT_LINE) {
        double most_a =
            count < FEW ? greatest_size(a, count, true) : greatest_of_many(a, count, true);
        double most_b =
            count < FEW ? greatest_size(b, count, false) : greatest_of_many(b, count, false);
        *scores =
            (ct_scores){form, count, a, b, a, b, 1e-14 * most_a, 4 * CT_CROSSING_SLACK * most_b};
        return most_a < most_power_part && most_b < most_power_part;
    }
    /* No two logarithms differ by 1,400, so this also covers the rounding of a crossing. */
    *scores = (ct_scores){
        form, count, a, b, x, y, 2 * log_error, 2 * log_error + 1400 * CT_CROSSING_SLACK};
    return draw_powers(form == CT_POWER ? 1 : -1, a, b, count, x, y);
}

static inline double doubt_at(const ct_scores *scores, double theta) {
    return scores->x_error + fabs(theta) * scores->y_error;
}

bool ct_scores_before(const ct_scores *scores, ct_item_score p, ct_item_score q, double theta,
                      bool on_tie) {
    double lead = (p.x - q.x) + theta * (p.y - q.y);
    if (fabs(lead) > doubt_at(scores, theta))
        return lead > 0;
    int sign = scores->form == CT_LINE ? ct_line_compare(p.a, p.b, q.a, q.b, theta)
                                       : ct_power_compare(p.a, p.b, q.a, q.b, theta);
    return sign ? (sign > 0) == (scores->form != CT_NEGATED_POWER) : on_tie;
}

/* The places from the first to the last that a rough test could not rule out. */
typedef struct span {
    int64_t first, last;
} span;
static const span no_span = {INT64_MAX, -1};

static inline void extend_if(span *s, int64_t place, bool included) {
    int64_t mask = -(int64_t)included;
    s->first = CT_MIN(s->first, place | (~mask & INT64_MAX));
    s->last = CT_MAX(s->last, place | ~mask);
}

static inline span near_top(const double *x, const double *y, int64_t count, double theta,
                            double floor) {
    span near = no_span;
    for (int64_t i = 0; i < count; i++)
        extend_if(&near, i, x[i] + theta * y[i] >= floor);
    return near;
}

CT_WIDE static span may_be_first(const double *x, const double *y, int64_t count, double theta,
                                 double doubt) {
    double top = -INFINITY;
#pragma omp simd reduction(max : top)
    for (int64_t i = 0; i < count; i++)
        top = CT_MAX(top, x[i] + theta * y[i]);
    return top == -INFINITY ? no_span : near_top(x, y, count, theta, top - doubt);
}

/* With no branch to mispredict. */
static span may_be_first_of_few(const ct_scores *scores, double theta) {
    double top = -INFINITY, second = -INFINITY;
    int64_t first = 0;
    for (size_t i = 0; i < scores->count; i++) {
        double score = scores->x[i] + theta * scores->y[i], lower = CT_MIN(score, top);
        first = score > top ? (int64_t)i : first;
        second = CT_MAX(second, lower);
        top = CT_MAX(top, score);
    }
    return top - second > doubt_at(scores, theta) ? (span){first, first}
                                                  : (span){0, (int64_t)scores->count - 1};
}

size_t ct_scores_first(const ct_scores *scores, double theta) {
    span near = scores->count < FEW ? may_be_first_of_few(scores, theta)
                                    : may_be_first(scores->x, scores->y, (int64_t)scores->count,
                                                   theta, doubt_at(scores, theta));
    size_t first = CT_NONE;
    for (int64_t i = near.first; i <= near.last; i++)
        if (scores->x[i] != -INFINITY &&
            (first == CT_NONE ||
             ct_scores_before(scores, ct_scores_at(scores, (size_t)i), ct_scores_at(scores, first),
                              theta, scores->ids && scores->ids[i] < scores->ids[first])))
            first = (size_t)i;
    return first;
}

/* 1 if a larger b makes a score rise faster, else -1. */
static inline double steepness(const ct_scores *scores) {
    return scores->form == CT_POWER ? -1 : 1;
}

/* About when score i reaches the leader's; infinity if it does not rise faster. */
static inline double rough_crossing(const ct_scores *scores, ct_item_score leader, size_t i) {
    double when = (leader.x - scores->x[i]) / CT_MAX(scores->y[i] - leader.y, 1e-300);
    return steepness(scores) * (scores->b[i] - leader.b) > 0 ? when : INFINITY;
}

static inline bool may_cross_by(const ct_scores *scores, ct_item_score leader, size_t i,
                                double theta) {
    double lead = (scores->x[i] - leader.x) + theta * (scores->y[i] - leader.y);
    int steeper = steepness(scores) * (scores->b[i] - leader.b) > 0,
        near = lead >= -doubt_at(scores, theta);
    return steeper & (near | (theta >= far));
}

CT_WIDE static double soonest_rough_crossing(const ct_scores *shared, ct_item_score leader) {
    const ct_scores scores = *shared;
    double soonest = INFINITY;
#pragma omp simd reduction(min : soonest)
    for (size_t i = 0; i < scores.count; i++)
        soonest = CT_MIN(soonest, rough_crossing(&scores, leader, i));
    return soonest;
}

CT_WIDE static span may_cross(const ct_scores *shared, ct_item_score leader, double theta) {
    const ct_scores scores = *shared;
    span crossers = no_span;
    for (size_t i = 0; i < scores.count; i++)
        extend_if(&crossers, (int64_t)i, may_cross_by(&scores, leader, i, theta));
    return crossers;
}

static bool crosses_sooner(const ct_scores *scores, ct_item_score leader, size_t i, double *until) {
    double a = scores->a[i], b = scores->b[i];
    if (scores->x[i] == -INFINITY || (scores->form != CT_LINE && (a == 0 || leader.a == 0)))
        return false;
    double crossing = scores->form == CT_LINE ? ct_line_crossing(a, b, leader.a, leader.b)
                                              : ct_power_crossing(a, b, leader.a, leader.b);
    bool sooner = crossing < *until;
    *until = sooner ? crossing : *until;
    return sooner;
}

size_t ct_scores_overtaker(const ct_scores *scores, ct_item_score leader, double *until) {
    size_t found = CT_NONE;
    double horizon = *until;
    if (scores->count >= FEW) {
        /* Just past the likely crossing, so that few need the exact one. */
        double soonest = soonest_rough_crossing(scores, leader);
        horizon = fmin(horizon, soonest + 1e-6 * (fabs(soonest) + 1e-3));
    }
    for (;; horizon = *until) {
        span crossers = scores->count < FEW ? (span){0, (int64_t)scores->count - 1}
                                            : may_cross(scores, leader, horizon);
        for (int64_t i = crossers.first; i <= crossers.last; i++)
            if (may_cross_by(scores, leader, (size_t)i, CT_MIN(horizon, *until)) &&
                crosses_sooner(scores, leader, (size_t)i, until))
                found = (size_t)i;
        if (*until <= horizon)
            return found;
    }
}
