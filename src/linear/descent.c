/* Averaged gradient descent and averaged SGD, with a fixed step. */
#include "linear/solvers.h"
#include <math.h>
#include <string.h>

constexpr int AHEAD = 8;

double ct_usual_sgd_step(const ct_problem *p) {
    return 0.4 / (p->loss->most_curvature * ct_mean_square_norm(p) + p->lambda);
}

/* The iterate is scale·direction, and the weighted sum of the iterates is sum + credit·direction.
 * So a step touches only the columns of its row. */
typedef struct iterates {
    size_t size;
    double *direction, *sum;
    double scale, credit, total_weight;
    double *margins, *slopes; /* by output */
} iterates;

static void fold(iterates *it) {
    for (size_t j = 0; j < it->size; j++) {
        it->sum[j] += it->credit * it->direction[j];
        it->direction[j] *= it->scale;
    }
    it->scale = 1;
    it->credit = 0;
}

static void take_step(const ct_problem *p, iterates *it, size_t row, size_t next, double step_size,
                      double weight) {
    size_t size = p->rows->width + 1;
    for (size_t k = 0; k < p->outputs; k++)
        it->margins[k] = it->scale * ct_margin(p->rows, row, next, it->direction + k * size);
    if (p->loss->joint)
        ct_joint_loss(p, row, it->margins, it->slopes);
    else
        it->slopes[0] = p->loss->slope(it->margins[0], ct_target(p, row));
    it->scale *= 1 - step_size * p->lambda;
    if (fabs(it->scale) < 1e-4)
        fold(it);
    /* Most classes are out of the question for a row, and so small a step would not be felt. */
    double least_slope = p->loss->joint ? 1e-3 : 0;
    for (size_t k = 0; k < p->outputs; k++) {
        if (fabs(it->slopes[k]) <= least_slope)
            continue;
        double change = -step_size * ct_row_weight(p, row) * it->slopes[k] / it->scale;
        ct_add_row(p->rows, row, change, it->direction + k * size);
        ct_add_row(p->rows, row, -it->credit * change, it->sum + k * size);
    }
    it->credit += weight * it->scale;
    it->total_weight += weight;
}

ct_status ct_sgd(const ct_problem *p, ct_descent *descent, double *weights) {
    size_t size = ct_problem_size(p), count = p->subset.count, step = 0;
    iterates it = {size, CT_ZEROED(double, size + 2 * p->outputs),
                   memset(weights, 0, size * sizeof *weights), .scale = 1};
    if (!it.direction)
        return CT_NO_MEMORY;
    it.margins = it.direction + size;
    it.slopes = it.margins + p->outputs;
    const uint32_t *ids = p->subset.shuffled;
    ct_random random = ct_random_start(p->seed, 3);
    for (size_t place = 0; step < descent->steps && (step % 128 != 127 || !ct_out_of_time(p, 0));
         step++) {
        place = descent->textbook ? ct_random_below(&random, count) : step % count;
        size_t row = ids[place], far = ids[CT_MIN(place + 2 * (size_t)AHEAD, count - 1)];
        descent->visits_to_first += place == 0;
        __builtin_prefetch(p->rows->starts ? &p->rows->starts[far] : nullptr);
        __builtin_prefetch(&p->labels[far]);
        __builtin_prefetch(&p->square_norms[far]);
        ct_prefetch_row(p->rows, ids[CT_MIN(place + AHEAD, count - 1)]);
        /* A row far longer than the others would throw the iterate off. */
        double step_size =
            descent->textbook
                ? descent->step_size
                : fmin(descent->step_size, 1.5 / (p->loss->most_curvature * ct_row_weight(p, row) *
                                                      p->square_norms[row] +
                                                  p->lambda));
        take_step(p, &it, row, ids[CT_MIN(place + 1, count - 1)], step_size,
                  descent->textbook ? 1 : (double)step + 1);
    }
    fold(&it);
    for (size_t j = 0; j < size && step; j++)
        weights[j] /= it.total_weight;
    descent->steps = step;
    free(it.direction);
    return CT_OK;
}

ct_status ct_gradient_descent(const ct_problem *p, ct_descent *descent, double *weights) {
    size_t size = p->rows->width + 1, step = 0;
    ct_evaluator evaluator;
    double *iterate = CT_ZEROED(double, 2 * size), pass_seconds = 0;
    ct_status status = ct_evaluator_start(&evaluator, p) == CT_OK && iterate ? CT_OK : CT_NO_MEMORY;
    memset(weights, 0, size * sizeof *weights);
    for (; status == CT_OK && step < descent->steps && !ct_out_of_time(p, 2 * pass_seconds);
         step++) {
        double began = ct_now();
        double objective = ct_objective(&evaluator, iterate, iterate + size);
        if (p->observe)
            p->observe(p->observer, objective);
        ct_vector_add(iterate + size, -descent->step_size, iterate, size);
        ct_vector_add(iterate, 1, weights, size);
        pass_seconds = ct_now() - began;
    }
    for (size_t j = 0; j < size && step; j++)
        weights[j] /= (double)step;
    descent->steps = step;
    ct_evaluator_free(&evaluator);
    free(iterate);
    return status;
}
