/* The open bins, and what has been seen of the sizes.
 *
 * Rooms and sizes are put in buckets: one for each whole unit, or, where the capacity has too many
 * units, equal parts of it. Each bucket offers one bin, its fullest that the item fits. */
#ifndef CT_BINPACKING_BINS_H
#define CT_BINPACKING_BINS_H

#include "families/binpacking/binpacking.h"

constexpr int CT_MOST_BUCKETS = 200;
constexpr uint32_t CT_NO_BIN = UINT32_MAX;

/* The bins of a bucket form a search tree by room, balanced as a treap. */
typedef struct ct_bin {
    int64_t room;
    uint32_t sides[2];
} ct_bin;

typedef struct ct_room_bucket {
    uint32_t root, count;
    uint32_t fullest;
    uint32_t seen; /* items of this size so far */
    /* These two are refreshed at items 1, 2, 4, 8 and so on. */
    double unfilled; /* the chance that none of 16 items would fit this room */
    double demand;   /* the share of the items that would fill it, or nearly */
} ct_room_bucket;

typedef struct ct_bins {
    const ct_arrivals *arrivals;
    ct_bin *bins;
    uint32_t *bin_of; /* by item */
    uint32_t count;   /* of the bins used; the next is the new one */
    uint32_t last_bucket;
    uint64_t occupied[CT_MOST_BUCKETS / 64 + 1];
    ct_room_bucket buckets[CT_MOST_BUCKETS + 1];
} ct_bins;

size_t ct_bins_size(const ct_arrivals *arrivals);
/* Sets up a block of that size. */
ct_bins *ct_bins_start(const ct_arrivals *arrivals, void *block);

/* Takes note of the item, and lists the bins for it by rising room, a new one last. An item of no
 * size has none: it goes into the first bin. */
size_t ct_bins_offer(ct_bins *bins, size_t item, uint32_t offered[static CT_MOST_BUCKETS + 1]);
void ct_bins_put(ct_bins *bins, size_t item, uint32_t bin);

/* Returns the number of bins. Nothing more can be put in them. */
double ct_bins_finish(ct_bins *bins, ct_solution *solution);

static inline uint32_t ct_bucket_of_room(const ct_bins *bins, int64_t room) {
    int64_t capacity = bins->arrivals->capacity_units;
    return (uint32_t)(capacity <= CT_MOST_BUCKETS ? room : room * CT_MOST_BUCKETS / capacity);
}

#endif
