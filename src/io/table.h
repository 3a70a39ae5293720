/* Tables as people save them: commas, semicolons, tabs or blanks; quotes; a title above the
 * header; empty rows; decimal commas. */
#ifndef CT_IO_TABLE_H
#define CT_IO_TABLE_H

#include "base/memory.h"
#include "io/input.h"
#include <csv.h>

/* What the first rows look like. */
typedef struct ct_row_shape {
    size_t width, filled_width; /* with and without empty cells at the end */
    uint64_t numbers;           /* a bit for each column that holds one */
    bool marked_names;          /* some second cell starts with # */
} ct_row_shape;

typedef struct ct_table {
    ct_input *input;
    char delimiter; /* ' ' for any run of blanks */
    const char
        *comments;     /* lines that start with one of these are skipped, but see ct_table_take */
    char decimal_mark; /* '.' or ',' if the text shows which; else 0 */
    CT_VECTOR(char *) cells; /* of the current row, trimmed; none at the end of the table */
    struct csv_parser parser;
    CT_VECTOR(char) text;
    size_t parsed_cells;
    bool row_ended, exhausted_memory;
    ct_row_shape shape;
    size_t items, summary_line; /* for ct_table_next_item */
} ct_table;

/* Looks ahead for the delimiter and the decimal mark. Close the table in any case. */
ct_status ct_table_open(ct_table *table, ct_input *input, const char *comments);
void ct_table_close(ct_table *table);

/* Opens a file as a table with # comments, has `read` go through it, and closes it. */
ct_status ct_read_table_file(const char *path, ct_status (*read)(void *user, ct_table *table),
                             void *user, ct_error *error);

/* A table of the same kind over a preview of the input. Close both in any case. */
ct_status ct_table_preview(const ct_table *table, ct_input *preview, ct_table *ahead);

/* Moves to the next row that is not empty. */
ct_status ct_table_next(ct_table *table);

/* The same in a list of items, where a row of totals or averages would pass for one more: that is
 * an error. For averages below the items, it comes at the end of the table. */
ct_status ct_table_next_item(ct_table *table);

/* The delimiters in a line, in quotes or not; 0 if it reads as prose. */
size_t ct_count_row_delimiters(const char *line, char delimiter);

/* Splits a line that the caller took from the input. The row may be empty. */
ct_status ct_table_split(ct_table *table, char *line);

/* The same, but a comment gives an empty row. A line such as "#7,3,4" is no comment if it has the
 * shape of the other rows. "# 7,3,4" always is one. */
ct_status ct_table_take(ct_table *table, char *line);

/* Drops empty cells from the end of the current row, down to `width`. */
static inline void ct_table_trim(ct_table *table, size_t width) {
    while (table->cells.count > width && !*table->cells.items[table->cells.count - 1])
        table->cells.count--;
}

/* A cell of the current row; "" past its end. */
const char *ct_table_cell(const ct_table *table, size_t column);

/* The column of the current row that is one of "a|b|c", ignoring case, blanks, punctuation and a
 * unit in brackets; or -1. Earlier names win. */
int ct_table_column(const ct_table *table, const char *names);

/* The place of one cell in "a|b|c", compared in the same way; or -1. */
int ct_cell_rank(const char *cell, const char *names);

/* Looks among the first rows for one that has a column for each of the `count` names. If there is
 * one, it becomes the current row, and `columns` is filled in. If not, nothing is read. */
ct_status ct_table_seek_header(ct_table *table, const char *const *names, size_t count,
                               int *columns, bool *found);

/* Whether the mark at `at`, between digits, could be grouping thousands. */
bool ct_may_group(const char *start, const char *at);

typedef enum ct_cell_kind { CT_CELL_NUMBER, CT_CELL_TEXT, CT_CELL_AMBIGUOUS } ct_cell_kind;

/* Ambiguous is "1,234" where the comma may group thousands, and the like. */
ct_cell_kind ct_table_parse(const ct_table *table, const char *cell, double *number);

/* A finite number in [least, most] from the current row, or an error that names `what`. */
ct_status ct_table_number(ct_table *table, size_t column, const char *what, double least,
                          double most, double *number);

#endif
