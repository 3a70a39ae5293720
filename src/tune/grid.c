#include "tune/grid.h"

void ct_grid_note_run(ct_grid *grid, double seconds, double share) {
    pthread_mutex_lock(&grid->lock);
    grid->run_seconds += seconds;
    grid->run_share += share;
    grid->runs++;
    pthread_mutex_unlock(&grid->lock);
}

/* Evenly spread short decimals, and the default. */
static void lay_grid(ct_grid *grid, int size) {
    double usual = grid->default_theta;
    size_t count = 0;
    for (int i = 0; i < size; i++) {
        double from = ct_axis_theta(grid->range, (double)i / size),
               to = ct_axis_theta(grid->range, (i + 0.5) / size);
        double point = i ? ct_short_theta(from, to) : from;
        if (count && usual > grid->points[count - 1] && usual < point)
            grid->points[count++] = usual;
        grid->points[count++] = point;
    }
    if (usual > grid->points[count - 1] && usual < grid->range.high)
        grid->points[count++] = usual;
    grid->point_count = count;
}

static void decide(ct_grid *grid, const ct_batch *batch) {
    const ct_runner *runner = grid->runner;
    double now = ct_now(), spent = now - runner->started, left = runner->stop.deadline - now,
           done = batch->fraction;
    if (spent < 0.1 * runner->budget || spent * (1 - done) <= left * done || !(grid->run_share > 0))
        return;
    double threads = fmin(ct_runner_threads(runner), (double)grid->runs / grid->run_share);
    double point_seconds = grid->run_seconds / grid->run_share * (double)grid->setting_count;
    int size = CT_FINEST_GRID;
    while (size > CT_COARSEST_GRID && size * point_seconds / threads > 0.7 * left)
        size /= 2;
    /* Exactness is only given up for at least twice the instances. */
    if (2 * size * point_seconds * done < batch->work_seconds)
        lay_grid(grid, size);
}

bool ct_grid_is_wanted(ct_grid *grid, const ct_batch *batch) {
    if (!grid->allowed)
        return false;
    pthread_mutex_lock(&grid->lock);
    if (!grid->point_count)
        decide(grid, batch);
    pthread_mutex_unlock(&grid->lock);
    return grid->point_count > 0;
}

ct_status ct_evaluate_grid(const ct_grid *grid, ct_worker *worker, const void *instance,
                           const ct_value *options, ct_error *error) {
    ct_curve_restart(worker->curve, grid->range.high);
    for (size_t i = 0; i < grid->point_count; i++) {
        double value;
        if (ct_should_stop(&grid->runner->stop))
            return CT_STOPPED;
        CT_TRY(ct_evaluate_at(worker, instance, options, grid->points[i], nullptr, &value, error));
        CT_TRY(ct_curve_append(worker->curve, grid->points[i], value));
    }
    return CT_OK;
}

ct_status ct_restrict_to_grid(const ct_grid *grid, ct_curve **curve) {
    ct_curve *coarse = ct_curve_new(grid->range.high);
    ct_status status = coarse ? CT_OK : CT_NO_MEMORY;
    for (size_t i = 0; status == CT_OK && i < grid->point_count; i++)
        status = ct_curve_append(coarse, grid->points[i], ct_curve_at(*curve, grid->points[i]));
    ct_curve_free(status == CT_OK ? *curve : coarse);
    *curve = status == CT_OK ? coarse : *curve;
    return status;
}

double ct_grid_point(const ct_grid *grid, double theta) {
    size_t count = grid->point_count;
    while (count > 1 && grid->points[count - 1] > theta)
        count--;
    return count ? grid->points[count - 1] : theta;
}
