/* The adaptive greedy's curve on a large sparse graph. Each vertex leaves the free ones at some
 * moment, taken or blocked, and that follows from the moments of its neighbours alone. So only the
 * θ at which nearby moments change places needs a look, and a change is followed, in the order of
 * the run, only as far as it spreads. */
#include "base/heap.h"
#include "curve/curve.h"
#include "families/mwis/moments.h"
#include "families/mwis/mwis.h"
#include "trace/tracer.h"
#include <assert.h>

constexpr uint32_t ABSENT = UINT32_MAX;
/* Checking one vertex costs about as much as running over this many. */
constexpr int VERTICES_A_CHECK = 6;
constexpr int MOST_EXCESS_A_VERTEX = 20;

typedef struct vertex {
    const ct_moment *leaves;
    const ct_moment *due; /* when it should leave, by its neighbours' moments */
    /* Room for its choice, and for the next, as others point to the old one for a while. */
    ct_moment choices[2];
    uint8_t spare;
    bool doubted, visited;
    uint32_t wrong_at, review_at; /* its places in the two heaps */
    double until;
} vertex;

typedef struct sweep {
    const ct_graph *graph;
    ct_tracer *tracer;
    ct_moment_order order;
    double end, *log_counts;
    vertex *vertices;
    uint32_t *reviews;            /* a heap of all, by `until` */
    uint32_t *wrong, wrong_count; /* a heap of those that do not leave when due, soonest first */
    uint32_t *doubted, doubted_count; /* those whose `due` is out of date */
    uint32_t *visited, visited_count; /* those whose review must be planned anew */
    const ct_moment **losses;
    size_t excess; /* recent checks, beyond what the tracer would have cost */
    ct_sum total;
} sweep;

static bool is_choice_of(const ct_moment *moment, uint32_t v) {
    return moment && moment->vertex == v;
}

static const ct_moment *first_wrong_at(sweep *s, uint32_t v) {
    const vertex *own = &s->vertices[v];
    return ct_comes_sooner(&s->order, own->due, own->leaves) ? own->due : own->leaves;
}

static bool is_wrong_sooner(const void *owner, size_t a, size_t b) {
    sweep *s = (sweep *)owner;
    return ct_comes_sooner(&s->order, first_wrong_at(s, s->wrong[a]),
                           first_wrong_at(s, s->wrong[b]));
}

static void swap_wrong(void *owner, size_t a, size_t b) {
    sweep *s = owner;
    CT_SWAP(s->wrong[a], s->wrong[b]);
    s->vertices[s->wrong[a]].wrong_at = (uint32_t)a;
    s->vertices[s->wrong[b]].wrong_at = (uint32_t)b;
}

static bool is_reviewed_sooner(const void *owner, size_t a, size_t b) {
    const sweep *s = owner;
    return s->vertices[s->reviews[a]].until < s->vertices[s->reviews[b]].until;
}

static void swap_reviews(void *owner, size_t a, size_t b) {
    sweep *s = owner;
    CT_SWAP(s->reviews[a], s->reviews[b]);
    s->vertices[s->reviews[a]].review_at = (uint32_t)a;
    s->vertices[s->reviews[b]].review_at = (uint32_t)b;
}

static const ct_heap_rules by_moment = {is_wrong_sooner, swap_wrong};
static const ct_heap_rules by_until = {is_reviewed_sooner, swap_reviews};

// NOLINTBEGIN(bugprone-macro-parentheses): `u` is declared
#define FOR_NEIGHBOURS(u, s, v)                                                                    \
    for (const uint32_t *u = (s)->graph->lists + (s)->graph->starts[v],                            \
                        *end = u + (s)->graph->degrees[v];                                         \
         u < end; u++)
// NOLINTEND(bugprone-macro-parentheses)

static void set_count(const sweep *s, ct_moment *choice, uint32_t count) {
    choice->count = count;
    choice->log_count = s->log_counts[count];
}

