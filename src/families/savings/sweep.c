/* Routes within the capacity are the method's result exactly when earlier links rule out each pair
 * that is not linked. So only the θ at which a pair passes one of those links needs a look. If
 * nothing else rules it out, it is linked, and the customers whose routes lose a link are checked.
 */
#include "base/heap.h"
#include "base/simd.h"
#include "curve/curve.h"
#include "families/savings/routes.h"

/* The range is taken in so many windows, and most pairs are ruled out for a whole one. */
constexpr int WINDOWS = 64;
/* The capacity is cut into so many parts. */
constexpr int PARTS = 16;

/* A pair is ruled out up to this θ, and then needs a look. */
typedef struct review {
    double theta;
    uint16_t from, to;
    uint32_t check; /* the check of `from` that asked for it; a later one replaces it */
} review;

typedef struct sweep {
    ct_routes routes;
    ct_tracer *tracer;
    size_t count;
    double window_start, window_end;
    double *slopes; /* a row of each pair's b for each customer; NaN if they can never be linked */
    /* By customer. */
    double *outs;
    /* Floors. Scores fall with θ, so a pair that starts the window below a floor... */
    double *inner; /* comes after both of the customer's links; */
    double *heavy; /* finds it on a route that is over half full; */
    double *whole; /* finds it at the end of its whole route, with this load. */
    int64_t *loads;
    double (*parts)[PARTS]; /* as `heavy`, for over 1, 2, 3... parts */
    uint32_t *checks;
    bool *on_route; /* whether some are ruled out by more than its own links */
    bool *doubted;
    uint8_t *open;
    uint32_t *doubts, doubt_count;
    CT_VECTOR(review) reviews; /* a heap */
    CT_VECTOR(ct_link) offers; /* pairs that were found not to be ruled out */
} sweep;

static double floor_of(const sweep *s, const ct_link *link) {
    return link->a + s->window_end * link->b - s->routes.doubt;
}

/* Sets the floors for parts of the capacity, along the route from that link on. Returns the floor
 * of all those links. */
static double walk_floors(sweep *s, uint32_t at, const ct_link *link) {
    const ct_routing *r = s->routes.routing;
    double floor = INFINITY;
    int part = 0;
    for (int64_t load = r->units[at];;
         link = ct_link_onward(&s->routes.customers[link->to], link->from)) {
        while (part < PARTS && PARTS * load > (part + 1) * r->capacity_units)
            s->parts[at][part++] = floor;
        if (!link)
            break;
        floor = CT_MIN(floor, floor_of(s, link));
        load += r->units[link->to];
    }
    while (part < PARTS)
        s->parts[at][part++] = -INFINITY;
    return floor;
}

static bool has_route_floor(const sweep *s, uint32_t at) {
    return s->routes.customers[at].link_count < 2 || s->heavy[at] > s->inner[at];
}

static void describe(sweep *s, uint32_t at) {
    const ct_customer *own = &s->routes.customers[at];
    const ct_link *earlier = own->link_count ? own->links : nullptr;
    bool inner = own->link_count == 2;
    s->inner[at] = -INFINITY;
    if (inner) {
        s->inner[at] = fmin(floor_of(s, &own->links[0]), floor_of(s, &own->links[1]));
        earlier += ct_link_before(&s->routes, &own->links[1], &own->links[0]);
    }
    double floor = walk_floors(s, at, earlier);
    s->whole[at] = inner ? -INFINITY : floor;
    s->heavy[at] = s->parts[at][PARTS / 2 - 1];
    s->loads[at] = own->load;
    s->on_route[at] |= has_route_floor(s, at);
}

/* Marks the customers whose pair with this one is not plainly ruled out in all the window. */
CT_WIDE static void mark_open(const sweep *s, uint32_t own, uint8_t *restrict open) {
    const ct_pair_scoring scoring = s->routes.scoring;
    const double *slopes = s->slopes + own * s->count, *outs = s->outs, theta = s->window_start;
    const double *inner = s->inner, *heavy = s->heavy, *whole = s->whole;
    const int64_t *loads = s->loads, room = s->routes.routing->capacity_units - loads[own];
    for (size_t k = 0, count = s->count; k < count; k++) {
        double score = ct_pair_base(scoring, outs[own], outs[k]) + theta * slopes[k];
        open[k] = (score >= CT_MAX(inner[own], inner[k])) &
                  (score >= CT_MIN(heavy[own], heavy[k])) &
                  ((loads[k] <= room) | (score >= CT_MIN(whole[own], whole[k])));
    }
}

/* Whether the link comes before the pair. If so, `*until` is lowered to where that ends. `top` is
 * the pair's score at the start of the window. */
static inline bool holds_back(const sweep *s, const ct_link *link, const ct_link *pair, double top,
                              double *until) {
    if (floor_of(s, link) > top)
        return true;
    if (!ct_link_before(&s->routes, link, pair))
        return false;
    if (pair->b > link->b && (pair->a - link->a) + *until * (pair->b - link->b) >= -s->routes.doubt)
        *until = fmin(*until, ct_line_crossing(pair->a, pair->b, link->a, link->b));
    return true;
}

