/* A pass for the multinomial loss. Dense rows go in tiles, so that a weight that has been loaded
 * serves several rows, and a value several classes. */
#include "base/simd.h"
#include "data/rows/schema.h"
#include "linear/solvers.h"
#include <string.h>

/* A tile's sums must fit in the 16 registers of AVX2, and wider vectors would go through memory. */
constexpr size_t LANES = 4;
constexpr size_t MARGIN_ROWS = 2;
constexpr size_t TILE_ROWS = 4;
constexpr size_t TILE_CLASSES = 5;

typedef double doubles __attribute__((vector_size(LANES * sizeof(double)), aligned(8), may_alias));

#define WIDEN(at) ((doubles){(at)[0], (at)[1], (at)[2], (at)[3]})

typedef struct tile {
    const float *values[TILE_ROWS], *next[TILE_ROWS];
    double margins[TILE_ROWS][CT_MOST_CLASSES], slopes[TILE_ROWS][CT_MOST_CLASSES];
} tile;

double ct_joint_loss(const ct_problem *p, size_t row, const double *margins, double *slopes) {
    double loss = ct_softmax(margins, p->outputs, slopes);
    for (size_t k = 0; k < p->outputs; k++)
        if (p->classes[k] == p->labels[row]) {
            loss -= margins[k];
            slopes[k] -= 1;
        }
    return loss;
}

/* The margins of some rows from `top` on, and of some classes from `first` on. Past the last class,
 * that one is done again. */
CT_WIDE static void find_margins(const ct_problem *p, tile *t, size_t top, size_t first,
                                 const double *weights) {
    size_t width = p->rows->width, whole = width - width % LANES;
    const double *own[TILE_CLASSES];
    doubles sums[TILE_CLASSES][MARGIN_ROWS] = {};
    for (size_t c = 0; c < TILE_CLASSES; c++)
        own[c] = weights + CT_MIN(first + c, p->outputs - 1) * (width + 1);
    for (size_t j = 0; j < whole; j += LANES) {
        doubles values[MARGIN_ROWS];
        for (size_t r = 0; r < MARGIN_ROWS; r++)
            values[r] = WIDEN(t->values[top + r] + j);
#pragma GCC unroll 5
        for (size_t c = 0; c < TILE_CLASSES; c++)
#pragma GCC unroll 2
            for (size_t r = 0; r < MARGIN_ROWS; r++)
                sums[c][r] += values[r] * *(const doubles *)(own[c] + j);
    }
    for (size_t c = 0; c < CT_MIN(TILE_CLASSES, p->outputs - first); c++)
        for (size_t r = 0; r < MARGIN_ROWS; r++) {
            doubles s = sums[c][r];
            double margin = (s[0] + s[2]) + (s[1] + s[3]);
            for (size_t j = whole; j < width; j++)
                margin += t->values[top + r][j] * own[c][j];
            t->margins[top + r][first + c] = margin + p->rows->constant * own[c][width];
        }
}

CT_WIDE static void add_gradient(const ct_problem *p, const tile *t, double *restrict gradient) {
    size_t width = p->rows->width, whole = width - width % (2 * LANES), outputs = p->outputs;
    static_assert(TILE_ROWS == 4);
    const double *a = t->slopes[0], *b = t->slopes[1], *c = t->slopes[2], *d = t->slopes[3];
    for (size_t j = 0; j < whole; j += 2 * LANES) {
        doubles x[TILE_ROWS], y[TILE_ROWS];
        for (size_t r = 0; r < TILE_ROWS; r++) {
            x[r] = WIDEN(t->values[r] + j);
            y[r] = WIDEN(t->values[r] + j + LANES);
            __builtin_prefetch(t->next[r] + j);
        }
        for (size_t k = 0; k < outputs; k++) {
            doubles *sums = (doubles *)(gradient + k * (width + 1) + j);
            double s = a[k], u = b[k], v = c[k], w = d[k];
            sums[0] += (s * x[0] + u * x[1]) + (v * x[2] + w * x[3]);
            sums[1] += (s * y[0] + u * y[1]) + (v * y[2] + w * y[3]);
        }
    }
    for (size_t k = 0; k < outputs; k++)
        for (size_t r = 0; r < TILE_ROWS; r++) {
            double *own = gradient + k * (width + 1);
            for (size_t j = whole; j < width; j++)
                own[j] += t->slopes[r][k] * t->values[r][j];
            own[width] += t->slopes[r][k] * p->rows->constant;
        }
}

/* Keeps the slopes of the row at that place, and then weighs them. */
static double weigh_row(const ct_evaluator *e, size_t place, const double *margins,
                        double *slopes) {
    const ct_problem *p = e->problem;
    size_t row = p->subset.ascending[place];
    double weight = ct_row_weight(p, row), loss = ct_joint_loss(p, row, margins, slopes);
    for (size_t k = 0; k < p->outputs; k++) {
        e->slopes[place * p->outputs + k] = (float)slopes[k];
        slopes[k] *= weight;
    }
    return weight * loss;
}

double ct_sum_joint_loss(const ct_evaluator *e, size_t first, size_t end, const double *weights,
                         double *gradient) {
    const ct_problem *p = e->problem;
    const uint32_t *ids = p->subset.ascending;
    size_t size = p->rows->width + 1, place = first;
    assert(p->outputs <= CT_MOST_CLASSES && !p->rows->factors);
    double total = 0;
    tile t = {};
    for (; !p->rows->columns && place + TILE_ROWS <= end; place += TILE_ROWS) {
        for (size_t r = 0; r < TILE_ROWS; r++) {
            t.values[r] = ct_row_at(p->rows, ids[place + r]).values;
            t.next[r] = ct_row_at(p->rows, ids[CT_MIN(place + r + TILE_ROWS, end - 1)]).values;
        }
        for (size_t k = 0; k < p->outputs; k += TILE_CLASSES)
            for (size_t top = 0; top < TILE_ROWS; top += MARGIN_ROWS)
                find_margins(p, &t, top, k, weights);
        for (size_t r = 0; r < TILE_ROWS; r++)
            total += weigh_row(e, place + r, t.margins[r], t.slopes[r]);
        add_gradient(p, &t, gradient);
    }
    for (; place < end; place++) {
        for (size_t k = 0; k < p->outputs; k++)
            t.margins[0][k] = ct_margin(p->rows, ids[place], ids[place], weights + k * size);
        total += weigh_row(e, place, t.margins[0], t.slopes[0]);
        for (size_t k = 0; k < p->outputs; k++)
            ct_add_row(p->rows, ids[place], t.slopes[0][k], gradient + k * size);
    }
    return total;
}
