/* The 0-1 knapsack family. */
#ifndef CT_KNAPSACK_KNAPSACK_H
#define CT_KNAPSACK_KNAPSACK_H

#include "families/item_table.h"

typedef struct ct_knapsack {
    ct_numbers values, sizes;
    double capacity;
    int64_t *units,
        capacity_units; /* as from ct_whole_units: what fits cannot depend on rounding */
    ct_names names;
    ct_note unused;
} ct_knapsack;

enum { CT_KNAPSACK_CAPACITY };

ct_status ct_knapsack_read(ct_input *input, const ct_value *options, void **instance);
ct_status ct_knapsack_sweep(const void *instance, ct_tracer *tracer, double end, ct_curve *curve);

#endif
