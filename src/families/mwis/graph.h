/* A weighted graph, or the complement of one. */
#ifndef CT_MWIS_GRAPH_H
#define CT_MWIS_GRAPH_H

#include "families/common.h"

/* A dense graph is held as bit rows, complemented if need be. A sparse one is held as lists, and
 * its complement is only ever implied. */
typedef struct ct_graph {
    uint32_t count;
    double *weights;
    uint32_t *degrees; /* in the graph that is meant */
    size_t *starts;    /* vertex v's list is [starts[v], starts[v + 1]) */
    uint32_t *lists;
    bool lists_are_complement;
    uint64_t *rows;
    size_t row_words;
    ct_names names;       /* empty where vertices are numbered */
    uint32_t first_label; /* of numbered vertices */
    ct_note unused_by_edges, unused_by_weights;
} ct_graph;

void ct_graph_free(void *graph);

/* Edges as read: in any order, with repeats. */
typedef struct ct_edge {
    uint32_t low, high;
} ct_edge;
typedef CT_VECTOR(ct_edge) ct_edges;

/* Drops a loop. */
static inline ct_status ct_edges_add(ct_edges *edges, uint32_t u, uint32_t v) {
    return u == v ? CT_OK : CT_PUSH(*edges, (ct_edge){CT_MIN(u, v), CT_MAX(u, v)});
}

/* Builds the lists of `graph->count` vertices without repeats, and frees the edges. */
ct_status ct_graph_link(ct_graph *graph, ct_edges *edges);

/* Readies a graph that has its lists. Without weights, each vertex gets 1. */
ct_status ct_graph_finish(ct_graph *graph, bool complement);

uint64_t ct_graph_fingerprint(const void *graph);

#endif
