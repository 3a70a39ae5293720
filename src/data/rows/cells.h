/* What a table's cells and column names mean to a model. */
#ifndef CT_DATA_ROWS_CELLS_H
#define CT_DATA_ROWS_CELLS_H

#include "io/table.h"

/* Fewer words stand for a missing label than for a missing number, as "none" may be a class. */
bool ct_is_missing_label(const char *cell);
bool ct_is_missing_number(const char *cell);

/* Reads true or false as 1 or 0. */
bool ct_parse_truth(const char *cell, double *number);

/* Also "$12", "5%" and "1 944", which must not pass for categories. */
bool ct_looks_like_number(const ct_table *table, const char *cell);
/* Such as "12 kg". */
bool ct_has_unit(const char *cell);

/* Whether a column's name ends in a word such as "id", "account" or "name". */
bool ct_names_an_id(const char *name);

/* Whether they differ only in the case of ASCII letters, and in blanks around them. */
bool ct_nearly_same(const char *first, const char *second);

/* The place of a name in the current row, or -1. Case and blanks matter only if they have to. */
int ct_find_cell(const ct_table *table, const char *name);

#endif
