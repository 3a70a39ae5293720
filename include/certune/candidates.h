/* A space of parameters, and configurations in it. The first configuration is the default. */
#ifndef CERTUNE_CANDIDATES_H
#define CERTUNE_CANDIDATES_H

#include <certune/base.h>

typedef struct ct_candidates ct_candidates;

/* With no parameters and no configurations; NULL if memory runs out. */
CT_API ct_candidates *ct_candidates_new(void);
CT_API void ct_candidates_free(ct_candidates *candidates);

/* Reads the space, before any candidate is added: irace's parameters.txt, or SMAC's .pcs. */
CT_API ct_status ct_candidates_read_space(ct_candidates *candidates, const char *path,
                                          ct_error *error);

/* Adds the rows of a CSV file or of irace's table. Its columns must be the space's parameters, if
 * that has any. */
CT_API ct_status ct_candidates_read(ct_candidates *candidates, const char *path, ct_error *error);

/* Adds the defaults that a .pcs file states, as "default". Does nothing for another space. */
CT_API ct_status ct_candidates_add_default(ct_candidates *candidates, ct_error *error);

/* Adds one that has only a name. `*index` is its place, new or old. */
CT_API ct_status ct_candidates_name(ct_candidates *candidates, const char *name, uint32_t *index,
                                    ct_error *error);

/* Adds a grid. `axes` are "NAME=LO:HI:STEP" or "NAME=A,B,C". Parameters that are on no axis keep
 * the first candidate's value. */
CT_API ct_status ct_candidates_add_grid(ct_candidates *candidates, const char *const *axes,
                                        size_t count, ct_error *error);

/* Draws uniformly until there are `count` in all, or the space has no more. */
CT_API ct_status ct_candidates_draw(ct_candidates *candidates, size_t count, uint64_t seed,
                                    ct_error *error);

/* The texts that these give last as long as the candidates do, and are NULL past the last. */
CT_API const char *ct_candidate_name(const ct_candidates *candidates, size_t candidate);
CT_API const char *ct_parameter_name(const ct_candidates *candidates, size_t parameter);
/* Also NULL where the parameter is inactive. */
CT_API const char *ct_candidate_value(const ct_candidates *candidates, size_t candidate,
                                      size_t parameter);

typedef enum ct_parameter_type {
    CT_TYPE_UNKNOWN, /* only its name is known */
    CT_TYPE_REAL,
    CT_TYPE_INTEGER,
    CT_TYPE_CATEGORICAL,
    CT_TYPE_ORDINAL /* its choices are in order */
} ct_parameter_type;

CT_API ct_parameter_type ct_parameter_type_of(const ct_candidates *candidates, size_t parameter);

#endif
