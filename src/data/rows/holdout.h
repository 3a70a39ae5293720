/* The rows that are kept back for the certificate, exactly as they were read. */
#ifndef CT_DATA_ROWS_HOLDOUT_H
#define CT_DATA_ROWS_HOLDOUT_H

#include "data/rows/reader.h"

typedef struct ct_held_row {
    size_t place, length; /* among the values; for a matrix, `place` is its row */
    double label, weight;
    uint32_t group; /* its place among those held out; without groups, a row is its own */
} ct_held_row;

/* The count of rows is unknown while they are read, so one is drawn from each run of 1 / `share`.
 * The draws do not depend on what the rows hold. */
typedef struct ct_holdout {
    double share;
    ct_random random;
    size_t drawn, next;      /* how many rows or groups are held out, and the next to be */
    const ct_matrix *matrix; /* whose rows need no copy; or NULL */
    CT_VECTOR(ct_held_row) rows;
    CT_VECTOR(uint32_t) features;
    CT_VECTOR(double) values;
} ct_holdout;

ct_holdout ct_holdout_start(double share, uint64_t seed, const ct_matrix *matrix);
void ct_holdout_free(ct_holdout *holdout);

/* Whether to hold out the row or group at that place among all. Ask once for each, in order. */
bool ct_holdout_draws(ct_holdout *holdout, size_t place);

/* Keeps the row at hand, which may be that row of the matrix. */
ct_status ct_holdout_keep(ct_holdout *holdout, const ct_row_reader *row, size_t matrix_row,
                          uint32_t group);

/* Makes held-out row k the row at hand. The reader may be just zeroed. */
ct_status ct_holdout_take(const ct_holdout *holdout, size_t k, ct_row_reader *row, ct_error *error);

#endif
