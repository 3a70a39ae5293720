/* The greedy itself, on the tracer. */
#include "base/sum.h"
#include "families/mwis/mwis.h"
#include "families/mwis/vertex_set.h"

double ct_total_of_taken(const ct_graph *graph, const uint64_t *taken, ct_solution *solution) {
    ct_sum total = {};
    for (size_t word = 0; word < graph->row_words; word++) {
        for (uint64_t bits = taken[word]; bits; bits &= bits - 1) {
            uint32_t v = (uint32_t)(64 * word) + (uint32_t)__builtin_ctzll(bits);
            ct_sum_add(&total, graph->weights[v]);
            ct_solution_add_item(solution, &graph->names, v, graph->first_label);
        }
    }
    return ct_sum_value(&total);
}

static bool is_free(size_t v, const void *set) {
    return ct_vertex_set_has(set, (uint32_t)v);
}

double ct_mwis_run(const void *instance, ct_tracer *tracer, ct_solution *solution) {
    const ct_graph *graph = instance;
    double *sizes = ct_scratch(tracer, graph->count, sizeof(double));
    uint32_t *blocked = ct_scratch(tracer, graph->count, sizeof(uint32_t));
    uint64_t *taken = ct_scratch(tracer, graph->row_words, sizeof(uint64_t));
    ct_vertex_set free_vertices;
    if (!sizes || !blocked || !taken ||
        !ct_vertex_set_in_scratch(&free_vertices, graph, true, tracer))
        return 0;
    for (uint32_t v = 0; v < graph->count; v++)
        sizes[v] = graph->degrees[v] + 1.0;
    ct_order *order = ct_order_new(tracer, CT_POWER, graph->weights, sizes, graph->count);
    for (size_t v; (v = ct_order_next(order, is_free, &free_vertices)) != CT_NONE;) {
        taken[v / 64] |= (uint64_t)1 << v % 64;
        for (uint32_t i = ct_neighbours_in(&free_vertices, (uint32_t)v, blocked); i-- > 0;)
            ct_vertex_set_remove(&free_vertices, blocked[i]);
    }
    return ct_total_of_taken(graph, taken, solution);
}
