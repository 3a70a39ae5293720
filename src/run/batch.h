/* Does one piece of work for each instance, on many threads, and collects the records. */
#ifndef CT_RUN_BATCH_H
#define CT_RUN_BATCH_H

#include "run/runner.h"

#include "data/source.h"
#include "run/worker.h"

/* Fills in the rest of a record. An error's message need not name the instance. May be NULL. */
typedef ct_status (*ct_work)(void *context, ct_worker *worker, const void *instance,
                             ct_record *record, ct_error *error);

/* Zeroed, it is empty. */
typedef struct ct_batch {
    ct_records records; /* in the order of the input */
    bool stopped;       /* before all the instances were done */
    /* All the instances, or a completed prefix of a random order of them. Only then are they a fair
     * sample: those that finish first are the easy ones, and archives are often sorted. */
    bool fair;
    size_t available;     /* instances in all; 0 if unknown */
    bool is_sample;       /* and other inputs are left */
    bool keeps_instances; /* in their records */
    bool trusts_curves;   /* also those of a user's family */
    /* So far, counting the curves in progress. */
    _Atomic double fraction, work_seconds;
    /* Polled during a curve with the work's context; true gives it up with CT_STOPPED. May be NULL.
     */
    bool (*abandon)(void *context);
    /* Called one at a time with each new record, which may be from another rank. May be NULL. */
    ct_status (*kept)(void *context, const ct_record *record, bool elsewhere, ct_error *error);
    /* Called once the inputs are listed, with a fingerprint of their names. May be NULL. */
    ct_status (*listed)(void *context, uint64_t names_hash, ct_error *error);

} ct_batch;

/* It is an error if the inputs hold no instance, unless this is a shard. A stop is none, once an
 * instance is done. On a helper, the records go to the leader. */
ct_status ct_batch_run(ct_batch *batch, ct_runner *runner, ct_inputs inputs, ct_work work,
                       void *context, ct_error *error);

#endif
