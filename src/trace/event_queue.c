#include "trace/event_queue.h"

#include "base/heap.h"
#include <assert.h>

ct_status ct_event_queue_start(ct_event_queue *queue, size_t expected) {
    *queue = (ct_event_queue){.last_bucket = expected / 32};
    queue->buckets = CT_ZEROED(ct_bucket, queue->last_bucket + 1);
    return queue->buckets ? CT_RESERVE(queue->pages, expected / CT_PAGE_EVENTS) : CT_NO_MEMORY;
}

void ct_event_queue_free(ct_event_queue *queue) {
    free(queue->buckets);
    free(queue->pages.items);
    free(queue->opened.items);
    free(queue->heap.items);
}

static bool is_sooner(const void *owner, size_t a, size_t b) {
    const ct_event *events = owner;
    return events[a].theta < events[b].theta;
}

static void swap_events(void *owner, size_t a, size_t b) {
    ct_event *events = owner;
    CT_SWAP(events[a], events[b]);
}

static const ct_heap_rules by_theta = {is_sooner, swap_events};

static ct_status push_on_heap(ct_event_queue *queue, ct_event event) {
    CT_TRY(CT_PUSH(queue->heap, event));
    ct_heap_rise(by_theta, queue->heap.items, queue->heap.count - 1);
    return CT_OK;
}

static ct_status add_page(ct_event_queue *queue, ct_bucket *bucket) {
    uint32_t page = queue->unused_page;
    if (page) {
        queue->unused_page = queue->pages.items[page - 1].previous;
    } else {
        CT_TRY(CT_RESERVE(queue->pages, queue->pages.count + 1));
        page = (uint32_t)++queue->pages.count;
    }
    queue->pages.items[page - 1].previous = bucket->page;
    *bucket = (ct_bucket){page, CT_PAGE_EVENTS};
    return CT_OK;
}

ct_status ct_event_queue_add(ct_event_queue *queue, ct_event event) {
    size_t index = ct_event_queue_bucket(queue, event.theta);
    if (index < queue->next_bucket)
        return push_on_heap(queue, event);
    ct_bucket *bucket = &queue->buckets[index];
    if (!bucket->room)
        CT_TRY(add_page(queue, bucket));
    queue->pages.items[bucket->page - 1].events[--bucket->room] = event;
    return CT_OK;
}

ct_status ct_event_queue_open_bucket(ct_event_queue *queue) {
    assert(ct_event_queue_has_buckets(queue));
    ct_bucket bucket = queue->buckets[queue->next_bucket++];
    queue->opened.count = 0;
    while (bucket.page) {
        ct_event_page *page = &queue->pages.items[bucket.page - 1];
        for (uint32_t i = bucket.room; i < CT_PAGE_EVENTS; i++)
            CT_TRY(CT_PUSH(queue->opened, page->events[i]));
        uint32_t previous = page->previous;
        page->previous = queue->unused_page;
        queue->unused_page = bucket.page;
        bucket = (ct_bucket){previous, 0};
    }
    return CT_OK;
}

ct_event ct_event_queue_take(ct_event_queue *queue) {
    assert(queue->heap.count > 0);
    ct_heap_remove(by_theta, queue->heap.items, 0, --queue->heap.count);
    return queue->heap.items[queue->heap.count];
}