/* Up to which θ in the window that customer's two links come before the pair. */
static inline double inner_until(const sweep *s, const ct_link *pair, double top, uint32_t at) {
    const ct_customer *own = &s->routes.customers[at];
    double until = s->window_end;
    bool held = own->link_count == 2 && holds_back(s, &own->links[0], pair, top, &until) &&
                holds_back(s, &own->links[1], pair, top, &until);
    return held ? until : s->routes.theta;
}

/* The same for earlier links that make the pair close a circle, or overload a vehicle. */
static double route_until(const sweep *s, const ct_link *pair, double top) {
    const ct_customer *customers = s->routes.customers;
    const int64_t *units = s->routes.routing->units;
    int64_t room = s->routes.routing->capacity_units - units[pair->from] - units[pair->to];
    double until = s->window_end;
    for (int end = 0; end < 2; end++) {
        const ct_customer *start = &customers[end ? pair->to : pair->from];
        for (uint32_t side = 0; side < start->link_count; side++)
            for (const ct_link *link = &start->links[side];
                 link && holds_back(s, link, pair, top, &until);
                 link = ct_link_onward(&customers[link->to], link->from))
                if (link->to == pair->to || (room -= units[link->to]) < 0)
                    return until;
    }
    return s->routes.theta;
}

/* Up to which θ in the window the pair needs no look; the present θ if it should be linked. */
static double ruled_out_until(sweep *s, const ct_link *pair) {
    double top = pair->a + s->window_start * pair->b;
    const ct_routes *routes = &s->routes;
    const ct_customer *own = &routes->customers[pair->from];
    for (uint32_t side = 0; side < own->link_count; side++)
        if (own->links[side].to == pair->to)
            return s->window_end;
    double held = inner_until(s, pair, top, pair->from),
           other = inner_until(s, pair, top, pair->to);
    held = CT_MAX(held, other);
    if (held > routes->theta)
        return held;
    s->on_route[pair->from] = s->on_route[pair->to] = true;
    return route_until(s, pair, top);
}

static void doubt(sweep *s, uint32_t customer) {
    if (!s->doubted[customer])
        s->doubts[s->doubt_count++] = customer;
    s->doubted[customer] = true;
}

static bool is_sooner(const void *owner, size_t a, size_t b) {
    const review *reviews = owner;
    return reviews[a].theta < reviews[b].theta;
}

static void swap_reviews(void *owner, size_t a, size_t b) {
    review *reviews = owner;
    CT_SWAP(reviews[a], reviews[b]);
}

static const ct_heap_rules by_theta = {is_sooner, swap_reviews};

static ct_link pair_of(const sweep *s, uint32_t from, uint32_t to) {
    return (ct_link){ct_pair_base(s->routes.scoring, s->outs[from], s->outs[to]),
                     s->slopes[from * s->count + to], from, to};
}

/* Plans the next look at a pair, unless it should be linked. */
static ct_status look_at(sweep *s, const ct_link *pair, bool *wanted) {
    double until = ruled_out_until(s, pair);
    *wanted = until <= s->routes.theta;
    if (*wanted || until >= s->window_end)
        return CT_OK;
    CT_TRY(CT_PUSH(s->reviews, (review){until, (uint16_t)pair->from, (uint16_t)pair->to,
                                        s->checks[pair->from]}));
    ct_heap_rise(by_theta, s->reviews.items, s->reviews.count - 1);
    return CT_OK;
}

/* Whether the two routes are plainly too full for the pair in all the window. */
static inline bool overloads(const sweep *s, const ct_link *pair) {
    const double top = pair->a + s->window_start * pair->b, *own = s->parts[pair->from],
                 *other = s->parts[pair->to];
    int64_t parts = 0;
#pragma omp simd reduction(+ : parts)
    for (int part = 0; part < PARTS; part++)
        parts += (int64_t)(own[part] > top) + (int64_t)(other[part] > top);
    return parts >= PARTS;
}

/* Looks at all its pairs, up to the earliest that should be linked, which it offers. */
CT_WIDE static ct_status check(sweep *s, uint32_t own) {
    ct_link offer = {.from = own, .to = own};
    s->doubted[own] = false;
    s->on_route[own] = has_route_floor(s, own);
    s->checks[own]++;
    for (size_t i = s->offers.count; i-- > 0;)
        if (s->offers.items[i].from == own)
            s->offers.items[i] = s->offers.items[--s->offers.count];
    mark_open(s, own, s->open);
    for (const uint8_t *at = s->open; (at = memchr(at, 1, s->count - (size_t)(at - s->open)));
         at++) {
        ct_link pair = pair_of(s, own, (uint32_t)(at - s->open));
        bool wanted = false;
        if (offer.to != own && ct_link_before(&s->routes, &offer, &pair))
            continue;
        if (overloads(s, &pair))
            s->on_route[own] = s->on_route[pair.to] = true;
        else
            CT_TRY(look_at(s, &pair, &wanted));
        offer = wanted ? pair : offer;
    }
    return offer.to == own ? CT_OK : CT_PUSH(s->offers, offer);
}

