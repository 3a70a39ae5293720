/* The inside of a solution: the JSON array that the result will hold. */
#ifndef CT_FAMILIES_SOLUTION_H
#define CT_FAMILIES_SOLUTION_H

#include "io/json.h"
#include <certune/family.h>

struct ct_solution {
    json_t *items;
    json_t *group;  /* the array that is being added to; NULL for `items` itself */
    bool of_arrays; /* whose items count from 0 */
    bool incomplete;
};

#endif
