/* The part of R that irace's conditions, domains and forbidden settings use. */
#ifndef CT_DATA_EXPRESSION_H
#define CT_DATA_EXPRESSION_H

#include "data/r_value.h"

/* Gives a parameter's value, which is NA if it is inactive. Returns false for an unknown name. */
typedef bool (*ct_look_up)(void *user, const char *name, size_t length, ct_r_value *value);

/* `*number` is NaN for NA, and 1 or 0 for a truth. `look_up` may be NULL. Returns NULL, or the
 * place of what it does not understand. */
const char *ct_evaluate_expression(const char *text, ct_look_up look_up, void *user,
                                   double *number);

#endif