/* When v leaves: at the first choice of a neighbour, or at its own, which is put in `choice`. */
static const ct_moment *work_out(sweep *s, uint32_t v, ct_moment *choice) {
    ct_moment_order *order = &s->order, unwatched = *order;
    unwatched.until = 0;
    const ct_moment *blocked = nullptr, *since = nullptr;
    FOR_NEIGHBOURS (u, s, v) {
        const ct_moment *other = s->vertices[*u].leaves;
        if (is_choice_of(other, *u) && ct_comes_sooner(&unwatched, other, blocked))
            blocked = other;
    }
    if (s->graph->weights[v] == 0)
        return blocked;
    uint32_t lost = 0, most = s->graph->degrees[v] + 1;
    FOR_NEIGHBOURS (u, s, v) {
        s->losses[lost] = s->vertices[*u].leaves;
        lost += ct_comes_sooner(&unwatched, s->losses[lost], blocked);
    }
    /* Most vertices could not have been taken even with their last score. */
    const ct_moment *lowest = blocked;
    while (lowest && lowest->parent)
        lowest = lowest->parent;
    set_count(s, choice, most - lost);
    if (lowest && lowest->vertex != v && ct_scores_higher(&unwatched, lowest, choice)) {
        ct_scores_higher(order, lowest, choice);
        return blocked;
    }
    for (uint32_t done = 0;;) {
        const ct_moment *next = blocked;
        uint32_t together = 0;
        for (uint32_t i = done; i < lost; i++)
            if (ct_comes_sooner(&unwatched, s->losses[i], next))
                next = s->losses[i];
        set_count(s, choice, most - done);
        ct_place_after(order, choice, since);
        if (!ct_comes_sooner(order, next, choice))
            return choice;
        if (since)
            ct_comes_sooner(order, since, next);
        if (next == blocked)
            return blocked;
        for (uint32_t i = done; i < lost; i++)
            if (s->losses[i] == next) {
                CT_SWAP(s->losses[i], s->losses[done + together]);
                together++;
            }
        done += together;
        since = next;
    }
}

static void visit(sweep *s, uint32_t v) {
    if (!s->vertices[v].visited)
        s->visited[s->visited_count++] = v;
    s->vertices[v].visited = true;
}

static void doubt(sweep *s, uint32_t v) {
    if (!s->vertices[v].doubted)
        s->doubted[s->doubted_count++] = v;
    s->vertices[v].doubted = true;
    visit(s, v);
}

static void drop_from_wrong(sweep *s, vertex *own) {
    if (own->wrong_at != ABSENT)
        ct_heap_remove(by_moment, s, own->wrong_at, --s->wrong_count);
    own->wrong_at = ABSENT;
}

static void check(sweep *s, uint32_t v) {
    vertex *own = &s->vertices[v];
    ct_moment choice = own->choices[0];
    const ct_moment *due = work_out(s, v, &choice);
    own->doubted = false;
    s->excess++;
    if (own->wrong_at != ABSENT && ct_same_moment(due, own->due))
        return;
    drop_from_wrong(s, own);
    if (ct_same_moment(due, own->leaves))
        return;
    if (due == &choice) {
        assert(own->leaves != &own->choices[own->spare]);
        own->choices[own->spare] = choice;
        due = &own->choices[own->spare];
    }
    own->due = due;
    s->wrong[own->wrong_at = s->wrong_count++] = v;
    ct_heap_rise(by_moment, s, own->wrong_at);
}

/* At the moment `now`, v either leaves, or turns out to stay for the time being. */
static void correct(sweep *s, uint32_t v, const ct_moment *now) {
    vertex *own = &s->vertices[v];
    drop_from_wrong(s, own);
    if (is_choice_of(own->leaves, v))
        ct_sum_add(&s->total, -s->graph->weights[v]);
    own->leaves = own->due == now ? now : nullptr;
    if (is_choice_of(own->leaves, v))
        ct_sum_add(&s->total, s->graph->weights[v]);
    if (!own->leaves)
        doubt(s, v);
    FOR_NEIGHBOURS (u, s, v) {
        const vertex *other = &s->vertices[*u];
        if (other->doubted || ct_comes_sooner(&s->order, other->leaves, now))
            continue;
        /* A neighbour that stays only lowers a score, which cannot free a blocked vertex. */
        bool blocked_by_another = other->wrong_at == ABSENT && other->leaves &&
                                  other->leaves->vertex != *u && other->leaves->vertex != v;
        if (!own->leaves && blocked_by_another)
            visit(s, *u);
        else
            doubt(s, *u);
    }
}

