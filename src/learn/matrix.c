#include "learn/matrix.h"

#include <math.h>
#include <string.h>

void ct_square_start(ct_square *square, size_t size, double diagonal) {
    square->size = size;
    for (size_t i = 0; i < size; i++)
        for (size_t j = 0; j < size; j++)
            square->at[i][j] = i == j ? diagonal : 0;
}

void ct_square_multiply(const ct_square *left, const ct_square *right, ct_square *product) {
    size_t size = left->size;
    ct_square sums;
    ct_square_start(&sums, size, 0);
    for (size_t i = 0; i < size; i++)
        for (size_t k = 0; k < size; k++)
            for (size_t j = 0; j < size; j++)
                sums.at[i][j] += left->at[i][k] * right->at[k][j];
    product->size = size;
    for (size_t i = 0; i < size; i++)
        memcpy(product->at[i], sums.at[i], size * sizeof(double));
}

void ct_square_apply(const ct_square *square, const double *vector, double *image) {
    for (size_t i = 0; i < square->size; i++) {
        image[i] = 0;
        for (size_t j = 0; j < square->size; j++)
            image[i] += square->at[i][j] * vector[j];
    }
}

/* square = scale × square + shift × identity */
static void scale_and_shift(ct_square *square, double scale, double shift) {
    for (size_t i = 0; i < square->size; i++)
        for (size_t j = 0; j < square->size; j++)
            square->at[i][j] = scale * square->at[i][j] + (i == j ? shift : 0);
}

/* The series for a sixteenth of the exponent, squared four times. */
void ct_square_exponential(const ct_square *exponent, ct_square *power) {
    constexpr int TERMS = 8;
    constexpr int SQUARINGS = 4;
    ct_square_start(power, exponent->size, 1);
    for (int term = TERMS; term >= 1; term--) {
        ct_square_multiply(exponent, power, power);
        scale_and_shift(power, 1.0 / (term << SQUARINGS), 1);
    }
    for (int k = 0; k < SQUARINGS; k++)
        ct_square_multiply(power, power, power);
}

/* The coupled Newton-Schulz iteration, on the matrix scaled to a norm below 1. */
void ct_square_roots(const ct_square *square, ct_square *root, ct_square *inverse_root) {
    constexpr int ROUNDS = 20;
    double scale = 1.2 * (double)square->size;
    *root = *square;
    scale_and_shift(root, 1 / scale, 0);
    ct_square_start(inverse_root, square->size, 1);
    for (int round = 0; round < ROUNDS; round++) {
        ct_square step;
        ct_square_multiply(inverse_root, root, &step);
        scale_and_shift(&step, -0.5, 1.5);
        ct_square_multiply(root, &step, root);
        ct_square_multiply(&step, inverse_root, inverse_root);
    }
    scale_and_shift(root, sqrt(scale), 0);
    scale_and_shift(inverse_root, 1 / sqrt(scale), 0);
}

bool ct_make_unit(double *vector, size_t size) {
    double length = 0;
    for (size_t k = 0; k < size; k++)
        length = hypot(length, vector[k]);
    for (size_t k = 0; length > 0 && k < size; k++)
        vector[k] /= length;
    return length > 0;
}
