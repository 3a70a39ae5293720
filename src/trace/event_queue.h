/* Events queued by θ, for a sweep that only moves up. Events wait unsorted in buckets, and only
 * those of buckets already opened are kept in a heap. So an event costs O(1), unless they crowd. */
#ifndef CT_TRACE_EVENT_QUEUE_H
#define CT_TRACE_EVENT_QUEUE_H

#include "curve/curve.h"

typedef struct ct_event {
    double theta;
    uint32_t subject, cause;
} ct_event;

constexpr int CT_PAGE_EVENTS = 7;

/* Pages are counted from 1. */
typedef struct ct_event_page {
    ct_event events[CT_PAGE_EVENTS];
    uint32_t previous; /* in its bucket, or among the unused */
} ct_event_page;

typedef struct ct_bucket {
    uint32_t page, room; /* its last page, and the events that still fit there */
} ct_bucket;

typedef struct ct_event_queue {
    ct_bucket *buckets;
    size_t last_bucket, next_bucket;
    CT_VECTOR(ct_event_page) pages;
    uint32_t unused_page;
    CT_VECTOR(ct_event) opened; /* the last bucket's events, for the caller to add again */
    CT_VECTOR(ct_event) heap;   /* the earliest is first, and earlier than all in the buckets */
} ct_event_queue;

/* For about that many events at θ >= 0. Free the queue in any case. */
ct_status ct_event_queue_start(ct_event_queue *queue, size_t expected);
void ct_event_queue_free(ct_event_queue *queue);

static inline size_t ct_event_queue_bucket(const ct_event_queue *queue, double theta) {
    return (size_t)(int64_t)(ct_squash(theta) * (double)(int64_t)queue->last_bucket);
}

/* Whether an event at θ would go straight to the heap. */
static inline bool ct_event_queue_is_due(const ct_event_queue *queue, double theta) {
    return ct_event_queue_bucket(queue, theta) < queue->next_bucket;
}

static inline bool ct_event_queue_has_buckets(const ct_event_queue *queue) {
    return queue->next_bucket <= queue->last_bucket;
}

ct_status ct_event_queue_add(ct_event_queue *queue, ct_event event);

/* Moves the next bucket's events to `opened`. */
ct_status ct_event_queue_open_bucket(ct_event_queue *queue);

/* Removes the first event of the heap. */
ct_event ct_event_queue_take(ct_event_queue *queue);

#endif
