/* What the built-in families use to read lists of items, from a table or from arrays, and to name
 * them in a solution. */
#ifndef CERTUNE_ITEMS_H
#define CERTUNE_ITEMS_H

#include <certune/family.h>

/* The largest weight, value, size or cost. It keeps every sum of them finite. */
#define CT_MOST_QUANTITY 1e100
/* The most vertices, items or jobs in one instance. */
#define CT_MOST_ITEMS 1000000000u
#define CT_MOST_ITEM_COLUMNS 4

/* One quantity that each item has. */
typedef struct ct_quantity {
    /* "a|b|c": the headings of its column, in lower case without blanks, the preferred first */
    const char *headings;
    const char *array; /* the name of its array */
    const char *what;  /* in messages, such as "a job's length" */
    double least;      /* the most is CT_MOST_QUANTITY */
    bool limited;      /* whether the capacity limits its sum */
} ct_quantity;

/* An instance that is a list of items, with up to CT_MOST_ITEM_COLUMNS quantities each. */
typedef struct ct_items ct_items;

/* For a family's `read`. Reads a table with a column for each quantity, however a spreadsheet has
 * saved it. A column such as "name" or "id" names the items. Other columns are named in a note, or
 * refused if they look like constraints. If a quantity is limited, the capacity comes from the file
 * or from `capacity`, the value of the family's option of that name, which may be NULL. */
CT_API ct_status ct_items_read(ct_input *input, const ct_quantity *quantities, size_t count,
                               const ct_value *capacity, void **items);

/* The same for `from_arrays`, where the capacity is an array "capacity" of one number. */
CT_API ct_status ct_items_from_arrays(const ct_array *arrays, size_t array_count,
                                      const ct_quantity *quantities, size_t count,
                                      const ct_value *capacity, void **items, ct_error *error);

/* These three are fit to be a family's `destroy`, `size` and `fingerprint`. */
CT_API void ct_items_free(void *items);
CT_API size_t ct_items_count(const void *items);
CT_API uint64_t ct_items_fingerprint(const void *items);

/* Each item's number, for the quantity at that place. */
CT_API const double *ct_items_column(const ct_items *items, size_t quantity);

/* The limited quantity and the capacity in whole units, so that 0.1 and 0.2 fit in 0.3 in any
 * order. NULL if none is limited. */
CT_API const int64_t *ct_items_units(const ct_items *items, int64_t *capacity);

/* Adds an item under its name; or its number, from 1 for a file and from 0 for arrays. */
CT_API void ct_items_add_to_solution(const ct_items *items, size_t item, ct_solution *solution);

#endif
