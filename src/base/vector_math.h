/* exp and log1p on short ranges, in plain arithmetic, so that a loop over them becomes vector code.
 * The C library's vector versions give other bits at each width. Both are good to a few units in
 * the last place. */
#ifndef CT_BASE_VECTOR_MATH_H
#define CT_BASE_VECTOR_MATH_H

#include <math.h>
#include <stdint.h>
#include <string.h>

/* exp(-x) for x ≥ 0; 0 beyond 700, where products with it would be subnormal and slow. */
[[gnu::always_inline]] static inline double ct_decay(double x) {
    constexpr double ln2_head = 0x1.62e42feep-1;
    constexpr double ln2_tail = 0x1.a39ef35793c76p-33;
    /* Adding this rounds to a whole number, and leaves 1023 more than that in the lowest bits. */
    constexpr double rounder = 0x1.8p52 + 1023;
    double rounded = rounder - x * M_LOG2E, halvings = rounder - rounded;
    double rest = (halvings * ln2_head - x) + halvings * ln2_tail, series = 1;
#pragma GCC unroll 13
    for (int k = 13; k > 0; k--)
        series = 1 + rest * (1.0 / k) * series;
    uint64_t bits;
    double power;
    memcpy(&bits, &rounded, sizeof bits);
    bits <<= 52;
    memcpy(&power, &bits, sizeof power);
    return x > 700 ? 0 : series * power;
}

/* log(1 + x) for x in [0, 1], as 2·atanh(x / (2 + x)). */
[[gnu::always_inline]] static inline double ct_log1p_to_one(double x) {
    double ratio = x / (2 + x), series = 0;
    double square = ratio > 1e-9 ? ratio : 0;
    square *= square;
#pragma GCC unroll 17
    for (int k = 33; k > 0; k -= 2)
        series = 1.0 / k + square * series;
    return 2 * ratio * series;
}

#endif
