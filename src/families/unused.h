/* What an instance holds and its family does not use. It is named; if it could be a constraint, the
 * instance is refused, as the answer would be to another problem. */
#ifndef CT_FAMILIES_UNUSED_H
#define CT_FAMILIES_UNUSED_H

#include "families/common.h"
#include "io/table.h"

/* Whether a column or key of this name, holding this value, looks like a constraint. */
bool ct_is_constraint(const char *name, const char *value);

/* Fails at the current line. `kind` is "column", "key" or the like. */
ct_status ct_refuse_constraint(ct_input *input, const char *kind, const char *name);

/* Fails for an array that is neither one of "a|b|c" nor a list of labels. Arrays come with no
 * notes, so one that is not used cannot be passed over by name. */
ct_status ct_check_array_names(const ct_array *arrays, size_t count, const char *known,
                               ct_error *error);

typedef struct ct_unused_column {
    size_t place;
    char name[48];
    bool rival; /* it bears another name for a quantity that is limited */
} ct_unused_column;

/* The unused columns that have been empty so far. Start it zeroed, but for the first two members,
 * and free `empty.items`. */
typedef struct ct_unused {
    ct_note *note;    /* gets the names of the others */
    bool constraints; /* whether a column could be one */
    CT_VECTOR(ct_unused_column) empty;
} ct_unused;

/* Lists the columns of the header, which is the current row, other than those `used`. `limited` is
 * "a|b|c": the names of the quantity that the capacity limits. It may be NULL. */
ct_status ct_unused_start(ct_unused *unused, const ct_table *table, const int *used, size_t count,
                          const char *limited);

/* Looks at the current row. */
ct_status ct_unused_check(ct_unused *unused, const ct_table *table);

/* How many cells of the current row are headings that tables of results have. */
size_t ct_count_result_columns(const ct_table *table);

#endif
