/* Online bin packing: each item is placed before the next is seen. */
#ifndef CT_BINPACKING_BINPACKING_H
#define CT_BINPACKING_BINPACKING_H

#include "families/items.h"

/* The sizes are the only column. */
typedef ct_items ct_arrivals;

enum { CT_BINPACKING_CAPACITY };

ct_status ct_arrivals_read(ct_input *input, const ct_value *options, void **instance);
ct_status ct_arrivals_from_arrays(const ct_array *arrays, size_t count, const ct_value *options,
                                  void **instance, ct_error *error);

double ct_binpacking_run(const void *instance, ct_tracer *tracer, ct_solution *solution);

extern const ct_feature ct_binpacking_features[];
double ct_binpacking_run_rule(const void *instance, ct_chooser *chooser, ct_solution *solution);

#endif
