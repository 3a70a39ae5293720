#include "families/binpacking/bins.h"

#include "base/random.h"
#include <assert.h>
#include <math.h>

size_t ct_bins_size(const ct_arrivals *arrivals) {
    return sizeof(ct_bins) + (arrivals->columns[0].count + 1) * (sizeof(ct_bin) + sizeof(uint32_t));
}

ct_bins *ct_bins_start(const ct_arrivals *arrivals, void *block) {
    ct_bins *b = block;
    ct_bin *bins = (ct_bin *)(b + 1);
    *b = (ct_bins){arrivals, bins, (uint32_t *)(bins + arrivals->columns[0].count + 1),
                   .last_bucket = (uint32_t)CT_MIN(arrivals->capacity_units, CT_MOST_BUCKETS)};
    for (uint32_t bucket = 0; bucket <= b->last_bucket; bucket++)
        b->buckets[bucket].root = CT_NO_BIN;
    bins[0].room = arrivals->capacity_units;
    return b;
}

/* Of two bins with the same room, the older comes first. */
static bool is_after(const ct_bin *bins, uint32_t bin, uint32_t other) {
    return bins[bin].room != bins[other].room ? bins[bin].room > bins[other].room : bin > other;
}

static bool is_above(uint32_t bin, uint32_t other) {
    return ct_mix(bin) > ct_mix(other);
}

static void insert(ct_bin *bins, uint32_t *link, uint32_t bin) {
    while (*link != CT_NO_BIN && is_above(*link, bin))
        link = &bins[*link].sides[is_after(bins, bin, *link)];
    uint32_t *ends[] = {&bins[bin].sides[0], &bins[bin].sides[1]};
    for (uint32_t below = *link; below != CT_NO_BIN;) {
        bool side = is_after(bins, below, bin);
        *ends[side] = below;
        ends[side] = &bins[below].sides[!side];
        below = *ends[side];
    }
    *ends[0] = *ends[1] = CT_NO_BIN;
    *link = bin;
}

static void take_out(ct_bin *bins, uint32_t *link, uint32_t bin) {
    while (*link != bin) {
        assert(*link != CT_NO_BIN);
        link = &bins[*link].sides[is_after(bins, bin, *link)];
    }
    uint32_t halves[] = {bins[bin].sides[0], bins[bin].sides[1]};
    while (halves[0] != CT_NO_BIN && halves[1] != CT_NO_BIN) {
        bool side = is_above(halves[1], halves[0]);
        *link = halves[side];
        link = &bins[*link].sides[!side];
        halves[side] = *link;
    }
    *link = halves[halves[0] == CT_NO_BIN];
}

static uint32_t fullest_with(const ct_bin *bins, uint32_t root, int64_t room) {
    uint32_t found = CT_NO_BIN;
    for (uint32_t bin = root; bin != CT_NO_BIN; bin = bins[bin].sides[bins[bin].room < room])
        if (bins[bin].room >= room)
            found = bin;
    return found;
}

static void refresh(ct_bins *b, size_t items) {
    double decay = exp(-50.0 / CT_MAX(b->last_bucket, 1)), demand = 0;
    size_t larger = items;
    for (uint32_t x = 0; x <= b->last_bucket; x++) {
        ct_room_bucket *bucket = &b->buckets[x];
        larger -= bucket->seen;
        bucket->unfilled = (double)larger / (double)items;
        for (int squarings = 0; squarings < 4; squarings++)
            bucket->unfilled *= bucket->unfilled;
        bucket->demand = demand = demand * decay + bucket->seen / (double)items;
    }
}

size_t ct_bins_offer(ct_bins *b, size_t item, uint32_t offered[static CT_MOST_BUCKETS + 1]) {
    int64_t size = b->arrivals->units[item];
    assert(size <= b->arrivals->capacity_units);
    /* Sizes round up and rooms down, so that what fits by buckets does fit. */
    b->buckets[b->last_bucket - ct_bucket_of_room(b, b->arrivals->capacity_units - size)].seen++;
    if ((item & (item + 1)) == 0)
        refresh(b, item + 1);
    b->bin_of[item] = 0;
    if (size == 0)
        return 0;
    uint32_t own = ct_bucket_of_room(b, size);
    offered[0] = fullest_with(b->bins, b->buckets[own].root, size);
    size_t count = offered[0] != CT_NO_BIN;
    uint64_t wanted = ~(uint64_t)1 << own % 64;
    for (size_t word = own / 64; word <= b->last_bucket / 64; word++, wanted = ~(uint64_t)0)
        for (uint64_t bits = b->occupied[word] & wanted; bits; bits &= bits - 1)
            offered[count++] = b->buckets[64 * word + (size_t)__builtin_ctzll(bits)].fullest;
    offered[count] = b->count;
    return count + 1;
}

/* No item fits a room of 0, so those bins are not kept. */
static void enter_bucket(ct_bins *b, uint32_t bin) {
    if (b->bins[bin].room == 0)
        return;
    uint32_t x = ct_bucket_of_room(b, b->bins[bin].room);
    ct_room_bucket *bucket = &b->buckets[x];
    insert(b->bins, &bucket->root, bin);
    if (!bucket->count++ || is_after(b->bins, bucket->fullest, bin))
        bucket->fullest = bin;
    b->occupied[x / 64] |= (uint64_t)1 << x % 64;
}

static void leave_bucket(ct_bins *b, uint32_t bin) {
    uint32_t x = ct_bucket_of_room(b, b->bins[bin].room);
    ct_room_bucket *bucket = &b->buckets[x];
    take_out(b->bins, &bucket->root, bin);
    bucket->fullest = fullest_with(b->bins, bucket->root, 0);
    if (!--bucket->count)
        b->occupied[x / 64] &= ~((uint64_t)1 << x % 64);
}

void ct_bins_put(ct_bins *b, size_t item, uint32_t bin) {
    if (bin == b->count)
        b->bins[++b->count].room = b->arrivals->capacity_units;
    else
        leave_bucket(b, bin);
    b->bins[bin].room -= b->arrivals->units[item];
    assert(b->bins[bin].room >= 0);
    b->bin_of[item] = bin;
    enter_bucket(b, bin);
}

double ct_bins_finish(ct_bins *b, ct_solution *solution) {
    uint32_t items = (uint32_t)b->arrivals->columns[0].count, used = CT_MAX(b->count, items > 0);
    if (!solution)
        return used;
    /* Each bin's items become a chain: from its first side, on through `bin_of`. */
    for (uint32_t bin = 0; bin < used; bin++)
        b->bins[bin].sides[0] = items;
    for (uint32_t item = items; item-- > 0;) {
        uint32_t *first = &b->bins[b->bin_of[item]].sides[0];
        b->bin_of[item] = *first;
        *first = item;
    }
    for (uint32_t bin = 0; bin < used; bin++) {
        ct_solution_begin_group(solution);
        for (uint32_t item = b->bins[bin].sides[0]; item < items; item = b->bin_of[item])
            ct_items_add_to_solution(b->arrivals, item, solution);
    }
    return used;
}
