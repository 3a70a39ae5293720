#include "families/savings/routes.h"

#include "base/heap.h"
#include <assert.h>

static uint64_t place_of(const ct_link *link) {
    return (uint64_t)CT_MIN(link->from, link->to) << 32 | CT_MAX(link->from, link->to);
}

bool ct_link_exactly_before(const ct_routes *routes, const ct_link *p, const ct_link *q) {
    int sign = ct_line_compare(p->a, p->b, q->a, q->b, routes->theta);
    return sign ? sign > 0 : place_of(p) < place_of(q);
}

/* `sign` is 1 for a new link, and -1 for one that goes. */
static void account_for(ct_routes *routes, const ct_link *link, double sign) {
    const ct_routing *r = routes->routing;
    ct_sum_add(&routes->length, sign * *ct_distance(r, link->from, link->to));
    ct_sum_add(&routes->length, -sign * routes->outs[link->from]);
    ct_sum_add(&routes->length, -sign * routes->outs[link->to]);
}

static bool join_if_allowed(ct_routes *routes, const ct_link *link) {
    ct_customer *all = routes->customers, *from = &all[link->from], *to = &all[link->to];
    int64_t load = from->load + to->load;
    if (from->link_count == 2 || to->link_count == 2 || from->far_end == link->to ||
        load > routes->routing->capacity_units)
        return false;
    from->links[from->link_count++] = *link;
    to->links[to->link_count++] = (ct_link){link->a, link->b, link->to, link->from};
    uint32_t first = from->far_end, last = to->far_end;
    all[first].far_end = last;
    all[last].far_end = first;
    all[first].load = all[last].load = load;
    return true;
}

static void leave_alone(ct_routes *routes, uint32_t customer) {
    routes->customers[customer] =
        (ct_customer){.far_end = customer, .load = routes->routing->units[customer]};
}

bool ct_routes_start(ct_routes *routes, const ct_routing *r, ct_tracer *tracer) {
    *routes = (ct_routes){r,
                          ct_pair_scoring_of(tracer),
                          tracer->theta,
                          .customers = CT_SCRATCH(tracer, ct_customer, r->count),
                          .outs = CT_SCRATCH(tracer, double, r->count),
                          .touched = CT_SCRATCH(tracer, uint32_t, r->count),
                          .cut = ct_scratch(tracer, r->count, sizeof(bool)),
                          .later = CT_SCRATCH(tracer, ct_link, r->count)};
    ct_pair *pairs = CT_SCRATCH(tracer, ct_pair, r->count);
    size_t count = ct_tracer_failed(tracer) ? 0 : ct_savings_links(r, tracer, pairs);
    if (ct_tracer_failed(tracer))
        return false;
    for (uint32_t customer = 0; customer < r->count; customer++) {
        leave_alone(routes, customer);
        routes->outs[customer] = *ct_distance(r, r->depot, customer);
        if (customer != r->depot)
            ct_sum_add(&routes->length, 2 * routes->outs[customer]);
    }
    for (size_t i = 0; i < count; i++) {
        ct_link link = ct_link_between(routes, pairs[i].i, pairs[i].j);
        join_if_allowed(routes, &link);
        account_for(routes, &link, 1);
    }
    return true;
}

/* Lists the customers of a route from end to end, and returns their count. */
static uint32_t route_of(const ct_routes *routes, uint32_t customer, uint32_t *members) {
    const ct_customer *all = routes->customers;
    uint32_t at = customer, previous = customer, count = 0;
    while (all[at].link_count == 2) {
        uint32_t next = ct_link_onward(&all[at], previous)->to;
        previous = at;
        at = next;
    }
    members[count++] = previous = at;
    for (const ct_link *link; (link = ct_link_onward(&all[at], previous)); previous = link->from)
        members[count++] = at = link->to;
    return count;
}

static bool is_earlier(const void *owner, size_t a, size_t b) {
    const ct_routes *routes = owner;
    return ct_link_before(routes, &routes->later[a], &routes->later[b]);
}

static void swap_links(void *owner, size_t a, size_t b) {
    ct_routes *routes = owner;
    CT_SWAP(routes->later[a], routes->later[b]);
}

static const ct_heap_rules by_score = {is_earlier, swap_links};

/* Puts the touched customers back as they were just before that link's turn. Returns the number of
 * later links, which go into a heap. */
static size_t rewind_to(ct_routes *routes, const ct_link *link) {
    size_t count = 0, later = 0;
    for (uint32_t i = 0; i < routes->touched_count; i++) {
        uint32_t at = routes->touched[i];
        assert(routes->customers[at].link_count <= 2);
        for (uint32_t side = 0; side < routes->customers[at].link_count; side++)
            if (routes->customers[at].links[side].to > at)
                routes->later[count++] = routes->customers[at].links[side];
        leave_alone(routes, at);
        routes->cut[at] = false;
    }
    for (size_t i = 0; i < count; i++) {
        if (ct_link_before(routes, &routes->later[i], link)) {
            join_if_allowed(routes, &routes->later[i]);
        } else {
            routes->later[later] = routes->later[i];
            ct_heap_rise(by_score, routes, later++);
        }
    }
    return later;
}

void ct_routes_insert(ct_routes *routes, const ct_link *link) {
    uint32_t count = route_of(routes, link->from, routes->touched), place = 0;
    while (place < count && routes->touched[place] != link->to)
        place++;
    if (place == count)
        count += route_of(routes, link->to, routes->touched + count);
    routes->touched_count = count;
    routes->highest_cut = -INFINITY;
    size_t later = rewind_to(routes, link);
    [[maybe_unused]] bool joined = join_if_allowed(routes, link);
    assert(joined);
    account_for(routes, link, 1);
    while (later) {
        ct_heap_remove(by_score, routes, 0, --later);
        const ct_link *next = &routes->later[later];
        if (join_if_allowed(routes, next))
            continue;
        account_for(routes, next, -1);
        routes->cut[next->from] = routes->cut[next->to] = true;
        routes->highest_cut = fmax(routes->highest_cut, ct_link_score(routes, next));
    }
}
