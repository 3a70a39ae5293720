/* Known optima: a table of name and optimum, one number a line, or a folder of solution files. */
#ifndef CT_IO_OPTIMA_H
#define CT_IO_OPTIMA_H

#include "io/names.h"

/* Zeroed, it knows none. A negative optimum stands for an unknown one. */
typedef struct ct_optima {
    bool in_order;  /* they have no names, and go with the instances in turn */
    ct_names names; /* as written, perhaps with folders */
    CT_VECTOR(double) values;
} ct_optima;

ct_status ct_optima_read(ct_optima *optima, const char *path, ct_error *error);
void ct_optima_free(ct_optima *optima);

typedef struct ct_optimum_query {
    const char *name;
    uint64_t fingerprint;
    double optimum; /* the answer; NaN if there is no match */
} ct_optimum_query;

/* Gives each optimum to the instance whose path ends most like its name: first with the extension,
 * then without. An instance that is left goes by its folder's name. Fails where different optima
 * fit an instance equally, or an optimum fits different instances equally. */
ct_status ct_optima_match(const ct_optima *optima, ct_optimum_query *queries, size_t count,
                          ct_error *error);

#endif
