/* For each vertex, a short list that holds all its neighbours in an independent set. Where degrees
 * are high those are few, so this saves most looks at the whole list of neighbours. */
#ifndef CT_MWIS_INSIDE_LISTS_H
#define CT_MWIS_INSIDE_LISTS_H

#include "families/mwis/vertex_set.h"
#include <string.h>

constexpr uint32_t CT_INSIDE_ROOM = 15;

/* One cache line. A count above the room means that the list is not known. */
typedef union ct_inside_list {
    struct {
        uint32_t vertices[CT_INSIDE_ROOM], count;
    };
    uint32_t words[CT_INSIDE_ROOM + 1];
} ct_inside_list;

static inline bool ct_suits_inside_lists(const ct_graph *graph) {
    return graph->lists && !graph->lists_are_complement &&
           graph->starts[graph->count] >= 40 * (size_t)graph->count;
}

/* Empty ones, in scratch memory; or NULL. */
ct_inside_list *ct_inside_lists_new(const ct_graph *graph, ct_tracer *tracer);

/* Tells its neighbours that v has entered the set, or left it. */
void ct_inside_lists_add(ct_inside_list *lists, const ct_graph *graph, uint32_t v);
void ct_inside_lists_remove(ct_inside_list *lists, const ct_graph *graph, uint32_t v);

/* As ct_neighbours_in. */
static inline uint32_t ct_inside_list_read(ct_inside_list *list, const ct_vertex_set *set,
                                           uint32_t v, uint32_t *found) {
    if (list->count <= CT_INSIDE_ROOM) {
        memcpy(found, list->vertices, sizeof list->vertices);
        return list->count;
    }
    uint32_t count = ct_neighbours_in(set, v, found);
    if (count <= CT_INSIDE_ROOM) {
        memcpy(list->vertices, found, count * sizeof *found);
        list->count = count;
    }
    return count;
}

#endif
