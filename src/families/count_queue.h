/* For rules on weight / count^θ where an item's count only falls, a step at a time.
 *
 * Among items of one count, only the first by weight can be chosen. Each count has a level: a row
 * of bits, one for each item that can reach it, in order of weight. So an update is two bit flips,
 * a choice looks at one item a count, and the whole state is small enough for checkpoints. */
#ifndef CT_FAMILIES_COUNT_QUEUE_H
#define CT_FAMILIES_COUNT_QUEUE_H

#include "trace/tracer.h"

typedef struct ct_count_queue {
    ct_form form; /* CT_POWER prefers large weights and low counts; CT_NEGATED_POWER the reverse */
    const double *weights;
    uint32_t level_count;
    size_t *level_starts; /* in bits, the preferred count first */
    size_t *first_slots;  /* item i with count k is at bit slots[first_slots[i] + k] */
    size_t *slots;
    uint32_t *item_at, *count_at;
    double *a, *b; /* the candidates of one choice */
    uint32_t *candidates;
    /* The part that changes, in the run's state. */
    size_t words, summary_words;
    uint64_t *bits, *summary; /* a summary bit is set if its word is not empty */
    uint32_t *counts;         /* 0 for an item that is out */
} ct_count_queue;

/* Puts each item on the level of its count. Returns `own_bytes` of zeroed state for the caller,
 * followed by the queue's; `*state_size` is the size of both. NULL if memory runs out. */
void *ct_count_queue_start(ct_count_queue *queue, ct_tracer *tracer, ct_form form,
                           const double *weights, const uint32_t *counts, uint32_t item_count,
                           size_t own_bytes, size_t *state_size);

/* Moves an item to a lower count. At 0 it is out. */
static inline void ct_count_queue_lower(const ct_count_queue *queue, uint32_t item,
                                        uint32_t count) {
    const size_t *slots = queue->slots + queue->first_slots[item];
    size_t old = slots[queue->counts[item]], slot = slots[count];
    queue->counts[item] = count;
    uint64_t left = queue->bits[old / 64] &= ~((uint64_t)1 << old % 64);
    queue->summary[old / 4096] &= ~((uint64_t)!left << old / 64 % 64);
    queue->bits[slot / 64] |= (uint64_t)1 << slot % 64;
    queue->summary[slot / 4096] |= (uint64_t)1 << slot / 64 % 64;
}

/* The best item that is not out, or CT_NONE. */
size_t ct_count_queue_best(const ct_count_queue *queue, ct_tracer *tracer);

#endif
