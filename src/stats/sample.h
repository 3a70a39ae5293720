/* What the statistics of `tune` work on: each instance's curve at each setting of other knobs. */
#ifndef CT_STATS_SAMPLE_H
#define CT_STATS_SAMPLE_H

#include "curve/overlay.h"

typedef struct ct_sample {
    size_t count, setting_count;
    const ct_overlay *overlays; /* one for each setting, of the objectives */
    ct_scoring scoring;
    const uint64_t *keys; /* random, but equal for identical instances */
    int threads;          /* that the statistics may use; 0 means 1 */
} ct_sample;

/* Waking threads costs more than a small sample's statistics. */
static inline int ct_sample_threads(const ct_sample *sample) {
    return sample->overlays[0].step_count < 10000 ? 1 : CT_MAX(sample->threads, 1);
}

typedef struct ct_choice {
    size_t setting;
    double theta;
} ct_choice;

static inline double ct_sample_value(const ct_sample *sample, size_t instance, ct_choice choice) {
    return ct_curve_at(ct_overlay_curve(&sample->overlays[choice.setting], instance), choice.theta);
}

/* A score with its sign turned, if need be, so that more is better. */
static inline double ct_merit(const ct_scoring *scoring, size_t instance, double value) {
    return ct_goal_sign(ct_score_goal(scoring)) * ct_score(scoring, instance, value);
}

static inline double ct_sample_merit(const ct_sample *sample, size_t instance, ct_choice choice) {
    return ct_merit(&sample->scoring, instance, ct_sample_value(sample, instance, choice));
}

/* θ as a place in [0, 1]: linear on a bounded range, and on θ / (1 + θ) otherwise. */
typedef struct ct_axis {
    double low, high;
} ct_axis;

static inline ct_axis ct_sample_axis(const ct_sample *sample) {
    return (ct_axis){sample->overlays[0].steps[0].from, sample->overlays[0].end};
}

static inline double ct_axis_place(ct_axis axis, double theta) {
    return isinf(axis.high) ? ct_squash(theta - axis.low)
                            : (theta - axis.low) / (axis.high - axis.low);
}

static inline double ct_axis_theta(ct_axis axis, double place) {
    if (place >= 1)
        return axis.high;
    return axis.low + (isinf(axis.high) ? ct_unsquash(place) : place * (axis.high - axis.low));
}

#endif
