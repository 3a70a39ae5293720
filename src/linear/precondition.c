#include "linear/precondition.h"

#include "base/blas.h"
#include <cblas.h>
#include <math.h>

#include <string.h>

constexpr int MOST_FULL_SIZE = 2500;
constexpr size_t MOST_ENTRIES = 20000000;
constexpr int ROWS_A_WEIGHT = 8;
constexpr int PANEL = 256;

static double sample_size(const ct_problem *p) {
    return fmin((double)p->subset.count, ROWS_A_WEIGHT * (double)p->rows->width + 1500);
}

/* Short rows give the whole Hessian for less than a sample would cost, and miss no rare feature. */
static bool has_short_rows(const ct_problem *p) {
    double length = ct_mean_row_length(p->rows);
    return p->rows->columns && length <= 32;
}

/* Of a full one, in passes over the rows. */
static double hessian_cost(const ct_problem *p) {
    double size = (double)p->rows->width + 1;
    double pass =
        (double)p->subset.count * (ct_mean_row_length(p->rows) * (p->rows->columns ? 3 : 1) + 50);
    if (p->loss->joint && !p->rows->columns)
        pass /= 3; /* for each output, thanks to the tiles */
    return has_short_rows(p) ? ct_mean_row_length(p->rows) / 8 + size * size * size / 30 / pass
                             : size * size * (sample_size(p) + size) / 30 / pass;
}

/* A costly one is bought once the steps without it have cost as much. */
static bool is_worth_it(const ct_problem *p, int step) {
    return p->rows->width < MOST_FULL_SIZE && ct_problem_size(p) * p->rows->width < MOST_ENTRIES &&
           (p->rows->width < 200 || hessian_cost(p) < CT_MAX(step, 30));
}

bool ct_affords_hessian(const ct_problem *p) {
    return is_worth_it(p, 0);
}

bool ct_hessian_fits(const ct_problem *p, int step, double pass_seconds) {
    return is_worth_it(p, step) && !ct_out_of_time(p, (1.5 * hessian_cost(p) + 2) * pass_seconds);
}

double ct_next_renewal(const ct_problem *p, int step) {
    return step + fmax(is_worth_it(p, step) ? hessian_cost(p) : 1, 2) + step / 2.0;
}

/* Rows on a flat part of the loss may soon leave it, so each counts a little. */
static double curvature_at(const ct_evaluator *e, size_t k, size_t output) {
    const ct_problem *p = e->problem;
    double slope = e->slopes[k * p->outputs + output];
    return ct_row_weight(p, p->subset.ascending[k]) *
           (p->loss->curvature(slope, slope) + (p->loss->gives_probabilities ? 1e-7 : 1e-3));
}

static void sum_diagonal(const ct_evaluator *e, size_t output, double *diagonal) {
    const ct_problem *p = e->problem;
    size_t width = p->rows->width;
    for (size_t j = 0; j <= width; j++)
        diagonal[j] = p->lambda;
    for (size_t k = 0; k < p->subset.count; k++) {
        ct_row row = ct_row_at(p->rows, p->subset.ascending[k]);
        double weight = curvature_at(e, k, output) / (double)p->subset.count;
        for (size_t at = 0; at < row.length; at++)
            diagonal[row.columns ? row.columns[at] : at] +=
                weight * row.values[at] * row.values[at];
        diagonal[width] += weight * p->rows->constant;
    }
}

static void copy_row(const ct_rows *rows, size_t i, float factor, float *into) {
    ct_row row = ct_row_at(rows, i);
    if (row.columns)
        memset(into, 0, rows->width * sizeof *into);
    for (size_t at = 0; at < (row.columns ? row.length : 0); at++)
        into[row.columns[at]] += factor * row.values[at];
    for (size_t at = 0; at < (row.columns ? 0 : row.length); at++)
        into[at] = factor * row.values[at];
    into[rows->width] = factor * (float)rows->constant;
}

/* Two lines of the matrix at a time, as they share the loads. */
[[gnu::always_inline]] static inline void add_pairs(ct_row row, bool all_ones, double weight,
                                                    double constant, size_t size, double *sums) {
    for (size_t a = 0; a < row.length; a += 2) {
        size_t next = CT_MIN(a + 1, row.length - 1);
        double *line = sums + row.columns[a] * size, *other = sums + row.columns[next] * size;
        double scaled = weight * row.values[a],
               other_scaled = next > a ? weight * row.values[next] : 0;
#pragma GCC unroll 2
        for (size_t b = 0; b <= a; b++) {
            double value = all_ones ? 1 : row.values[b];
            line[row.columns[b]] += scaled * value;
            other[row.columns[b]] += other_scaled * value;
        }
        other[row.columns[next]] += other_scaled * row.values[next];
        line[size - 1] += scaled * constant;
        other[size - 1] += other_scaled * constant;
    }
}

/* Each pair is added on one side of the diagonal or the other, and the sides are then joined. */
static void sum_short_rows(const ct_evaluator *e, size_t output, double *sums, float *hessian) {
    const ct_problem *p = e->problem;
    size_t size = p->rows->width + 1;
    memset(sums, 0, size * size * sizeof *sums);
    for (size_t k = 0; k < p->subset.count; k++) {
        ct_row row = ct_row_at(p->rows, p->subset.ascending[k]);
        double weight = curvature_at(e, k, output) / (double)p->subset.count;
        assert(row.columns);
        if (p->rows->all_ones)
            add_pairs(row, true, weight, p->rows->constant, size, sums);
        else
            add_pairs(row, false, weight, p->rows->constant, size, sums);
        sums[size * size - 1] += weight * p->rows->constant;
    }
    for (size_t i = 0; i < size; i++)
        for (size_t j = i; j < size; j++)
            hessian[i * size + j] = (float)(sums[i * size + j] + (i == j ? 0 : sums[j * size + i]));
}

