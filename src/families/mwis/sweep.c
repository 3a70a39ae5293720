/* The witness sweep. An independent set is the greedy's result exactly when each vertex outside it
 * has a witness: a neighbour inside that comes earlier. So only the θ at which a witness falls
 * behind needs a look, and the work follows the changes of the answer, not the pairs.
 *
 * On large graphs the time goes to cache misses. So vertices are small, and are handled in batches
 * whose misses overlap. */
#include "base/heap.h"
#include "base/sort.h"
#include "base/sum.h"
#include "families/mwis/inside_lists.h"
#include "families/mwis/mwis.h"
#include "families/mwis/vertex_set.h"
#include "trace/crossing.h"
#include "trace/event_queue.h"
#include "trace/tracer.h"

constexpr uint32_t NOBODY = UINT32_MAX;
constexpr uint32_t PROVISIONAL =
    0x80000000u; /* marks the subject of an event that is queued a little early */
constexpr double FLOAT_ERROR =
    2e-7; /* more than a difference of two floats can be off, relatively */

constexpr int BATCH = 16;
constexpr int LIST_ALIGNMENT = 16;

/* The score is about log_weight - θ·log_size. Close calls go back to the graph. */
typedef struct vertex {
    float log_weight, log_size;
    uint32_t witness;   /* NOBODY for a vertex that is inside or unsettled */
    uint32_t list_hint; /* the start of its list, in units of LIST_ALIGNMENT */
} vertex;

typedef struct sweep {
    const ct_graph *graph;
    ct_tracer *tracer;
    double theta, end;
    double most_log_weight, most_log_size, least_weight; /* among those with weight */
    double doubt; /* a lead smaller than this at θ is a close call */
    vertex *vertices;
    ct_vertex_set inside, all;
    ct_inside_list *inside_lists; /* by vertex, where they pay */
    ct_sum total;
    ct_event_queue queue;
    uint32_t *unsettled, unsettled_count; /* a heap, the earliest vertex on top */
    uint32_t *rivals, *leaving, *orphans;
    unsigned polls;
} sweep;

static void move_to(sweep *s, double theta) {
    s->theta = theta;
    s->doubt = FLOAT_ERROR * (s->most_log_weight + theta * s->most_log_size);
}

static inline double lead_at(const vertex *a, const vertex *b, double theta) {
    return ((double)a->log_weight - b->log_weight) - theta * ((double)a->log_size - b->log_size);
}

static bool exactly_earlier(const sweep *s, uint32_t u, uint32_t v) {
    const ct_graph *graph = s->graph;
    int sign = ct_power_compare(graph->weights[u], graph->degrees[u] + 1.0, graph->weights[v],
                                graph->degrees[v] + 1.0, s->theta);
    return sign ? sign > 0 : u < v;
}

static inline bool earlier(const sweep *s, uint32_t u, uint32_t v) {
    double lead = lead_at(&s->vertices[u], &s->vertices[v], s->theta);
    return __builtin_expect(fabs(lead) > s->doubt, 1) ? lead > 0 : exactly_earlier(s, u, v);
}

static inline void prefetch_list(const sweep *s, uint32_t v) {
    if (s->inside_lists)
        __builtin_prefetch(&s->inside_lists[v]);
    if (!s->graph->lists || s->inside_lists)
        return;
    const uint32_t *list = s->graph->lists + (size_t)s->vertices[v].list_hint * LIST_ALIGNMENT;
    __builtin_prefetch(&s->graph->starts[v]);
    __builtin_prefetch(list);
    __builtin_prefetch(list + LIST_ALIGNMENT);
}

static inline uint32_t neighbours_inside(sweep *s, uint32_t v, uint32_t *found) {
    return s->inside_lists ? ct_inside_list_read(&s->inside_lists[v], &s->inside, v, found)
                           : ct_neighbours_in(&s->inside, v, found);
}

static inline void put_inside(sweep *s, uint32_t v) {
    ct_vertex_set_add(&s->inside, v);
    if (s->inside_lists)
        ct_inside_lists_add(s->inside_lists, s->graph, v);
}

static inline void put_outside(sweep *s, uint32_t v) {
    ct_vertex_set_remove(&s->inside, v);
    if (s->inside_lists)
        ct_inside_lists_remove(s->inside_lists, s->graph, v);
}

static bool is_earlier_unsettled(const void *owner, size_t a, size_t b) {
    const sweep *s = owner;
    return earlier(s, s->unsettled[a], s->unsettled[b]);
}

