/* Tells rows from what only resembles them: comments, summaries, and lines inside a quoted cell. */
#ifndef CT_IO_ROW_SHAPE_H
#define CT_IO_ROW_SHAPE_H

#include "io/table.h"

/* Notes what the table's first rows look like, so that ct_table_take can judge lines with a #. */
ct_status ct_learn_row_shape(ct_table *table);

/* Splits a line that starts with #, and leaves no cells unless it has the shape of a row. */
ct_status ct_split_marked_line(ct_table *table, char *line);

/* The delimiters in a line, in quotes or not; 0 if it reads as prose. */
size_t ct_count_row_delimiters(const char *line, char delimiter);

/* #N/A and the like, which start no comment. */
bool ct_is_spreadsheet_error(const char *cell);

#endif
