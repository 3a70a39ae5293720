/* Splits a batch's records for a verdict, minding any clock that stopped it. */
#ifndef CT_RUN_TRIAL_H
#define CT_RUN_TRIAL_H

#include "run/batch.h"
#include "stats/verdict.h"

/* The split's indices are those of the records. Free it in any case. */
ct_status ct_split_batch(const ct_batch *batch, double holdout, uint64_t seed, ct_split *split);

/* The same with all of `test` held out; its indices follow those of `searched`. */
ct_status ct_split_by_test(const ct_records *searched, const ct_batch *test, uint64_t seed,
                           ct_split *split);

/* Why these records are no fair sample; NULL if they are. */
const char *ct_unfairness(const ct_batch *batch);

#endif