static void swap_unsettled(void *owner, size_t a, size_t b) {
    sweep *s = owner;
    CT_SWAP(s->unsettled[a], s->unsettled[b]);
}

static const ct_heap_rules by_score = {is_earlier_unsettled, swap_unsettled};

static void push_unsettled(sweep *s, uint32_t v) {
    s->unsettled[s->unsettled_count] = v;
    ct_heap_rise(by_score, s, s->unsettled_count++);
}

static uint32_t pop_unsettled(sweep *s) {
    ct_heap_remove(by_score, s, 0, --s->unsettled_count);
    return s->unsettled[s->unsettled_count];
}

/* Of the rivals that are earlier than v, the one that scores best some way ahead. It stays earlier
 * for long and, being early, is seldom pushed out of the set. */
static uint32_t choose_witness(const sweep *s, uint32_t v, const uint32_t *rivals, uint32_t count) {
    const vertex own = s->vertices[v];
    float weighing = (float)(1 / (4 * s->theta + 3));
    /* A rank holds a positive float above the vertex, so that choosing needs no branch. */
    uint64_t best = NOBODY;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t u = rivals[i], bits;
        const vertex *rival = &s->vertices[u];
        double lead = lead_at(rival, &own, s->theta);
        bool ahead = lead > 0;
        if (__builtin_expect(fabs(lead) <= s->doubt, 0))
            ahead = u != own.witness && exactly_earlier(s, u, v);
        float merit = fabsf(1024 + weighing * rival->log_weight - rival->log_size);
        memcpy(&bits, &merit, sizeof bits);
        uint64_t rank = ((uint64_t)(bits + 1) << 32 | u) & -(uint64_t)ahead;
        best = CT_MAX(best, rank);
    }
    return (uint32_t)best;
}

static ct_status queue_exactly(sweep *s, ct_event event) {
    const ct_graph *graph = s->graph;
    uint32_t u = event.cause, v = event.subject &= ~PROVISIONAL;
    if (graph->degrees[u] <= graph->degrees[v] || graph->weights[v] == 0)
        return CT_OK;
    event.theta = ct_power_crossing(graph->weights[u], graph->degrees[u] + 1.0, graph->weights[v],
                                    graph->degrees[v] + 1.0);
    return event.theta < s->end ? ct_event_queue_add(&s->queue, event) : CT_OK;
}

/* Most witnesses leave the set before they fall behind, so the exact θ of that can wait. */
static ct_status appoint(sweep *s, uint32_t v, uint32_t witness) {
    const vertex *ahead = &s->vertices[witness], *behind = &s->vertices[v];
    double closing = (double)ahead->log_size - behind->log_size;
    s->vertices[v].witness = witness;
    /* Degrees below e^10 differ in single precision too. */
    if (closing < 0 || (closing == 0 && ahead->log_size < 10))
        return CT_OK;
    double lead = (double)ahead->log_weight - behind->log_weight - FLOAT_ERROR * s->most_log_weight;
    double soonest = lead / (closing + FLOAT_ERROR * s->most_log_size);
    ct_event event = {CT_MAX(soonest, s->theta), v | PROVISIONAL, witness};
    if (ct_event_queue_is_due(&s->queue, event.theta))
        return queue_exactly(s, event);
    return event.theta < s->end ? ct_event_queue_add(&s->queue, event) : CT_OK;
}

/* Gives each orphan a new witness, or makes it unsettled. */
static ct_status replace_witnesses(sweep *s, const uint32_t *orphans, uint32_t count) {
    while (count) {
        uint32_t ends[BATCH + 1] = {}, taken = 0;
        for (; taken < CT_MIN(count, BATCH) && ends[taken] <= s->graph->count; taken++)
            ends[taken + 1] =
                ends[taken] + neighbours_inside(s, orphans[taken], s->rivals + ends[taken]);
        for (uint32_t i = 0; i < ends[taken]; i++)
            __builtin_prefetch(&s->vertices[s->rivals[i]]);
        for (uint32_t i = 0; i < taken; i++) {
            uint32_t v = orphans[i];
            uint32_t witness = choose_witness(s, v, s->rivals + ends[i], ends[i + 1] - ends[i]);
            if (witness != NOBODY) {
                CT_TRY(appoint(s, v, witness));
                continue;
            }
            s->vertices[v].witness = NOBODY;
            push_unsettled(s, v);
            for (uint32_t j = ends[i]; j < ends[i + 1]; j++)
                prefetch_list(s, s->rivals[j]);
        }
        orphans += taken;
        count -= taken;
        if (++s->polls % 256 == 0 && ct_tracer_stopped(s->tracer, s->theta))
            return CT_STOPPED;
    }
    return CT_OK;
}

