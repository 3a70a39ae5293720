/* The least of a quadratic model with an L1 term. Coordinate descent finds which weights are 0, and
 * conjugate gradients settle the others where columns are too alike for that to be quick. */
#include "linear/curvature.h"
#include <math.h>
#include <string.h>

constexpr size_t RANK = 2 * CT_PAIRS;
constexpr int MOST_PRODUCTS = 400;
constexpr int PLAIN_SWEEPS = 4;
constexpr double enough_progress = 1e-3; /* as a share of the first sweep's */

/* A weight that may move. */
typedef struct coordinate {
    size_t j;
    double diagonal;
    double residual, direction, image; /* of conjugate gradients */
    double terms[RANK];                /* its part in the gains, and then the losses */
} coordinate;

/* B times a vector: the base's part, and the vector's product with each gain and minus each loss.
 */
typedef struct product {
    double *base, low_rank[RANK];
} product;

typedef struct lasso {
    const ct_curvature *b;
    const double *gradient;
    double l1, *point;
    coordinate *first, *end;
    product moved, trial;
    int products;
} lasso;

static inline void add_column(const lasso *s, const coordinate *c, double factor, product *into) {
    ct_add_base_column(s->b, c->j, factor, into->base);
    for (size_t k = 0; k < CT_PAIRS; k++) {
        into->low_rank[k] += factor * c->terms[k];
        into->low_rank[CT_PAIRS + k] -= factor * c->terms[CT_PAIRS + k];
    }
}

static inline double entry(const product *of, const coordinate *c) {
    double sums[4] = {};
    for (size_t k = 0; k < RANK; k += 4)
        for (size_t lane = 0; lane < 4; lane++)
            sums[lane] += of->low_rank[k + lane] * c->terms[k + lane];
    return of->base[c->j] + (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

static void move_to(lasso *s, const coordinate *c, double value) {
    add_column(s, c, value - s->point[c->j], &s->moved);
    s->point[c->j] = value;
}

/* Returns about twice the fall of the model. */
static double sweep(lasso *s) {
    double progress = 0;
    s->products++;
    for (const coordinate *c = s->first; c < s->end; c++) {
        double old = s->point[c->j];
        double pull = old * c->diagonal - (s->gradient[c->j] + entry(&s->moved, c));
        double best = fabs(pull) > s->l1 ? (pull - copysign(s->l1, pull)) / c->diagonal : 0;
        progress += c->diagonal * (best - old) * (best - old);
        if (best != old)
            move_to(s, c, best);
    }
    return progress;
}

/* Sets each image to B times the direction, and returns their product. */
static double multiply_direction(lasso *s) {
    double curvature = 0;
    s->products++;
    s->trial = (product){memset(s->trial.base, 0, s->b->size * sizeof(double))};
    for (const coordinate *c = s->first; c < s->end; c++)
        if (c->direction != 0)
            add_column(s, c, c->direction, &s->trial);
    for (coordinate *c = s->first; c < s->end; c++) {
        c->image = s->point[c->j] != 0 ? entry(&s->trial, c) : 0;
        curvature += c->image * c->direction;
    }
    return curvature;
}

/* Steps along the direction, but no further than where a weight reaches 0. Says if one did. */
static bool advance(lasso *s, double length) {
    const coordinate *blocking = nullptr;
    for (const coordinate *c = s->first; c < s->end; c++) {
        double weight = s->point[c->j];
        if (weight * c->direction < 0 && -weight / c->direction < length) {
            length = -weight / c->direction;
            blocking = c;
        }
    }
    for (coordinate *c = s->first; c < s->end; c++) {
        s->point[c->j] = c == blocking ? 0 : s->point[c->j] + length * c->direction;
        c->residual -= length * c->image;
    }
    ct_vector_add(s->trial.base, length, s->moved.base, s->b->size);
    ct_vector_add(s->trial.low_rank, length, s->moved.low_rank, RANK);
    return blocking;
}

/* With the signs held, the L1 term is linear. */
static void conjugate_gradients(lasso *s, double enough) {
    for (coordinate *c = s->first; c < s->end; c++) {
        double weight = s->point[c->j], slope = s->gradient[c->j] + entry(&s->moved, c);
        c->residual = weight != 0 ? -slope - copysign(s->l1, weight) : 0;
    }
    for (double previous = INFINITY; s->products < MOST_PRODUCTS;) {
        double size = 0;
        for (const coordinate *c = s->first; c < s->end; c++)
            size += c->residual * c->residual / c->diagonal;
        if (size <= enough)
            return;
        for (coordinate *c = s->first; c < s->end; c++)
            c->direction = c->residual / c->diagonal + size / previous * c->direction;
        double curvature = multiply_direction(s);
        if (!(curvature > 0) || advance(s, size / curvature))
            return;
        previous = size;
    }
}

static coordinate describe(const ct_curvature *b, size_t j) {
    coordinate c = {j, ct_base_diagonal(b, j)};
    double least = 1e-9 * c.diagonal;
    for (size_t k = 0; k < CT_MIN(b->pairs, CT_PAIRS); k++) {
        double gain = c.terms[k] = b->gains[k * b->size + j];
        double loss = c.terms[CT_PAIRS + k] = b->losses[k * b->size + j];
        c.diagonal += gain * gain - loss * loss;
    }
    c.diagonal = fmax(c.diagonal, least);
    return c;
}

static void solve(lasso *s) {
    double enough = enough_progress * sweep(s);
    for (int round = 1; s->products < MOST_PRODUCTS && sweep(s) > enough; round++)
        if (round >= PLAIN_SWEEPS)
            conjugate_gradients(s, enough / 4);
}

ct_status ct_minimise_model(const ct_curvature *b, const double *gradient, double l1,
                            double *point) {
    size_t count = 0;
    for (size_t j = 0; j < b->size; j++)
        count += point[j] != 0 || fabs(gradient[j]) > l1;
    coordinate *free_ones = CT_NEW(coordinate, count);
    double *room = CT_ZEROED(double, 2 * b->size);
    ct_status status = free_ones && room ? CT_OK : CT_NO_MEMORY;
    if (status == CT_OK) {
        lasso s = {b, gradient, l1, point, free_ones, free_ones, {room}, {room + b->size}};
        for (size_t j = 0; j < b->size; j++)
            if (point[j] != 0 || fabs(gradient[j]) > l1)
                *s.end++ = describe(b, j);
        solve(&s);
    }
    free(free_ones);
    free(room);
    return status;
}
