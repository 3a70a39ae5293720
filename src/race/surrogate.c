#include "race/surrogate.h"

#include "base/blas.h"
#include "base/simd.h"
#include "base/sort.h"
#include <cblas.h>
#include <math.h>
#include <string.h>

/* The square of a category's distance from being inactive; two categories are twice as far. */
constexpr double category_size = 0.35 * 0.35;

double ct_surrogate_prior(const ct_surrogate *m, size_t index) {
    static const double of_variances[] = {
        [CT_SIGNAL] = 0, [CT_INSTANCE] = -1, [CT_NOISE] = -2, [CT_ROUGHNESS] = -5};
    return index < CT_VARIANCES ? of_variances[index] : 0.5 + log(6 / (double)m->width);
}

ct_status ct_surrogate_start(ct_surrogate *m, const ct_space *space) {
    size_t width = space->parameters.count;
    *m = (ct_surrogate){space, width, CT_NEW(double, CT_VARIANCES + width),
                        CT_NEW(double, CT_VARIANCES + width)};
    if (!m->logs || !m->values)
        return CT_NO_MEMORY;
    for (size_t k = 0; k < CT_VARIANCES + width; k++)
        m->logs[k] = ct_surrogate_prior(m, k);
    return CT_OK;
}

static void forget(ct_surrogate *m) {
    free(m->columns);
    free(m->factor);
    free(m->weights);
}

void ct_surrogate_free(ct_surrogate *m) {
    forget(m);
    free(m->logs);
    free(m->values);
}

CT_WIDE void ct_add_distances(bool is_category, double place, const double *restrict column,
                              size_t count, double weight, double *restrict row) {
    if (!is_category) {
        for (size_t i = 0; i < count; i++)
            row[i] += weight * (column[i] - place) * (column[i] - place);
        return;
    }
    double one = weight * category_size, own = place != 0 ? one : 0;
    for (size_t i = 0; i < count; i++) {
        double apart = own + (column[i] != 0 ? one : 0);
        row[i] += column[i] != place ? apart : 0;
    }
}

/* exp(-x/2), as (1 + x/2048)^-1024: that is a covariance too, and needs no call. The limit on x
 * keeps products clear of subnormal numbers, which are slow. */
CT_WIDE static void decay(double signal, double roughness, double *row, size_t count) {
    for (size_t i = 0; i < count; i++) {
        double power = 1 / (1 + CT_MIN(row[i], 80) / 2048);
#pragma GCC unroll 10
        for (int k = 0; k < 10; k++)
            power *= power;
        row[i] = signal * power + (row[i] == 0 ? roughness : 0);
    }
}

void ct_signal_row(const ct_surrogate *m, const double *places, const double *columns,
                   size_t stride, size_t count, double *row) {
    memset(row, 0, count * sizeof *row);
    for (size_t j = 0; j < m->width; j++)
        ct_add_distances(m->space->parameters.items[j].type == CT_TYPE_CATEGORICAL, places[j],
                         columns + j * stride, count, m->values[CT_VARIANCES + j], row);
    decay(m->values[CT_SIGNAL], m->values[CT_ROUGHNESS], row, count);
}

typedef struct visit {
    size_t observation;
    double share;
} visit;

ct_status ct_add_overlaps(const ct_observation *seen, size_t count, double weight, double *matrix) {
    size_t runs = 0;
    for (size_t i = 0; i < count; i++)
        runs += seen[i].count;
    uint64_t *keys = CT_NEW(uint64_t, runs), *end = keys;
    visit *visits = CT_NEW(visit, count);
    for (size_t i = 0; keys && visits && i < count; i++)
        for (size_t k = 0; k < seen[i].count; k++)
            *end++ = (uint64_t)seen[i].runs[k].instance << 32 | i;
    if (end != keys)
        qsort(keys, runs, sizeof *keys, ct_compare_uint64);
    for (const uint64_t *key = keys; key != end;) {
        size_t size = 0;
        for (uint64_t instance = *key >> 32; key != end && *key >> 32 == instance; key++) {
            size_t i = (uint32_t)*key;
            if (!size || visits[size - 1].observation != i)
                visits[size++] = (visit){i, 0};
            visits[size - 1].share += 1 / (double)seen[i].count;
        }
        for (size_t a = 0; a < size; a++)
            for (size_t b = a; b < size; b++)
                matrix[visits[a].observation * count + visits[b].observation] +=
                    weight * visits[a].share * visits[b].share;
    }
    ct_status status = keys && visits ? CT_OK : CT_NO_MEMORY;
    free(keys);
    free(visits);
    return status;
}

static void standardise(ct_surrogate *m, const ct_observation *seen) {
    double count = (double)m->count;
    m->mean = 0;
    for (size_t i = 0; i < m->count; i++)
        m->mean += seen[i].response / count;

    for (size_t i = 0; i < m->count; i++)
        m->weights[i] = (seen[i].response - m->mean) / m->scale;
}

