/* A space of parameters, as irace's parameters.txt gives it. */
#ifndef CT_RACE_SPACE_H
#define CT_RACE_SPACE_H

#include "base/arena.h"
#include "base/text.h"
#include "io/words.h"

constexpr int CT_MOST_PARAMETERS = 2000;

typedef struct ct_parameter {
    const char *name, *prefix; /* the switch, to which the value is glued; NULL if it has none */
    char type; /* 'r', 'i', or 'c' for a list of choices; 0 if only its name is known */
    bool logarithmic;
    double low, high;
    ct_words choices, grid;
    const char *condition; /* may be NULL */
    size_t line;
} ct_parameter;

/* Zeroed, it is empty. */
typedef struct ct_space {
    CT_VECTOR(ct_parameter) parameters;
    CT_VECTOR(const char *) forbidden;
    CT_VECTOR(size_t) order; /* of the conditional parameters */
    int digits;              /* decimal places of a real value; 0 for the usual 4 */
    ct_arena text;
} ct_space;

void ct_space_free(ct_space *space);
ct_status ct_space_read(ct_space *space, const char *path, ct_error *error);
/* A file of nothing but forbidden settings. */
ct_status ct_space_read_forbidden(ct_space *space, const char *path, ct_error *error);

/* Cuts a line at a # outside quotes. */
void ct_strip_comment(char *line);

int ct_space_find(const ct_space *space, const char *name, size_t length);

/* Sets the value of each inactive parameter to NULL. Returns whether the setting is allowed. */
bool ct_space_settle(const ct_space *space, const char **values);

/* A value from the domain: one of the choices, or written into `room`. */
const char *ct_parameter_draw(const ct_parameter *parameter, int digits, ct_random *random,
                              ct_numeral *room);
bool ct_parameter_allows(const ct_parameter *parameter, const char *value);

#endif
