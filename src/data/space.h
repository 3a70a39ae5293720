/* A space of parameters, as irace's parameters.txt gives it. */
#ifndef CT_DATA_SPACE_H
#define CT_DATA_SPACE_H

#include "base/arena.h"
#include "base/random.h"
#include "base/text.h"
#include "io/words.h"
#include "stats/evidence.h"
#include <certune/candidates.h>

constexpr int CT_MOST_PARAMETERS = 2000;

typedef struct ct_parameter {
    const char *name, *prefix; /* the switch, to which the value is glued; NULL if it has none */
    ct_parameter_type type;
    bool logarithmic;
    bool dependent;   /* its range depends on other parameters; see ct_space_range */
    ct_words choices; /* of a number, the two ends as they were written */
    ct_words grid;
    ct_interval range;     /* infinite if it is dependent */
    const char *condition; /* may be NULL */
    const char *fallback;  /* its default, where the file states one */
    size_t line;
} ct_parameter;

/* Zeroed, it is empty. */
typedef struct ct_space {
    CT_VECTOR(ct_parameter) parameters;
    CT_VECTOR(const char *) forbidden;
    CT_VECTOR(size_t) order; /* of the parameters: each after those that it depends on */
    int digits;              /* decimal places of a real value; 0 for the usual 4 */
    ct_arena text;
} ct_space;

/* Room for any number, written with no exponent. */
typedef struct ct_decimal {
    char text[344];
} ct_decimal;

/* With up to 15 significant digits, and no exponent: many targets cannot read one. */
const char *ct_write_decimal(double number, ct_decimal *room);

void ct_space_free(ct_space *space);
ct_status ct_space_read(ct_space *space, const char *path, ct_error *error);
/* A file of nothing but forbidden settings. */
ct_status ct_space_read_forbidden(ct_space *space, const char *path, ct_error *error);

/* Cuts a line at a # outside quotes. */
void ct_strip_comment(char *line);

int ct_space_find(const ct_space *space, const char *name, size_t length);

static inline bool ct_has_choices(const ct_parameter *parameter) {
    return parameter->type == CT_TYPE_CATEGORICAL || parameter->type == CT_TYPE_ORDINAL;
}

/* In what follows, `values` has a text for each parameter, or NULL where it is inactive. */

/* Fills in `order`. Returns NULL; or a parameter on a circle; or, with `*fault` at the place, one
 * whose expression is not understood. `order` must have room for all. */
const ct_parameter *ct_space_sort(ct_space *space, const char **fault);
/* Returns NULL, or the place of what is not understood. */
const char *ct_space_check_expression(const ct_space *space, const char *text);

/* A numeric parameter's range, given the others' values. NaN if it needs one that is inactive. */
ct_interval ct_space_range(const ct_space *space, const ct_parameter *parameter,
                           const char **values);

bool ct_space_is_active(const ct_space *space, const ct_parameter *parameter, const char **values);
bool ct_space_forbids(const ct_space *space, const char **values);

/* The value at that place, from 0 to 1, on a numeric parameter's scale. */
double ct_number_at(const ct_parameter *parameter, ct_interval range, int digits, double place);

/* Sets the value of each inactive parameter to NULL. Returns whether the setting is allowed: not
 * forbidden, and within its dependent ranges. */
bool ct_space_settle(const ct_space *space, const char **values);

/* Draws a setting, which is still to be settled. Numbers are written into `room`, one for each
 * parameter. */
void ct_space_draw(const ct_space *space, ct_random *random, const char **values, ct_decimal *room);

/* The value as the target is given it: the choice that it names, or a number with no exponent,
 * written into `room`. NULL if it is outside the domain. */
const char *ct_parameter_spell(const ct_parameter *parameter, const char *value, ct_decimal *room);

#endif
