#include "base/memory.h"

#include <stdckdint.h>
#include <string.h>
#include <sys/mman.h>

/* Large arrays are read at random, and with small pages most of that time goes to the TLB. */
static void *prefer_huge_pages(void *memory, size_t bytes) {
#ifdef MADV_HUGEPAGE
    if (memory && bytes >= (size_t)4 << 20) {
        size_t into_page = (uintptr_t)memory % 4096;
        madvise((char *)memory - into_page, bytes + into_page, MADV_HUGEPAGE);
    }
#endif
    return memory;
}

void *ct_allocate(size_t count, size_t size) {
    size_t bytes;
    if (ckd_mul(&bytes, count, size))
        return nullptr;
    return prefer_huge_pages(malloc(bytes ? bytes : 1), bytes);
}

void *ct_allocate_zeroed(size_t count, size_t size) {
    return prefer_huge_pages(calloc(count ? count : 1, size), count * size);
}

ct_status ct_grow(void *array, size_t *capacity, size_t needed, size_t size) {
    size_t larger = CT_MAX(needed, *capacity + *capacity / 2 + 16), bytes;
    if (ckd_mul(&bytes, larger, size))
        return CT_NO_MEMORY;
    void *items;
    memcpy(&items, array, sizeof items);
    items = prefer_huge_pages(realloc(items, bytes), bytes);
    if (!items)
        return CT_NO_MEMORY;
    memcpy(array, &items, sizeof items);
    *capacity = larger;
    return CT_OK;
}
