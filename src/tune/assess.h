/* What `tune` says about its answer, beyond the answer itself. */
#ifndef CT_TUNE_ASSESS_H
#define CT_TUNE_ASSESS_H

#include "io/optima.h"
#include "stats/paired.h"
#include "tune/tuning.h"

/* The whole of `tune`, on the curves that `gather` puts into the tuning's batch. */
typedef ct_status (*ct_gather)(ct_tuning *tuning, ct_error *error);
ct_status ct_tune_on(ct_job *job, ct_gather gather, ct_result *result, ct_error *error);

/* Sets the best and the recommended θ. */
ct_status ct_find_choices(ct_tuning *tuning, ct_error *error);

/* Puts "recommended" and "estimate". */
void ct_put_estimates(const ct_tuning *tuning, ct_result *result);

/* Puts "estimate.optima", if any optimum is known from `optima` or from the instances' files. */
ct_status ct_put_optima_gaps(const ct_tuning *tuning, const ct_optima *optima, ct_result *result,
                             ct_error *error);

static inline double ct_certificate_delta(const ct_tuning *tuning) {
    return ct_job_delta(tuning->job) * (tuning->pace.point_count ? CT_GRID_SHARE_OF_DELTA : 1);
}

ct_status ct_put_certificate(const ct_tuning *tuning, ct_result *result);
ct_status ct_put_figures(const ct_tuning *tuning, ct_result *result);

/* Runs the --test instances, and puts "test". */
ct_status ct_put_test(const ct_tuning *tuning, ct_result *result, ct_error *error);

/* Writes the files of --curve and --instance-curves. */
ct_status ct_write_curve_files(const ct_tuning *tuning, ct_error *error);

#endif
