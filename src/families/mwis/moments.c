#include "families/mwis/moments.h"

#include "base/random.h"
#include "trace/crossing.h"

/* For different counts. The same few are asked for again and again. */
static double crossing_of(const ct_moment_order *order, const ct_moment *a, const ct_moment *b) {
    uint64_t first = (uint64_t)a->vertex << 32 | a->count,
             second = (uint64_t)b->vertex << 32 | b->count;
    uint64_t low = CT_MIN(first, second), high = CT_MAX(first, second);
    ct_known_crossing *known = &order->known[ct_mix(low + 31 * high) % CT_KNOWN_CROSSINGS];
    if (known->low != low || known->high != high)
        *known = (ct_known_crossing){low, high,
                                     ct_power_crossing(order->weights[a->vertex], a->count,
                                                       order->weights[b->vertex], b->count)};
    return known->theta;
}

bool ct_scores_higher_exactly(const ct_moment_order *order, const ct_moment *a,
                              const ct_moment *b) {
    if (a->count != b->count)
        return (crossing_of(order, a, b) <= order->theta) == (a->count < b->count);
    double lead = order->weights[a->vertex] - order->weights[b->vertex];
    return lead != 0 ? lead > 0 : a->vertex < b->vertex;
}

void ct_note_overtaking(ct_moment_order *order, const ct_moment *ahead, const ct_moment *behind) {
    if (ahead->count <= behind->count ||
        ct_score_lead(ahead, behind, order->until) > ct_score_doubt(order->until))
        return;
    double crossing = crossing_of(order, ahead, behind);
    order->until = CT_MIN(order->until, crossing);
}

bool ct_comes_sooner_by_ancestors(ct_moment_order *order, const ct_moment *a, const ct_moment *b) {
    bool shallower = a->depth < b->depth;
    while (a->depth > b->depth)
        a = a->parent;
    while (b->depth > a->depth)
        b = b->parent;
    if (ct_same_moment(a, b))
        return shallower;
    while (a->parent != b->parent) {
        a = a->parent;
        b = b->parent;
    }
    return ct_scores_higher(order, a, b);
}
