/* The configurations in a race: from a list, a grid, or drawn from a space. The first is the
 * default. */
#ifndef CT_RACE_CANDIDATES_H
#define CT_RACE_CANDIDATES_H

#include "io/names.h"
#include "race/space.h"

constexpr int CT_MOST_CANDIDATES = 100000;

typedef struct ct_candidate {
    const char *name;
    const char **values; /* by parameter; NULL where it is inactive */
} ct_candidate;

/* Zeroed, it is empty. */
typedef struct ct_candidates {
    ct_space space;
    CT_VECTOR(ct_candidate) list;
    ct_names names, settings; /* to find repeats */
} ct_candidates;

void ct_candidates_free(ct_candidates *candidates);

/* One that has only a name, as in a table of results. `*index` is its place, new or old. */
ct_status ct_candidates_name(ct_candidates *candidates, const char *name, uint32_t *index,
                             ct_error *error);

/* Room for one candidate's values, all inactive, and for their numbers. It lasts as long as the
 * candidates do. NULL if memory runs out. */
const char **ct_candidates_new_values(ct_candidates *candidates);
ct_decimal *ct_candidates_new_room(ct_candidates *candidates);

/* Copies the values. With no name it is numbered, and left out if its setting is there already. */
ct_status ct_candidates_add(ct_candidates *candidates, const char *name, const char **values,
                            ct_error *error);

/* An unknown parameter is added if the space is `open`, a mere list of names; else `*index` is -1.
 */
ct_status ct_candidates_find_parameter(ct_candidates *candidates, const char *name, bool open,
                                       int *index);

/* CSV, or irace's table. Its columns must be the space's parameters, if that has any. */
ct_status ct_candidates_read(ct_candidates *candidates, const char *path, ct_error *error);

/* `axes` are "NAME=LO:HI:STEP" or "NAME=A,B,C". Parameters that are on no axis keep the first
 * candidate's value. */
ct_status ct_candidates_add_grid(ct_candidates *candidates, char **axes, size_t count,
                                 ct_error *error);

/* Draws until there are `count`, or the space has no more. */
ct_status ct_candidates_draw(ct_candidates *candidates, size_t count, uint64_t seed,
                             ct_error *error);

ct_status ct_candidate_switches(const ct_candidates *candidates, size_t index, ct_words *switches);

#endif
