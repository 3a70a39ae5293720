/* Where exact curves would not fit the budget, trades exactness for instances: a grid of θ. */
#ifndef CT_TUNE_GRID_H
#define CT_TUNE_GRID_H

#include "run/batch.h"

constexpr int CT_FINEST_GRID = 128;
constexpr int CT_COARSEST_GRID = 8;

/* The grid was picked by looking at the clock, so each of the five that it could have been takes a
 * fifth of the share of δ that the exact certificate leaves unused. */
constexpr double CT_GRID_SHARE_OF_DELTA = 1.0 / 37 / 5;

/* Start it zeroed, but for the first five members. */
typedef struct ct_grid {
    const ct_runner *runner;
    bool allowed;
    double default_theta;
    ct_axis range;
    size_t setting_count;
    pthread_mutex_t lock;
    double run_seconds, run_share; /* of single runs on the instances so far */
    size_t runs;
    atomic_size_t point_count; /* 0 while curves are exact */
    double points[CT_FINEST_GRID + 1];
} ct_grid;

void ct_grid_note_run(ct_grid *grid, double seconds, double share);

/* Whether to use the grid from now on. Once true, it stays so. */
bool ct_grid_is_wanted(ct_grid *grid, const ct_batch *batch);

/* Leaves in `worker->curve` the step function of the runs at the grid's points. */
ct_status ct_evaluate_grid(const ct_grid *grid, ct_worker *worker, const void *instance,
                           const ct_value *options, ct_error *error);

/* Replaces a curve by its values at the grid's points. */
ct_status ct_restrict_to_grid(const ct_grid *grid, ct_curve **curve);

/* The last point of the grid that is not above θ; θ itself if there is no grid. */
double ct_grid_point(const ct_grid *grid, double theta);

#endif
