/* Training data in memory. */
#ifndef CT_DATA_ROWS_DATASET_H
#define CT_DATA_ROWS_DATASET_H

#include "data/rows/holdout.h"
#include "data/rows/rows.h"

constexpr int CT_MOST_ROWS = 2000000000;

/* A value that single precision cannot hold until its column has been scaled. */
typedef struct ct_extreme {
    size_t row, place;
    double value;
} ct_extreme;

/* What has been taken off a feature's numbers before they were narrowed, in the first `rows` rows.
 */
typedef struct ct_shift {
    double offset;
    size_t rows;
} ct_shift;

typedef struct ct_loading {
    ct_reading reading;
    ct_dataset_options options;
    const char *path; /* or else */
    const ct_matrix *matrix;
    double seconds; /* infinite for no limit */
    const ct_stop *stop;
    void (*report)(void *user, size_t rows, double fraction);
    void *user;
} ct_loading;

/* Feature j of a model is (value - centres[j]) / scales[j], and a missing value is fills[j]. The
 * three are one block, which starts at `centres`. */
typedef struct ct_column_scaling {
    double *centres, *scales, *fills;
} ct_column_scaling;

ct_status ct_column_scaling_new(size_t width, ct_column_scaling *scaling);

/* Some training rows of a table, before scaling. */
typedef struct ct_table_sample {
    size_t count;
    double *cells; /* column by column; a category is its feature */
    double *labels;
} ct_table_sample;

/* Zeroed, it is empty. */
struct ct_dataset {
    ct_schema schema;
    CT_VECTOR(double) stated_classes; /* their labels */
    ct_scaling_mode scaling_mode;
    ct_column_scaling scaling;
    ct_rows rows;
    const double *labels;
    uint32_t *order;         /* the rows to train on, shuffled */
    size_t training, usable; /* their count, without and with those held out */
    ct_holdout held;
    bool weighted, grouped;
    CT_VECTOR(double) weights;  /* by row, if it is weighted */
    CT_VECTOR(uint32_t) groups; /* by row, if it is grouped */
    ct_names group_hashes;
    CT_VECTOR(uint32_t) held_places; /* by group: its place among those held out, or CT_NO_NAME */
    CT_VECTOR(uint64_t) hashes;      /* by row, until they are put into `trained_on` */
    ct_hash_set trained_on;
    float *square_norms;
    bool whole;       /* it has all the input's rows */
    bool uniform;     /* each row of the input had the same chance */
    double available; /* rows in the input, perhaps estimated; NaN if unknown */
    size_t unlabelled, weightless, rare_values;
    ct_cell_counts counts;
    bool pooled; /* the training rows decided that some categories get no feature of their own */
    ct_table_sample sample;
    double read_seconds;
    const char *notes[CT_MOST_NOTES];

    /* Unless the rows are the caller's own, used as they are. */
    CT_VECTOR(float) values;
    CT_VECTOR(uint32_t) columns;
    CT_VECTOR(int64_t) starts;
    CT_VECTOR(double) own_labels;
    CT_VECTOR(ct_shift) shifts; /* by feature */
    bool shifting;
    CT_VECTOR(ct_extreme) extremes;
};

static inline double ct_given_weight(const ct_dataset *data, size_t row) {
    return data->weighted ? data->weights.items[row] : 1;
}

/* Reads the file or matrix: all of it, or as fair a sample as time allows. Clear the dataset in any
 * case. */
ct_status ct_dataset_load(ct_dataset *data, const ct_loading *loading, ct_error *error);
void ct_dataset_clear(ct_dataset *data);

/* The parts of loading. A row is trained on, held out, or dropped for want of a label. */
void ct_dataset_start(ct_dataset *data, const ct_loading *loading);
ct_status ct_dataset_add(ct_dataset *data, const ct_loading *loading, ct_row_reader *row,
                         size_t matrix_row, ct_error *error);
ct_status ct_dataset_finish(ct_dataset *data, const ct_loading *loading, size_t width,
                            ct_error *error);
ct_status ct_check_class(const ct_reading *reading, ct_row_reader *row, size_t matrix_row,
                         ct_error *error);
ct_status ct_shift_row(ct_dataset *data, ct_row_reader *row);
void ct_finish_shifts(ct_dataset *data);
ct_status ct_pool_categories(ct_dataset *data);
ct_status ct_sample_table(ct_dataset *data);
/* Finds the scaling of the training rows, and applies it. Then makes the rows dense if that is
 * faster, and finds their norms. */
ct_status ct_dataset_scale(ct_dataset *data, ct_error *error);

/* The names of the columns that predict the label alone. `classes` is 0 for a regression. */
ct_status ct_find_giveaways(const ct_dataset *data, size_t classes, ct_name_list *found);

#endif
