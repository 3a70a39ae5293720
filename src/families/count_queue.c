#include "families/count_queue.h"

#include "families/common.h"
#include <assert.h>

static uint32_t level_of(const ct_count_queue *queue, uint32_t count) {
    assert(count >= 1 && count <= queue->level_count);
    return queue->form == CT_POWER ? count - 1 : queue->level_count - count;
}

/* Count 0 has one bit for all, past the last level, so that updates need no branch. */
static bool lay_levels(ct_count_queue *queue, ct_tracer *tracer, const uint32_t *counts,
                       uint32_t item_count) {
    size_t total = 0;
    for (uint32_t i = 0; i < item_count; i++) {
        queue->level_count = CT_MAX(queue->level_count, counts[i]);
        total += counts[i];
    }
    size_t *starts = queue->level_starts =
        ct_scratch(tracer, (size_t)queue->level_count + 2, sizeof(size_t));
    queue->first_slots = CT_SCRATCH(tracer, size_t, item_count);
    queue->slots = CT_SCRATCH(tracer, size_t, total + item_count);
    queue->item_at = CT_SCRATCH(tracer, uint32_t, total);
    queue->count_at = CT_SCRATCH(tracer, uint32_t, total);
    queue->a = CT_SCRATCH(tracer, double, queue->level_count);
    queue->b = CT_SCRATCH(tracer, double, queue->level_count);
    queue->candidates = CT_SCRATCH(tracer, uint32_t, queue->level_count);
    uint32_t *order = ct_rank(tracer, queue->weights, item_count, queue->form == CT_POWER);
    if (ct_tracer_failed(tracer))
        return false;
    for (size_t i = 0, slot = 0; i < item_count; slot += counts[i++] + 1) {
        if (ct_tracer_halts(tracer, counts[i] + 1))
            return false;
        queue->slots[queue->first_slots[i] = slot] = total;
        for (uint32_t count = 1; count <= counts[i]; count++)
            starts[level_of(queue, count) + 2]++;
    }
    for (size_t level = 2; level < (size_t)queue->level_count + 2; level++)
        starts[level] += starts[level - 1];
    for (uint32_t k = 0; k < item_count; k++) {
        if (ct_tracer_halts(tracer, counts[order[k]] + 1))
            return false;
        for (uint32_t i = order[k], count = 1; count <= counts[i]; count++) {
            size_t slot = queue->slots[queue->first_slots[i] + count] =
                starts[level_of(queue, count) + 1]++;
            queue->item_at[slot] = i;
            queue->count_at[slot] = count;
        }
    }
    queue->words = total / 64 + 1;
    queue->summary_words = queue->words / 64 + 1;
    return true;
}

void *ct_count_queue_start(ct_count_queue *queue, ct_tracer *tracer, ct_form form,
                           const double *weights, const uint32_t *counts, uint32_t item_count,
                           size_t own_bytes, size_t *state_size) {
    *queue = (ct_count_queue){form, weights};
    if (!lay_levels(queue, tracer, counts, item_count))
        return nullptr;
    size_t own_words = (own_bytes + 7) / 8;
    *state_size = 8 * (own_words + queue->words + queue->summary_words) + 4 * (size_t)item_count;
    uint64_t *state = ct_scratch(tracer, *state_size, 1);
    if (!state)
        return nullptr;
    queue->bits = state + own_words;
    queue->summary = queue->bits + queue->words;
    queue->counts = (uint32_t *)(queue->summary + queue->summary_words);
    for (uint32_t i = 0; i < item_count; i++) {
        if (ct_tracer_halts(tracer, 4))
            return nullptr;
        ct_count_queue_lower(queue, i, counts[i]);
    }
    return state;
}

/* The first set bit from `slot` on, or SIZE_MAX. */
static size_t next_slot(const ct_count_queue *queue, size_t slot) {
    size_t word = slot / 64;
    uint64_t bits = queue->bits[word] & ~(uint64_t)0 << slot % 64;
    if (!bits) {
        size_t group = ++word / 64;
        uint64_t marks = queue->summary[group] & ~(uint64_t)0 << word % 64;
        while (!marks && ++group < queue->summary_words)
            marks = queue->summary[group];
        if (!marks)
            return SIZE_MAX;
        word = 64 * group + (size_t)__builtin_ctzll(marks);
        bits = queue->bits[word];
    }
    return 64 * word + (size_t)__builtin_ctzll(bits);
}

size_t ct_count_queue_best(const ct_count_queue *queue, ct_tracer *tracer) {
    size_t found = 0, end = queue->level_starts[queue->level_count];
    double sign = queue->form == CT_POWER ? 1 : -1, record = -1e300;
    for (size_t slot = next_slot(queue, 0); slot < end;) {
        uint32_t item = queue->candidates[found] = queue->item_at[slot],
                 count = queue->count_at[slot];
        double weight = queue->a[found] = queue->weights[item];
        queue->b[found] = count;
        /* With a worse count, only a better weight can win, unless θ is negative. */
        found += (sign * weight > record) | (tracer->theta < 0);
        record = CT_MAX(record, sign * weight);
        slot = next_slot(queue, queue->level_starts[level_of(queue, count) + 1]);
    }
    if (ct_tracer_halts(tracer, found + 16))
        return CT_NONE;
    size_t best = ct_best(tracer, queue->form, queue->a, queue->b, found);
    return best == CT_NONE ? CT_NONE : queue->candidates[best];
}
