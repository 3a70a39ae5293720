/* Rows in single precision, and the kernels on them, which sum in doubles and in a fixed pattern.
 */
#ifndef CT_DATA_ROWS_ROWS_H
#define CT_DATA_ROWS_ROWS_H

#include "base/memory.h"
#include <assert.h>

/* A model has `width` + 1 weights. The last is the intercept's. */
typedef struct ct_rows {
    size_t count, width;
    const float *values;
    const uint32_t *columns; /* NULL for dense rows */
    const int64_t *starts;
    double constant;      /* the intercept's feature: 1, or 0 for none */
    const float *factors; /* that shrink whole rows; may be NULL */
    bool all_ones;        /* the rows are sparse, and their values need not be read */
} ct_rows;

typedef struct ct_row {
    const float *values;
    const uint32_t *columns;
    size_t length;
} ct_row;

static inline ct_row ct_row_at(const ct_rows *rows, size_t i) {
    assert(!rows->columns == !rows->starts);
    if (!rows->columns)
        return (ct_row){rows->values + i * rows->width, nullptr, rows->width};
    return (ct_row){rows->values + rows->starts[i], rows->columns + rows->starts[i],
                    (size_t)(rows->starts[i + 1] - rows->starts[i])};
}

/* The feature of the value at that place among all. */
static inline size_t ct_feature_at(const ct_rows *rows, size_t place) {
    return rows->columns ? rows->columns[place] : place % CT_MAX(rows->width, 1);
}

static inline double ct_mean_row_length(const ct_rows *rows) {
    return rows->columns ? (double)rows->starts[rows->count] / (double)rows->count
                         : (double)rows->width;
}

/* For `all_ones`, as with indicators or the words that a text has. */
bool ct_holds_only_ones(const ct_rows *rows);

/* `next` is fetched meanwhile. */
double ct_dense_dot(const float *values, const double *weights, size_t count, const float *next);
void ct_dense_add(const float *values, double factor, double *sums, size_t count);
double ct_square_sum(const float *values, size_t count);

double ct_vector_dot(const double *a, const double *b, size_t count);
void ct_vector_add(const double *a, double factor, double *sums, size_t count);

[[gnu::always_inline]] static inline void ct_sparse_dot(ct_row row, bool all_ones,
                                                        const double *weights, double sums[4]) {
    size_t k = 0;
    for (; k + 4 <= row.length; k += 4)
        for (size_t lane = 0; lane < 4; lane++)
            sums[lane] += (all_ones ? 1 : row.values[k + lane]) * weights[row.columns[k + lane]];
    for (; k < row.length; k++)
        sums[0] += (all_ones ? 1 : row.values[k]) * weights[row.columns[k]];
}

/* Row i times the weights. `next` is the row that will be wanted after it. */
static inline double ct_margin(const ct_rows *rows, size_t i, size_t next, const double *weights) {
    ct_row row = ct_row_at(rows, i);
    double sums[4] = {rows->constant * weights[rows->width]};
    if (!row.columns)
        sums[1] = ct_dense_dot(row.values, weights, row.length, rows->values + next * rows->width);
    else if (rows->all_ones)
        ct_sparse_dot(row, true, weights, sums);
    else
        ct_sparse_dot(row, false, weights, sums);
    double margin = (sums[0] + sums[1]) + (sums[2] + sums[3]);
    return rows->factors ? rows->factors[i] * margin : margin;
}

static inline void ct_add_row(const ct_rows *rows, size_t i, double factor, double *restrict sums) {
    ct_row row = ct_row_at(rows, i);
    factor *= rows->factors ? rows->factors[i] : 1;
    sums[rows->width] += factor * rows->constant;
    if (!row.columns) {
        ct_dense_add(row.values, factor, sums, row.length);
        return;
    }
    if (rows->all_ones) {
#pragma GCC unroll 4
        for (size_t k = 0; k < row.length; k++)
            sums[row.columns[k]] += factor;
        return;
    }
#pragma GCC unroll 4
    for (size_t k = 0; k < row.length; k++)
        sums[row.columns[k]] += factor * row.values[k];
}

/* For sparse rows that are visited out of order: call it some rows ahead. */
static inline void ct_prefetch_row(const ct_rows *rows, size_t i) {
    if (!rows->columns)
        return;
    ct_row row = ct_row_at(rows, i);
    for (size_t k = 0; k < CT_MIN(row.length, 128) + 15; k += 16) {
        __builtin_prefetch(row.values + k);
        __builtin_prefetch(row.columns + k);
    }
}

#endif
