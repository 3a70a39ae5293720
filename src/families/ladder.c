#include "families/ladder.h"

#include "families/common.h"

static uint32_t rung_of(const ct_ladder *ladder, uint32_t count) {
    return ladder->form == CT_POWER ? count - 1 : ladder->rung_count - count;
}

/* Count 0 has one bit for all, past the last rung, so that updates need no branch. */
static bool lay_rungs(ct_ladder *ladder, ct_tracer *tracer, const uint32_t *counts,
                      uint32_t item_count) {
    size_t total = 0;
    for (uint32_t i = 0; i < item_count; i++) {
        ladder->rung_count = CT_MAX(ladder->rung_count, counts[i]);
        total += counts[i];
    }
    size_t *starts = ladder->rung_starts =
        ct_scratch(tracer, (size_t)ladder->rung_count + 2, sizeof(size_t));
    ladder->first_slots = CT_SCRATCH(tracer, size_t, item_count);
    ladder->slots = CT_SCRATCH(tracer, size_t, total + item_count);
    ladder->item_at = CT_SCRATCH(tracer, uint32_t, total);
    ladder->count_at = CT_SCRATCH(tracer, uint32_t, total);
    ladder->a = CT_SCRATCH(tracer, double, ladder->rung_count);
    ladder->b = CT_SCRATCH(tracer, double, ladder->rung_count);
    ladder->candidates = CT_SCRATCH(tracer, uint32_t, ladder->rung_count);
    uint32_t *order = ct_rank(tracer, ladder->weights, item_count, ladder->form == CT_POWER);
    if (ct_tracer_failed(tracer))
        return false;
    for (size_t i = 0, slot = 0; i < item_count; slot += counts[i++] + 1) {
        if (ct_tracer_halts(tracer, counts[i] + 1))
            return false;
        ladder->slots[ladder->first_slots[i] = slot] = total;
        for (uint32_t count = 1; count <= counts[i]; count++)
            starts[rung_of(ladder, count) + 2]++;
    }
    for (size_t rung = 2; rung < (size_t)ladder->rung_count + 2; rung++)
        starts[rung] += starts[rung - 1];
    for (uint32_t k = 0; k < item_count; k++) {
        if (ct_tracer_halts(tracer, counts[order[k]] + 1))
            return false;
        for (uint32_t i = order[k], count = 1; count <= counts[i]; count++) {
            size_t slot = ladder->slots[ladder->first_slots[i] + count] =
                starts[rung_of(ladder, count) + 1]++;
            ladder->item_at[slot] = i;
            ladder->count_at[slot] = count;
        }
    }
    ladder->words = total / 64 + 1;
    ladder->summary_words = ladder->words / 64 + 1;
    return true;
}

void *ct_ladder_start(ct_ladder *ladder, ct_tracer *tracer, ct_form form, const double *weights,
                      const uint32_t *counts, uint32_t item_count, size_t own_bytes,
                      size_t *state_size) {
    *ladder = (ct_ladder){form, weights};
    if (!lay_rungs(ladder, tracer, counts, item_count))
        return nullptr;
    size_t own_words = (own_bytes + 7) / 8;
    *state_size = 8 * (own_words + ladder->words + ladder->summary_words) + 4 * (size_t)item_count;
    uint64_t *state = ct_scratch(tracer, *state_size, 1);
    if (!state)
        return nullptr;
    ladder->bits = state + own_words;
    ladder->summary = ladder->bits + ladder->words;
    ladder->counts = (uint32_t *)(ladder->summary + ladder->summary_words);
    for (uint32_t i = 0; i < item_count; i++) {
        if (ct_tracer_halts(tracer, 4))
            return nullptr;
        ct_ladder_lower(ladder, i, counts[i]);
    }
    return state;
}

/* The first set bit from `slot` on, or SIZE_MAX. */
static size_t next_slot(const ct_ladder *ladder, size_t slot) {
    size_t word = slot / 64;
    uint64_t bits = ladder->bits[word] & ~(uint64_t)0 << slot % 64;
    if (!bits) {
        size_t group = ++word / 64;
        uint64_t marks = ladder->summary[group] & ~(uint64_t)0 << word % 64;
        while (!marks && ++group < ladder->summary_words)
            marks = ladder->summary[group];
        if (!marks)
            return SIZE_MAX;
        word = 64 * group + (size_t)__builtin_ctzll(marks);
        bits = ladder->bits[word];
    }
    return 64 * word + (size_t)__builtin_ctzll(bits);
}

size_t ct_ladder_best(const ct_ladder *ladder, ct_tracer *tracer) {
    size_t found = 0, end = ladder->rung_starts[ladder->rung_count];
    double sign = ladder->form == CT_POWER ? 1 : -1, record = -1e300;
    for (size_t slot = next_slot(ladder, 0); slot < end;) {
        uint32_t item = ladder->candidates[found] = ladder->item_at[slot],
                 count = ladder->count_at[slot];
        double weight = ladder->a[found] = ladder->weights[item];
        ladder->b[found] = count;
        /* With a worse count, only a better weight can win. */
        found += sign * weight > record;
        record = CT_MAX(record, sign * weight);
        slot = next_slot(ladder, ladder->rung_starts[rung_of(ladder, count) + 1]);
    }
    if (ct_tracer_halts(tracer, found + 16))
        return CT_NONE;
    size_t best = ct_best(tracer, ladder->form, ladder->a, ladder->b, found);
    return best == CT_NONE ? CT_NONE : ladder->candidates[best];
}
