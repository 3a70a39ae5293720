/* The search of a race, for a caller with a loop of its own: ask for a run, do it, tell its cost.
 * It holds nothing out and proves nothing; race its best against the default for that. */
#ifndef CERTUNE_SEARCH_H
#define CERTUNE_SEARCH_H

#include <certune/race.h>

typedef struct ct_search ct_search;

typedef struct ct_search_options {
    size_t instances;
    ct_goal goal;
    bool uses_seed; /* another seed on an instance could give another cost */
    uint64_t seed;
} ct_search_options;

/* One instance, costs to minimise, and seeds that matter. */
CT_API ct_search_options ct_search_defaults(void);

/* The candidates need a space, and must outlive the search, which adds those that it tries. The
 * caller frees `*search`, which is NULL after a failure. */
CT_API ct_status ct_search_new(ct_candidates *candidates, const ct_search_options *options,
                               ct_search **search, ct_error *error);
CT_API void ct_search_free(ct_search *search);

/* The next run, and its number. Any number of runs may be open at once. CT_STOPPED if nothing is
 * left to try. */
CT_API ct_status ct_search_ask(ct_search *search, ct_race_call *call, size_t *number,
                               ct_error *error);

/* Tells the cost of an open run; NaN for a failure. */
CT_API ct_status ct_search_tell(ct_search *search, size_t number, double cost, ct_error *error);

/* The candidate that seems best so far: the default, until a run has succeeded. */
CT_API ct_status ct_search_best(ct_search *search, size_t *candidate, ct_error *error);

#endif
