/* Records' curves, laid out for the statistics. */
#ifndef CT_TUNE_SAMPLES_H
#define CT_TUNE_SAMPLES_H

#include "data/records.h"
#include "stats/sample.h"
#include "stats/split.h"

/* A sample, and the arrays that it points into. Zeroed, it is empty. */
typedef struct ct_owned_sample {
    ct_sample sample;
    ct_overlay *overlays;
    const ct_curve **curves;
    double *scales, *defaults;
    uint64_t *keys;
} ct_owned_sample;

/* Set the sample's count, settings, threads and kind of scoring first. `indices` is NULL for all
 * the records. Free it in any case. */
ct_status ct_fill_sample(ct_owned_sample *owned, const ct_records *records, const uint32_t *indices,
                         uint64_t seed);
void ct_sample_free(ct_owned_sample *owned);

double ct_mean_score(const ct_sample *sample, const ct_choice *choice /* NULL for the default */);

#endif
