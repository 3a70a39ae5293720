/* The rule of many weights: what it sees of a bin's room, before and after the item. */
#include "families/binpacking/bins.h"
#include <math.h>

enum {
    ROOM_LEFT,
    ROOT_ROOM_LEFT,
    FILLS,
    OPENS,
    WASTE,
    RISK,
    DEMAND_AFTER,
    DEMAND_BEFORE,
    TWINS_AFTER,
    TWINS_BEFORE,
    SHARE_AFTER,
    SHARE_BEFORE,
    WIDTH
};

const ct_feature ct_binpacking_features[] = {
    [ROOM_LEFT] = {"room_left", -1,
                   "r / C: a bin of capacity C has room q before the item (C if new) and r after"},
    [ROOT_ROOM_LEFT] = {"root_room_left", 0, "sqrt(r / C)"},
    [FILLS] = {"fills", 0,
               "1 if [r] = 0, else 0: [x] is x in whole units, or floor(200 x / C) where C has "
               "more than 200; G is [C]"},
    [OPENS] = {"opens", 0, "1 for a new bin, else 0"},
    [WASTE] = {"waste", 0,
               "Z([r]) * r / C: Z(x) = (1 - h(0) - ... - h(x))^16; h(x) is the share of the items "
               "so far, this one included, with G - [C - size] = x, refreshed at items 1, 2, 4, 8, "
               "..."},
    [RISK] = {"risk", 0, "Z([r]), or 0 if [r] = 0"},
    [DEMAND_AFTER] = {"demand_after", 0, "K([r]): K(x) = K(x - 1) * exp(-50 / G) + h(x)"},
    [DEMAND_BEFORE] = {"demand_before", 0, "K([q])"},
    [TWINS_AFTER] = {"twins_after", 0,
                     "ln(1 + n([r])): n(x) counts the open bins with [room] = x, and is 0 at 0 "
                     "and G"},
    [TWINS_BEFORE] = {"twins_before", 0, "ln(1 + n([q]))"},
    [SHARE_AFTER] = {"share_after", 0, "K([r]) / (1 + n([r]))"},
    [SHARE_BEFORE] = {"share_before", 0, "K([q]) / (1 + n([q]))"},
    [WIDTH] = {},
};

/* ln(1 + n) and 1 / (1 + n) for a bucket's n bins. */
typedef struct twins {
    double logarithm, share;
} twins;

static void recount(const ct_bins *bins, int64_t room, twins *by_bucket) {
    uint32_t bucket = ct_bucket_of_room(bins, room);
    double count = bucket ? bins->buckets[bucket].count : 0;
    by_bucket[bucket] = (twins){log(1 + count), 1 / (1 + count)};
}

static void describe(const ct_bins *bins, const twins *by_bucket, uint32_t bin, int64_t size,
                     double *row) {
    int64_t room = bins->bins[bin].room;
    uint32_t before = ct_bucket_of_room(bins, room), after = ct_bucket_of_room(bins, room - size);
    double left = (double)(room - size) / (double)bins->arrivals->capacity_units;
    row[ROOM_LEFT] = left;
    row[ROOT_ROOM_LEFT] = sqrt(left);
    row[FILLS] = after == 0;
    row[OPENS] = bin == bins->count;
    row[WASTE] = bins->buckets[after].unfilled * left;
    row[RISK] = after ? bins->buckets[after].unfilled : 0;
    row[DEMAND_AFTER] = bins->buckets[after].demand;
    row[DEMAND_BEFORE] = bins->buckets[before].demand;
    row[TWINS_AFTER] = by_bucket[after].logarithm;
    row[TWINS_BEFORE] = by_bucket[before].logarithm;
    row[SHARE_AFTER] = row[DEMAND_AFTER] * by_bucket[after].share;
    row[SHARE_BEFORE] = row[DEMAND_BEFORE] * by_bucket[before].share;
}

double ct_binpacking_run_rule(const void *instance, ct_chooser *chooser, ct_solution *solution) {
    const ct_arrivals *arrivals = instance;
    void *block = ct_chooser_scratch(chooser, ct_bins_size(arrivals), 1);
    double *rows = ct_chooser_scratch(chooser, CT_MOST_BUCKETS + 1, WIDTH * sizeof(double));
    if (!block || !rows)
        return 0;
    ct_bins *bins = ct_bins_start(arrivals, block);
    twins by_bucket[CT_MOST_BUCKETS + 1];
    for (size_t bucket = 0; bucket < CT_COUNT_OF(by_bucket); bucket++)
        by_bucket[bucket] = (twins){0, 1};
    for (size_t item = 0; item < arrivals->columns[0].count; item++) {
        if (ct_rule_halts_at(chooser, item))
            return 0;
        uint32_t offered[CT_MOST_BUCKETS + 1];
        size_t count = ct_bins_offer(bins, item, offered);
        if (!count)
            continue;
        int64_t size = arrivals->units[item];
        for (size_t i = 0; count > 1 && i < count; i++)
            describe(bins, by_bucket, offered[i], size, rows + i * WIDTH);
        uint32_t bin = offered[ct_chooser_best(chooser, rows, count)];
        ct_bins_put(bins, item, bin);
        recount(bins, bins->bins[bin].room, by_bucket);
        recount(bins, bins->bins[bin].room + size, by_bucket);
    }
    return ct_bins_finish(bins, solution);
}
