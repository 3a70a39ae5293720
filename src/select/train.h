/* Learns one selector from some of the instances. */
#ifndef CT_SELECT_TRAIN_H
#define CT_SELECT_TRAIN_H

#include "select/replay.h"

constexpr size_t CT_SELECT_TREES = 200;

/* Zeroed, it is empty. */
typedef struct ct_trained {
    ct_selector *selector;
    ct_steps steps;
    ct_indices columns; /* the place in the data of each of the selector's features */
    double *importance; /* by the selector's features */
    uint32_t *picks;    /* for each training row, by the trees that did not see it */
} ct_trained;

/* Free `trained` in any case. */
ct_status ct_train_selector(const ct_select_data *data, const ct_indices *rows, uint64_t seed,
                            const ct_stop *stop, ct_trained *trained);
void ct_trained_free(ct_trained *trained);

size_t ct_trained_pick(const ct_trained *trained, const ct_select_data *data, size_t row);

/* A selector that always picks that algorithm. Free it in any case. */
ct_status ct_constant_selector(const ct_select_data *data, size_t algorithm,
                               ct_selector **selector);

#endif
