#include "families/mwis/inside_lists.h"

#include "base/simd.h"

ct_inside_list *ct_inside_lists_new(const ct_graph *graph, ct_tracer *tracer) {
    constexpr size_t LINE = sizeof(ct_inside_list);
    char *room = ct_scratch(tracer, (size_t)graph->count + 1, LINE);
    return room ? (ct_inside_list *)(room + -(uintptr_t)room % LINE) : nullptr;
}

void ct_inside_lists_add(ct_inside_list *lists, const ct_graph *graph, uint32_t v) {
    for (size_t at = graph->starts[v], end = graph->starts[v + 1]; at < end; at++) {
        ct_inside_list *list = &lists[graph->lists[at]];
        uint32_t count = list->count;
        if (count < CT_INSIDE_ROOM)
            list->vertices[count] = v;
        list->count = CT_MIN(count, CT_INSIDE_ROOM) + 1;
    }
}

/* With no branch on where v stands, so that the cache misses overlap. */
CT_WIDE static void remove_from_each(ct_inside_list *lists, const ct_graph *graph, uint32_t v) {
    for (size_t at = graph->starts[v], end = graph->starts[v + 1]; at < end; at++) {
        ct_inside_list *list = &lists[graph->lists[at]];
        if (list->count > CT_INSIDE_ROOM)
            continue;
        assert(list->count > 0);
        uint32_t count = list->count - 1, last = list->vertices[count];
#pragma omp simd
        for (uint32_t place = 0; place <= CT_INSIDE_ROOM; place++)
            list->words[place] = list->words[place] == v ? last : list->words[place];
        list->count = count;
    }
}

void ct_inside_lists_remove(ct_inside_list *lists, const ct_graph *graph, uint32_t v) {
    remove_from_each(lists, graph, v);
}
