/* The weighted set cover family. */
#ifndef CT_SETCOVER_SETCOVER_H
#define CT_SETCOVER_SETCOVER_H

#include "families/item_table.h"

/* Row r's list is items[starts[r]] up to items[starts[r + 1]]. */
typedef struct ct_lists {
    size_t *starts;
    uint32_t *items;
} ct_lists;

static inline uint32_t ct_list_length(const ct_lists *lists, size_t row) {
    return (uint32_t)(lists->starts[row + 1] - lists->starts[row]);
}

/* A loop in which `at` points to each item of a row. */
// NOLINTBEGIN(bugprone-macro-parentheses): `at` is declared
#define CT_FOR_LIST(at, lists, row)                                                                \
    for (const uint32_t *at = (lists)->items + (lists)->starts[row],                               \
                        *at##_end = (lists)->items + (lists)->starts[(row) + 1];                   \
         at < at##_end; at++)

// NOLINTEND(bugprone-macro-parentheses)

/* One block of memory. */
typedef struct ct_duals {
    double *of_element, mean;
    double *cheapest; /* by element: the least cost of its sets */
    double *use;      /* by set: how often the relaxation selected it */
} ct_duals;

typedef struct ct_cover {
    uint32_t element_count;
    ct_numbers costs;
    ct_lists elements_of, sets_of;
    ct_duals *_Atomic duals; /* see ct_cover_duals */
} ct_cover;

ct_status ct_cover_read(ct_input *input, const ct_value *options, void **instance);
ct_status ct_cover_from_arrays(const ct_array *arrays, size_t count, const ct_value *options,
                               void **instance, ct_error *error);

/* Works them out on the first call. NULL if that fails the run. */
const ct_duals *ct_cover_duals(const ct_cover *cover, ct_chooser *chooser);

/* `covers` counts the chosen sets that hold each element, and is kept up. */
bool ct_drop_if_redundant(const ct_cover *cover, uint32_t *covers, uint32_t set);

double ct_cover_run(const void *instance, ct_tracer *tracer, ct_solution *solution);

extern const ct_feature ct_cover_features[];
double ct_cover_run_rule(const void *instance, ct_chooser *chooser, ct_solution *solution);

#endif