static void factorise(double *matrix, size_t count) {
    int size = (int)count, info;
    dpotrf_("L", &size, matrix, &size, &info, 1);
}

ct_status ct_surrogate_observe(ct_surrogate *m, const ct_observation *seen, size_t count) {
    forget(m);
    m->count = count;
    m->columns = CT_NEW(double, m->width *count);
    m->factor = CT_ZEROED(double, count *count);
    m->weights = CT_NEW(double, count);
    if (!m->columns || !m->factor || !m->weights)
        return CT_NO_MEMORY;
    for (size_t k = 0; k < CT_VARIANCES + m->width; k++)
        m->values[k] = exp(m->logs[k]);
    m->values[CT_INSTANCE] *= pow(m->instance_scale / m->scale, 2);
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < m->width; j++)
            m->columns[j * count + i] = seen[i].places[j];
    for (size_t i = 0; i < count; i++) {
        double *below = m->factor + i * count + i;
        ct_signal_row(m, seen[i].places, m->columns + i, count, count - i, below);
        for (size_t k = 0; k < count - i; k++)
            below[k] += 1;
        /* With the limits on the variances, this floor keeps the matrix positive in doubles. */
        *below += m->values[CT_NOISE] / (double)seen[i].count + 1e-7;
    }
    CT_TRY(ct_add_overlaps(seen, count, m->values[CT_INSTANCE], m->factor));
    factorise(m->factor, count);
    standardise(m, seen);
    int size = (int)count;
    cblas_dtrsv(CblasColMajor, CblasLower, CblasNoTrans, CblasNonUnit, size, m->factor, size,
                m->weights, 1);
    cblas_dtrsv(CblasColMajor, CblasLower, CblasTrans, CblasNonUnit, size, m->factor, size,
                m->weights, 1);
    return CT_OK;
}

void ct_surrogate_offsets(const ct_surrogate *m, const ct_observation *seen, double *offsets,
                          size_t instances) {
    memset(offsets, 0, instances * sizeof *offsets);
    for (size_t i = 0; i < m->count; i++)
        for (size_t k = 0; k < seen[i].count; k++)
            offsets[seen[i].runs[k].instance] +=
                m->scale * m->values[CT_INSTANCE] * m->weights[i] / (double)seen[i].count;
}

double ct_surrogate_deviation(const ct_surrogate *m, int part) {
    return m->scale * sqrt(m->values[part]);
}

double ct_surrogate_mean(const ct_surrogate *m, const double *places, double *row) {
    ct_signal_row(m, places, m->columns, m->count, m->count, row);
    double sum = 0;
    for (size_t i = 0; i < m->count; i++)
        sum += (row[i] += 1) * m->weights[i];
    return m->mean + m->scale * sum;
}

/* Sets the means, and the lower factor of the covariance. */
static void find_posterior(const ct_surrogate *m, const double *const *places, size_t count,
                           double *work, double *means, double *factor) {
    double *columns = work, *rows = work + m->width * count;
    for (size_t i = 0; i < count; i++) {
        means[i] = ct_surrogate_mean(m, places[i], rows + i * m->count);
        for (size_t j = 0; j < m->width; j++)
            columns[j * count + i] = places[i][j];
    }
    for (size_t i = 0; i < count; i++) {
        double *below = factor + i * count + i;
        ct_signal_row(m, places[i], columns + i, count, count - i, below);
        for (size_t k = 0; k < count - i; k++)
            below[k] += 1;
        *below += 1e-7 * (1 + m->values[CT_SIGNAL]);
    }
    int seen = (int)m->count, size = (int)count;
    cblas_dtrsm(CblasColMajor, CblasLeft, CblasLower, CblasNoTrans, CblasNonUnit, seen, size, 1,
                m->factor, seen, rows, seen);
    cblas_dsyrk(CblasColMajor, CblasLower, CblasTrans, size, seen, -1, rows, seen, 1, factor, size);
    factorise(factor, count);
}

ct_status ct_surrogate_sample(const ct_surrogate *m, const double *const *places, size_t count,
                              size_t draws, double spread, ct_random *random, double *samples) {
    double *means = CT_ZEROED(double, count * (1 + count + m->width + m->count));
    if (!means)
        return CT_NO_MEMORY;
    double *factor = means + count;
    find_posterior(m, places, count, factor + count * count, means, factor);
    for (size_t i = 0; i < draws * count; i++)
        samples[i] = i < count ? 0 : ct_random_normal(random);
    cblas_dtrmm(CblasColMajor, CblasLeft, CblasLower, CblasNoTrans, CblasNonUnit, (int)count,
                (int)draws, spread * m->scale, factor, (int)count, samples, (int)count);
    for (size_t i = 0; i < draws * count; i++)
        samples[i] += means[i % count];
    free(means);
    return CT_OK;
}
