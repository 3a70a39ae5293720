/* The 0-1 knapsack family. */
#ifndef CT_KNAPSACK_KNAPSACK_H
#define CT_KNAPSACK_KNAPSACK_H

#include "families/items.h"

enum { CT_VALUES, CT_SIZES, CT_KNAPSACK_COLUMNS };

enum { CT_KNAPSACK_CAPACITY };

ct_status ct_knapsack_read(ct_input *input, const ct_value *options, void **instance);
ct_status ct_knapsack_from_arrays(const ct_array *arrays, size_t count, const ct_value *options,
                                  void **instance, ct_error *error);
ct_status ct_knapsack_sweep(const void *instance, ct_tracer *tracer, double end, ct_curve *curve);

#endif