/* Rows are sampled at even steps of their summed curvature, and weighted to make up for it. */
static void sum_sample(const ct_evaluator *e, size_t output, float *panel, float *hessian) {
    const ct_problem *p = e->problem;
    size_t count = p->subset.count;
    int size = (int)p->rows->width + 1, filled = 0;
    double total = 0, credit = 0.5;
    for (size_t k = 0; k < count; k++)
        total += curvature_at(e, k, output);
    for (size_t k = 0; k < count; k++) {
        double curvature = curvature_at(e, k, output);
        double chance =
            sample_size(p) < (double)count ? fmin(curvature * sample_size(p) / total, 1) : 1;
        if ((credit += chance) >= 1) {
            credit--;
            copy_row(p->rows, p->subset.ascending[k],
                     (float)sqrt(curvature / chance / (double)count),
                     panel + (size_t)filled++ * (size_t)size);
        }
        if (filled == PANEL || (filled && k + 1 == count)) {
            cblas_ssyrk(CblasColMajor, CblasLower, CblasNoTrans, size, filled, 1, panel, size, 1,
                        hessian, size);
            filled = 0;
        }
    }
}

/* Single precision can leave the sum a little short of positive, so the diagonal is raised. */
static bool factorise(const float *hessian, size_t size, double lambda, double *factor) {
    for (int raise = -6; raise <= 0; raise += 2) {
        for (size_t at = 0; at < size * size; at++)
            factor[at] = hessian[at];
        for (size_t j = 0; j < size; j++)
            factor[j * size + j] += pow(10, raise) * factor[j * size + j] + lambda;
        int order = (int)size, info;
        dpotrf_("L", &order, factor, &order, &info, 1);
        if (info == 0)
            return true;
    }
    return false;
}

static void mirror(const float *hessian, size_t size, double lambda, double *whole) {
    for (size_t i = 0; i < size; i++) {
        for (size_t j = i; j < size; j++)
            whole[i * size + j] = whole[j * size + i] = hessian[i * size + j];
        whole[i * size + i] += 1e-6 * whole[i * size + i] + lambda;
    }
}

/* `hessian` has room for a panel after it. */
static bool find_blocks(ct_preconditioner *pre, const ct_evaluator *e, ct_hessian_form form,
                        float *hessian) {
    size_t size = pre->size;
    for (size_t output = 0; output < pre->outputs; output++) {
        double *block = pre->factor + output * size * size;
        memset(hessian, 0, size * size * sizeof *hessian);
        if (has_short_rows(e->problem))
            sum_short_rows(e, output, block, hessian);
        else
            sum_sample(e, output, hessian + size * size, hessian);
        if (form == CT_WHOLE)
            mirror(hessian, size, e->problem->lambda, block);
        else if (!factorise(hessian, size, e->problem->lambda, block))
            return false;
    }
    return true;
}

ct_status ct_precondition(ct_preconditioner *pre, const ct_evaluator *e, ct_hessian_form form) {
    size_t size = e->problem->rows->width + 1, outputs = e->problem->outputs;
    bool full = form != CT_DIAGONAL;
    free(pre->factor);
    *pre = (ct_preconditioner){outputs, size,
                               .factor = CT_NEW(double, outputs * size * (full ? size : 1))};
    float *hessian = full ? CT_NEW(float, size *(size + PANEL)) : nullptr;
    ct_status status = pre->factor && (hessian || !full) ? CT_OK : CT_NO_MEMORY;
    ct_lock_blas();
    if (status == CT_OK && full && (status = ct_check_room_for_blas()) == CT_OK)
        pre->full = find_blocks(pre, e, form, hessian);
    ct_unlock_blas();
    for (size_t output = 0; status == CT_OK && !pre->full && output < outputs; output++)
        sum_diagonal(e, output, pre->factor + output * size);
    free(hessian);
    return status;
}

void ct_centre_outputs(size_t outputs, size_t size, double *vector) {
    for (size_t j = 0; outputs > 1 && j < size; j++) {
        double total = 0;
        for (size_t k = 0; k < outputs; k++)
            total += vector[k * size + j];
        for (size_t k = 0; k < outputs; k++)
            vector[k * size + j] -= total / (double)outputs;
    }
}

static void solve_block(const double *factor, int size, double *vector) {
    ct_lock_blas();
    cblas_dtrsv(CblasColMajor, CblasLower, CblasNoTrans, CblasNonUnit, size, factor, size, vector,
                1);
    cblas_dtrsv(CblasColMajor, CblasLower, CblasTrans, CblasNonUnit, size, factor, size, vector, 1);
    ct_unlock_blas();
}

void ct_apply_preconditioner(const ct_preconditioner *pre, double *vector) {
    size_t size = pre->size;
    for (size_t j = 0; !pre->full && j < pre->outputs * size; j++)
        vector[j] /= pre->factor[j];
    for (size_t k = 0; pre->full && k < pre->outputs; k++)
        solve_block(pre->factor + k * size * size, (int)size, vector + k * size);
    ct_centre_outputs(pre->outputs, size, vector);
}
