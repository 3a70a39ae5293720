/* Total weighted tardiness on one machine. */
#ifndef CT_TARDINESS_TARDINESS_H
#define CT_TARDINESS_TARDINESS_H

#include "families/item_table.h"

typedef struct ct_jobs {
    ct_numbers lengths, weights, dues;
    ct_names names;
    ct_note unused;
} ct_jobs;

double ct_tardiness_run(const void *instance, ct_tracer *tracer, ct_solution *solution);

#endif