/* Adds u, and the vertices whose witness it is, to the `count` orphans. Returns the new count. */
static uint32_t orphan_around(sweep *s, uint32_t u, uint32_t count) {
    uint32_t degree;
    const uint32_t *all = ct_all_neighbours(&s->all, u, s->rivals, &degree);
    for (uint32_t i = 0; i < degree; i++) {
        uint32_t v = s->orphans[count] = all[i];
        count += s->vertices[v].witness == u;
    }
    s->orphans[count] = u;
    return count + 1;
}

/* `leaving` holds the inside neighbours of v, which all come later than v. */
static ct_status enter(sweep *s, uint32_t v, uint32_t leaving_count) {
    uint32_t count = 0;
    put_inside(s, v);
    ct_sum_add(&s->total, s->graph->weights[v]);
    for (uint32_t i = 0; i < leaving_count; i++) {
        put_outside(s, s->leaving[i]);
        count = orphan_around(s, s->leaving[i], count);
    }
    for (uint32_t i = 0; i < count; i++)
        prefetch_list(s, s->orphans[i]);
    for (uint32_t i = 0; i < leaving_count; i++)
        ct_sum_add(&s->total, -s->graph->weights[s->leaving[i]]);
    return replace_witnesses(s, s->orphans, count);
}

/* In score order, so that no vertex enters or leaves twice. */
static ct_status settle(sweep *s) {
    for (bool changed = false; s->unsettled_count; changed = true) {
        uint32_t v = pop_unsettled(s), count = neighbours_inside(s, v, s->leaving);
        __builtin_prefetch(&s->graph->weights[v]);
        uint32_t witness = changed ? choose_witness(s, v, s->leaving, count) : NOBODY;
        CT_TRY(witness == NOBODY ? enter(s, v, count) : appoint(s, v, witness));
    }
    return CT_OK;
}

static void describe_vertices(sweep *s) {
    const ct_graph *graph = s->graph;
    float known_log_sizes[256] = {};
    for (uint32_t v = 0; v < graph->count; v++) {
        vertex *own = &s->vertices[v];
        /* With no weight: below every other line, and falling faster. */
        *own = (vertex){-1e30f, 64, NOBODY,
                        graph->lists ? (uint32_t)(graph->starts[v] / LIST_ALIGNMENT) : 0};
        if (graph->weights[v] == 0)
            continue;
        uint32_t degree = graph->degrees[v];
        own->log_size = degree < 256 ? known_log_sizes[degree] : 0;
        if (own->log_size == 0)
            own->log_size = (float)log(degree + 1.0);
        if (degree < 256)
            known_log_sizes[degree] = own->log_size;
        own->log_weight = (float)log(graph->weights[v]);
        s->least_weight = CT_MIN(s->least_weight, graph->weights[v]);
        s->most_log_weight = CT_MAX(s->most_log_weight, fabsf(own->log_weight));
        s->most_log_size = CT_MAX(s->most_log_size, own->log_size);
    }
}

/* The greedy in a rough order. Settling repairs its few mistakes for less than an exact sort. */
static ct_status guess_set(sweep *s) {
    uint32_t count = s->graph->count, *order = s->unsettled;
    /* Freed at once, as it is as large as all else that the sweep holds. */
    uint64_t *work = CT_NEW(uint64_t, 3 * (size_t)count);
    if (!work)
        return CT_NO_MEMORY;
    double *keys = (double *)work + 2 * (size_t)count, just_above = s->theta + 1e-4;
    double last_key = s->most_log_weight + just_above * s->most_log_size;
    for (uint32_t v = 0; v < count; v++)
        keys[v] =
            CT_MIN(just_above * s->vertices[v].log_size - s->vertices[v].log_weight, last_key);
    ct_sort_by_key(&(ct_sorting){.keys = keys}, order, count, work);
    uint8_t *blocked = memset(work, 0, count);
    for (uint32_t i = 0; i < count; i++) {
        if (ct_tracer_halts_at(s->tracer, i))
            break;
        uint32_t v = order[i], soon = order[CT_MIN(i + BATCH, count - 1)], degree;
        prefetch_list(s, blocked[soon] ? 0 : soon);
        if (blocked[v])
            continue;
        put_inside(s, v);
        const uint32_t *all = ct_all_neighbours(&s->all, v, s->rivals, &degree);
        for (uint32_t j = 0; j < degree; j++)
            blocked[all[j]] = 1;
    }
    free(work);
    return s->tracer->failure.status;
}

