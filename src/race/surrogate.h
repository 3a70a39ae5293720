/* A Gaussian process on runs: a smooth effect of the setting, one of that very setting, one of the
 * instance, and noise. The covariance is signal · exp(-½ Σ weight · distance²) + roughness · [the
 * same setting] + instance · [the same one] + noise + 1. To adapt, observe or sample, hold the lock
 * of base/blas.h. */
#ifndef CT_RACE_SURROGATE_H
#define CT_RACE_SURROGATE_H

#include "data/run.h"
#include "data/space.h"

/* The mean response of some runs of one setting. */
typedef struct ct_observation {
    const double *places;
    const ct_run *runs;
    size_t count;
    double response;
} ct_observation;

/* The logs of these come first, and then that of each parameter's weight. */
enum { CT_SIGNAL, CT_INSTANCE, CT_NOISE, CT_ROUGHNESS, CT_VARIANCES };

typedef struct ct_surrogate {
    const ct_space *space;
    size_t width;
    double *logs, *values; /* the second are the first's exponentials, in units of `scale` */
    double mean;
    double scale, instance_scale; /* the caller sets these: a response's spread within an instance,
                                     and in all */

    size_t count;    /* of observations */
    double *columns; /* their places, a parameter after another */
    double *factor;  /* the covariance's, lower and by columns */
    double *weights; /* the responses, solved by the covariance */
} ct_surrogate;

/* Starts at the prior. Free it in any case. */
ct_status ct_surrogate_start(ct_surrogate *model, const ct_space *space);
void ct_surrogate_free(ct_surrogate *model);

/* Takes that many steps towards the most probable weights and variances. It must then be told its
 * observations again. */
ct_status ct_surrogate_adapt(ct_surrogate *model, const ct_observation *observations, size_t count,
                             int steps);
double ct_surrogate_prior(const ct_surrogate *model, size_t index);

/* Takes time that is cubic in `count`. */
ct_status ct_surrogate_observe(ct_surrogate *model, const ct_observation *observations,
                               size_t count);

/* Sets the effect of each instance, on the scale of the responses. */
void ct_surrogate_offsets(const ct_surrogate *model, const ct_observation *observations,
                          double *offsets, size_t instances);

/* The standard deviation of one of the parts, on that scale. */
double ct_surrogate_deviation(const ct_surrogate *model, int part);

/* The posterior mean, less any instance's effect. `row` has room for `model->count`. */
double ct_surrogate_mean(const ct_surrogate *model, const double *places, double *row);

/* `draws` joint samples of the posterior at `count` settings, one after another, with the
 * deviations times `spread`. The first is the mean itself. */
ct_status ct_surrogate_sample(const ct_surrogate *model, const double *const *places, size_t count,
                              size_t draws, double spread, ct_random *random, double *samples);

/* For the fit. Sets `row` to the settings' part of the covariance with the first `count` of the
 * `columns`, which are `stride` apart. */
void ct_signal_row(const ct_surrogate *model, const double *places, const double *columns,
                   size_t stride, size_t count, double *row);
/* Adds `weight` times the squared distances in one parameter. */
void ct_add_distances(bool is_category, double place, const double *column, size_t count,
                      double weight, double *row);
/* Adds `weight` times the share of their instances that two observations have in common to a lower
 * triangle. */
ct_status ct_add_overlaps(const ct_observation *observations, size_t count, double weight,
                          double *matrix);

#endif
