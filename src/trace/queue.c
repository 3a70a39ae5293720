/* A binary heap, stored as a list of scores so that one vector pass finds the next change. */
#include "base/heap.h"
#include "trace/tracer.h"
#include <math.h>

constexpr uint32_t ABSENT = UINT32_MAX;

struct ct_queue {
    ct_tracer *tracer;
    size_t capacity;
    ct_scores scores;
    double *a, *b, *x, *y;
    uint32_t *items, *places;
};

ct_queue *ct_queue_new(ct_tracer *tracer, ct_form form, size_t count) {
    ct_queue *queue = CT_SCRATCH(tracer, ct_queue, 1);
    double *numbers = ct_scratch_unset(tracer, count, 4 * sizeof(double));
    uint32_t *indices =
        ct_scratch_unset(tracer, count < ABSENT ? count : SIZE_MAX, 2 * sizeof(uint32_t));
    if (ct_tracer_failed(tracer))
        return nullptr;
    *queue = (ct_queue){tracer,
                        count,
                        .a = numbers,
                        .b = numbers + count,
                        .x = numbers + 2 * count,
                        .y = numbers + 3 * count,
                        .items = indices,
                        .places = indices + count};
    queue->scores =
        (ct_scores){form, 0, queue->a, queue->b, queue->x, queue->y, .ids = queue->items};
    for (size_t item = 0; item < count; item++)
        queue->places[item] = ABSENT;
    tracer->unsaved_state = true;
    tracer->saved_choices.count = tracer->saved = 0;
    return queue;
}

static void put(ct_queue *queue, size_t at, uint32_t item, ct_item_score score) {
    queue->a[at] = score.a;
    queue->b[at] = score.b;
    queue->x[at] = score.x;
    queue->y[at] = score.y;
    queue->items[at] = item;
    queue->places[item] = (uint32_t)at;
}

static bool precedes(const void *owner, size_t p, size_t q) {
    const ct_queue *queue = owner;
    return ct_scores_before(&queue->scores, ct_scores_at(&queue->scores, p),
                            ct_scores_at(&queue->scores, q), queue->tracer->theta,
                            queue->items[p] < queue->items[q]);
}

static void swap_items(void *owner, size_t p, size_t q) {
    ct_queue *queue = owner;
    uint32_t item = queue->items[p];
    ct_item_score score = ct_scores_at(&queue->scores, p);
    put(queue, p, queue->items[q], ct_scores_at(&queue->scores, q));
    put(queue, q, item, score);
}

static const ct_heap_rules by_score = {precedes, swap_items};

static bool accepts(const ct_queue *queue, size_t item) {
    if (queue && item >= queue->capacity)
        ct_tracer_fail(queue->tracer, "the item %zu is not in a queue of %zu", item,
                       queue->capacity);
    return queue && item < queue->capacity;
}

void ct_queue_remove(ct_queue *queue, size_t item) {
    if (!accepts(queue, item) || queue->places[item] == ABSENT)
        return;
    ct_heap_remove(by_score, queue, queue->places[item], --queue->scores.count);
    queue->places[item] = ABSENT;
}

void ct_queue_set(ct_queue *queue, size_t item, double a, double b) {
    if (a == -INFINITY)
        ct_queue_remove(queue, item);
    if (a == -INFINITY || !accepts(queue, item))
        return;
    ct_scores one;
    double x, y;
    if (!ct_scores_start(&one, queue->scores.form, &a, &b, 1, &x, &y)) {
        ct_fail_on_score(queue->tracer);
        return;
    }
    queue->scores.x_error = CT_MAX(queue->scores.x_error, one.x_error);
    queue->scores.y_error = CT_MAX(queue->scores.y_error, one.y_error);
    size_t at = queue->places[item] == ABSENT ? queue->scores.count++ : queue->places[item];
    put(queue, at, (uint32_t)item, ct_scores_at(&one, 0));
    ct_heap_settle(by_score, queue, at, queue->scores.count);
}

size_t ct_queue_pop(ct_queue *queue) {
    if (!queue || !queue->scores.count)
        return CT_NONE;
    ct_tracer *tracer = queue->tracer;
    size_t item;
    if (!ct_replay(tracer, queue->scores.count, &item)) {
        double until = tracer->end;
        if (ct_tracing(tracer))
            ct_scores_overtaker(&queue->scores, ct_scores_at(&queue->scores, 0), &until);
        item = ct_log_choice(tracer, queue->scores.count, queue->items[0], until);
    }
    if (item != CT_NONE)
        ct_queue_remove(queue, item);
    return item;
}
