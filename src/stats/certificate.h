/* The certificate of `tune`. docs/guarantees.md has the proof. */
#ifndef CT_STATS_CERTIFICATE_H
#define CT_STATS_CERTIFICATE_H

#include "stats/evidence.h"
#include "stats/sample.h"

typedef struct ct_certificate {
    ct_interval mean; /* holds the true mean score of the choice */
    double regret;    /* no θ or setting has a true mean better by more than this */
} ct_certificate;

/* `range` holds every score that could come. With probability 1 - δ the result is true for all
 * choices at once, so they may be picked from the sample in any way. `rival` is a guess at the best
 * choice, which only makes the regret tighter. */
ct_status ct_certify(const ct_sample *sample, ct_interval range, double delta, ct_choice choice,
                     ct_choice rival, ct_certificate *certificate);

constexpr int CT_BAND_DEPTH = 6;
static_assert(CT_BAND_CELLS == 1 << CT_BAND_DEPTH);

typedef struct ct_band_cell {
    double from, mean; /* the sample's mean score there */
    ct_interval holds; /* the true mean of every θ up to the next cell */
} ct_band_cell;

/* The cells of one depth, to draw. They are among those of ct_certify, and hold with it. */
void ct_find_band(const ct_sample *sample, size_t setting, ct_interval range, double delta,
                  ct_band_cell *band);

/* An estimate of the instances, like these, that a regret of at most `regret` would need. */
double ct_instances_for_regret(const ct_sample *sample, ct_interval range, double delta,
                               ct_choice choice, ct_choice rival, double regret);

/* An estimate of the instances that would prove a mean above 0, given such draws. */
double ct_instances_for_gain(const ct_two_sided *gains, double delta);

#endif
