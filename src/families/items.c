#include "families/items.h"

#include "base/random.h"
#include "families/unused.h"
#include <math.h>

static const ct_value no_option = {};

/* The place of the quantity that the capacity limits, or `count`. */
static size_t limited_among(const ct_quantity *quantities, size_t count) {
    size_t place = 0;
    while (place < count && !quantities[place].limited)
        place++;
    return place;
}

ct_items *ct_items_new(size_t count) {
    ct_items *items = CT_NEW(ct_items, 1);
    if (items)
        *items = (ct_items){.column_count = count, .capacity = NAN};
    return items;
}

static ct_status start(size_t count, void **instance, ct_error *error) {
    if (count < 1 || count > CT_MOST_ITEM_COLUMNS)
        return ct_fail(error, CT_BAD_USAGE, "an item must have from 1 to %d quantities, not %zu",
                       CT_MOST_ITEM_COLUMNS, count);
    return (*instance = ct_items_new(count)) ? CT_OK : CT_NO_MEMORY;
}

static ct_status measure(ct_items *items, size_t limited) {
    const ct_numbers *sizes = &items->columns[limited];
    return ct_whole_units(sizes->items, sizes->count, items->capacity, &items->units,
                          &items->capacity_units);
}

static ct_status refuse(ct_input *input, const ct_quantity *quantities, size_t count) {
    ct_note expected = {};
    for (size_t c = 0; c < count; c++) {
        char heading[48];
        const char *headings = quantities[c].headings;
        ct_format(heading, sizeof heading, "'%.*s'", (int)strcspn(headings, "|"), headings);
        ct_note_list(&expected, "a table with the columns ", heading);
    }
    return ct_refuse_layout(input, expected.text);
}

ct_status ct_items_read_table(ct_input *input, const ct_quantity *quantities, ct_items *items,
                              bool *found) {
    size_t count = items->column_count;
    ct_item_column columns[CT_MOST_ITEM_COLUMNS];
    for (size_t c = 0; c < count; c++)
        columns[c] =
            (ct_item_column){quantities[c].headings, quantities[c].what, quantities[c].least,
                             &items->columns[c], .limited = quantities[c].limited};
    double *capacity = limited_among(quantities, count) < count ? &items->capacity : nullptr;
    return ct_read_item_table(input, columns, count, &items->names, capacity, &items->unused,
                              found);
}

ct_status ct_items_settle(ct_input *input, const ct_value *capacity, ct_items *items,
                          size_t limited) {
    CT_TRY(ct_settle_capacity(input, capacity, &items->capacity));
    return measure(items, limited);
}

ct_status ct_items_read(ct_input *input, const ct_quantity *quantities, size_t count,
                        const ct_value *capacity, void **instance) {
    bool found;
    CT_TRY(start(count, instance, input->error));
    CT_TRY(ct_items_read_table(input, quantities, *instance, &found));
    if (!found)
        return refuse(input, quantities, count);
    size_t limited = limited_among(quantities, count);
    return limited < count ? ct_items_settle(input, capacity, *instance, limited) : CT_OK;
}

ct_status ct_items_from_arrays(const ct_array *arrays, size_t array_count,
                               const ct_quantity *quantities, size_t count,
                               const ct_value *capacity, void **instance, ct_error *error) {
    CT_TRY(start(count, instance, error));
    ct_items *items = *instance;
    size_t limited = limited_among(quantities, count);
    char known[256] = "";
    for (size_t c = 0; c < count + (limited < count); c++) {
        size_t length = strlen(known);
        ct_format(known + length, sizeof known - length, "%s%s", c ? "|" : "",
                  c < count ? quantities[c].array : "capacity");
    }
    CT_TRY(ct_check_array_names(arrays, array_count, known, error));
    for (size_t c = 0; c < count; c++)
        CT_TRY(ct_array_numbers(arrays, array_count, quantities[c].array,
                                c ? items->columns[0].count : SIZE_MAX, quantities[c].least,
                                &items->columns[c], error));
    if (limited == count)
        return CT_OK;
    CT_TRY(ct_array_capacity(arrays, array_count, capacity ? capacity : &no_option,
                             &items->capacity, error));
    return measure(items, limited);
}

void ct_items_free(void *instance) {
    ct_items *items = instance;
    if (!items)
        return;
    for (size_t c = 0; c < items->column_count; c++)
        free(items->columns[c].items);
    free(items->units);
    ct_names_free(&items->names);
    free(items);
}

size_t ct_items_count(const void *instance) {
    return ((const ct_items *)instance)->columns[0].count;
}

uint64_t ct_items_fingerprint(const void *instance) {
    const ct_items *items = instance;
    uint64_t hash = items->units ? ct_hash(&items->capacity, sizeof(double), 0) : 0;
    for (size_t c = items->column_count; c-- > 0;)
        hash = ct_hash_numbers(&items->columns[c], hash);
    return hash;
}

const double *ct_items_column(const ct_items *items, size_t quantity) {
    return quantity < items->column_count ? items->columns[quantity].items : nullptr;
}

const int64_t *ct_items_units(const ct_items *items, int64_t *capacity) {
    *capacity = items->capacity_units;
    return items->units;
}

void ct_items_add_to_solution(const ct_items *items, size_t item, ct_solution *solution) {
    ct_solution_add_item(solution, &items->names, (uint32_t)item, 1);
}