/* Finds the greedy's set at the tracer's θ, and queues the first events. */
static ct_status start(sweep *s, const ct_graph *graph, ct_tracer *tracer, double end) {
    size_t count = graph->count;
    *s = (sweep){.graph = graph,
                 .tracer = tracer,
                 .end = end,
                 .least_weight = INFINITY,
                 .vertices = CT_SCRATCH(tracer, vertex, count),
                 .unsettled = CT_SCRATCH(tracer, uint32_t, count),
                 .rivals = CT_SCRATCH(tracer, uint32_t, 2 * count),
                 .leaving = CT_SCRATCH(tracer, uint32_t, count),
                 .orphans = CT_SCRATCH(tracer, uint32_t, count + 1)};
    if (ct_suits_inside_lists(graph))
        s->inside_lists = ct_inside_lists_new(graph, tracer);
    if (ct_tracer_failed(tracer) || !ct_vertex_set_in_scratch(&s->inside, graph, false, tracer) ||
        !ct_vertex_set_in_scratch(&s->all, graph, true, tracer))
        return CT_NO_MEMORY;
    describe_vertices(s);
    move_to(s, ct_tracer_theta(tracer));
    CT_TRY(guess_set(s));
    CT_TRY(ct_event_queue_start(&s->queue, count / 2));
    uint32_t outside = 0;
    for (uint32_t v = 0; v < count; v++) {
        if (ct_vertex_set_has(&s->inside, v))
            ct_sum_add(&s->total, graph->weights[v]);
        else
            s->orphans[outside++] = v;
    }
    CT_TRY(replace_witnesses(s, s->orphans, outside));
    return settle(s);
}

/* Drops the events of a fresh bucket whose witness has gone, and makes the others exact. */
static ct_status sift_bucket(sweep *s) {
    CT_TRY(ct_event_queue_open_bucket(&s->queue));
    size_t count = 0;
    ct_event *events = s->queue.opened.items;
    for (size_t i = 0; i < s->queue.opened.count; i++) {
        ct_event event = events[count] = events[i];
        count += s->vertices[event.subject & ~PROVISIONAL].witness == event.cause;
    }
    for (size_t i = 0; i < 2 * count; i++) {
        uint32_t v = i % 2 ? events[i / 2].cause : events[i / 2].subject & ~PROVISIONAL;
        prefetch_list(s, v);
        __builtin_prefetch(&s->graph->weights[v]);
        __builtin_prefetch(&s->graph->degrees[v]);
    }
    for (size_t i = 0; i < count; i++)
        CT_TRY(queue_exactly(s, events[i]));
    return CT_OK;
}

static ct_status follow_events(sweep *s, ct_curve *curve) {
    ct_event_queue *queue = &s->queue;
    bool keep_rest = s->least_weight < 1e-15 * ct_sum_value(&s->total);
    CT_TRY(ct_curve_append_sum(curve, s->theta, &s->total, 1, keep_rest));
    while (queue->heap.count || ct_event_queue_has_buckets(queue)) {
        if (!queue->heap.count) {
            CT_TRY(sift_bucket(s));
            continue;
        }
        move_to(s, queue->heap.items[0].theta);
        while (queue->heap.count && queue->heap.items[0].theta == s->theta) {
            ct_event event = ct_event_queue_take(queue);
            if (s->vertices[event.subject].witness == event.cause)
                CT_TRY(replace_witnesses(s, &event.subject, 1));
        }
        if (!s->unsettled_count)
            continue;
        CT_TRY(settle(s));
        CT_TRY(ct_curve_append_sum(curve, s->theta, &s->total, 1, keep_rest));
    }
    return CT_OK;
}

ct_status ct_mwis_sweep(const void *instance, ct_tracer *tracer, double end, ct_curve *curve) {
    sweep s;
    ct_status status = start(&s, instance, tracer, end);
    if (status == CT_OK)
        status = follow_events(&s, curve);
    ct_event_queue_free(&s.queue);
    return status;
}
