#include "data/rows/hashes.h"

#include "base/memory.h"

uint64_t ct_row_hash(const uint32_t *features, const double *values, size_t length, double label) {
    uint64_t hash = ct_entry_hash(UINT32_MAX, label);
    for (size_t k = 0; k < length; k++)
        hash += ct_entry_hash(features[k], values[k]);
    return hash;
}

uint64_t ct_matrix_row_hash(const ct_matrix *m, size_t i) {
    size_t first = m->starts ? (size_t)m->starts[i] : i * m->width;
    size_t length = m->starts ? (size_t)m->starts[i + 1] - first : m->width;
    uint64_t hash = ct_entry_hash(UINT32_MAX, m->labels[i]);
    if (!length)
        return hash;
    if (m->starts)
        hash = ct_hash(m->columns + first, length * sizeof *m->columns, hash);
    return m->singles ? ct_hash(m->singles + first, length * sizeof *m->singles, hash)
                      : ct_hash(m->doubles + first, length * sizeof *m->doubles, hash);
}

/* The slot that holds the hash, or the empty one where it belongs. Its last bit marks a full one.
 */
static uint64_t *probe(const ct_hash_set *set, uint64_t hash) {
    size_t at = (size_t)((hash >> 32) * set->slot_count >> 32);
    while (set->slots[at] && set->slots[at] != (hash | 1))
        at = at + 1 < set->slot_count ? at + 1 : 0;
    return &set->slots[at];
}

ct_status ct_hash_set_reserve(ct_hash_set *set, size_t count) {
    ct_hash_set wider = {.slot_count = count + count / 2 + 1, .count = set->count};
    if (wider.slot_count <= set->slot_count)
        return CT_OK;
    if (!(wider.slots = CT_ZEROED(uint64_t, wider.slot_count)))
        return CT_NO_MEMORY;
    for (size_t at = 0; at < set->slot_count; at++)
        if (set->slots[at])
            *probe(&wider, set->slots[at]) = set->slots[at];
    free(set->slots);
    *set = wider;
    return CT_OK;
}

ct_status ct_hash_set_add(ct_hash_set *set, uint64_t hash) {
    if (set->count + set->count / 2 + 1 >= set->slot_count)
        CT_TRY(ct_hash_set_reserve(set, 2 * set->count + 64));
    uint64_t *slot = probe(set, hash);
    set->count += !*slot;
    *slot = hash | 1;
    return CT_OK;
}

bool ct_hash_set_has(const ct_hash_set *set, uint64_t hash) {
    return set->count && *probe(set, hash);
}
