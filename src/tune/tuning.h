/* The state that `tune` and `plan` share: the instances' curves, ready for the statistics. */
#ifndef CT_TUNE_TUNING_H
#define CT_TUNE_TUNING_H

#include "stats/certificate.h"
#include "stats/recommend.h"
#include "tune/knobs.h"
#include "tune/pace.h"
#include "tune/save.h"

/* A sample, and the arrays that it points into. */
typedef struct ct_owned_sample {
    ct_sample sample;
    ct_overlay *overlays;
    const ct_curve **curves;
    double *scales, *defaults;
    uint64_t *keys;
} ct_owned_sample;

typedef struct ct_tuning {
    ct_job *job;
    ct_axis range;
    ct_scoring scoring;
    ct_knobs knobs;
    ct_pace pace;
    ct_batch batch;
    ct_shard shard;
    ct_save save;
    bool shards_missing;
    atomic_size_t pieces, instances; /* so far */
    ct_owned_sample all;
    ct_owned_sample distinct; /* without repeats; empty if there are none */
    ct_curve *mean;           /* at the best setting */
    ct_choice best, recommended;
    ct_recommendation recommendation;
    uint8_t *folds; /* by instance */
} ct_tuning;

/* Checks the options. Free the tuning in any case. */
ct_status ct_tuning_start(ct_tuning *tuning, ct_job *job, ct_error *error);
void ct_tuning_free(ct_tuning *tuning);

/* Reads the instances, finds their curves, and does what --save asks. */
ct_status ct_tuning_sweep(ct_tuning *tuning, ct_error *error);

/* Makes the samples from the curves. */
ct_status ct_tuning_lay_out(ct_tuning *tuning);

/* From the samples, finds the mean and the best θ. */
ct_status ct_tuning_find_best(ct_tuning *tuning, ct_error *error);

/* Checks that a record from the file at `path` has the curves that this tuning needs. */
ct_status ct_tuning_check_saved(const ct_tuning *tuning, const ct_record *record, const char *path,
                                ct_error *error);

/* Checks an instance against --max-size, and notes its scale. */
ct_status ct_tuning_admit(const ct_tuning *tuning, const void *instance, ct_record *record,
                          ct_error *error);
ct_status ct_tuning_check_value(const ct_tuning *tuning, double value, ct_error *error);

/* A certificate needs a range known beforehand, so a `value` with none is certified as `gain`. */
ct_score_kind ct_certified_score(const ct_tuning *tuning, ct_interval *range);

/* Why these instances can have no certificate; NULL if they can. */
const char *ct_obstacle_to_proof(const ct_tuning *tuning, const ct_batch *batch);

/* Sets `repeated[i]` if an earlier record, or one of `known`, is identical. `known` may be NULL. */
ct_status ct_find_repeats(const ct_batch *batch, const ct_batch *known, bool **repeated,
                          size_t *count);

/* Puts a choice's "theta" under `parent`, and its "options" if there are knobs. */
void ct_put_choice(const ct_tuning *tuning, const char *parent, ct_choice choice,
                   ct_result *result);

double ct_mean_score(const ct_sample *sample, const ct_choice *choice /* NULL for the default */);

#endif
