/* Rows of training or test data, one at a time: from LIBSVM text, a table, or a matrix in memory.
 */
#ifndef CT_DATA_ROWS_READER_H
#define CT_DATA_ROWS_READER_H

#include "data/rows/hashes.h"
#include "data/rows/schema.h"
#include "io/table.h"
#include <certune/dataset.h>

constexpr double CT_MOST_FEATURE = 1e150;
constexpr double CT_MOST_WEIGHT = 1e100;

typedef struct ct_table_column_use {
    int place; /* in the file */
    uint32_t feature, missing_feature;
} ct_table_column_use;

/* How to read rows. A frozen schema needs only `every_row`. */
typedef struct ct_reading {
    const char *target;
    const char *weight_column, *group;
    bool no_header;
    const char *ignore, *columns,
        *categorical;                /* names of columns, between commas or line ends; or NULL */
    ct_names classes;                /* if they are stated */
    CT_VECTOR(double) class_numbers; /* the same, if all are numbers */
    bool every_row;                  /* of a table, even an empty one or one of totals */
} ct_reading;

static inline bool ct_names_columns(const ct_reading *r) {
    return r->target || r->ignore || r->columns || r->categorical || r->weight_column || r->group;
}

#define CT_SEVERAL_LABELS                                                                          \
    "several labels a row are not supported; fit a model for each label, with 1 and 0 for its "    \
    "classes"

/* Cells that were not taken at their word. */
typedef struct ct_cell_counts {
    size_t unknown_categories; /* that a frozen schema has no feature for */
    size_t missing_words;      /* such as NA, among numbers */
    size_t respelt_labels;     /* that are another but for letter case */
} ct_cell_counts;

typedef struct ct_row_reader {
    ct_schema *schema;
    const ct_reading *settings;
    ct_input input;
    ct_table table;
    CT_VECTOR(ct_table_column_use) uses;         /* by column of the schema */
    int target_place, weight_place, group_place; /* -1 for none */
    CT_VECTOR(char) bare_names;                  /* that stand in for a header */
    size_t header_width;
    CT_VECTOR(char) key;
    CT_VECTOR(uint64_t) indices;
    ct_cell_counts counts;
    size_t rows_waiting, cells_waiting; /* empty rows still to give, and the row after them */
    size_t summary_rows, summary_line;  /* rows that may be totals, and the first */

    /* The row at hand. A missing number or label is NaN; a text label is its place in the schema's.
     */
    bool ended;
    double label, weight;
    uint64_t group;         /* a hash */
    double unnamed_squares; /* of LIBSVM features that a frozen schema lacks */
    size_t length;
    CT_VECTOR(uint32_t) features;
    CT_VECTOR(double) values;
} ct_row_reader;

/* Close the reader in any case. */
ct_status ct_row_reader_open(ct_row_reader *reader, ct_schema *schema, const char *path,
                             const ct_reading *settings, const ct_stop *stop, ct_error *error);
void ct_row_reader_close(ct_row_reader *reader);

ct_status ct_row_reader_next(ct_row_reader *reader);

/* Makes row i of a matrix the row at hand; a column is its feature. The reader may be just zeroed.
 */
ct_status ct_row_reader_take(ct_row_reader *reader, const ct_matrix *matrix, size_t i,
                             ct_error *error);

/* Fails unless row i's extent and columns are valid. */
ct_status ct_check_matrix_row(const ct_matrix *matrix, size_t i, ct_error *error);

/* The parts for tables. */
ct_status ct_start_table_rows(ct_row_reader *reader);
/* Whether the next row is a header, as the rows after it differ from it in kind. */
ct_status ct_starts_with_header(ct_table *table, bool *header, size_t *width);
ct_status ct_next_table_row(ct_row_reader *reader);
/* Fills the schema from the header, which is the current row, and from a look at the next rows. */
ct_status ct_learn_columns(ct_row_reader *reader);
/* Call it on each row, and at the end. */
ct_status ct_refuse_totals(ct_row_reader *reader);
ct_status ct_find_feature(ct_row_reader *reader, uint32_t column, const char *mark,
                          const char *cell, uint32_t *feature);
/* Fails unless it is UTF-8: a model keeps its names as JSON, and could not match others again. */
ct_status ct_check_model_name(ct_row_reader *reader, const char *name);

static inline uint64_t ct_hash_of_row(const ct_row_reader *row) {
    return ct_row_hash(row->features.items, row->values.items, row->length, row->label);
}

static inline ct_status ct_reserve_row(ct_row_reader *reader, size_t length) {
    CT_TRY(CT_RESERVE(reader->features, length + 1));
    return CT_RESERVE(reader->values, length + 1);
}

static inline void ct_add_to_row(ct_row_reader *reader, uint32_t feature, double value) {
    reader->features.items[reader->length] = feature;
    reader->values.items[reader->length] = value;
    reader->length += feature != CT_NO_NAME;
}

#endif
