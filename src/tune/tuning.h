/* The state of a tuning, from its options to its outcome. */
#ifndef CT_TUNE_TUNING_H
#define CT_TUNE_TUNING_H

#include "data/known_optima.h"
#include "stats/certificate.h"
#include "store/curves_journal.h"
#include "tune/grid.h"
#include "tune/knobs.h"
#include "tune/samples.h"

typedef struct ct_tuning {
    ct_tune_outcome outcome; /* first, so that a pointer to it leads back here */
    ct_tune_options options;
    const ct_heuristic *heuristic;
    const ct_instances *given; /* NULL in a merge */
    ct_runner *runner;
    ct_scoring scoring;
    ct_knobs knobs;
    ct_known_optima optima;

    ct_grid grid;
    ct_batch batch;
    ct_save save;
    bool shards_missing;
    atomic_size_t pieces, instances; /* so far */

    ct_owned_sample all;
    ct_owned_sample distinct; /* without repeats; empty if there are none */
    ct_choice best, recommended;
    bool keeps_default; /* and `recommended` means nothing */
    double *fold_gains; /* by instance: that of the choice made without its fold; may be NULL */
} ct_tuning;

/* `t` is zeroed and the heuristic configured. Checks the options. Free the tuning in any case. */
ct_status ct_tuning_start(ct_tuning *t, const ct_heuristic *heuristic,
                          const ct_tune_options *options, ct_runner *runner, ct_error *error);
void ct_tuning_free(ct_tuning *t);

/* Whether other instances than those with curves are held out. */
static inline bool ct_has_test(const ct_tuning *t) {
    return t->options.test || t->batch.is_sample;
}

/* Checks an instance against `max_size`, and notes its scale. */
ct_status ct_tuning_admit(const ct_tuning *t, const void *instance, ct_record *record,
                          ct_error *error);
ct_status ct_tuning_check_value(const ct_tuning *t, double value, ct_error *error);

/* Checks that a record from the file at `path` has the curves that this tuning needs. */
ct_status ct_tuning_check_saved(const ct_tuning *t, const ct_record *record, const char *path,
                                ct_error *error);

/* A sample of those records; of all, if `indices` is NULL. Free it in any case. */
ct_status ct_tuning_sample(const ct_tuning *t, const ct_indices *indices, ct_owned_sample *sample);

/* A certificate needs a range known beforehand, so a `value` with none is certified as `gain`. */
ct_score_kind ct_certified_score(const ct_tuning *t, ct_interval *range);

/* Why these instances are no fair sample, or can have no certificate; NULL if they are, or can. */
const char *ct_obstacle_to_proof(const ct_tuning *t, const ct_batch *batch);
const char *ct_obstacle_to_certificate(const ct_tuning *t, const ct_batch *batch);

/* A record's objective in that score, and its improvement on the default in the tuned score. */
double ct_record_score(const ct_tuning *t, ct_score_kind kind, const ct_record *record,
                       double value);
double ct_record_gain(const ct_tuning *t, const ct_record *record, double value);

static inline double ct_record_value(const ct_record *record, ct_choice choice) {
    return ct_curve_at(record->curves[choice.setting], choice.theta);
}

static inline double ct_recommended_value(const ct_tuning *t, const ct_record *record) {
    return t->keeps_default ? record->default_value : ct_record_value(record, t->recommended);
}

/* With its mean on all the instances. */
ct_tune_choice ct_public_choice(const ct_tuning *t, ct_choice choice);

#endif
