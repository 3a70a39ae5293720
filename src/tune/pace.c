#include "tune/pace.h"

void ct_pace_note_run(ct_pace *pace, double seconds, double share) {
    pthread_mutex_lock(&pace->lock);
    pace->run_seconds += seconds;
    pace->run_share += share;
    pace->runs++;
    pthread_mutex_unlock(&pace->lock);
}

/* Evenly spread short decimals, and the default. */
static void lay_grid(ct_pace *pace, int size) {
    double usual = pace->job->family->theta_default;
    size_t count = 0;
    for (int i = 0; i < size; i++) {
        double from = ct_axis_theta(pace->range, (double)i / size),
               to = ct_axis_theta(pace->range, (i + 0.5) / size);
        double point = i ? ct_short_theta(from, to) : from;
        if (count && usual > pace->points[count - 1] && usual < point)
            pace->points[count++] = usual;
        pace->points[count++] = point;
    }
    if (usual > pace->points[count - 1] && usual < pace->range.high)
        pace->points[count++] = usual;
    pace->point_count = count;
}

static void decide(ct_pace *pace, const ct_batch *batch) {
    const ct_job *job = pace->job;
    double now = ct_now(), spent = now - job->runner.started,
           left = job->runner.stop.deadline - now, done = batch->fraction;
    if (spent < 0.1 * ct_job_number(job, CT_OPT_BUDGET) || spent * (1 - done) <= left * done ||
        !(pace->run_share > 0))
        return;
    double threads = fmin(ct_runner_threads(&job->runner), (double)pace->runs / pace->run_share);
    double point_seconds = pace->run_seconds / pace->run_share * (double)pace->setting_count;
    int size = CT_FINEST_GRID;
    while (size > CT_COARSEST_GRID && size * point_seconds / threads > 0.7 * left)
        size /= 2;
    /* Exactness is only given up for at least twice the instances. */
    if (2 * size * point_seconds * done < batch->work_seconds)
        lay_grid(pace, size);
}

bool ct_pace_wants_grid(ct_pace *pace, const ct_batch *batch) {
    /* Saved curves are exact, and ranks could not agree on a grid. */
    if (!ct_job_given(pace->job, CT_OPT_BUDGET) || ct_job_given(pace->job, CT_OPT_SAVE) ||
        pace->job->runner.team)
        return false;
    pthread_mutex_lock(&pace->lock);
    if (!pace->point_count)
        decide(pace, batch);
    pthread_mutex_unlock(&pace->lock);
    return pace->point_count > 0;
}

ct_status ct_evaluate_grid(const ct_pace *pace, ct_worker *worker, const void *instance,
                           const ct_value *options, ct_error *error) {
    ct_curve_restart(worker->curve, pace->range.high);
    for (size_t i = 0; i < pace->point_count; i++) {
        double value;
        if (ct_should_stop(&pace->job->runner.stop))
            return CT_STOPPED;
        CT_TRY(ct_evaluate_at(worker, instance, options, pace->points[i], nullptr, &value, error));
        CT_TRY(ct_curve_append(worker->curve, pace->points[i], value));
    }
    return CT_OK;
}

ct_status ct_restrict_to_grid(const ct_pace *pace, ct_curve **curve) {
    ct_curve *coarse = ct_curve_new(pace->range.high);
    ct_status status = coarse ? CT_OK : CT_NO_MEMORY;
    for (size_t i = 0; status == CT_OK && i < pace->point_count; i++)
        status = ct_curve_append(coarse, pace->points[i], ct_curve_at(*curve, pace->points[i]));
    ct_curve_free(status == CT_OK ? *curve : coarse);
    *curve = status == CT_OK ? coarse : *curve;
    return status;
}

double ct_grid_point(const ct_pace *pace, double theta) {
    size_t count = pace->point_count;
    while (count > 1 && pace->points[count - 1] > theta)
        count--;
    return count ? pace->points[count - 1] : theta;
}
