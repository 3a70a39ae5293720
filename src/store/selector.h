/* The inside of a selector. */
#ifndef CT_STORE_SELECTOR_H
#define CT_STORE_SELECTOR_H

#include "io/json.h"
#include "io/words.h"
#include "trees/forest.h"
#include <certune/select.h>

constexpr size_t CT_MOST_PRESOLVERS = 3;

typedef struct ct_schedule {
    size_t count;
    ct_presolver items[CT_MOST_PRESOLVERS];
} ct_schedule;

struct ct_selector {
    ct_words algorithms, features;
    CT_VECTOR(bool) holds_words; /* by feature */
    ct_words steps;              /* that compute the features, where a scenario names them */
    size_t single_best;
    ct_schedule schedule;
    ct_forest forest; /* with an output for each algorithm; empty if there are no features */
};

/* As ct_selector_pick. `columns` gives the place in `values` of each feature, or is NULL. */
size_t ct_selector_pick_from(const ct_selector *selector, const double *values,
                             const uint32_t *columns);

bool ct_is_selector_json(const json_t *json);
/* `source` names the file in messages. Free `*selector` in any case. */
ct_status ct_selector_of_json(const json_t *json, const char *source, ct_selector **selector,
                              ct_error *error);

#endif
