/* A model tried on rows as they were read. Held-out rows, test rows and rows to predict all go
 * through here, and only here are copies told from fresh rows. */
#ifndef CT_FIT_EXAM_H
#define CT_FIT_EXAM_H

#include "fit/tally.h"

typedef struct ct_exam {
    ct_predictor predictor;
    const ct_hash_set *trained_on; /* NULL if no row counts as fresh */
    bool once_each;                /* a copy of an earlier row is not fresh either */
    ct_hash_set earlier;
    ct_tally all, fresh; /* of the rows with a label */
    ct_tried_row last;
    bool last_was_fresh;
} ct_exam;

/* `trained_on` may be NULL. Free the exam in any case. */
ct_status ct_exam_start(ct_exam *exam, const ct_model *model, const ct_dataset *trained_on);
void ct_exam_free(ct_exam *exam);

/* The row at hand, which is row i of the matrix if there is one. */
ct_status ct_exam_try(ct_exam *exam, const ct_row_reader *row, const ct_matrix *matrix, size_t i);

#endif