static void settle(sweep *s) {
    for (;;) {
        while (s->doubted_count && !ct_tracer_halts(s->tracer, 64))
            check(s, s->doubted[--s->doubted_count]);
        if (!s->wrong_count || ct_tracer_failed(s->tracer))
            return;
        const ct_moment *now = first_wrong_at(s, s->wrong[0]);
        while (s->wrong_count && first_wrong_at(s, s->wrong[0]) == now)
            correct(s, s->wrong[0], now);
    }
}

/* Finds the θ up to which v's moment holds. It also answers for staying behind the neighbours that
 * leave sooner, as those are not told when it moves. */
static void plan_review(sweep *s, uint32_t v) {
    vertex *own = &s->vertices[v];
    ct_moment choice = own->choices[0];
    ct_moment_order unwatched = s->order;
    s->order.until = s->end;
    [[maybe_unused]] const ct_moment *due = work_out(s, v, &choice);
    assert(ct_same_moment(due, own->leaves));
    FOR_NEIGHBOURS (u, s, v)
        if (ct_comes_sooner(&unwatched, s->vertices[*u].leaves, own->leaves))
            ct_comes_sooner(&s->order, s->vertices[*u].leaves, own->leaves);
    own->until = s->order.until;
    s->order = unwatched;
    own->visited = false;
    own->spare = own->leaves == &own->choices[0];
    ct_heap_settle(by_until, s, own->review_at, s->graph->count);
}

static void review(sweep *s, uint32_t v) {
    vertex *own = &s->vertices[v];
    own->until = INFINITY;
    ct_heap_sink(by_until, s, 0, s->graph->count);
    doubt(s, v);
    FOR_NEIGHBOURS (u, s, v)
        if (ct_comes_sooner(&s->order, own->leaves, s->vertices[*u].leaves))
            doubt(s, *u);
}

static bool start(sweep *s, const ct_graph *graph, ct_tracer *tracer, double end) {
    size_t count = graph->count;
    *s = (sweep){graph,
                 tracer,
                 {graph->weights, ct_scratch(tracer, CT_KNOWN_CROSSINGS, sizeof(ct_known_crossing)),
                  tracer->theta, ct_score_doubt(tracer->theta)},
                 end,
                 .log_counts = CT_SCRATCH(tracer, double, count + 1),
                 .vertices = CT_SCRATCH(tracer, vertex, count),
                 .reviews = CT_SCRATCH(tracer, uint32_t, count),
                 .wrong = CT_SCRATCH(tracer, uint32_t, count),
                 .doubted = CT_SCRATCH(tracer, uint32_t, count),
                 .visited = CT_SCRATCH(tracer, uint32_t, count),
                 .losses = CT_SCRATCH(tracer, const ct_moment *, count)};
    for (uint32_t v = 0; v < count && !ct_tracer_halts(tracer, 16); v++) {
        s->log_counts[v + 1] = log(v + 1.0);
        s->vertices[v] = (vertex){.choices = {{.log_weight = log(graph->weights[v]), .vertex = v}},
                                  .wrong_at = ABSENT,
                                  .review_at = v,
                                  .until = INFINITY};
        s->reviews[v] = v;
        doubt(s, v);
    }
    return !ct_tracer_failed(tracer);
}

ct_status ct_follow_moments(const ct_graph *graph, ct_tracer *tracer, double end, bool may_give_up,
                            ct_curve *curve) {
    assert(graph->count && graph->lists && !graph->lists_are_complement && tracer->theta >= 0);
    sweep s;
    if (!start(&s, graph, tracer, end))
        return tracer->failure.status;
    for (size_t round = 0;; round++) {
        settle(&s);
        while (s.visited_count && !ct_tracer_halts(tracer, 64))
            plan_review(&s, s.visited[--s.visited_count]);
        CT_TRY(tracer->failure.status);
        CT_TRY(ct_curve_append(curve, s.order.theta, ct_sum_value(&s.total)));
        double next = tracer->theta = s.order.theta = s.vertices[s.reviews[0]].until;
        s.order.doubt = ct_score_doubt(next);
        s.excess -= CT_MIN(s.excess, graph->count / VERTICES_A_CHECK);
        if (next >= end || (may_give_up && s.excess > (size_t)MOST_EXCESS_A_VERTEX * graph->count))
            return CT_OK;
        if (round % 64 == 0 && ct_tracer_stopped(tracer, next))
            return CT_STOPPED;
        while (s.vertices[s.reviews[0]].until == next)
            review(&s, s.reviews[0]);
    }
}
