/* One instance's objective: at one θ, or over a whole range. */
#ifndef CT_RUN_WORKER_H
#define CT_RUN_WORKER_H

#include "data/heuristic.h"
#include "stats/sample.h"
#include "trace/chooser.h"
#include "trace/tracer.h"

/* What one thread reuses from instance to instance. */
typedef struct ct_worker {
    const ct_heuristic *heuristic;
    bool checks_curves; /* by fresh runs */
    ct_tracer tracer;
    ct_curve *curve;
    ct_chooser chooser;
    /* The instance at hand: its share of the input, and which of its curves is being found. */
    double share;
    ct_axis range;
    size_t setting, setting_count;
} ct_worker;

/* Free the worker in any case. */
ct_status ct_worker_start(ct_worker *worker, const ct_heuristic *heuristic, const ct_stop *stop);
void ct_worker_free(ct_worker *worker);

/* `options` are the family's. `solution` may be NULL. */
ct_status ct_evaluate_at(ct_worker *worker, const void *instance, const ct_value *options,
                         double theta, ct_solution *solution, double *value, ct_error *error);

/* At the family's default θ, with the heuristic's own options. */
ct_status ct_evaluate_default(ct_worker *worker, const void *instance, double *value,
                              ct_error *error);

/* One run of a rule of many weights. At a temperature above 0, `key` seeds its noise. */
typedef struct ct_rule_call {
    const double *weights;
    double temperature;
    uint64_t key;
} ct_rule_call;

/* It keeps any delegate of the worker's chooser. `solution` may be NULL. */
ct_status ct_evaluate_rule(ct_worker *worker, const void *instance, ct_rule_call call,
                           ct_solution *solution, double *value, ct_error *error);

/* Leaves the curve in `worker->curve`. A user's family is checked by fresh runs inside some pieces.
 */
ct_status ct_evaluate_curve(ct_worker *worker, const void *instance, const ct_value *options,
                            ct_axis range, ct_error *error);

#endif
