/* A set of 64-bit hashes, kept as names. */
#ifndef CT_IO_HASH_SET_H
#define CT_IO_HASH_SET_H

#include "io/names.h"

/* `*fresh` says whether the hash was not there before. */
static inline ct_status ct_names_add_hash(ct_names *set, uint64_t hash, bool *fresh) {
    size_t known = set->keys.count;
    ct_status status = ct_names_add_number(set, hash >> 1, &(uint32_t){});
    *fresh = set->keys.count > known;
    return status;
}

#endif
