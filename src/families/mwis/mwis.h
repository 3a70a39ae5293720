/* The parts of the independent-set family. */
#ifndef CT_MWIS_MWIS_H
#define CT_MWIS_MWIS_H

#include "families/mwis/graph.h"

enum { CT_MWIS_COMPLEMENT, CT_MWIS_WEIGHTS };
enum { CT_MWIS_KIND, CT_MWIS_DEGREE };
enum { CT_MWIS_LABELS, CT_MWIS_AUCTION, CT_MWIS_RANDOM };

ct_status ct_graph_read(ct_input *input, const ct_value *options, void **instance);
ct_status ct_graph_from_arrays(const ct_array *arrays, size_t count, const ct_value *options,
                               void **instance, ct_error *error);
ct_status ct_graph_generate(FILE *file, size_t size, const ct_value *options, ct_random *random);

/* The weight of a set given as bits, which also goes into the solution. */
double ct_total_of_taken(const ct_graph *graph, const uint64_t *taken, ct_solution *solution);

double ct_mwis_adaptive_run(const void *instance, ct_tracer *tracer, ct_solution *solution);
ct_status ct_mwis_adaptive_sweep(const void *instance, ct_tracer *tracer, double end,
                                 ct_curve *curve);
/* That sweep's way for a graph that has vertices and is held as plain lists, from a θ >= 0. It
 * leaves the tracer's θ where it ended: before `end` if it gave up, as changes spread too far. */
ct_status ct_follow_moments(const ct_graph *graph, ct_tracer *tracer, double end, bool may_give_up,
                            ct_curve *curve);

double ct_mwis_run(const void *instance, ct_tracer *tracer, ct_solution *solution);
ct_status ct_mwis_sweep(const void *instance, ct_tracer *tracer, double end, ct_curve *curve);

extern const ct_feature ct_mwis_features[];
double ct_mwis_run_rule(const void *instance, ct_chooser *chooser, ct_solution *solution);

#endif
