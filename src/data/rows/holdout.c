#include "data/rows/holdout.h"

#include <math.h>

static size_t start_of_run(const ct_holdout *h, size_t run) {
    return (size_t)fmin(ceil((double)run / h->share - 1e-6), 1e18);
}

static void draw_next(ct_holdout *h) {
    size_t first = start_of_run(h, h->drawn), end = start_of_run(h, h->drawn + 1);
    h->next = first + ct_random_below(&h->random, CT_MAX(end - first, 1));
}

ct_holdout ct_holdout_start(double share, uint64_t seed, const ct_matrix *matrix) {
    ct_holdout h = {share, ct_random_start(seed, 7), 0, SIZE_MAX, matrix};
    if (share > 0)
        draw_next(&h);
    return h;
}

void ct_holdout_free(ct_holdout *h) {
    free(h->rows.items);
    free(h->features.items);
    free(h->values.items);
    *h = (ct_holdout){};
}

bool ct_holdout_draws(ct_holdout *h, size_t place) {
    if (place != h->next)
        return false;
    h->drawn++;
    draw_next(h);
    return true;
}

ct_status ct_holdout_keep(ct_holdout *h, const ct_row_reader *row, size_t matrix_row,
                          uint32_t group) {
    ct_held_row held = {matrix_row, row->length, row->label, row->weight, group};
    if (!h->matrix) {
        held.place = h->values.count;
        CT_TRY(CT_RESERVE(h->features, held.place + held.length + 1));
        CT_TRY(CT_RESERVE(h->values, held.place + held.length + 1));
        memcpy(h->features.items + held.place, row->features.items, held.length * sizeof(uint32_t));
        memcpy(h->values.items + held.place, row->values.items, held.length * sizeof(double));
        h->features.count = h->values.count += held.length;
    }
    return CT_PUSH(h->rows, held);
}

ct_status ct_holdout_take(const ct_holdout *h, size_t k, ct_row_reader *row, ct_error *error) {
    ct_held_row held = h->rows.items[k];
    if (h->matrix)
        CT_TRY(ct_row_reader_take(row, h->matrix, held.place, error));
    row->weight = held.weight;
    if (h->matrix)
        return CT_OK;
    CT_TRY(ct_reserve_row(row, held.length));
    row->length = 0;
    row->label = held.label;
    for (size_t at = held.place; at < held.place + held.length; at++)
        ct_add_to_row(row, h->features.items[at], h->values.items[at]);
    return CT_OK;
}
