#include "data/rows/rows.h"

#include "base/simd.h"
#include <string.h>

constexpr int LANES = 16;

static inline double add_lanes(double *lanes) {
    for (size_t half = LANES / 2; half; half /= 2)
        for (size_t lane = 0; lane < half; lane++)
            lanes[lane] += lanes[lane + half];
    return lanes[0];
}

/* The body of a function that sums `term` over k < count, with `each_block` done once for 16. */
#define SUM_IN_LANES(term, each_block)                                                             \
    double lanes[LANES] = {}, rest = 0;                                                            \
    size_t block = 0;                                                                              \
    for (; block + LANES <= count; block += LANES) {                                               \
        each_block;                                                                                \
        _Pragma("omp simd") for (size_t lane = 0; lane < LANES; lane++) {                          \
            size_t k = block + lane;                                                               \
            lanes[lane] += (term);                                                                 \
        }                                                                                          \
    }                                                                                              \
    for (size_t k = block; k < count; k++)                                                         \
        rest += (term);                                                                            \
    return block ? add_lanes(lanes) + rest : rest

bool ct_holds_only_ones(const ct_rows *rows) {
    size_t count = rows->columns ? (size_t)rows->starts[rows->count] : 0;
    /* Each value equals the next. */
    return count && rows->values[0] == 1 &&
           !memcmp((const char *)rows->values, (const char *)(rows->values + 1),
                   (count - 1) * sizeof(float));
}

CT_WIDE double ct_dense_dot(const float *values, const double *weights, size_t count,
                            const float *next) {
    SUM_IN_LANES(values[k] * weights[k], __builtin_prefetch(next + block));
}

CT_WIDE double ct_square_sum(const float *values, size_t count) {
    SUM_IN_LANES((double)values[k] * values[k], (void)0);
}

CT_WIDE double ct_vector_dot(const double *a, const double *b, size_t count) {
    SUM_IN_LANES(a[k] * b[k], (void)0);
}

CT_WIDE void ct_dense_add(const float *restrict values, double factor, double *restrict sums,
                          size_t count) {
    for (size_t k = 0; k < count; k++)
        sums[k] += factor * values[k];
}

CT_WIDE void ct_vector_add(const double *restrict a, double factor, double *restrict sums,
                           size_t count) {
    for (size_t k = 0; k < count; k++)
        sums[k] += factor * a[k];
}
