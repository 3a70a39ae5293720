/* Single values, compared and combined by the rules of R. */
#ifndef CT_DATA_R_VALUE_H
#define CT_DATA_R_VALUE_H

#include "base/text.h"

typedef struct ct_r_value {
    enum { CT_R_REAL, CT_R_INTEGER, CT_R_LOGICAL, CT_R_TEXT } type;
    double number;    /* NaN for NA, and for a text that is no number */
    const char *text; /* not owned, and not terminated */
    size_t length;
} ct_r_value;

ct_r_value ct_r_real(double number);
/* NaN gives NA. */
ct_r_value ct_r_logical(double number);
ct_r_value ct_r_text(const char *text, size_t length);

bool ct_r_is_na(ct_r_value value);

/* Below, at or above 0; NaN if either is NA. If either is a text, both are compared as texts, so
 * that "10" is less than 5. */
double ct_r_compare(ct_r_value first, ct_r_value second);

/* Whether `item` is in first:last. */
bool ct_r_in_sequence(ct_r_value item, double first, double last);

/* Returns false for an unknown function, or a wrong count of arguments. */
bool ct_r_call(const char *name, size_t length, const ct_r_value *arguments, size_t count,
               ct_r_value *answer);

#endif
