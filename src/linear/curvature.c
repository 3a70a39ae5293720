#include "linear/curvature.h"

#include <math.h>
#include <string.h>

ct_status ct_curvature_start(ct_curvature *b, size_t size) {
    *b = (ct_curvature){size, .steps = CT_NEW(double, 3 * CT_PAIRS * size)};
    if (!b->steps)
        return CT_NO_MEMORY;
    b->gains = b->steps + CT_PAIRS * size;
    b->losses = b->gains + CT_PAIRS * size;
    return CT_OK;
}

void ct_curvature_free(ct_curvature *b) {
    free(b->base.factor);
    free(b->steps);
}

void ct_curvature_learn(ct_curvature *b, const double *step, const double *change) {
    double product = ct_vector_dot(step, change, b->size);
    if (!(product > 0))
        return;
    size_t at = b->pairs++ % CT_PAIRS * b->size;
    /* Both are scaled, so that their product is 1. */
    double factor = 1 / sqrt(product);
    for (size_t j = 0; j < b->size; j++) {
        b->steps[at + j] = factor * step[j];
        b->gains[at + j] = factor * change[j];
    }
}

/* Returns false if rounding has left B no longer positive. */
static bool find_loss(ct_curvature *b, size_t oldest, size_t pair) {
    size_t size = b->size;
    const double *step = b->steps + pair % CT_PAIRS * size;
    double *loss = memset(b->losses + pair % CT_PAIRS * size, 0, size * sizeof(double));
    for (size_t j = 0; j < size; j++)
        if (step[j] != 0)
            ct_add_base_column(b, j, step[j], loss);
    for (size_t earlier = oldest; earlier < pair; earlier++) {
        const double *gained = b->gains + earlier % CT_PAIRS * size,
                     *lost = b->losses + earlier % CT_PAIRS * size;
        ct_vector_add(gained, ct_vector_dot(gained, step, size), loss, size);
        ct_vector_add(lost, -ct_vector_dot(lost, step, size), loss, size);
    }
    double product = ct_vector_dot(step, loss, size), factor = 1 / sqrt(product);
    for (size_t j = 0; j < size; j++)
        loss[j] *= factor;
    return product > 0;
}

void ct_curvature_settle(ct_curvature *b) {
    b->scale = 1;
    if (b->pairs && !b->base.full) {
        const double *step = b->steps + (b->pairs - 1) % CT_PAIRS * b->size;
        double expected = 0;
        for (size_t j = 0; j < b->size; j++)
            expected += step[j] * step[j] * b->base.factor[j];
        b->scale = fmin(fmax(1 / expected, 1e-3), 1);
    }
    size_t oldest = b->pairs - CT_MIN(b->pairs, CT_PAIRS);
    for (size_t pair = oldest; pair < b->pairs; pair++)
        if (!find_loss(b, oldest, pair))
            b->pairs = 0;
}
