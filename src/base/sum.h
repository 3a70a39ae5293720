/* Exact sums of finite doubles in wide fixed point, so that order cannot matter. */
#ifndef CT_BASE_SUM_H
#define CT_BASE_SUM_H

#include <certune/base.h>
#include <string.h>

constexpr int CT_SUM_DIGITS = 70;

/* Digit i counts units of 2^(32 i - 1074). Only digits in [low, high) are in use. Carries wait
 * until the sum is read. Zeroed, it is 0. */
typedef struct ct_sum {
    int low, high;
    uint32_t uncarried;
    int64_t digits[CT_SUM_DIGITS];
} ct_sum;

/* The sum, correctly rounded. */
double ct_sum_value(ct_sum *sum);

static inline void ct_sum_add(ct_sum *sum, double term) {
    if (term == 0)
        return;
    uint64_t bits;
    memcpy(&bits, &term, sizeof bits);
    int exponent = (int)(bits >> 52 & 0x7ff), shift = exponent - (exponent > 0), at = shift / 32;
    uint64_t mantissa = (bits & ((1ull << 52) - 1)) | (uint64_t)(exponent > 0) << 52;
    __uint128_t wide = (__uint128_t)mantissa << (shift % 32);
    int64_t sign = bits >> 63 ? -1 : 1;
    sum->digits[at] += sign * (uint32_t)wide;
    sum->digits[at + 1] += sign * (uint32_t)(wide >> 32);
    sum->digits[at + 2] += sign * (uint32_t)(wide >> 64);
    if (at < sum->low || sum->high == 0)
        sum->low = at;
    if (at + 4 > sum->high)
        sum->high = at + 4;
    if (++sum->uncarried >> 30)
        ct_sum_value(sum);
}

#endif
