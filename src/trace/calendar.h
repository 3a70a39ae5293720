/* Events queued by θ, for a sweep that only moves up. Events wait unsorted in buckets, and only
 * those of buckets already opened are kept in a heap. So an event costs O(1), unless they crowd. */
#ifndef CT_TRACE_CALENDAR_H
#define CT_TRACE_CALENDAR_H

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

typedef struct ct_calendar {
    ct_bucket *buckets;
    size_t last_bucket, next_bucket;
    CT_VECTOR(ct_event_page) pages;
    uint32_t unused_page;
    CT_VECTOR(ct_event) opened; /* the last bucket's events, for the caller to add again */
    CT_VECTOR(ct_event) heap;   /* the earliest is first, and earlier than all in the buckets */
} ct_calendar;

/* For about that many events at θ >= 0. Free the calendar in any case. */
ct_status ct_calendar_start(ct_calendar *calendar, size_t expected);
void ct_calendar_free(ct_calendar *calendar);

static inline size_t ct_calendar_bucket(const ct_calendar *calendar, double theta) {
    return (size_t)(int64_t)(ct_squash(theta) * (double)(int64_t)calendar->last_bucket);
}

/* Whether an event at θ would go straight to the heap. */
static inline bool ct_calendar_is_due(const ct_calendar *calendar, double theta) {
    return ct_calendar_bucket(calendar, theta) < calendar->next_bucket;
}

static inline bool ct_calendar_has_buckets(const ct_calendar *calendar) {
    return calendar->next_bucket <= calendar->last_bucket;
}

ct_status ct_calendar_add(ct_calendar *calendar, ct_event event);

/* Moves the next bucket's events to `opened`. */
ct_status ct_calendar_open_bucket(ct_calendar *calendar);

/* Removes the first event of the heap. */
ct_event ct_calendar_take(ct_calendar *calendar);

#endif
