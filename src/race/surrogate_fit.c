/* The surrogate's weights and variances, by steps along the signs of the posterior's gradient. */
#include "base/blas.h"
#include "race/surrogate.h"
#include <cblas.h>
#include <math.h>
#include <string.h>

constexpr double least_log = -9;
constexpr double greatest_log = 6;
constexpr double variances_deviation = 2;
constexpr double weights_deviation = 1.2; /* of the priors */

typedef struct fit {
    ct_surrogate *model;
    const ct_observation *seen;
    double *overlaps, *row, *distances;
    double *gradient, *last, *steps;
} fit;

/* The log-likelihood's slope is ½ Σ (ααᵀ - K⁻¹) ∘ ∂K. This is one column of the lower triangle. */
static void add_column(fit *f, size_t i) {
    const ct_surrogate *m = f->model;
    size_t count = m->count, length = count - i;
    double *slack = m->factor + i * count + i;
    for (size_t k = 0; k < length; k++)
        slack[k] = m->weights[i] * m->weights[i + k] - slack[k];
    *slack /= 2;
    f->gradient[CT_NOISE] += *slack * m->values[CT_NOISE] / (double)f->seen[i].count;
    f->gradient[CT_INSTANCE] +=
        m->values[CT_INSTANCE] * cblas_ddot((int)length, slack, 1, f->overlaps + i * count + i, 1);
    ct_signal_row(m, f->seen[i].places, m->columns + i, count, length, f->row);
    for (size_t k = 0; k < length; k++) {
        /* Only the same setting has more than the whole signal. */
        double roughness = f->row[k] > m->values[CT_SIGNAL] ? m->values[CT_ROUGHNESS] : 0;
        f->gradient[CT_ROUGHNESS] += roughness * slack[k];
        f->row[k] = (f->row[k] - roughness) * slack[k];
        f->gradient[CT_SIGNAL] += f->row[k];
    }
    for (size_t j = 0; j < m->width; j++) {
        memset(f->distances, 0, length * sizeof(double));
        ct_add_distances(m->space->parameters.items[j].type == CT_TYPE_CATEGORICAL,
                         f->seen[i].places[j], m->columns + j * count + i, length,
                         m->values[CT_VARIANCES + j], f->distances);
        f->gradient[CT_VARIANCES + j] -= cblas_ddot((int)length, f->row, 1, f->distances, 1) / 2;
    }
}

static void find_gradient(fit *f) {
    ct_surrogate *m = f->model;
    int size = (int)m->count, info;
    dpotri_("L", &size, m->factor, &size, &info, 1);
    for (size_t k = 0; k < CT_VARIANCES + m->width; k++) {
        double deviation = k < CT_VARIANCES ? variances_deviation : weights_deviation;
        f->gradient[k] = (ct_surrogate_prior(m, k) - m->logs[k]) / (deviation * deviation);
    }
    for (size_t i = 0; i < m->count; i++)
        add_column(f, i);
}

static void take_step(fit *f) {
    ct_surrogate *m = f->model;
    for (size_t k = 0; k < CT_VARIANCES + m->width; k++) {
        double agreement = f->gradient[k] * f->last[k];
        if (agreement == 0)
            f->steps[k] = 0.3;
        else
            f->steps[k] = agreement > 0 ? fmin(1.2 * f->steps[k], 1) : f->steps[k] / 2;
        f->last[k] = f->gradient[k];
        m->logs[k] =
            fmin(fmax(m->logs[k] + copysign(f->steps[k], f->gradient[k]), least_log), greatest_log);
    }
}

ct_status ct_surrogate_adapt(ct_surrogate *m, const ct_observation *seen, size_t count, int steps) {
    size_t size = CT_VARIANCES + m->width;
    double *work = CT_ZEROED(double, 3 * size + count * (2 + count));
    if (!work)
        return CT_NO_MEMORY;
    double *row = work + 3 * size;
    fit f = {m, seen, row + 2 * count, row, row + count, work, work + size, work + 2 * size};
    ct_status status = ct_add_overlaps(seen, count, 1, f.overlaps);
    for (int step = 0; status == CT_OK && step < steps; step++) {
        if ((status = ct_surrogate_observe(m, seen, count)) != CT_OK)
            break;
        find_gradient(&f);
        take_step(&f);
    }
    free(work);
    return status;
}
