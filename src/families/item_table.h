/* Lists of items in a table with named columns, as people keep them in spreadsheets. */
#ifndef CT_FAMILIES_ITEM_TABLE_H
#define CT_FAMILIES_ITEM_TABLE_H

#include "families/common.h"
#include "io/input.h"

typedef struct ct_item_column {
    const char *names; /* "a|b|c", as for ct_table_column */
    const char *what;
    double least;
    ct_numbers *numbers;
    ct_names *labels; /* if set, the cells are names, and `numbers` gets their indices here */
    bool limited;     /* a second column with one of these names would be a second constraint */
    bool optional;    /* only for the last column; if it is missing, `numbers` stays empty */
} ct_item_column;

/* Reads the whole table if it has all these columns; if not, reads nothing. Names come from a
 * column such as "name" or "id", if there is one. `names` and `capacity` may be NULL; the second is
 * set from a column of that name, or a row "capacity, N" above the header, and otherwise left.
 * Columns that are not used are named in `note`, which belongs to the instance, or refused. */
ct_status ct_read_item_table(ct_input *input, const ct_item_column *columns, size_t count,
                             ct_names *names, double *capacity, ct_note *note, bool *found);

/* Takes the capacity from the option if there is one and it is given. Fails if there is none, or
 * two that differ.
 */
ct_status ct_settle_capacity(ct_input *input, const ct_value *option, double *capacity);

/* Refuses a file that no layout fits: as no instance if it is plainly prose or results, else as
 * damaged. */
ct_status ct_refuse_layout(ct_input *input, const char *expected);

/* The words on each of the next lines that are not empty, or 0 where some are not numbers. */
ct_status ct_peek_numeric_lines(ct_input *input, size_t *words, size_t count);

#endif
