/* A graph from "weights" and either "edges", a flat list of pairs counted from 0, or the
 * "starts" and "neighbours" of a sparse matrix in CSR form. */
#include "families/mwis/mwis.h"
#include "families/unused.h"

static ct_status collect_edges(const ct_array *pairs, uint32_t count, ct_edges *edges,
                               ct_error *error) {
    if (!pairs || pairs->length % 2)
        return ct_fail(error, CT_BAD_INPUT, "the array 'edges' must hold pairs of vertices");
    CT_TRY(CT_RESERVE(*edges, pairs->length / 2));
    for (size_t at = 0; at < pairs->length; at += 2) {
        size_t u, v;
        CT_TRY(ct_array_index(pairs, at, count, &u, error));
        CT_TRY(ct_array_index(pairs, at + 1, count, &v, error));
        CT_TRY(ct_edges_add(edges, (uint32_t)u, (uint32_t)v));
    }
    return CT_OK;
}

static ct_status collect_rows(const ct_array *starts, const ct_array *neighbours, uint32_t count,
                              ct_edges *edges, ct_error *error) {
    if (!neighbours || starts->length != (size_t)count + 1)
        return ct_fail(error, CT_BAD_INPUT, "the matrix must have a row for each of the %u weights",
                       count);
    CT_TRY(CT_RESERVE(*edges, neighbours->length));
    size_t at = 0;
    for (uint32_t v = 0; v < count; v++) {
        size_t end, u;
        CT_TRY(ct_array_index(starts, (size_t)v + 1, neighbours->length + 1, &end, error));
        for (; at < end; at++) {
            CT_TRY(ct_array_index(neighbours, at, count, &u, error));
            CT_TRY(ct_edges_add(edges, v, (uint32_t)u));
        }
    }
    return CT_OK;
}

ct_status ct_graph_from_arrays(const ct_array *arrays, size_t count, const ct_value *options,
                               void **instance, ct_error *error) {
    ct_graph *graph = *instance = CT_ZEROED(ct_graph, 1);
    if (!graph)
        return CT_NO_MEMORY;
    CT_TRY(ct_check_array_names(arrays, count, "weights|edges|starts|neighbours", error));
    ct_numbers weights = {};
    ct_status status = ct_array_numbers(arrays, count, "weights", SIZE_MAX, 0, &weights, error);
    graph->weights = weights.items;
    graph->count = (uint32_t)weights.count;
    CT_TRY(status);
    ct_edges edges = {};
    const ct_array *starts = ct_array_find(arrays, count, "starts");
    status =
        starts ? collect_rows(starts, ct_array_find(arrays, count, "neighbours"), graph->count,
                              &edges, error)
               : collect_edges(ct_array_find(arrays, count, "edges"), graph->count, &edges, error);
    if (status == CT_OK)
        status = ct_graph_link(graph, &edges);
    free(edges.items);
    CT_TRY(status);
    return ct_graph_finish(graph, options[CT_MWIS_COMPLEMENT].number != 0);
}
