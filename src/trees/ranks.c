#include "trees/ranks.h"

#include <float.h>
#include <math.h>
#include <string.h>

typedef struct entry {
    float value;
    uint32_t row;
} entry;

/* A byte of a key that is in the order of the numbers. */
static uint8_t digit(float value, int shift) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (uint8_t)((bits >> 31 ? ~bits : bits | 1u << 31) >> shift);
}

static void radix_sort(entry *entries, entry *spare, size_t count) {
    for (int shift = 0; shift < 32; shift += 8) {
        const entry *from = shift % 16 ? spare : entries;
        entry *to = shift % 16 ? entries : spare;
        size_t starts[257] = {};
        for (size_t i = 0; i < count; i++)
            starts[digit(from[i].value, shift) + 1]++;
        for (size_t d = 1; d < 256; d++)
            starts[d] += starts[d - 1];
        for (size_t i = 0; i < count; i++)
            to[starts[digit(from[i].value, shift)]++] = from[i];
    }
}

/* No new value, however small, should pass for a missing one. */
static float cut_between(float value, float next) {
    float middle = value / 2 + next / 2;
    return value > -FLT_MAX && middle >= value && middle < next ? middle : value;
}

ct_status ct_rank_features(const ct_forest_plan *plan, ct_ranks *ranks, float *fills) {
    size_t rows = plan->rows;
    ranks->ranks = CT_NEW(uint32_t, rows * plan->width);
    ranks->cuts = CT_NEW(float, rows * plan->width);
    entry *entries = ranks->ranks && ranks->cuts ? CT_NEW(entry, 2 * rows) : nullptr;
    if (!entries)
        return CT_NO_MEMORY;
    for (size_t feature = 0; feature < plan->width; feature++) {
        for (uint32_t row = 0; row < rows; row++) {
            float value = plan->features[row * plan->width + feature];
            entries[row] = (entry){isnan(value) ? -FLT_MAX : value, row};
        }
        radix_sort(entries, entries + rows, rows);
        for (uint32_t at = 0, rank = 0; at < rows; at++) {
            rank = entries[at].value == entries[rank].value ? rank : at;
            ranks->ranks[feature * rows + entries[at].row] = rank;
        }
        float *cuts = ranks->cuts + feature * rows;
        cuts[rows - 1] = entries[rows - 1].value;
        for (size_t at = rows - 1; at-- > 0;) {
            float value = entries[at].value, next = entries[at + 1].value;
            cuts[at] = value == next ? cuts[at + 1] : cut_between(value, next);
        }
        fills[feature] = entries[0].value == -FLT_MAX ? NAN : entries[rows / 2].value;
    }
    free(entries);
    return CT_OK;
}

void ct_ranks_free(ct_ranks *ranks) {
    free(ranks->ranks);
    free(ranks->cuts);
}
