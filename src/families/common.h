/* What the built-in families share. */
#ifndef CT_FAMILIES_COMMON_H
#define CT_FAMILIES_COMMON_H

#include "io/names.h"
#include <certune/items.h>

/* The headings of a column that names the items. */
#define CT_LABEL_NAMES "name|id|item|job|customer|label|task|itemname|jobid|node"

/* Room in an instance for a note that its reader words. */
typedef struct ct_note {
    char text[200];
} ct_note;

/* Adds a name to a list that starts with `lead`. A list that is too long ends in dots. */
void ct_note_list(ct_note *note, const char *lead, const char *name);

/* Whether a rule's run should end, given the number of its step. It seldom looks. */
static inline bool ct_rule_halts_at(ct_chooser *chooser, size_t step) {
    return step % 256 == 255 && ct_chooser_stopped(chooser);
}

/* Adds an item under its name, or, with no names, as its index plus `first`. */
void ct_solution_add_item(ct_solution *solution, const ct_names *names, uint32_t index,
                          uint32_t first);

/* NULL if there is no array of that name. */
const ct_array *ct_array_find(const ct_array *arrays, size_t count, const char *name);

static inline double ct_array_at(const ct_array *array, size_t index) {
    return array->reals ? array->reals[index] : (double)array->integers[index];
}

typedef CT_VECTOR(double) ct_numbers;

/* Copies the named array, of numbers in [least, CT_MOST_QUANTITY]. A `length` of SIZE_MAX is any.
 */
ct_status ct_array_numbers(const ct_array *arrays, size_t count, const char *name, size_t length,
                           double least, ct_numbers *copy, ct_error *error);

/* From the array "capacity", of one number, or else from the option. */
ct_status ct_array_capacity(const ct_array *arrays, size_t count, const ct_value *option,
                            double *capacity, ct_error *error);

uint64_t ct_hash_numbers(const ct_numbers *numbers, uint64_t seed);

/* Sizes and a capacity in whole units, so that 0.1 + 0.2 fits in 0.3, in any order. Exact for short
 * decimals; otherwise sizes are rounded up to 2^-52 of the capacity. The caller frees `*units`. */
ct_status ct_whole_units(const double *sizes, size_t count, double capacity, int64_t **units,
                         int64_t *capacity_units);

/* Reads an entry that must be a whole number below `limit`. */
ct_status ct_array_bad_index(const ct_array *array, size_t at, size_t limit, ct_error *error);
static inline ct_status ct_array_index(const ct_array *array, size_t at, size_t limit,
                                       size_t *index, ct_error *error) {
    double number = ct_array_at(array, at);
    *index = number >= 0 && number < (double)limit ? (size_t)(int64_t)number : 0;
    return (double)(int64_t)*index == number && limit ? CT_OK
                                                      : ct_array_bad_index(array, at, limit, error);
}

/* One threshold for each pair of items: the bound for a rule with one fixed order at each θ. */
double ct_pair_breakpoints(double size);

#endif
