/* Rows of numbers in memory. */
#ifndef CERTUNE_MATRIX_H
#define CERTUNE_MATRIX_H

#include <certune/base.h>

/* Exactly one of `singles` and `doubles` is set. They hold
 * the rows one after another; or, if `starts` is set, the entries of a sparse matrix in CSR form.
 */
typedef struct ct_matrix {
    size_t rows, width;
    const float *singles;
    const double *doubles;
    const int64_t *starts;
    const uint32_t *columns;
    const double *labels; /* may be NULL for `predict` */
} ct_matrix;

#endif
