#include "families/mwis/graph.h"

#include "base/random.h"
#include <string.h>

void ct_graph_free(void *instance) {
    ct_graph *graph = instance;
    free(graph->weights);
    free(graph->degrees);
    free(graph->starts);
    free(graph->lists);
    free(graph->rows);
    ct_names_free(&graph->names);
    free(graph);
}

/* Turns counts in starts[v + 2] into starts in starts[v + 1], which filling then moves to ends. */
static void accumulate(size_t *starts, uint32_t count) {
    for (size_t v = 2; v < (size_t)count + 2; v++)
        starts[v] += starts[v - 1];
}

/* Lists each vertex's higher neighbours. */
static void group_edges(const ct_edges *edges, uint32_t count, size_t *starts, uint32_t *higher) {
    for (size_t e = 0; e < edges->count; e++)
        starts[edges->items[e].low + 2]++;
    accumulate(starts, count);
    for (size_t e = 0; e < edges->count; e++)
        higher[starts[edges->items[e].low + 1]++] = edges->items[e].high;
}

/* Also counts the degrees, into the graph's starts. */
static void drop_repeats(ct_graph *graph, size_t *starts, uint32_t *higher, uint32_t *last_from) {
    size_t kept = 0, at = 0;
    for (uint32_t v = 0; v < graph->count; v++) {
        for (; at < starts[v + 1]; at++) {
            uint32_t u = higher[at];
            if (last_from[u] == v + 1)
                continue;
            last_from[u] = v + 1;
            higher[kept++] = u;
            graph->starts[u + 2]++;
            graph->starts[v + 2]++;
        }
        starts[v + 1] = kept;
    }
}

ct_status ct_graph_link(ct_graph *graph, ct_edges *edges) {
    uint32_t count = graph->count;
    size_t *starts = CT_ZEROED(size_t, (size_t)count + 2);
    uint32_t *higher = CT_ZEROED(uint32_t, edges->count), *last_from = CT_ZEROED(uint32_t, count);
    graph->starts = CT_ZEROED(size_t, (size_t)count + 2);
    bool ready = starts && higher && last_from && graph->starts;
    if (ready)
        group_edges(edges, count, starts, higher);
    free(edges->items);
    *edges = (ct_edges){};
    if (ready) {
        drop_repeats(graph, starts, higher, last_from);
        graph->lists = CT_NEW(uint32_t, 2 * starts[count]);
    }
    if (graph->lists) {
        accumulate(graph->starts, count);
        for (uint32_t v = 0; v < count; v++) {
            for (size_t at = starts[v]; at < starts[v + 1]; at++) {
                graph->lists[graph->starts[v + 1]++] = higher[at];
                graph->lists[graph->starts[higher[at] + 1]++] = v;
            }
        }
    }
    free(starts);
    free(higher);
    free(last_from);
    return graph->lists ? CT_OK : CT_NO_MEMORY;
}

static ct_status change_to_rows(ct_graph *graph, bool complement) {
    size_t words = graph->row_words;
    if (!(graph->rows = CT_ZEROED(uint64_t, graph->count *words)))
        return CT_NO_MEMORY;
    for (uint32_t v = 0; v < graph->count; v++) {
        uint64_t *row = graph->rows + v * words;
        for (size_t at = graph->starts[v], end = graph->starts[v + 1]; at < end; at++)
            row[graph->lists[at] / 64] |= (uint64_t)1 << graph->lists[at] % 64;
        if (!complement)
            continue;
        for (size_t word = 0; word < words; word++)
            row[word] = ~row[word];
        row[v / 64] ^= (uint64_t)1 << v % 64;
        row[words - 1] &= ~(uint64_t)0 >> (64 * words - graph->count);
    }
    free(graph->lists);
    free(graph->starts);
    graph->lists = nullptr;
    graph->starts = nullptr;
    return CT_OK;
}

ct_status ct_graph_finish(ct_graph *graph, bool complement) {
    uint32_t count = graph->count;
    if (!graph->weights) {
        if (!(graph->weights = CT_NEW(double, count)))
            return CT_NO_MEMORY;
        for (uint32_t v = 0; v < count; v++)
            graph->weights[v] = 1;
    }
    if (!(graph->degrees = CT_NEW(uint32_t, count)))
        return CT_NO_MEMORY;
    for (uint32_t v = 0; v < count; v++) {
        uint32_t listed = (uint32_t)(graph->starts[v + 1] - graph->starts[v]);
        graph->degrees[v] = complement ? count - 1 - listed : listed;
    }
    ct_names_seal(&graph->names);
    graph->row_words = ((size_t)count + 63) / 64;
    /* Rows are used where they take no more room than the lists. */
    if (2 * graph->row_words * count <= graph->starts[count])
        return change_to_rows(graph, complement);
    graph->lists_are_complement = complement;
    return CT_OK;
}

uint64_t ct_graph_fingerprint(const void *instance) {
    const ct_graph *graph = instance;
    uint64_t hash = ct_hash(graph->weights, graph->count * sizeof(double), 0);
    if (graph->rows)
        return ct_hash(graph->rows, graph->count * graph->row_words * sizeof(uint64_t), hash);
    /* Sums within a list, so that the order of neighbours does not matter. */
    for (uint32_t v = 0; v < graph->count; v++) {
        uint64_t sum = 0;
        for (size_t at = graph->starts[v], end = graph->starts[v + 1]; at < end; at++)
            sum += (uint64_t)(graph->lists[at] + 0x9e3779b9u) * (graph->lists[at] ^ 0x85ebca6bu);
        hash += ct_mix(sum + v);
    }
    return hash;
}
