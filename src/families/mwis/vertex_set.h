/* A set of vertices, and the one question the greedy asks: which neighbours are in it? */
#ifndef CT_MWIS_VERTEX_SET_H
#define CT_MWIS_VERTEX_SET_H

#include "families/mwis/graph.h"
#include "trace/tracer.h"
#include <assert.h>

typedef struct ct_vertex_set {
    const ct_graph *graph;
    uint64_t *bits;
    uint32_t *full_words; /* work space, for a graph of rows */
    /* Kept where degrees are high, as the members may then be far fewer than the neighbours. */
    uint32_t *members, *places, count;
    uint8_t *listed; /* work space, for an implied complement */
} ct_vertex_set;

size_t ct_vertex_set_size(const ct_graph *graph);

/* An empty or a full set in `room` of that size. False if `room` is NULL. */
bool ct_vertex_set_start(ct_vertex_set *set, const ct_graph *graph, bool full, void *room);

static inline bool ct_vertex_set_in_scratch(ct_vertex_set *set, const ct_graph *graph, bool full,
                                            ct_tracer *tracer) {
    return ct_vertex_set_start(set, graph, full,
                               ct_scratch_unset(tracer, ct_vertex_set_size(graph), 1));
}

/* Makes it the set of the vertices whose mark is not 0. */
void ct_vertex_set_assign(ct_vertex_set *set, const uint32_t *marks);

static inline bool ct_vertex_set_has(const ct_vertex_set *set, uint32_t v) {
    return set->bits[v / 64] >> v % 64 & 1;
}

static inline void ct_vertex_set_add(ct_vertex_set *set, uint32_t v) {
    assert(!ct_vertex_set_has(set, v));
    set->bits[v / 64] |= (uint64_t)1 << v % 64;
    if (set->members)
        set->members[set->places[v] = set->count++] = v;
}

static inline void ct_vertex_set_remove(ct_vertex_set *set, uint32_t v) {
    assert(!set->members || ct_vertex_set_has(set, v));
    set->bits[v / 64] &= ~((uint64_t)1 << v % 64);
    if (set->members) {
        uint32_t last = set->members[--set->count];
        set->members[set->places[last] = set->places[v]] = last;
    }
}

uint32_t ct_unlisted_members(const ct_vertex_set *set, uint32_t v, uint32_t *found);

/* Writes the neighbours of v that are in the set to `found`, and returns their count. `found` has
 * room for all vertices. */
static inline uint32_t ct_neighbours_in(const ct_vertex_set *set, uint32_t v,
                                        uint32_t *restrict found) {
    const ct_graph *graph = set->graph;
    uint32_t count = 0;
    if (graph->rows && set->count < 2 * graph->row_words) {
        /* The members' rows stay in the cache. */
        for (uint32_t i = 0; i < set->count; i++) {
            uint32_t u = found[count] = set->members[i];
            count += graph->rows[u * graph->row_words + v / 64] >> v % 64 & 1;
        }
        return count;
    }
    if (graph->rows) {
        const uint64_t *row = graph->rows + v * graph->row_words;
        /* Most words are empty, and a branch on each would often be mispredicted. */
        uint32_t *restrict full = set->full_words, full_count = 0;
        for (uint32_t word = 0; word < graph->row_words; word++) {
            full[full_count] = word;
            full_count += (row[word] & set->bits[word]) != 0;
        }
        for (uint32_t i = 0; i < full_count; i++)
            for (uint64_t bits = row[full[i]] & set->bits[full[i]]; bits; bits &= bits - 1)
                found[count++] = 64 * full[i] + (uint32_t)__builtin_ctzll(bits);
        return count;
    }
    if (set->members)
        return ct_unlisted_members(set, v, found);
    const uint32_t *end = graph->lists + graph->starts[v + 1];
    for (const uint32_t *at = graph->lists + graph->starts[v]; at < end; at++) {
        found[count] = *at;
        count += ct_vertex_set_has(set, *at);
    }
    return count;
}

/* All the neighbours of v, given the full set: in `room`, or in the graph itself. */
static inline const uint32_t *ct_all_neighbours(const ct_vertex_set *all, uint32_t v,
                                                uint32_t *room, uint32_t *count) {
    const ct_graph *graph = all->graph;
    if (!graph->lists || graph->lists_are_complement) {
        *count = ct_neighbours_in(all, v, room);
        return room;
    }
    *count = (uint32_t)(graph->starts[v + 1] - graph->starts[v]);
    return graph->lists + graph->starts[v];
}

#endif
