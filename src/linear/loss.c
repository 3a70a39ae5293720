#include "linear/loss.h"

#include "base/memory.h"
#include "base/simd.h"
#include "base/vector_math.h"
#include <math.h>

/* The C library is quicker for one row, and cannot be made vector code for many. */
[[gnu::always_inline]] static inline double logistic(double margin, double target, double *slope,
                                                     bool in_vector) {
    double lead = margin * target, small = in_vector ? ct_decay(fabs(lead)) : exp(-fabs(lead));
    *slope = -target * (lead > 0 ? small : 1) / (1 + small);
    return (in_vector ? ct_log1p_to_one(small) : log1p(small)) + CT_MAX(-lead, 0);
}

static double logistic_value(double margin, double target, double *slope) {
    return logistic(margin, target, slope, false);
}

CT_WIDE static void logistic_values(ct_loss_tile *tile) {
#pragma omp simd
    for (size_t k = 0; k < tile->count; k++)
        tile->values[k] = logistic(tile->margins[k], tile->targets[k], &tile->slopes[k], true);
}

static double logistic_slope(double margin, double target) {
    return -target / (1 + exp(CT_MIN(margin * target, 700)));
}

static double logistic_curvature(double slope, double other_slope) {
    double low = CT_MIN(fabs(slope), fabs(other_slope)),
           high = CT_MAX(fabs(slope), fabs(other_slope));
    double nearest_half = CT_MAX(low, CT_MIN(high, 0.5));
    return nearest_half * (1 - nearest_half);
}

static double logistic_conjugate(double slope, double target) {
    double chance = -slope * target;
    return chance > 0 && chance < 1 ? chance * log(chance) + (1 - chance) * log(1 - chance) : 0;
}

/* The other three are a parabola whose slope is clipped. */
static double clipped_value(double residual, double slope) {
    return slope * (residual - slope / 2);
}

static double hinge_slope(double margin, double target) {
    return -target * CT_MAX(0, CT_MIN(1 - margin * target, 1));
}

static double huber_slope(double margin, double target) {
    return CT_MAX(-1, CT_MIN(margin - target, 1));
}

static double squared_slope(double margin, double target) {
    return margin - target;
}

static double hinge_value(double margin, double target, double *slope) {
    return clipped_value(margin - target, *slope = hinge_slope(margin, target));
}

static double huber_value(double margin, double target, double *slope) {
    return clipped_value(margin - target, *slope = huber_slope(margin, target));
}

static double squared_value(double margin, double target, double *slope) {
    return clipped_value(margin - target, *slope = squared_slope(margin, target));
}

static double huber_curvature(double slope, double other_slope) {
    return slope != other_slope || fabs(slope) < 1;
}

static double hinge_curvature(double slope, double other_slope) {
    return slope == 0 && other_slope == 0 ? 0 : huber_curvature(slope, other_slope);
}

static double squared_curvature(double slope, double other_slope) {
    (void)slope, (void)other_slope;
    return 1;
}

static double parabola_conjugate(double slope, double target) {
    return slope * (target + slope / 2);
}

const ct_loss ct_losses[] = {
    {"logistic", true, true, false, 1, 0.25, logistic_value, logistic_slope, logistic_curvature,
     logistic_conjugate},
    {"hinge", true, false, false, 1, 1, hinge_value, hinge_slope, hinge_curvature,
     parabola_conjugate},
    {"huber", false, false, false, 1, 1, huber_value, huber_slope, huber_curvature,
     parabola_conjugate},
    {"squared", false, false, false, INFINITY, 1, squared_value, squared_slope, squared_curvature,
     parabola_conjugate},
    {"multinomial", true, true, true, M_SQRT2, 0.5, .curvature = logistic_curvature},
};

void ct_find_losses(const ct_loss *loss, ct_loss_tile *tile) {
    if (loss->value == logistic_value) {
        logistic_values(tile);
        return;
    }
    for (size_t k = 0; k < tile->count; k++)
        tile->values[k] = loss->value(tile->margins[k], tile->targets[k], &tile->slopes[k]);
}

double ct_softmax(const double *margins, size_t count, double *probabilities) {
    double greatest = margins[0], total = 0;
    for (size_t k = 1; k < count; k++)
        greatest = CT_MAX(greatest, margins[k]);
    for (size_t k = 0; k < count; k++)
        total += probabilities[k] = exp(CT_MAX(margins[k] - greatest, -700));
    for (size_t k = 0; k < count; k++)
        probabilities[k] /= total;
    return greatest + log(total);
}
