/* Sorting indices by a rough key in linear time, with an exact comparison for the close calls. */
#ifndef CT_BASE_SORT_H
#define CT_BASE_SORT_H

#include <certune/base.h>

/* Whether item a goes strictly before item b. */
typedef bool (*ct_before)(void *context, uint32_t a, uint32_t b);

/* A ct_before whose context is an array of doubles. */
bool ct_smaller_number(void *numbers, uint32_t a, uint32_t b);

/* For qsort. */
int ct_compare_uint32(const void *a, const void *b);
int ct_compare_uint64(const void *a, const void *b);

typedef struct ct_sorting {
    const double *keys; /* finite; smaller goes first */
    double slack;       /* keys closer than this do not settle the order */
    ct_before before;   /* NULL where a nearly sorted result will do */
    void *context;
} ct_sorting;

/* Puts 0 .. count - 1 into `order`, sorted; equals stay in order of index. `work` has room for
 * 2 * count words. */
void ct_sort_by_key(const ct_sorting *sorting, uint32_t *order, size_t count, uint64_t *work);

/* A stable sort that is linear on sorted input. `spare` has room for `count` items. */
void ct_merge_sort(uint32_t *items, size_t count, uint32_t *spare, ct_before before, void *context);

#endif
