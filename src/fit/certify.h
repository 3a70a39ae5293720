/* The bounds for new rows, from the held-out ones. */
#ifndef CT_FIT_CERTIFY_H
#define CT_FIT_CERTIFY_H

#include "fit/model.h"

typedef struct ct_fit_certificate {
    ct_tally tally;
    size_t repeats; /* held-out rows that equal a training row or an earlier one */
    double loss_at_most, error_at_most; /* NaN where nothing is proved */
    const char *why_not;
} ct_fit_certificate;

/* Applies the model to the rows as they were read, with the code of `predict`. */
ct_status ct_certify_model(const ct_model *model, const ct_dataset *data, double delta,
                           ct_fit_certificate *certificate, ct_error *error);

#endif
