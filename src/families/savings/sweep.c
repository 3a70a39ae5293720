/* Routes within the capacity are the method's result exactly when earlier links rule out each pair
 * that is not linked. So only the θ at which a pair passes one of those links needs a look. If
 * nothing else rules it out, it is linked, and the customers whose routes lose a link are checked.
 */
#include "base/heap.h"
#include "curve/curve.h"
#include "families/savings/screen.h"

/* The range is taken in so many windows, and most pairs are ruled out for a whole one. */
constexpr int WINDOWS = 64;

/* A pair is ruled out up to this θ, and then needs a look. */
typedef struct review {
    double theta;
    uint16_t from, to;
} review;

typedef struct sweep {
    ct_routes routes;
    ct_tracer *tracer;
    ct_screen screen;
    double *doubted_from; /* the score at and below which its pairs need a check; -∞ if none do */
    uint32_t *doubts, doubt_count;
    CT_VECTOR(review) reviews; /* a heap */
    CT_VECTOR(ct_link) offers; /* pairs that were found not to be ruled out */
} sweep;

/* Whether the link comes before the pair. If so, `*until` is lowered to where that ends. `top` is
 * the pair's present score. */
static inline bool holds_back(const sweep *s, const ct_link *link, const ct_link *pair, double top,
                              double *until) {
    if (ct_link_floor(&s->screen, link) > top)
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
    double until = s->screen.window_end;
    bool held = own->link_count == 2 && holds_back(s, &own->links[0], pair, top, &until) &&
                holds_back(s, &own->links[1], pair, top, &until);
    return held ? until : s->routes.theta;
}

/* The same for earlier links that make the pair close a circle, or overload a vehicle. */
static double route_until(const sweep *s, const ct_link *pair, double top) {
    const ct_customer *customers = s->routes.customers;
    const int64_t *units = s->routes.routing->units;
    int64_t room = s->routes.routing->capacity_units - units[pair->from] - units[pair->to];
    double until = s->screen.window_end;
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
    double top = ct_link_score(&s->routes, pair);
    const ct_routes *routes = &s->routes;
    const ct_customer *own = &routes->customers[pair->from];
    for (uint32_t side = 0; side < own->link_count; side++)
        if (own->links[side].to == pair->to)
            return s->screen.window_end;
    double held = inner_until(s, pair, top, pair->from),
           other = inner_until(s, pair, top, pair->to);
    held = CT_MAX(held, other);
    return held > routes->theta ? held : route_until(s, pair, top);
}

static void doubt(sweep *s, uint32_t customer, double score) {
    if (s->doubted_from[customer] == -INFINITY)
        s->doubts[s->doubt_count++] = customer;
    s->doubted_from[customer] = CT_MAX(s->doubted_from[customer], score);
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

/* Plans the next look at a pair, unless it should be linked. */
static ct_status look_at(sweep *s, const ct_link *pair, bool *wanted) {
    double until = ruled_out_until(s, pair);
    *wanted = until <= s->routes.theta;
    if (*wanted || until >= s->screen.window_end)
        return CT_OK;
    CT_TRY(CT_PUSH(s->reviews, (review){until, (uint16_t)pair->from, (uint16_t)pair->to}));
    ct_heap_rise(by_theta, s->reviews.items, s->reviews.count - 1);
    return CT_OK;
}

/* The check that follows will find them again, if they still stand. */
static void withdraw_offers(sweep *s, uint32_t own) {
    for (size_t i = s->offers.count; i-- > 0;) {
        if (s->offers.items[i].from != own)
            continue;
        doubt(s, own, ct_link_score(&s->routes, &s->offers.items[i]));
        s->offers.items[i] = s->offers.items[--s->offers.count];
    }
}

/* Looks at its doubted pairs, up to the earliest that should be linked, which it offers. */
static ct_status check(sweep *s, uint32_t own) {
    ct_link offer = {.from = own, .to = own};
    withdraw_offers(s, own);
    uint32_t count = ct_screen_pairs(&s->screen, own, s->doubted_from[own]);
    s->doubted_from[own] = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        ct_link pair = ct_link_between(&s->routes, own, s->screen.open[i]);
        if (offer.to != own && ct_link_before(&s->routes, &offer, &pair))
            continue;
        bool wanted;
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
    doubt(s, pair.from, ct_link_score(routes, &pair));
    if (ruled_out_until(s, &pair) > routes->theta)
        return;
    ct_routes_insert(routes, &pair);
    for (uint32_t i = 0; i < routes->touched_count; i++) {
        uint32_t at = routes->touched[i];
        ct_screen_describe(&s->screen, at);
        /* A lost link held back only later pairs, which two earlier links rule out as well. */
        if (routes->cut[at] || ct_screen_may_be_end(&s->screen, at, routes->highest_cut))
            doubt(s, at, routes->highest_cut);
    }
}

static ct_status settle(sweep *s) {
    for (;;) {
        while (s->doubt_count && !ct_tracer_halts(s->tracer, s->screen.count))
            CT_TRY(check(s, s->doubts[--s->doubt_count]));
        if (!s->offers.count || ct_tracer_failed(s->tracer))
            return s->tracer->failure.status;
        take_first_offer(s);
    }
}

static void open_window(sweep *s, double end) {
    s->screen.window_end = end;
    for (uint32_t customer = 0; customer < s->screen.count; customer++) {
        ct_screen_describe(&s->screen, customer);
        doubt(s, customer, INFINITY);
    }
}

/* Moves to the next θ at which some pair should be linked, or to the end of the window. */
static ct_status advance(sweep *s) {
    while (s->reviews.count && (!s->offers.count || s->reviews.items[0].theta == s->routes.theta)) {
        ct_heap_remove(by_theta, s->reviews.items, 0, --s->reviews.count);
        review next = s->reviews.items[s->reviews.count];
        s->routes.theta = next.theta;
        ct_link pair = ct_link_between(&s->routes, next.from, next.to);
        bool wanted;
        CT_TRY(look_at(s, &pair, &wanted));
        if (wanted)
            CT_TRY(CT_PUSH(s->offers, pair));
    }
    if (!s->offers.count)
        s->routes.theta = s->screen.window_end;
    return CT_OK;
}

static ct_status follow_changes(sweep *s, double end, ct_curve *curve) {
    double width = fmax((end - s->routes.theta) / WINDOWS, 0.01);
    while (s->routes.theta < end) {
        if (s->routes.theta == s->screen.window_end)
            open_window(s, fmin(s->screen.window_end + width, end));
        CT_TRY(settle(s));
        CT_TRY(ct_curve_append(curve, s->routes.theta, ct_sum_value(&s->routes.length)));
        if (ct_tracer_stopped(s->tracer, s->routes.theta))
            return CT_STOPPED;
        CT_TRY(advance(s));
    }
    return CT_OK;
}

ct_status ct_follow_links(const ct_routing *routing, ct_tracer *tracer, double end,
                          ct_curve *curve) {
    size_t count = routing->count;
    sweep s = {.tracer = tracer,
               .doubted_from = CT_SCRATCH(tracer, double, count),
               .doubts = CT_SCRATCH(tracer, uint32_t, count)};
    if (!ct_routes_start(&s.routes, routing, tracer) ||
        !ct_screen_start(&s.screen, &s.routes, tracer, end))
        return tracer->failure.status;
    for (size_t customer = 0; customer < count; customer++)
        s.doubted_from[customer] = -INFINITY;
    ct_status status = follow_changes(&s, end, curve);
    free(s.offers.items);
    free(s.reviews.items);
    return status;
}