static void take_first_offer(sweep *s) {
    ct_routes *routes = &s->routes;
    ct_link *offers = s->offers.items, *first = offers;
    for (size_t i = 1; i < s->offers.count; i++)
        if (ct_link_before(routes, &offers[i], first))
            first = &offers[i];
    ct_link pair = *first;
    *first = offers[--s->offers.count];
    doubt(s, pair.from);
    if (ruled_out_until(s, &pair) > routes->theta)
        return;
    ct_routes_insert(routes, &pair);
    for (uint32_t i = 0; i < routes->touched_count; i++) {
        uint32_t at = routes->touched[i];
        describe(s, at);
        if (routes->cut[at] || (routes->any_cut && s->on_route[at]))
            doubt(s, at);
    }
}

static ct_status settle(sweep *s) {
    for (;;) {
        while (s->doubt_count && !ct_tracer_halts(s->tracer, s->count))
            CT_TRY(check(s, s->doubts[--s->doubt_count]));

        if (!s->offers.count || ct_tracer_failed(s->tracer))
            return s->tracer->failure.status;
        take_first_offer(s);
    }
}

static void open_window(sweep *s, double end) {
    s->window_start = s->window_end;
    s->window_end = end;
    for (uint32_t customer = 0; customer < s->count; customer++) {
        describe(s, customer);
        doubt(s, customer);
    }
}

/* Moves to the next θ at which some pair should be linked, or to the end of the window. */
static ct_status advance(sweep *s) {
    while (s->reviews.count && (!s->offers.count || s->reviews.items[0].theta == s->routes.theta)) {
        ct_heap_remove(by_theta, s->reviews.items, 0, --s->reviews.count);
        review next = s->reviews.items[s->reviews.count];
        if (next.check != s->checks[next.from])
            continue;
        s->routes.theta = next.theta;
        ct_link pair = pair_of(s, next.from, next.to);
        bool wanted;
        CT_TRY(look_at(s, &pair, &wanted));
        if (wanted)
            CT_TRY(CT_PUSH(s->offers, pair));
    }
    if (!s->offers.count)
        s->routes.theta = s->window_end;
    return CT_OK;
}

static ct_status follow_changes(sweep *s, double end, ct_curve *curve) {
    double width = fmax((end - s->routes.theta) / WINDOWS, 0.01);
    for (s->window_end = s->routes.theta; s->routes.theta < end;) {
        if (s->routes.theta == s->window_end)
            open_window(s, fmin(s->window_end + width, end));
        CT_TRY(settle(s));
        CT_TRY(ct_curve_append(curve, s->routes.theta, ct_sum_value(&s->routes.length)));
        if (ct_tracer_stopped(s->tracer, s->routes.theta))
            return CT_STOPPED;
        CT_TRY(advance(s));
    }
    return CT_OK;
}

static void list_slopes(sweep *s, double end) {
    const ct_routing *r = s->routes.routing;
    double reach = fmax(fabs(s->routes.theta), fabs(end)), most = 0;
    for (uint32_t i = 0; i < s->count && !ct_tracer_halts(s->tracer, 4 * (size_t)i); i++) {
        s->outs[i] = *ct_distance(r, r->depot, i);
        for (uint32_t j = 0; j <= i; j++) {
            ct_link pair = ct_link_between(&s->routes, i, j);
            s->slopes[i * s->count + j] = s->slopes[j * s->count + i] =
                ct_may_link(r, j, i) ? pair.b : NAN;
            most = CT_MAX(most, fabs(pair.a) + reach * fabs(pair.b));
        }
    }
    s->routes.doubt = 4 * CT_CROSSING_SLACK * most;
}

ct_status ct_follow_links(const ct_routing *routing, ct_tracer *tracer, double end,
                          ct_curve *curve) {
    size_t count = routing->count;
    sweep s = {.tracer = tracer,
               .count = count,
               .slopes = CT_SCRATCH(tracer, double, count *count),
               .parts = ct_scratch_unset(tracer, count, sizeof *s.parts),
               .loads = CT_SCRATCH(tracer, int64_t, count),
               .on_route = ct_scratch(tracer, count, sizeof(bool)),

               .doubted = ct_scratch(tracer, count, sizeof(bool)),
               .open = CT_SCRATCH(tracer, uint8_t, count),
               .checks = ct_scratch(tracer, count, sizeof(uint32_t)),
               .doubts = CT_SCRATCH(tracer, uint32_t, count)};
    double **columns[] = {&s.outs, &s.inner, &s.heavy, &s.whole};
    for (size_t i = 0; i < CT_COUNT_OF(columns); i++)
        *columns[i] = CT_SCRATCH(tracer, double, count);
    if (ct_routes_start(&s.routes, routing, tracer))
        list_slopes(&s, end);
    CT_TRY(tracer->failure.status);
    ct_status status = follow_changes(&s, end, curve);
    free(s.offers.items);
    free(s.reviews.items);
    return status;
}
