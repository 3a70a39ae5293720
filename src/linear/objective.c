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
    e->partial = CT_NEW(double, e->blocks *size);
    e->slopes = CT_ZEROED(float, p->subset.count);
    return e->partial && e->slopes ? CT_OK : CT_NO_MEMORY;
}

void ct_evaluator_free(ct_evaluator *e) {
    free(e->partial);
    free(e->slopes);
}

static double sum_block(const ct_evaluator *e, size_t block, const double *weights,
                        double *gradient) {
    const ct_problem *p = e->problem;
    const ct_rows rows = *p->rows;
    const uint32_t *ids = p->subset.ascending;
    size_t count = p->subset.count;
    double total = 0;
    memset(gradient, 0, (rows.width + 1) * sizeof *gradient);
    for (size_t k = count * block / e->blocks; k < count * (block + 1) / e->blocks; k++) {
        double slope, margin = ct_margin(&rows, ids[k], ids[CT_MIN(k + 1, count - 1)], weights);
        total += p->loss->value(margin, ct_target(p, ids[k]), &slope);
        e->slopes[k] = (float)slope;
        if (slope != 0)
            ct_add_row(&rows, ids[k], slope, gradient);
    }
    return total;
}

double ct_objective(ct_evaluator *e, const double *weights, double *gradient) {
    const ct_problem *p = e->problem;
    size_t size = p->rows->width + 1;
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
    double gap = ct_vector_dot(gradient, gradient, p->rows->width + 1) / (2 * p->lambda);
    /* No loss is negative. */
    return p->lambda > 0 ? fmin(ct_padded_gap(gap, objective), objective) : objective;
}

ct_status ct_assess_weights(const ct_problem *p, const double *weights, ct_minimum *outcome) {
    ct_evaluator e;
    double *gradient = CT_NEW(double, p->rows->width + 1);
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

double ct_mean_square_norm(const ct_problem *p) {
    size_t count = CT_MIN(p->subset.count, 2000);
    double total = 0;
    for (size_t k = 0; k < count; k++)
        total += p->square_norms[p->subset.shuffled[k]];
    return total > 0 ? total / (double)count : 1;
}
