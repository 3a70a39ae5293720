/* Small square matrices, row by row. The sums are plain, so that all machines learn the same rule,
 * as they would not with BLAS. */
#ifndef CT_LEARN_MATRIX_H
#define CT_LEARN_MATRIX_H

#include <certune/chooser.h>

typedef struct ct_square {
    size_t size;
    double at[CT_MOST_FEATURES][CT_MOST_FEATURES];
} ct_square;

/* `diagonal` times the identity. */
void ct_square_start(ct_square *square, size_t size, double diagonal);

/* `product` may be either factor. */
void ct_square_multiply(const ct_square *left, const ct_square *right, ct_square *product);

/* `image` is not `vector`. */
void ct_square_apply(const ct_square *square, const double *vector, double *image);

void ct_square_exponential(const ct_square *exponent, ct_square *power);

/* Of a symmetric matrix whose eigenvalues are at least 0.1, and at most 1.1 on average. */
void ct_square_roots(const ct_square *square, ct_square *root, ct_square *inverse_root);

/* Scales to length 1. Returns false for a zero vector, which stays. */
bool ct_make_unit(double *vector, size_t size);

#endif
