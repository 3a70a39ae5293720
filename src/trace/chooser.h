/* The inside of a chooser. */
#ifndef CT_TRACE_CHOOSER_H
#define CT_TRACE_CHOOSER_H

#include "base/arena.h"
#include "base/stop.h"
#include <certune/chooser.h>

/* Set the first five members, and zero the rest. It serves one run after another. */
struct ct_chooser {
    const ct_feature *features;
    size_t width;
    const ct_value *options;
    const ct_stop *stop; /* may be NULL */
    const double *weights;

    /* Above 0, each score gets Gumbel noise of this scale. */
    double temperature;
    ct_random random;

    /* If set, it makes each choice among two or more candidates, whose features are finite. */
    size_t (*delegate)(ct_chooser *chooser, const double *features, size_t count);
    void *delegate_context;

    ct_arena scratch;
    ct_error failure;
};

size_t ct_feature_count(const ct_feature *features);

/* Takes back the scratch of the last run, and forgets its failure. */
void ct_chooser_start(ct_chooser *chooser);
void ct_chooser_free(ct_chooser *chooser);

/* The choice by the weights alone, for a delegate. */
size_t ct_choose_by_weights(const ct_chooser *chooser, const double *features, size_t count);

#endif
