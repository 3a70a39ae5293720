/* The inside of a solution. */
#ifndef CT_DATA_SOLUTION_H
#define CT_DATA_SOLUTION_H

#include "base/bytes.h"
#include <certune/solve.h>

/* Zeroed, it is empty. */
struct ct_solution {
    CT_VECTOR(ct_solution_entry) entries;
    bool of_arrays;  /* whose items count from 0 */
    bool incomplete; /* memory ran out */
    /* The run that made it. */
    double value, theta;
    size_t setting, runs;
};

void ct_solution_free(ct_solution *solution);

void ct_add_solution(ct_bytes *bytes, const ct_solution *solution);
/* Free `*solution` in any case. */
ct_status ct_take_solution(ct_bytes *bytes, ct_solution **solution);

#endif
