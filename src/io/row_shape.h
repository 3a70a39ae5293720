/* Tells rows from the comments that resemble them. */
#ifndef CT_IO_ROW_SHAPE_H
#define CT_IO_ROW_SHAPE_H

#include "io/table.h"

/* Makes `*shape` that of the current row, keeping what earlier rows showed of their names. */
void ct_note_row_shape(const ct_table *table, ct_row_shape *shape);

/* Splits a line that starts with #, and leaves no cells unless it has the shape of a row. */
ct_status ct_split_marked_line(ct_table *table, char *line);

/* #N/A and the like, which start no comment. */
bool ct_is_spreadsheet_error(const char *cell);

#endif
