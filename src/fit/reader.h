/* Rows of training or test data, one at a time: from LIBSVM text, a table, or a matrix in memory.
 */
#ifndef CT_FIT_READER_H
#define CT_FIT_READER_H

#include "fit/schema.h"
#include "io/table.h"
#include <certune/job.h>

constexpr double CT_MOST_FEATURE = 1e150;

typedef struct ct_table_column_use {
    int place; /* in the file */
    uint32_t feature, missing_feature;
} ct_table_column_use;

typedef struct ct_row_reader {
    ct_schema *schema;
    ct_input input;
    ct_table table;
    CT_VECTOR(ct_table_column_use) uses; /* by column of the schema */
    int target_place;
    size_t header_width;
    CT_VECTOR(char) key;
    CT_VECTOR(uint64_t) indices;
    size_t unknown_categories; /* cells so far that a frozen schema has no feature for */

    /* The row at hand. A missing number or label is NaN; a text label is its place in the schema's.
     */
    bool ended;
    double label;
    size_t length;
    CT_VECTOR(uint32_t) features;
    CT_VECTOR(double) values;
} ct_row_reader;

/* `target` names a table's column, unless the schema is frozen. Close the reader in any case. */
ct_status ct_row_reader_open(ct_row_reader *reader, ct_schema *schema, const char *path,
                             const char *target, const ct_stop *stop, ct_error *error);
void ct_row_reader_close(ct_row_reader *reader);

ct_status ct_row_reader_next(ct_row_reader *reader);

/* Makes row i of a matrix the row at hand; a column is its feature. The reader may be just zeroed.
 */
ct_status ct_row_reader_take(ct_row_reader *reader, const ct_matrix *matrix, size_t i,
                             ct_error *error);

/* Fails unless row i's extent and columns are valid. */
ct_status ct_check_matrix_row(const ct_matrix *matrix, size_t i, ct_error *error);

/* The parts for tables. */
ct_status ct_start_table_rows(ct_row_reader *reader, const char *target);
ct_status ct_next_table_row(ct_row_reader *reader);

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
