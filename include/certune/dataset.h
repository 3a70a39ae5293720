/* Labelled rows: read, split and scaled once, and then fitted any number of times. */
#ifndef CERTUNE_DATASET_H
#define CERTUNE_DATASET_H

#include <certune/matrix.h>
#include <certune/run.h>

typedef struct ct_dataset ct_dataset;

typedef enum ct_scaling_mode {
    CT_STANDARDISE,
    CT_ONLY_FILL,     /* a missing number becomes its column's mean */
    CT_FILL_WITH_ZERO /* no row then depends on the others, as the stability bound needs */
} ct_scaling_mode;

/* A list has commas or line ends between its names. Any text may be NULL. */
typedef struct ct_dataset_options {
    const char *target; /* the column of a table to predict */
    const char *ignore, *columns,
        *categorical; /* lists of columns: to leave out, to keep, to take as categories */
    const char *weight_column, *group; /* a group's rows are held out together */
    bool no_header; /* the columns are named 1, 2, 3; also found out if `target` is such a number */
    const double *weights; /* for a matrix, in place of those two columns; may be NULL */
    const uint64_t *groups;
    const char *classes; /* a list of every class that a row could have */
    double holdout;      /* the share kept back for the certificate, up to 0.9 */
    uint64_t seed;
    ct_scaling_mode scaling;
    bool intercept;
    bool finds_repeats;  /* also with no hold-out, for `trained_on` of ct_predict_options */
    double budget_share; /* of the runner's budget, for reading; beyond it, rows are sampled */
} ct_dataset_options;

CT_API ct_dataset_options ct_dataset_defaults(void);

/* Reads LIBSVM text or a table. The caller frees `*data`, which is NULL after a failure. */
CT_API ct_status ct_dataset_read(const char *path, const ct_dataset_options *options,
                                 ct_runner *runner, ct_dataset **data, ct_error *error);
/* The same from memory. The matrix must stay as it is while the dataset lives. Singles that are not
 * standardised are used in place. */
CT_API ct_status ct_dataset_from_matrix(const ct_matrix *matrix, const ct_dataset_options *options,
                                        ct_runner *runner, ct_dataset **data, ct_error *error);
CT_API void ct_dataset_free(ct_dataset *data);

#endif
