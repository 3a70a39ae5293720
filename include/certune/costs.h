/* A table of recorded costs: one for each candidate on each instance. */
#ifndef CERTUNE_COSTS_H
#define CERTUNE_COSTS_H

#include <certune/curve.h>

typedef struct ct_costs ct_costs;

typedef struct ct_costs_options {
    const char *cost_column; /* NULL where only one column could hold the cost */
    double cutoff; /* a run that reaches it has timed out; NaN for none, or a scenario's own */
    bool has_goal; /* whether `maximise` is set; if not, a scenario says, or less is better */
    bool maximise;
    bool par10;      /* a failure costs ten cutoffs, as a scenario's always does, and not one */
    bool allow_gaps; /* a missing run counts as a failure, and is no error */
} ct_costs_options;

CT_API ct_costs_options ct_costs_defaults(void);

/* Reads a long or wide table, or the runs of an ASlib scenario: its folder, archive or file. The
 * caller frees `*costs`, which is NULL after a failure. */
CT_API ct_status ct_costs_read(const char *path, const ct_costs_options *options, ct_costs **costs,
                               ct_error *error);
/* The same from a row of `cells` for each instance, with NaN or infinity for a failure. */
CT_API ct_status ct_costs_from_matrix(const double *cells, size_t instances,
                                      const char *const *candidates, size_t candidate_count,
                                      const ct_costs_options *options, ct_costs **costs,
                                      ct_error *error);
CT_API void ct_costs_free(ct_costs *costs);

#endif
