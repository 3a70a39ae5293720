#include "stats/split.h"

#include "base/random.h"
#include "base/sort.h"
#include <math.h>
#include <string.h>

typedef struct entry {
    uint64_t key;
    uint32_t index;
    bool searched, held_out, counts_as_copy;
} entry;

static bool goes_first(void *entries, uint32_t first, uint32_t second) {
    const entry *a = (entry *)entries + first, *b = (entry *)entries + second;
    return a->key != b->key ? a->key < b->key : a->index < b->index;
}

static ct_status sort_entries(entry *entries, size_t count) {
    double *keys = CT_NEW(double, count);
    uint32_t *order = CT_NEW(uint32_t, count);
    entry *work = CT_NEW(entry, count);
    static_assert(sizeof(entry) >= 2 * sizeof(uint64_t));
    ct_status status = keys && order && work ? CT_OK : CT_NO_MEMORY;
    if (status == CT_OK) {
        for (size_t i = 0; i < count; i++)
            keys[i] = (double)(entries[i].key >> 11);
        ct_sort_by_key(&(ct_sorting){keys, 1, goes_first, entries}, order, count, (uint64_t *)work);
        memcpy(work, entries, count * sizeof *work);
        for (size_t i = 0; i < count; i++)
            entries[i] = work[order[i]];
    }
    free(keys);
    free(order);
    free(work);
    return status;
}

/* In a random order in which copies stand together, the earliest first. NULL if memory runs out. */
static entry *shuffle(const uint64_t *fingerprints, size_t count, uint64_t seed) {
    entry *entries = CT_NEW(entry, count);
    if (!entries)
        return nullptr;
    /* A stream of its own, as folds are keyed by the same seed and fingerprints. */
    uint64_t salt = ct_mix(seed ^ 0x73706c6974u);
    for (size_t i = 0; i < count; i++)
        entries[i] = (entry){ct_mix(ct_mix(fingerprints[i]) + salt), (uint32_t)i};
    if (sort_entries(entries, count) == CT_OK)
        return entries;
    free(entries);
    return nullptr;
}

static bool is_copy(const entry *entries, size_t at) {
    return at > 0 && entries[at].key == entries[at - 1].key;
}

/* Gives each copy a place of its own, and makes the lists. Frees the entries. */
static ct_status make_lists(entry *entries, size_t count, ct_split *split) {
    uint64_t original = 0, copies = 0;
    for (size_t at = 0; at < count; at++) {
        copies = at > 0 && entries[at].key == original ? copies + 1 : 0;
        original = entries[at].key;
        entries[at].key = ct_mix(original + copies);
        split->distinct += copies == 0;
    }
    ct_status status = sort_entries(entries, count);
    for (const entry *e = entries; status == CT_OK && e < entries + count; e++) {
        if (e->searched)
            status = CT_PUSH(split->searched, e->index);
        if (status == CT_OK && e->held_out)
            status = CT_PUSH(split->held_out, e->index);
        if (status == CT_OK && (e->held_out || e->counts_as_copy))
            status = CT_PUSH(split->with_copies, e->index);
    }
    if (split->with_copies.count == split->held_out.count)
        split->with_copies.count = 0;
    free(entries);
    return status;
}

ct_status ct_split_by_share(const uint64_t *fingerprints, size_t count, double share, uint64_t seed,
                            ct_split *split) {
    *split = (ct_split){};
    entry *entries = shuffle(fingerprints, count, seed);
    if (!entries)
        return CT_NO_MEMORY;
    size_t distinct = 0, seen = 0;
    for (size_t at = 0; at < count; at++)
        distinct += !is_copy(entries, at);
    size_t held = (size_t)floor(share * (double)distinct + 1e-9);
    ct_random thinning = ct_random_start(seed, 1);
    for (size_t at = 0; at < count; at++) {
        bool copy = is_copy(entries, at);
        seen += !copy;
        entries[at].searched = seen > held;
        entries[at].held_out = !copy && seen <= held;
        /* A common instance weighs on the mean, whichever side it fell on. */
        entries[at].counts_as_copy = copy && ct_random_unit(&thinning) < share;
    }
    return make_lists(entries, count, split);
}

ct_status ct_split_at(const uint64_t *fingerprints, size_t count, size_t first_test, uint64_t seed,
                      ct_split *split) {
    *split = (ct_split){};
    entry *entries = shuffle(fingerprints, count, seed);
    if (!entries)
        return CT_NO_MEMORY;
    for (size_t at = 0; at < count; at++) {
        bool tests = entries[at].index >= first_test;
        entries[at].searched = !tests;
        entries[at].held_out = tests && !is_copy(entries, at);
        entries[at].counts_as_copy = tests;
    }
    return make_lists(entries, count, split);
}

void ct_split_free(ct_split *split) {
    free(split->searched.items);
    free(split->held_out.items);
    free(split->with_copies.items);
    *split = (ct_split){};
}

ct_status ct_mark_repeats(const uint64_t *fingerprints, size_t count, bool **repeated,
                          size_t *repeats) {
    entry *entries = shuffle(fingerprints, count, 0);
    *repeated = entries ? CT_ZEROED(bool, count) : nullptr;
    *repeats = 0;
    for (size_t at = 0; *repeated && at < count; at++)
        *repeats += (*repeated)[entries[at].index] = is_copy(entries, at);
    free(entries);
    return *repeated ? CT_OK : CT_NO_MEMORY;
}
