#include "stats/verdict.h"

#include "stats/capped_mean.h"
#include <math.h>

/* A clock can pick among so many sizes of sample, each with exact curves or one of five grids. */
constexpr double sizes_after_clock = 64;
constexpr double grids_after_clock = 6;

/* The theorem leaves 0.16 δ² unspent, and all that a clock could pick shares that. */
static double delta_of(const ct_trial *trial) {
    double delta = 1 - trial->confidence;
    return trial->cut_by_clock ? 0.15 * delta * delta / (sizes_after_clock * grids_after_clock)
                               : delta;
}

ct_status ct_check_proof_options(double confidence, double holdout, ct_error *error) {
    if (!(confidence >= 0.5 && confidence < 1))
        return ct_fail(error, CT_BAD_USAGE, "`confidence` must be at least 0.5, and below 1");
    if (!(holdout >= 0 && holdout <= 0.9))
        return ct_fail(error, CT_BAD_USAGE, "`holdout` must be from 0 to 0.9");
    return CT_OK;
}

size_t ct_count_after_clock(size_t done) {
    size_t count = 0;
    for (int rung = 0; rung < sizes_after_clock - 1 && (size_t)exp2(rung / 2.0) <= done; rung++)
        count = (size_t)exp2(rung / 2.0);
    return count;
}

double ct_instances_for_proof(const double *gains, size_t count, double confidence,
                              double holdout) {
    return ceil(ct_held_out_needed(gains, count, 1 - confidence) / holdout);
}

/* Returns whether all are finite. */
static bool gather(const ct_trial *trial, const ct_indices *indices, double *gains) {
    bool finite = true;
    for (size_t i = 0; i < indices->count; i++) {
        gains[i] = trial->gains[indices->items[i]];
        finite = finite && isfinite(gains[i]);
    }
    return finite;
}

static void estimate(ct_verdict *verdict, const double *gains, size_t count, double holdout) {
    ct_paired paired = {};
    for (size_t i = 0; i < count; i++)
        ct_paired_add(&paired, gains[i]);
    verdict->estimate = paired.mean;
    /* Copies add no precision. */
    double copies = fmax((double)count / (double)verdict->instances, 1);
    verdict->standard_error = ct_standard_error(&paired) * sqrt(copies);
    verdict->status = paired.mean > 0 ? CT_UNPROVED : CT_KEEP_DEFAULT;
    /* The instances at hand have been seen not to do. */
    double needed = ct_instances_for_proof(gains, count, verdict->confidence, holdout);
    verdict->instances_needed =
        isnan(needed) ? NAN : fmax(needed, ceil(1.5 * (double)verdict->instances));
}

/* The weaker of the bounds with and without copies, at the cap of the one without. */
static void judge(const ct_trial *trial, double *gains, ct_verdict *verdict) {
    const ct_split *split = trial->split;
    size_t count = split->held_out.count;
    gather(trial, &split->searched, gains);
    double first_cap = ct_first_cap(gains, split->searched.count), with_copies = INFINITY;
    bool finite = gather(trial, &split->with_copies, gains);
    if (finite && split->with_copies.count)
        with_copies =
            ct_bound_capped_mean(gains, split->with_copies.count, first_cap, delta_of(trial))
                .at_least;
    if (!gather(trial, &split->held_out, gains) || !finite) {
        verdict->obstacle = "some held-out instance has no finite result";
        return;
    }
    estimate(verdict, gains, count, (double)count / (double)split->distinct);
    if (trial->obstacle)
        return;
    ct_capped_mean bound = ct_bound_capped_mean(gains, count, first_cap, delta_of(trial));
    verdict->gain_at_least = fmin(bound.at_least, with_copies);
    verdict->loss_cap = bound.cap;
    verdict->beyond_cap = bound.beyond_cap;
    if (verdict->gain_at_least > 0) {
        verdict->status = CT_PROVED;
        verdict->instances_needed = NAN;
    }
}

ct_status ct_judge(const ct_trial *trial, ct_verdict *verdict) {
    const ct_split *split = trial->split;
    *verdict = (ct_verdict){.status = CT_UNPROVED,
                            .instances = split->distinct,
                            .held_out = split->held_out.count,
                            .confidence = trial->confidence,
                            .gain_at_least = NAN,
                            .loss_cap = NAN,
                            .beyond_cap = NAN,
                            .obstacle = trial->obstacle,
                            .estimate = NAN,
                            .standard_error = NAN,
                            .default_mean = trial->default_mean,
                            .instances_needed = NAN};
    if (!split->held_out.count) {
        verdict->obstacle = trial->obstacle ? trial->obstacle : "no instance was held out";
        return CT_OK;
    }
    double *gains =
        CT_NEW(double, split->searched.count + split->held_out.count + split->with_copies.count);
    if (!gains)
        return CT_NO_MEMORY;
    judge(trial, gains, verdict);
    free(gains);
    return CT_OK;
}

void ct_judge_by_estimate(ct_verdict *verdict, const double *gains, size_t count, double holdout) {
    if (verdict->status != CT_PROVED && count)
        estimate(verdict, gains, count, holdout);
}
