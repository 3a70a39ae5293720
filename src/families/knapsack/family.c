#include "base/random.h"
#include "base/sum.h"
#include "families/knapsack/knapsack.h"
#include "trace/tracer.h"
#include <math.h>

static const ct_option options[] = {
    [CT_KNAPSACK_CAPACITY] = {"capacity", CT_NUMBER, "C", nullptr, 0, CT_MOST_QUANTITY,
                              "the capacity, for a table that states none"},
    {0},
};

typedef struct packing {
    const int64_t *units;
    int64_t room;
} packing;

static bool fits(size_t item, const void *user) {
    const packing *p = user;
    return p->units[item] <= p->room;
}

static double run(const void *instance, ct_tracer *tracer, ct_solution *solution) {
    const ct_items *k = instance;
    size_t count = k->columns[CT_SIZES].count;
    double *sizes = CT_SCRATCH(tracer, double, count);
    bool *taken = ct_scratch(tracer, count, sizeof(bool));
    if (!sizes || !taken)
        return 0;
    /* An item of no size is taken wherever it stands. */
    for (size_t i = 0; i < count; i++)
        sizes[i] = k->columns[CT_SIZES].items[i] > 0 ? k->columns[CT_SIZES].items[i] : 1;
    ct_order *order = ct_order_new(tracer, CT_POWER, k->columns[CT_VALUES].items, sizes, count);
    packing p = {k->units, k->capacity_units};
    ct_sum total = {};
    for (size_t item; (item = ct_order_next(order, fits, &p)) != CT_NONE; taken[item] = true) {
        p.room -= k->units[item];
        ct_sum_add(&total, k->columns[CT_VALUES].items[item]);
    }
    for (uint32_t i = 0; solution && i < count; i++)
        if (taken[i])
            ct_solution_add_item(solution, &k->names, i, 1);
    return ct_sum_value(&total);
}

/* The LP bound is the least over prices y of y·capacity + Σ max(value - y·size, 0). Any price gives
 * a true bound, so halving finds it with no sort and no memory. */
static double linear_bound(const void *instance) {
    const ct_items *k = instance;
    uint64_t too_low = 0, high = 0x7fe0000000000000u;
    double price, bound;
    while (too_low < high) {
        uint64_t middle = too_low + (high - too_low) / 2;
        double wanted = 0;
        memcpy(&price, &middle, sizeof price);
        for (size_t i = 0; i < k->columns[CT_SIZES].count; i++)
            wanted += k->columns[CT_VALUES].items[i] > price * k->columns[CT_SIZES].items[i]
                          ? k->columns[CT_SIZES].items[i]
                          : 0;
        if (wanted > k->capacity)
            too_low = middle + 1;
        else
            high = middle;
    }
    memcpy(&price, &high, sizeof price);
    bound = price * k->capacity;
    for (size_t i = 0; i < k->columns[CT_SIZES].count; i++)
        bound += fmax(k->columns[CT_VALUES].items[i] - price * k->columns[CT_SIZES].items[i], 0);
    return bound;
}

/* Values follow sizes loosely, and a quarter of the total size fits. */
static ct_status generate(FILE *file, size_t size, const ct_value *given, ct_random *random) {
    (void)given;
    ct_random again = *random;
    uint64_t total = 0;
    for (size_t i = 0; i < size; i++, ct_random_bits(&again))
        total += 1 + ct_random_below(&again, 1000);
    fprintf(file, "%zu %llu\n", size, (unsigned long long)(total / 4));
    for (size_t i = 0; i < size; i++) {
        int item_size = 1 + (int)ct_random_below(random, 1000);
        fprintf(file, "%d %d\n", item_size + (int)ct_random_below(random, 200), item_size);
    }
    return CT_OK;
}

const ct_family ct_knapsack_family = {
    .abi = CT_FAMILY_ABI,
    .name = "knapsack",
    .summary = "take items in decreasing value / size^θ, each that fits",
    .goal = CT_MAXIMISE,
    .theta_high = INFINITY,
    .theta_default = 1,
    .options = options,
    .read = ct_knapsack_read,
    .from_arrays = ct_knapsack_from_arrays,
    .destroy = ct_items_free,
    .run = run,
    .sweep = ct_knapsack_sweep,
    .scale = linear_bound,
    .size = ct_items_count,
    .breakpoints = ct_pair_breakpoints,
    .fingerprint = ct_items_fingerprint,
    .generate = generate,
    .extension = "kp",
};
