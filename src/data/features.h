/* A table with a named row of numbers for each instance: CSV, or ARFF as ASlib writes it. */
#ifndef CT_DATA_FEATURES_H
#define CT_DATA_FEATURES_H

#include "io/input.h"
#include "io/names.h"
#include "io/words.h"

typedef enum ct_feature_kind : uint8_t {
    CT_HOLDS_NOTHING,
    CT_HOLDS_NUMBERS,
    CT_HOLDS_WORDS /* each stands as its ct_category_code */
} ct_feature_kind;

/* Zeroed, it is empty. */
typedef struct ct_features {
    ct_names instances; /* numbered from 1 if the table does not name them */
    bool names_instances;
    ct_words columns;
    CT_VECTOR(ct_feature_kind) kinds;
    CT_VECTOR(double) cells; /* NaN where one is missing */
} ct_features;

/* Of repeated measurements, the first is kept. With `wanted`, the other columns are passed over.
 * Free the table in any case. */
ct_status ct_features_read(ct_features *features, ct_input *input, const ct_words *wanted);
/* The same from a file, or from the features of a scenario. */
ct_status ct_features_open(ct_features *features, const char *path, const ct_words *wanted,
                           ct_error *error);
void ct_features_free(ct_features *features);

/* The place of a word in a list, or -1. */
int ct_place_of(const ct_words *words, const char *word);

#endif
