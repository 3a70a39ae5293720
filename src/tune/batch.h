/* Does one piece of work for each instance, on many threads, and collects the records. */
#ifndef CT_TUNE_BATCH_H
#define CT_TUNE_BATCH_H

#include "report/result.h"
#include "tune/evaluate.h"
#include "tune/source.h"

/* All that is kept of an instance. */
typedef struct ct_record {
    char *name;
    ct_place place;
    size_t turn;
    uint64_t fingerprint;
    bool in_memory;
    bool reused;    /* from a saved file */
    uint16_t notes; /* a bit for each of the batch's that is about this instance */
    double scale, default_value, optimum;
    ct_curve **curves; /* of the objective: one for each setting, then NULL */
    double tried[2];   /* in a test, the objective at the best and the recommended θ */
    json_t *solution;  /* in `solve`, the instance's entry in the result */
} ct_record;

/* Fills in the rest of a record. An error's message need not name the instance. */
typedef ct_status (*ct_work)(void *context, ct_worker *worker, const void *instance,
                             ct_record *record, ct_error *error);

constexpr int CT_MOST_BATCH_NOTES = 16;

/* Zeroed, it is empty. */
typedef struct ct_batch {
    CT_VECTOR(ct_record) records; /* in the order of the input */
    bool stopped;                 /* before all the instances were done */
    /* All the instances, or a completed prefix of a random order of them. Only then are they a fair
     * sample: those that finish first are the easy ones, and archives are often sorted. */
    bool fair;
    size_t available; /* instances in all; 0 if unknown */
    ct_passed_over passed;
    /* So far, counting the curves in progress. */
    _Atomic double fraction, work_seconds;
    /* Polled during a curve with the work's context; true gives it up with CT_STOPPED. May be NULL.
     */
    bool (*abandon)(void *context);
    /* Called one at a time with each new record, which may be from another rank. May be NULL. */
    ct_status (*kept)(void *context, const ct_record *record, bool elsewhere, ct_error *error);
    /* Called once the inputs are listed, with a fingerprint of their names. May be NULL. */
    ct_status (*listed)(void *context, uint64_t names_hash, ct_error *error);
    char *notes[CT_MOST_BATCH_NOTES];
} ct_batch;

/* It is an error if the inputs hold no instance, unless this is a shard. A stop is none, once an
 * instance is done. On a helper, the records go to the leader. */
ct_status ct_batch_run(ct_batch *batch, ct_job *job, ct_inputs inputs, ct_work work, void *context,
                       ct_error *error);
void ct_batch_free(ct_batch *batch);
void ct_record_free(ct_record *record);

/* Puts the records in the order of the input. */
void ct_batch_sort(ct_batch *batch);

ct_status ct_batch_note(ct_batch *batch, ct_record *record, const char *note);

/* Adds what the readers noted, and what was passed over. */
void ct_batch_put_notes(const ct_batch *batch, ct_result *result);

#endif
