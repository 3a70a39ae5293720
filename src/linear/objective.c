#include "linear/solvers.h"
#include <math.h>
#include <string.h>

constexpr int MOST_BLOCKS = 32;

ct_status ct_evaluator_start(ct_evaluator *e, const ct_problem *p) {
    size_t size = p->rows->width + 1;
    /* A block must outweigh the cost of its own gradient, and of waking a thread. */
    double blocks =
        (double)p->subset.count * (ct_mean_row_length(p->rows) + 20) / (40.0 * (double)size + 2e5);
    *e = (ct_evaluator){p, (size_t)fmax(1, fmin(blocks, MOST_BLOCKS))};
    e->partial = CT_NEW(double, e->blocks *ct_problem_size(p));
    e->slopes = ct_allocate_zeroed(p->subset.count, p->outputs * sizeof(float));
    return e->partial && e->slopes ? CT_OK : CT_NO_MEMORY;
}

void ct_evaluator_free(ct_evaluator *e) {
    free(e->partial);
    free(e->slopes);
}

double ct_sum_tile(const ct_problem *p, size_t first, size_t end, const double *weights,
                   ct_loss_tile *tile) {
    const ct_rows rows = *p->rows;
    const uint32_t *ids = p->subset.ascending + first;
    size_t last = p->subset.count - 1 - first;
    /* Long rows would leave the cache before their gradient is added. */
    tile->count = CT_MIN(end - first, !rows.columns && rows.width > 128 ? 4 : CT_LOSS_TILE);
    for (size_t k = 0; k < tile->count; k++) {
        tile->margins[k] = ct_margin(&rows, ids[k], ids[CT_MIN(k + 1, last)], weights);
        tile->targets[k] = ct_target(p, ids[k]);
    }
    ct_find_losses(p->loss, tile);
    double total = 0;
    for (size_t k = 0; k < tile->count; k++)
        total += ct_row_weight(p, ids[k]) * tile->values[k];
    return total;
}

static double sum_block(const ct_evaluator *e, size_t block, const double *weights,
                        double *gradient) {
    const ct_problem *p = e->problem;
    const ct_rows rows = *p->rows;
    const uint32_t *ids = p->subset.ascending;
    size_t count = p->subset.count;
    double total = 0;
    size_t first = count * block / e->blocks, end = count * (block + 1) / e->blocks;
    memset(gradient, 0, ct_problem_size(p) * sizeof *gradient);
    if (p->loss->joint)
        return ct_sum_joint_loss(e, first, end, weights, gradient);
    for (ct_loss_tile tile; first < end; first += tile.count) {
        total += ct_sum_tile(p, first, end, weights, &tile);
        for (size_t k = 0; k < tile.count; k++) {
            size_t row = ids[first + k];
            e->slopes[first + k] = (float)tile.slopes[k];
            if (tile.slopes[k] != 0)
                ct_add_row(&rows, row, ct_row_weight(p, row) * tile.slopes[k], gradient);
        }
    }
    return total;
}

double ct_objective(ct_evaluator *e, const double *weights, double *gradient) {
    const ct_problem *p = e->problem;
    size_t size = ct_problem_size(p);
    double totals[MOST_BLOCKS] = {}, total = 0, each = 1 / (double)p->subset.count;
#pragma omp parallel for schedule(dynamic) num_threads(p->threads) if (e->blocks > 1)
    for (size_t block = 0; block < e->blocks; block++)
        totals[block] = sum_block(e, block, weights, e->partial + block * size);
    for (size_t j = 0; j < size; j++)
        gradient[j] = p->lambda * weights[j];
    for (size_t block = 0; block < e->blocks; block++) {
        total += totals[block];
        ct_vector_add(e->partial + block * size, each, gradient, size);
    }
    return total * each + p->lambda / 2 * ct_vector_dot(weights, weights, size);
}

double ct_gap_from_gradient(const ct_problem *p, double objective, const double *gradient) {
    double gap = ct_vector_dot(gradient, gradient, ct_problem_size(p)) / (2 * p->lambda);
    /* No loss is negative. */
    return p->lambda > 0 ? fmin(ct_padded_gap(gap, objective), objective) : objective;
}

ct_status ct_assess_weights(const ct_problem *p, const double *weights, ct_minimum *outcome) {
    ct_evaluator e;
    double *gradient = CT_NEW(double, ct_problem_size(p));
    ct_status status = ct_evaluator_start(&e, p) == CT_OK && gradient ? CT_OK : CT_NO_MEMORY;
    if (status == CT_OK) {
        outcome->objective = ct_objective(&e, weights, gradient);
        outcome->gap = ct_gap_from_gradient(p, outcome->objective, gradient);
        outcome->passes++;
    }
    ct_evaluator_free(&e);
    free(gradient);
    return status;
}

double ct_absolute_sum(const double *weights, size_t count) {
    double total = 0;
    for (size_t j = 0; j < count; j++)
        total += fabs(weights[j]);
    return total;
}

double ct_weight_penalty(double lambda, double l1, const double *weights, size_t count) {
    return lambda / 2 * ct_vector_dot(weights, weights, count) +
           l1 * ct_absolute_sum(weights, count);
}

ct_status ct_greatest_useful_l1(const ct_problem *p, double *l1) {
    size_t size = ct_problem_size(p);
    ct_evaluator e;
    double *zeros = CT_ZEROED(double, 2 * size);
    ct_status status = ct_evaluator_start(&e, p) == CT_OK && zeros ? CT_OK : CT_NO_MEMORY;
    *l1 = 0;
    if (status == CT_OK)
        ct_objective(&e, zeros, zeros + size);
    for (size_t j = 0; status == CT_OK && j < size; j++)
        *l1 = fmax(*l1, fabs(zeros[size + j]));
    ct_evaluator_free(&e);
    free(zeros);
    return status;
}

double ct_mean_square_norm(const ct_problem *p) {
    size_t count = CT_MIN(p->subset.count, 2000);
    double total = 0;
    for (size_t k = 0; k < count; k++)
        total += p->square_norms[p->subset.shuffled[k]];
    return total > 0 ? total / (double)count : 1;
}
