/* The inside of the candidates: from a list, a grid, draws or a search. */
#ifndef CT_DATA_CANDIDATES_H
#define CT_DATA_CANDIDATES_H

#include "data/space.h"
#include "io/names.h"

constexpr int CT_MOST_CANDIDATES = 100000;

typedef struct ct_candidate {
    const char *name;
    const char **values; /* by parameter; NULL where it is inactive */
} ct_candidate;

struct ct_candidates {
    ct_space space;
    CT_VECTOR(ct_candidate) list;
    ct_names names, settings; /* to find repeats */
};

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

/* Whether draws find more than `count` settings that are allowed. */
ct_status ct_space_has_more(ct_candidates *candidates, size_t count, uint64_t seed, bool *more,
                            ct_error *error);

/* Sees that there is a space, and a default in it: the first listed, the space's own, or a draw. */
ct_status ct_candidates_seed_search(ct_candidates *candidates, uint64_t seed, ct_error *error);

/* Adds the words that give a program these values. */
ct_status ct_candidate_switches(const ct_space *space, const ct_candidate *candidate,
                                ct_words *switches, ct_error *error);

/* The same as one text, which the caller frees. */
ct_status ct_candidate_line(const ct_space *space, const ct_candidate *candidate, char **line,
                            ct_error *error);

#endif
