/* Hashes of rows, to notice repeats. */
#ifndef CT_DATA_ROWS_HASHES_H
#define CT_DATA_ROWS_HASHES_H

#include "base/random.h"
#include <certune/dataset.h>
#include <string.h>

/* A file's row hashes to the sum of these and its label's, so order and stated zeros do not count.
 */
static inline uint64_t ct_entry_hash(uint32_t feature, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return value == 0 ? 0 : ct_mix(bits + 0x9e3779b97f4a7c15u * ((uint64_t)feature + 1));
}

uint64_t ct_row_hash(const uint32_t *features, const double *values, size_t length, double label);
uint64_t ct_matrix_row_hash(const ct_matrix *matrix, size_t i);

/* Zeroed, it is empty. Free `slots` afterwards. */
typedef struct ct_hash_set {
    uint64_t *slots;
    size_t slot_count, count;
} ct_hash_set;

/* Makes room for that many hashes in all. */
ct_status ct_hash_set_reserve(ct_hash_set *set, size_t count);
ct_status ct_hash_set_add(ct_hash_set *set, uint64_t hash);
bool ct_hash_set_has(const ct_hash_set *set, uint64_t hash);

#endif
