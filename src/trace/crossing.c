#include "trace/crossing.h"

#include "base/text.h"
#include <float.h>
#include <math.h>
#include <mpfr.h>
#include <string.h>

constexpr int DIGITS = 12;
constexpr int PRECISE_BITS = 256;

/* What a few roundings and two library logarithms can do to a quotient, with room to spare. */
constexpr double relative_error = 1.5e-15;

/* Rounds an estimate of a crossing, unless its error could change the result. */
static bool round_estimate(double estimate, double *rounded) {
    static const double tens[] = {1,    1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                  1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                  1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    double size = fabs(estimate);
    if (!(size > 2e-11 && size < 1e11))
        return false;
    uint64_t bits;
    memcpy(&bits, &size, sizeof bits);
    /* 1233 / 4096 is log10(2), so this gives the right places, or one too many. */
    int places = DIGITS - 1 - (((int)(bits >> 52) - 1023) * 1233 >> 12);
    places -= size * tens[places] >= tens[DIGITS];
    double scaled = size * tens[places], whole = (scaled + 0x1p52) - 0x1p52;
    *rounded = copysign(whole / tens[places], estimate);
    return 0.5 - fabs(scaled - whole) > relative_error * scaled;
}

/* The same in long doubles, which leaves next to nothing for the slow arithmetic. */
static bool round_long_estimate(long double estimate, double *rounded) {
    char low[40], high[40];
    ct_format(low, sizeof low, "%.*Le", DIGITS - 1, estimate * (1 - 16 * LDBL_EPSILON));
    ct_format(high, sizeof high, "%.*Le", DIGITS - 1, estimate * (1 + 16 * LDBL_EPSILON));
    return isnormal(estimate) && strcmp(low, high) == 0 && ct_scan_number(low, rounded);
}

static double round_quotient(mpfr_t above, const mpfr_t below) {
    char digits[DIGITS + 8], text[64];
    mpfr_exp_t exponent;
    double rounded;
    mpfr_div(above, above, below, MPFR_RNDN);
    mpfr_get_str(digits, &exponent, 10, DIGITS, above, MPFR_RNDN);
    mpfr_free_cache2(MPFR_FREE_LOCAL_CACHE);
    ct_format(text, sizeof text, "%se%ld", digits, (long)exponent - DIGITS);
    ct_scan_number(text, &rounded);
    return rounded;
}

/* ln(a / b), to a small relative error even where a and b nearly agree. */
static double log_ratio(double a, double b) {
    return a >= b ? log1p((a - b) / b) : -log1p((b - a) / a);
}

static long double long_log_ratio(long double a, long double b) {
    return a >= b ? log1pl((a - b) / b) : -log1pl((b - a) / a);
}

static void precise_log_ratio(mpfr_t result, double a, double b) {
    mpfr_set_d(result, a, MPFR_RNDN);
    mpfr_div_d(result, result, b, MPFR_RNDN);
    mpfr_log(result, result, MPFR_RNDN);
}

double ct_power_crossing(double w1, double k1, double w2, double k2) {
    double crossing = 0;
    if (w1 == w2 || round_estimate(log_ratio(w1, w2) / log_ratio(k1, k2), &crossing) ||
        round_long_estimate(long_log_ratio(w1, w2) / long_log_ratio(k1, k2), &crossing))
        return crossing;
    MPFR_DECL_INIT(above, PRECISE_BITS);
    MPFR_DECL_INIT(below, PRECISE_BITS);
    precise_log_ratio(above, w1, w2);
    precise_log_ratio(below, k1, k2);
    return round_quotient(above, below);
}

static void precise_difference(mpfr_t result, double a, double b) {
    mpfr_set_d(result, a, MPFR_RNDN);
    mpfr_sub_d(result, result, b, MPFR_RNDN);
}

double ct_line_crossing(double a1, double b1, double a2, double b2) {
    double crossing = 0;
    if (a1 == a2 || round_estimate((a1 - a2) / (b2 - b1), &crossing) ||
        round_long_estimate(((long double)a1 - a2) / ((long double)b2 - b1), &crossing))
        return crossing;
    MPFR_DECL_INIT(above, PRECISE_BITS);
    MPFR_DECL_INIT(below, PRECISE_BITS);
    precise_difference(above, a1, a2);
    precise_difference(below, b2, b1);
    return round_quotient(above, below);
}

int ct_power_compare(double w1, double k1, double w2, double k2, double theta) {
    if (k1 == k2 || w1 == 0 || w2 == 0)
        return (w1 > w2) - (w1 < w2);
    return (ct_power_crossing(w1, k1, w2, k2) <= theta) == (k1 < k2) ? 1 : -1;
}

int ct_line_compare(double a1, double b1, double a2, double b2, double theta) {
    if (b1 == b2)
        return (a1 > a2) - (a1 < a2);
    return (ct_line_crossing(a1, b1, a2, b2) <= theta) == (b1 > b2) ? 1 : -1;
}
