/* What an instance's objective counts as. Each score is monotone in the objective. */
#ifndef CT_CURVE_SCORE_H
#define CT_CURVE_SCORE_H

#include "curve/curve.h"
#include <certune/tune.h>

#define CT_SCORE_NAMES "value|share|gain"

typedef struct ct_scoring {
    ct_score_kind kind;
    ct_goal goal;           /* of the objective */
    double cap;             /* on the size of a gain */
    const double *scales;   /* by instance, for `share` */
    const double *defaults; /* by instance: the objective at the default, for `gain` */
} ct_scoring;

/* The improvement from `base` to `value`, as a share of the larger. Neither is negative. */
static inline double ct_gain(ct_goal goal, double base, double value) {
    return value == base ? 0 : ct_goal_sign(goal) * (value - base) / CT_MAX(value, base);
}

static inline double ct_score(const ct_scoring *scoring, size_t instance, double value) {
    if (scoring->kind == CT_SCORE_VALUE)
        return value;
    if (scoring->kind == CT_SCORE_SHARE)
        return scoring->scales[instance] > 0 ? CT_MIN(value / scoring->scales[instance], 1) : 0;
    double gain = ct_gain(scoring->goal, scoring->defaults[instance], value);
    return CT_MAX(-scoring->cap, CT_MIN(gain, scoring->cap));
}

/* Fetches what ct_score reads of an instance, and the instance's entry in the caller's array. */
static inline void ct_prefetch_instance(const ct_scoring *scoring, const double *own,
                                        size_t instance) {
    __builtin_prefetch(own + instance);
    if (scoring->kind != CT_SCORE_VALUE)
        __builtin_prefetch((scoring->kind == CT_SCORE_SHARE ? scoring->scales : scoring->defaults) +
                           instance);
}

static inline ct_goal ct_score_goal(const ct_scoring *scoring) {
    return scoring->kind == CT_SCORE_GAIN ? CT_MAXIMISE : scoring->goal;
}

static inline const char *ct_score_name(ct_score_kind kind) {
    return kind == CT_SCORE_VALUE ? "value" : kind == CT_SCORE_SHARE ? "share" : "gain";
}

#endif
