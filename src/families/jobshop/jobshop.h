/* The job shop: each job visits machines in its own order, and the last should end early. */
#ifndef CT_JOBSHOP_JOBSHOP_H
#define CT_JOBSHOP_JOBSHOP_H

#include "families/item_table.h"

/* A primed quantity is over the mean length of an operation. */
typedef struct ct_operation {
    uint32_t machine;
    uint32_t later; /* operations of its job after it */
    double length;
    double work; /* its own length and those of the later ones */
    double log_work, log_length, log_count,
        log_rest; /* ln work′, ln p′, ln ops, ln(1 + (work − p)′) */
} ct_operation;

typedef struct ct_shop {
    uint32_t job_count, machine_count, operation_count;
    ct_operation *operations; /* job after job */
    uint32_t *job_starts;     /* each job's first operation */
    uint32_t *machine_starts; /* the operations on lower machines; one more entry at the end */
    double mean_length;       /* 1 if all are 0 */
    ct_names job_names;
    ct_note unused, machine_order;
} ct_shop;

/* The operations as they are read. Those of one job are in its order. */
typedef struct ct_shop_rows {
    ct_numbers jobs, machines, lengths;
} ct_shop_rows;

/* Jobs and machines count from 0. */
ct_status ct_shop_build(ct_shop *shop, const ct_shop_rows *rows);
void ct_shop_rows_free(ct_shop_rows *rows);

ct_status ct_shop_read(ct_input *input, const ct_value *options, void **instance);
ct_status ct_shop_read_table(ct_input *input, ct_shop *shop, ct_shop_rows *rows, bool *found);
ct_status ct_shop_from_arrays(const ct_array *arrays, size_t count, const ct_value *options,
                              void **instance, ct_error *error);

double ct_shop_run(const void *instance, ct_tracer *tracer, ct_solution *solution);

extern const ct_feature ct_shop_features[];
double ct_shop_run_rule(const void *instance, ct_chooser *chooser, ct_solution *solution);

#endif
