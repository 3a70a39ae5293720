/* What the readers of a space share. */
#ifndef CT_DATA_SPACE_READ_H
#define CT_DATA_SPACE_READ_H

#include "data/space.h"
#include "io/input.h"

/* A text in one of the `quotes`, or what comes before one of `ends`, less the blanks around it. */
ct_status ct_take_token(ct_space *space, ct_input *input, char **at, const char *quotes,
                        const char *ends, const char **token);

/* Adds it, as the last. Refuses a second of one name. */
ct_status ct_add_parameter(ct_space *space, ct_input *input, ct_parameter parameter);

/* Reads the choices after the bracket at `*at`, up to `closing`; of a number, these are its ends.
 */
ct_status ct_read_domain(ct_space *space, ct_input *input, char **at, char closing,
                         ct_parameter *p);
ct_status ct_check_ends(ct_input *input, ct_parameter *p);

ct_status ct_refuse_expression(ct_input *input, const char *fault);
ct_status ct_add_forbidden(ct_space *space, ct_input *input, const char *expression);

/* Whether the first line with something on it is SMAC's, and not irace's. */
bool ct_looks_like_pcs(const char *line);
ct_status ct_read_pcs_line(ct_space *space, ct_input *input, char *line);

#endif
