/* The inside of a list of items. */
#ifndef CT_FAMILIES_ITEMS_H
#define CT_FAMILIES_ITEMS_H

#include "families/item_table.h"

struct ct_items {
    ct_numbers columns[CT_MOST_ITEM_COLUMNS];
    size_t column_count;
    double capacity;
    int64_t *units, capacity_units; /* as from ct_whole_units, if a quantity is limited */
    ct_names names;
    ct_note unused;
};

/* An empty list with that many quantities, for a reader of other layouts to fill; or NULL. */
ct_items *ct_items_new(size_t count);

/* As ct_read_item_table. */
ct_status ct_items_read_table(ct_input *input, const ct_quantity *quantities, ct_items *items,
                              bool *found);

/* Once all is read: settles the capacity, and works out the units of the limited quantity. */
ct_status ct_items_settle(ct_input *input, const ct_value *capacity, ct_items *items,
                          size_t limited);

#endif
