/* Capacitated vehicle routing by the savings method. */
#ifndef CT_SAVINGS_SAVINGS_H
#define CT_SAVINGS_SAVINGS_H

#include "families/item_table.h"
#include <math.h>

enum { CT_SAVINGS_MU, CT_SAVINGS_UNROUNDED, CT_SAVINGS_CAPACITY };
constexpr int CT_MOST_NODES = 10001;

typedef struct ct_routing {
    size_t count, depot; /* the depot is one of the nodes */
    double *distances;   /* the lower triangle, by rows */
    ct_numbers demands;
    double capacity, most_length, service_time;
    int64_t *units, capacity_units; /* the demands, as from ct_whole_units */
    ct_names names;
    ct_note unused;
} ct_routing;

static inline double *ct_distance(const ct_routing *routing, size_t i, size_t j) {
    size_t high = CT_MAX(i, j);
    return &routing->distances[high * (high + 1) / 2 + CT_MIN(i, j)];
}

typedef struct ct_pair {
    uint16_t i, j;
} ct_pair;

/* A pair scores its base less θ·scale·distance. The scale makes a short decimal μ whole, so that
 * whole distances tie exactly where they should. */
typedef struct ct_pair_scoring {
    double scale, scaled_mu;
} ct_pair_scoring;

ct_pair_scoring ct_pair_scoring_of(const ct_tracer *tracer);

/* Given the two distances from the depot. */
static inline double ct_pair_base(ct_pair_scoring scoring, double out, double back) {
    return scoring.scale * (out + back) + scoring.scaled_mu * fabs(out - back);
}

static inline double ct_saving(const ct_routing *r, size_t i, size_t j) {
    return *ct_distance(r, r->depot, i) + *ct_distance(r, r->depot, j) - *ct_distance(r, i, j);
}

static inline bool ct_may_link(const ct_routing *r, size_t i, size_t j) {
    return i != j && i != r->depot && j != r->depot && ct_saving(r, i, j) >= 0 &&
           r->units[i] + r->units[j] <= r->capacity_units;
}

ct_status ct_routing_read(ct_input *input, const ct_value *options, void **instance);
ct_status ct_routing_from_arrays(const ct_array *arrays, size_t count, const ct_value *options,
                                 void **instance, ct_error *error);
double ct_savings_run(const void *instance, ct_tracer *tracer, ct_solution *solution);

/* One run, which lists the pairs that it links, and returns their count. */
size_t ct_savings_links(const ct_routing *routing, ct_tracer *tracer, ct_pair *pairs);

/* The curve up to a moderate `end`, where routes have no limit on their length. */
ct_status ct_follow_links(const ct_routing *routing, ct_tracer *tracer, double end,
                          ct_curve *curve);

/* Fills in the distances between points. `rounding` and `stop` may be NULL. */
ct_status ct_routing_measure(ct_routing *routing, const double *x, const double *y,
                             double (*rounding)(double), const ct_stop *stop);

/* Reads all but the capacity's checks. */
ct_status ct_read_vrplib(ct_input *input, bool unrounded, ct_routing *routing);

#endif
