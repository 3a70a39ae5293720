/* Parallel Clarke-Wright: go through the pairs in decreasing
 * d(0,i) + d(0,j) - θ·d(i,j) + μ·|d(0,i) - d(0,j)|, and join two routes at their ends. */
#include "base/sum.h"
#include "families/savings/savings.h"
#include "trace/tracer.h"
#include <assert.h>
#include <math.h>

/* `length`, `load` and `far_end` are those of its route, while the customer is at an end. */
typedef struct stop {
    double length, longest;
    int64_t load;
    uint16_t far_end, link_count, links[2];
} stop;

typedef struct state {
    const ct_routing *routing;
    ct_order *order;
    ct_pair *pairs;
    stop *stops;
    uint8_t inner[]; /* apart from the stops, as it alone refuses nearly every pair */
} state;

ct_pair_scoring ct_pair_scoring_of(const ct_tracer *tracer) {
    double mu = ct_tracer_options(tracer)[CT_SAVINGS_MU].number;
    bool short_decimal = mu != 0 && rint(mu * 1e4) / 1e4 == mu;
    return short_decimal ? (ct_pair_scoring){1e4, rint(mu * 1e4)} : (ct_pair_scoring){1, mu};
}

static bool list_pairs(state *s, ct_tracer *tracer) {
    const ct_routing *r = s->routing;
    size_t room = r->count * r->count / 2, count = 0;
    double *a = CT_SCRATCH(tracer, double, room), *b = CT_SCRATCH(tracer, double, room);
    s->pairs = CT_SCRATCH(tracer, ct_pair, room);
    if (ct_tracer_failed(tracer))
        return false;
    ct_pair_scoring scoring = ct_pair_scoring_of(tracer);
    for (size_t i = 0; i < r->count; i++) {
        if (ct_tracer_halts(tracer, r->count - i))
            return false;
        for (size_t j = i + 1; j < r->count && i != r->depot; j++) {
            if (!ct_may_link(r, i, j))
                continue;
            double out = *ct_distance(r, r->depot, i), back = *ct_distance(r, r->depot, j);
            a[count] = ct_pair_base(scoring, out, back);
            b[count] = -scoring.scale * *ct_distance(r, i, j);
            s->pairs[count++] = (ct_pair){(uint16_t)i, (uint16_t)j};
        }
    }
    return (s->order = ct_order_new(tracer, CT_LINE, a, b, count)) != nullptr;
}

static state *set_up(const ct_routing *r, ct_tracer *tracer) {
    size_t head = (sizeof(state) + r->count + 7) / 8 * 8, size = head + r->count * sizeof(stop);
    state *s = ct_scratch(tracer, size, 1);
    if (!s)
        return nullptr;
    s->routing = r;
    s->stops = (stop *)((char *)s + head);
    for (size_t i = 0; i < r->count; i++) {
        double length = 2 * *ct_distance(r, r->depot, i) + r->service_time;
        s->stops[i] = (stop){length, length, r->units[i], (uint16_t)i};
    }
    if (!list_pairs(s, tracer))
        return nullptr;
    ct_checkpoint(tracer, s, size);
    return s;
}

/* A refusal must be final, so the limit is held against the longest that a route has been. That is
 * its length, unless the distances break the triangle inequality. */
static bool can_join(size_t item, const void *user) {
    const state *s = user;
    ct_pair p = s->pairs[item];
    if (s->inner[p.i] | s->inner[p.j])
        return false;
    const stop *i = &s->stops[p.i], *j = &s->stops[p.j];
    return i->far_end != p.j && i->load + j->load <= s->routing->capacity_units &&
           (isinf(s->routing->most_length) ||
            i->longest + j->longest - ct_saving(s->routing, p.i, p.j) <= s->routing->most_length);
}

static void join(state *s, ct_pair p) {
    stop *i = &s->stops[p.i], *j = &s->stops[p.j];
    assert(i->link_count < 2 && j->link_count < 2 && i->far_end != p.j);
    uint16_t ends[] = {i->far_end, j->far_end};
    double length = i->length + j->length - ct_saving(s->routing, p.i, p.j);
    double longest = fmax(length, fmax(i->longest, j->longest));
    int64_t load = i->load + j->load;
    s->inner[p.i] = i->link_count;
    s->inner[p.j] = j->link_count;
    i->links[i->link_count++] = p.j;
    j->links[j->link_count++] = p.i;
    for (int k = 0; k < 2; k++) {
        stop *end = &s->stops[ends[k]];
        end->length = length;
        end->longest = longest;
        end->load = load;
        end->far_end = ends[!k];
    }
}

static void walk_route(const state *s, size_t first, ct_sum *total, ct_solution *solution) {
    const ct_routing *r = s->routing;
    ct_solution_begin_group(solution);
    for (size_t from = r->depot, at = first;;) {
        ct_sum_add(total, *ct_distance(r, from, at));
        if (at == r->depot)
            return;
        ct_solution_add_item(solution, &r->names, (uint32_t)at, 0);
        const stop *here = &s->stops[at];
        size_t next = r->depot;
        for (int k = 0; k < here->link_count; k++)
            next = here->links[k] != from ? here->links[k] : next;
        from = at;
        at = next;
    }
}

double ct_savings_run(const void *instance, ct_tracer *tracer, ct_solution *solution) {
    const ct_routing *r = instance;
    state *s = ct_resume(tracer);
    if (!s && !(s = set_up(r, tracer)))
        return 0;
    for (size_t item; (item = ct_order_next(s->order, can_join, s)) != CT_NONE;)
        join(s, s->pairs[item]);
    ct_sum total = {};
    for (size_t i = 0; i < r->count; i++)
        if (i != r->depot && !s->inner[i] && s->stops[i].far_end >= i)
            walk_route(s, i, &total, solution);
    return ct_sum_value(&total);
}

size_t ct_savings_links(const ct_routing *routing, ct_tracer *tracer, ct_pair *pairs) {
    state *s = set_up(routing, tracer);
    size_t count = 0;
    for (size_t item; s && (item = ct_order_next(s->order, can_join, s)) != CT_NONE;)
        join(s, pairs[count++] = s->pairs[item]);
    return count;
}
