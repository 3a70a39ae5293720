/* What the threads of a running batch share, and how it reaches those of other ranks. */
#ifndef CT_TUNE_CREW_H
#define CT_TUNE_CREW_H

#include "io/names.h"
#include "run/messages.h"
#include "tune/batch.h"

typedef struct ct_crew {
    ct_batch *batch;
    ct_job *job;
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
} ct_crew;

void ct_crew_fail(ct_crew *crew, size_t turn, ct_place place, ct_status status,
                  const ct_error *error);

/* On the leader: deals out the work and collects the records, until every helper is done. */
void ct_crew_lead(ct_crew *crew);

/* Where every rank reads all the input: whether this one is the first to reach that instance. */
ct_status ct_crew_take_instance(ct_crew *crew, ct_place place, bool *ours);

/* On a helper. The record is sent with the lock held. */
ct_status ct_crew_ask_turns(void *crew, size_t *first, size_t *end);
ct_status ct_crew_send_record(ct_crew *crew, const ct_record *record);
ct_status ct_crew_sign_off(ct_crew *crew);

#endif
