/* The sums from which a model's score on some rows is made. */
#ifndef CT_FIT_TALLY_H
#define CT_FIT_TALLY_H

#include "linear/model.h"

/* A labelled row that has been tried. */
typedef struct ct_tried_row {
    double label, weight;
    ct_grade model, baseline;
    double margin, chance; /* the first output's; and the probability that calibration looks at */
} ct_tried_row;

typedef struct ct_ranked_row {
    double margin, weight; /* the weight is negative for the first class */
} ct_ranked_row;

/* Zeroed, it has seen no rows. Free `ranked.items` afterwards. */
typedef struct ct_tally {
    ct_model_score sums; /* `error` holds the misses, also in a regression */
    double weight, label_mean, label_squares;
    double bin_weights[CT_CALIBRATION_BINS];
    CT_VECTOR(ct_ranked_row) ranked;
} ct_tally;

ct_status ct_tally_add(ct_tally *tally, const ct_model *model, const ct_tried_row *row);
ct_model_score ct_tally_score(ct_tally *tally, const ct_model *model);

#endif
