/* The text that a family's reader is given: already unpacked, with no byte-order mark, and with
 * any kind of line end. Failures are recorded in the input; a reader only returns their status. */
#ifndef CERTUNE_INPUT_H
#define CERTUNE_INPUT_H

#include <certune/base.h>

typedef struct ct_input ct_input;

/* The file's path, or ARCHIVE/ENTRY. */
CT_API const char *ct_input_path(const ct_input *input);

/* The next line, without its line end, or NULL at the end. It is valid until the next call. */
CT_API ct_status ct_input_line(ct_input *input, char **line);

/* The next number, however the lines are broken. `what` names it in the error if the file ends
 * or holds something else, if it is not finite, or if it is outside [least, most]. */
CT_API ct_status ct_input_number(ct_input *input, const char *what, double least, double most,
                                 double *number);
/* The same for a whole number in [least, most]. */
CT_API ct_status ct_input_count(ct_input *input, const char *what, size_t least, size_t most,
                                size_t *count);

/* The next line that has something on it and does not start with one of the characters in
 * `comments`, less its leading blanks; or NULL. */
CT_API ct_status ct_input_content_line(ct_input *input, const char *comments, char **line);

/* As ct_input_number and ct_input_count, from `*at` in the current line; moves `*at` on. */
CT_API ct_status ct_line_number(ct_input *input, char **at, const char *what, double least,
                                double most, double *number);
CT_API ct_status ct_line_count(ct_input *input, char **at, const char *what, size_t least,
                               size_t most, size_t *count);
/* Fails unless only blanks are left. */
CT_API ct_status ct_line_finish(ct_input *input, const char *at);

/* Skips white space, and says whether anything else is left. */
CT_API ct_status ct_input_more(ct_input *input, bool *more);

/* Records "PATH:LINE: message" and returns CT_BAD_INPUT. */
CT_API ct_status ct_input_fail(ct_input *input, const char *format, ...) CT_PRINTF(2);

/* Records "PATH: message", for a fault that has no one line. Returns `status`, which is
 * CT_NOT_INSTANCE for a file that a folder may hold besides its instances. */
CT_API ct_status ct_input_refuse(ct_input *input, ct_status status, const char *format, ...)
    CT_PRINTF(3);

/* Tells the user something about this instance, such as a default that was assumed. `note` must be
 * a string constant, or last as long as the instance; the result counts the instances for each. */
CT_API void ct_input_note(ct_input *input, const char *note);

/* Names the instance being read. By default it has the file's path, and #2, #3 after the first. */
CT_API ct_status ct_input_name_instance(ct_input *input, const char *name);

/* Gives the optimum or best known value that the file states for this instance. */
CT_API void ct_input_state_optimum(ct_input *input, double optimum);

#endif
