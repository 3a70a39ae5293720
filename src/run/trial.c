#include "run/trial.h"

#include <assert.h>

const char *ct_unfairness(const ct_batch *batch) {
    if (batch->fair)
        return nullptr;
    return "the run was cut short, and the instances done are not a random sample of the input "
           "(for one that is, give each instance a file of its own, outside any archive)";
}

static int by_turn(const void *first, const void *second, void *records) {
    size_t a = ((const ct_record *)records)[*(const uint32_t *)first].turn;
    size_t b = ((const ct_record *)records)[*(const uint32_t *)second].turn;
    return (a > b) - (a < b);
}

/* Appends the records that a verdict may use: all, or after a clock the first of the random order.
 * They are numbered on from those that are there. */
static ct_status list_usable(const ct_batch *batch, ct_indices *indices) {
    size_t offset = indices->count, count = batch->records.count;
    CT_TRY(CT_RESERVE(*indices, offset + count + 1));
    assert(indices->items);
    uint32_t *own = indices->items + offset;
    for (uint32_t i = 0; i < count; i++)
        own[i] = i;
    if (batch->stopped && batch->fair) {
        qsort_r(own, count, sizeof *own, by_turn, batch->records.items);
        count = ct_count_after_clock(count);
    }
    for (size_t i = 0; i < count; i++)
        own[i] += (uint32_t)offset;
    indices->count += count;
    return CT_OK;
}

static void renumber(ct_indices *list, const ct_indices *usable) {
    for (size_t i = 0; i < list->count; i++)
        list->items[i] = usable->items[list->items[i]];
}

/* With a `searched`, all of the batch is held out. */
static ct_status split_usable(const ct_records *searched, const ct_batch *batch, double holdout,
                              uint64_t seed, ct_split *split) {
    *split = (ct_split){};
    ct_indices usable = {};
    uint64_t *fingerprints = searched ? ct_fingerprints_of(searched, &batch->records)
                                      : ct_fingerprints_of(&batch->records, nullptr);
    ct_status status = fingerprints ? CT_OK : CT_NO_MEMORY;
    for (uint32_t i = 0; status == CT_OK && searched && i < searched->count; i++)
        status = CT_PUSH(usable, i);
    if (status == CT_OK)
        status = list_usable(batch, &usable);
    uint64_t *used = status == CT_OK ? CT_NEW(uint64_t, usable.count) : nullptr;
    for (size_t i = 0; used && i < usable.count; i++)
        used[i] = fingerprints[usable.items[i]];
    if (!used)
        status = CT_NO_MEMORY;
    else if (searched)
        status = ct_split_at(used, usable.count, searched->count, seed, split);
    else
        status = ct_split_by_share(used, usable.count, holdout, seed, split);
    if (status == CT_OK) {
        renumber(&split->searched, &usable);
        renumber(&split->held_out, &usable);
        renumber(&split->with_copies, &usable);
    }
    free(fingerprints);
    free(used);
    free(usable.items);
    return status;
}

ct_status ct_split_batch(const ct_batch *batch, double holdout, uint64_t seed, ct_split *split) {
    return split_usable(nullptr, batch, holdout, seed, split);
}

ct_status ct_split_by_test(const ct_records *searched, const ct_batch *test, uint64_t seed,
                           ct_split *split) {
    return split_usable(searched, test, 0, seed, split);
}
