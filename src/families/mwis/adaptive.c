/* The greedy with each degree counted among the vertices that are still free. */
#include "base/sum.h"
#include "families/count_queue.h"
#include "families/mwis/mwis.h"
#include "families/mwis/vertex_set.h"

/* A free vertex's count in the queue is 1 + its free neighbours. */
typedef struct greedy {
    ct_count_queue queue;
    ct_vertex_set free;
    uint32_t *blocked, *neighbours;
    size_t state_size;
} greedy;

/* What a checkpoint saves. The set of free vertices is rebuilt from the queue. */
typedef struct state {
    greedy *fixed;
    uint64_t taken[];
} state;

static state *set_up(const ct_graph *graph, ct_tracer *tracer) {
    greedy *g = CT_SCRATCH(tracer, greedy, 1);
    uint32_t *room = ct_scratch_unset(tracer, graph->count, 2 * sizeof(uint32_t));
    if (!g || !room || !ct_vertex_set_in_scratch(&g->free, graph, true, tracer))
        return nullptr;
    g->blocked = room;
    g->neighbours = room + graph->count;
    for (uint32_t v = 0; v < graph->count; v++)
        room[v] = graph->degrees[v] + 1;
    state *s =
        ct_count_queue_start(&g->queue, tracer, CT_POWER, graph->weights, room, graph->count,
                             sizeof(state) + graph->row_words * sizeof(uint64_t), &g->state_size);
    if (s)
        s->fixed = g;
    return s;
}

static void put_out(greedy *g, uint32_t v) {
    ct_count_queue_lower(&g->queue, v, 0);
    ct_vertex_set_remove(&g->free, v);
}

static void mark_taken(state *s, uint32_t v) {
    s->taken[v / 64] |= (uint64_t)1 << v % 64;
    put_out(s->fixed, v);
}

static void take(state *s, uint32_t v) {
    greedy *g = s->fixed;
    uint32_t blocked = ct_neighbours_in(&g->free, v, g->blocked);
    mark_taken(s, v);
    for (uint32_t i = 0; i < blocked; i++)
        put_out(g, g->blocked[i]);
    for (uint32_t i = 0; i < blocked; i++) {
        for (uint32_t j = ct_neighbours_in(&g->free, g->blocked[i], g->neighbours); j-- > 0;) {
            uint32_t u = g->neighbours[j], count = g->queue.counts[u] - 1;
            /* With no free neighbour it is taken whenever its turn comes, so it needs no choice. */
            if (count == 1)
                mark_taken(s, u);
            else
                ct_count_queue_lower(&g->queue, u, count);
        }
    }
}

double ct_mwis_adaptive_run(const void *instance, ct_tracer *tracer, ct_solution *solution) {
    const ct_graph *graph = instance;
    state *s = ct_resume(tracer);
    if (s)
        ct_vertex_set_assign(&s->fixed->free, s->fixed->queue.counts);
    else if (!(s = set_up(graph, tracer)))
        return 0;
    else
        for (uint32_t v = 0; v < graph->count; v++)
            if (!graph->degrees[v])
                mark_taken(s, v);
    for (;;) {
        if (ct_checkpoint(tracer, s, s->fixed->state_size))
            ct_vertex_set_assign(&s->fixed->free, s->fixed->queue.counts);
        size_t v = ct_count_queue_best(&s->fixed->queue, tracer);
        if (v == CT_NONE)
            return ct_total_of_taken(graph, s->taken, solution);
        take(s, (uint32_t)v);
    }
}

/* A change costs the tracer a pass over the vertices. Followed through the graph, it costs some
 * looks at the neighbours' neighbours. */
static bool changes_may_be_local(const ct_graph *graph) {
    if (!graph->lists || graph->lists_are_complement)
        return false;
    double two_steps = 0;
    for (uint32_t v = 0; v < graph->count; v++)
        two_steps += (graph->degrees[v] + 1.0) * (graph->degrees[v] + 1.0);
    return 6 * two_steps < (double)graph->count * graph->count;
}

ct_status ct_mwis_adaptive_sweep(const void *instance, ct_tracer *tracer, double end,
                                 ct_curve *curve) {
    if (tracer->theta >= 0 && changes_may_be_local(instance))
        CT_TRY(ct_follow_moments(instance, tracer, end, true, curve));
    if (tracer->theta >= end)
        return CT_OK;
    return ct_trace_curve(&(ct_family){.run = ct_mwis_adaptive_run}, instance, tracer, end, curve);
}
