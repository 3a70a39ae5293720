/* Allocation with checked sizes. Everything is released with free(). */
#ifndef CT_BASE_MEMORY_H
#define CT_BASE_MEMORY_H

#include <certune/base.h>
#include <stdlib.h>

/* NULL only on failure, even for a count of 0. */
void *ct_allocate(size_t count, size_t size);
void *ct_allocate_zeroed(size_t count, size_t size);
#define CT_NEW(type, count) ((type *)ct_allocate(count, sizeof(type)))
#define CT_ZEROED(type, count) ((type *)ct_allocate_zeroed(count, sizeof(type)))

/* `array` is the address of a pointer. On failure the old array stays as it is. */
ct_status ct_grow(void *array, size_t *capacity, size_t needed, size_t size);

/* A growing array. Zeroed, it is empty. */
#define CT_VECTOR(type)                                                                            \
    struct {                                                                                       \
        typeof(type) *items;                                                                       \
        size_t count, capacity;                                                                    \
    }

#define CT_RESERVE(vector, needed)                                                                 \
    ((needed) <= (vector).capacity                                                                 \
         ? CT_OK                                                                                   \
         : ct_grow(&(vector).items, &(vector).capacity, needed, sizeof(*(vector).items)))

#define CT_PUSH(vector, ...)                                                                       \
    (CT_RESERVE(vector, (vector).count + 1) != CT_OK                                               \
         ? CT_NO_MEMORY                                                                            \
         : ((vector).items[(vector).count++] = (__VA_ARGS__), CT_OK))

#define CT_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define CT_MIN(a, b) ((a) < (b) ? (a) : (b))
#define CT_MAX(a, b) ((a) > (b) ? (a) : (b))

#endif
