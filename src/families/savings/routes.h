/* Routes as links between customers, each link with the score at which the savings method made it.
 */
#ifndef CT_SAVINGS_ROUTES_H
#define CT_SAVINGS_ROUTES_H

#include "base/sum.h"
#include "families/savings/savings.h"
#include "trace/crossing.h"
#include "trace/tracer.h"
#include <math.h>

/* Two customers, whose score is a + θ·b. */
typedef struct ct_link {
    double a, b;
    uint32_t from, to;
} ct_link;

typedef struct ct_customer {
    ct_link links[2];
    uint32_t link_count, far_end; /* the latter, like `load`, while it is at an end */
    int64_t load;
} ct_customer;

typedef struct ct_routes {
    const ct_routing *routing;
    ct_pair_scoring scoring;
    double theta, doubt; /* a lead below `doubt` is a close call */
    ct_customer *customers;
    double *outs; /* their distances from the depot, side by side for the cache */
    ct_sum length;
    /* Left by ct_routes_insert: the customers of the two routes, and whether each lost a link. */
    uint32_t *touched, touched_count;
    bool *cut;
    double highest_cut; /* the score of the earliest link that was lost; -∞ if none was */
    ct_link *later;
} ct_routes;

/* The method's routes at the tracer's θ, in scratch memory; false if the run has failed. */
bool ct_routes_start(ct_routes *routes, const ct_routing *routing, ct_tracer *tracer);

static inline ct_link ct_link_between(const ct_routes *routes, uint32_t from, uint32_t to) {
    return (ct_link){ct_pair_base(routes->scoring, routes->outs[from], routes->outs[to]),
                     -routes->scoring.scale * *ct_distance(routes->routing, from, to), from, to};
}

static inline double ct_link_score(const ct_routes *routes, const ct_link *link) {
    return link->a + routes->theta * link->b;
}

bool ct_link_exactly_before(const ct_routes *routes, const ct_link *p, const ct_link *q);

static inline bool ct_link_before(const ct_routes *routes, const ct_link *p, const ct_link *q) {
    double lead = (p->a - q->a) + routes->theta * (p->b - q->b);
    return fabs(lead) > routes->doubt ? lead > 0 : ct_link_exactly_before(routes, p, q);
}

/* The link of a customer that does not lead to `previous`, or NULL. */
static inline const ct_link *ct_link_onward(const ct_customer *customer, uint32_t previous) {
    uint32_t side = customer->link_count && customer->links[0].to == previous;
    return side < customer->link_count ? &customer->links[side] : nullptr;
}

/* Adds a link that the earlier ones allow, and drops the later ones that it rules out. */
void ct_routes_insert(ct_routes *routes, const ct_link *link);

#endif
