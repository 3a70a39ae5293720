/* What the threads of a running batch share, and how it reaches those of other ranks. */
#ifndef CT_RUN_SHARING_H
#define CT_RUN_SHARING_H

#include "io/names.h"
#include "run/batch.h"
#include "run/messages.h"

typedef struct ct_sharing {
    ct_batch *batch;
    ct_runner *runner;
    ct_source source;
    ct_work work;
    void *context;
    pthread_mutex_t lock;
    size_t first_undone; /* turn */
    /* The failure that comes first in the order of reading, so that threads cannot change it. */
    ct_error failure;
    size_t failed_turn;
    ct_place failed_place;

    ct_shard shard;

    /* In a team. */
    bool leads, helps;
    ct_bytes message, outbox;
    ct_names taken; /* the places that have been handed out */
    ct_passed_over passed_elsewhere;
    bool streamed_elsewhere;
    size_t turns_wanted;
    double last_asked, last_sent;
} ct_sharing;

void ct_sharing_fail(ct_sharing *sharing, size_t turn, ct_place place, ct_status status,
                     const ct_error *error);

/* On the leader: deals out the work and collects the records, until every helper is done. */
void ct_sharing_lead(ct_sharing *sharing);

/* Where every rank reads all the input: whether this one is the first to reach that instance. */
ct_status ct_sharing_take_instance(ct_sharing *sharing, ct_place place, bool *ours);

/* On a helper. The record is sent with the lock held. */
ct_status ct_sharing_ask_turns(void *sharing, size_t *first, size_t *end);
ct_status ct_sharing_send_record(ct_sharing *sharing, const ct_record *record);
ct_status ct_sharing_sign_off(ct_sharing *sharing);

#endif
