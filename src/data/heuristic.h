/* A family, with the values of its options. */
#ifndef CT_DATA_HEURISTIC_H
#define CT_DATA_HEURISTIC_H

#include <certune/family.h>

typedef struct ct_heuristic {
    const ct_family *given; /* may be of an earlier version, and so shorter */
    ct_family family;       /* whole, and adjusted to the values by ct_heuristic_configure */
    ct_value *values;
    struct ct_named_features *named; /* those of an option */
    /* If set, θ is that one of these weights. */
    bool varies_weight;
    size_t varied;
    double weights[CT_MOST_FEATURES];
} ct_heuristic;

/* Checks the family. Free the heuristic in any case. */
ct_status ct_heuristic_start(ct_heuristic *heuristic, const ct_family *given, ct_error *error);
void ct_heuristic_free(ct_heuristic *heuristic);

ct_status ct_heuristic_set(ct_heuristic *heuristic, const char *option, const char *value,
                           ct_error *error);
ct_status ct_heuristic_configure(ct_heuristic *heuristic, ct_error *error);

/* Makes θ that weight of the rule, on the range that its size suggests. */
void ct_vary_weight(ct_heuristic *heuristic, const double *weights, size_t count, size_t varied);

ct_status ct_check_family(const ct_family *family, ct_error *error);

/* A checked family of any version, with the members that it lacks zeroed. */
ct_family ct_whole_family(const ct_family *given);

void ct_destroy_instance(const ct_family *family, void *instance);

#endif
