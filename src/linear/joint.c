/* A pass for the multinomial loss. Dense rows go in tiles, so that a weight that has been loaded
 * serves several rows, and a value several classes. */
#include "base/simd.h"
#include "data/rows/schema.h"
#include "linear/solvers.h"
#include <string.h>

constexpr size_t LANES = 8;
constexpr size_t TILE_ROWS = 4;
constexpr size_t TILE_CLASSES = 5;

typedef double doubles __attribute__((vector_size(LANES * sizeof(double)), aligned(8), may_alias));

#define WIDEN(at)                                                                                  \
    ((doubles){(at)[0], (at)[1], (at)[2], (at)[3], (at)[4], (at)[5], (at)[6], (at)[7]})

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

/* The margins of some classes from `first` on. Past the last class, that one is done again. */
CT_WIDE static void find_margins(const ct_problem *p, tile *t, size_t first,
                                 const double *weights) {
    size_t width = p->rows->width, whole = width - width % LANES;
    const double *own[TILE_CLASSES];
    doubles sums[TILE_CLASSES][TILE_ROWS] = {};
    for (size_t c = 0; c < TILE_CLASSES; c++)
        own[c] = weights + CT_MIN(first + c, p->outputs - 1) * (width + 1);
    for (size_t j = 0; j < whole; j += LANES) {
        doubles values[TILE_ROWS];
        for (size_t r = 0; r < TILE_ROWS; r++)
            values[r] = WIDEN(t->values[r] + j);
#pragma GCC unroll 5
        for (size_t c = 0; c < TILE_CLASSES; c++)
#pragma GCC unroll 4
            for (size_t r = 0; r < TILE_ROWS; r++)
                sums[c][r] += values[r] * *(const doubles *)(own[c] + j);
    }
    for (size_t c = 0; c < CT_MIN(TILE_CLASSES, p->outputs - first); c++)
        for (size_t r = 0; r < TILE_ROWS; r++) {
            doubles s = sums[c][r];
            double margin = ((s[0] + s[4]) + (s[2] + s[6])) + ((s[1] + s[5]) + (s[3] + s[7]));
            for (size_t j = whole; j < width; j++)
                margin += t->values[r][j] * own[c][j];
            t->margins[r][first + c] = margin + p->rows->constant * own[c][width];
        }
}

CT_WIDE static void add_gradient(const ct_problem *p, const tile *t, double *restrict gradient) {
    size_t width = p->rows->width, whole = width - width % LANES, outputs = p->outputs;
    static_assert(TILE_ROWS == 4);
    const double *a = t->slopes[0], *b = t->slopes[1], *c = t->slopes[2], *d = t->slopes[3];
    for (size_t j = 0; j < whole; j += LANES) {
        doubles x[TILE_ROWS];
        for (size_t r = 0; r < TILE_ROWS; r++) {
            x[r] = WIDEN(t->values[r] + j);
            __builtin_prefetch(t->next[r] + j);
        }
        for (size_t k = 0; k < outputs; k++)
            *(doubles *)(gradient + k * (width + 1) + j) +=
                (a[k] * x[0] + b[k] * x[1]) + (c[k] * x[2] + d[k] * x[3]);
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
            find_margins(p, &t, k, weights);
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
