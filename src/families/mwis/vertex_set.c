#include "families/mwis/vertex_set.h"

#include <string.h>

static bool keeps_members(const ct_graph *graph) {
    return !graph->lists || graph->lists_are_complement;
}

size_t ct_vertex_set_size(const ct_graph *graph) {
    size_t bits = graph->row_words * sizeof(uint64_t);
    if (!keeps_members(graph))
        return bits;
    return bits + (graph->row_words + 2 * (size_t)graph->count) * sizeof(uint32_t) + graph->count;
}

bool ct_vertex_set_start(ct_vertex_set *set, const ct_graph *graph, bool full, void *room) {
    if (!room)
        return false;
    /* Without members, bits past the last vertex are never looked at. */
    int fill = full && !keeps_members(graph) ? 0xff : 0;
    *set = (ct_vertex_set){.graph = graph, .bits = memset(room, fill, ct_vertex_set_size(graph))};
    if (!keeps_members(graph))
        return true;
    set->full_words = (uint32_t *)(set->bits + graph->row_words);
    set->members = set->full_words + graph->row_words;
    set->places = set->members + graph->count;
    set->listed = (uint8_t *)(set->places + graph->count);
    for (uint32_t v = 0; full && v < graph->count; v++)
        ct_vertex_set_add(set, v);
    return true;
}

void ct_vertex_set_assign(ct_vertex_set *set, const uint32_t *marks) {
    uint32_t count = set->graph->count, members = 0;
    for (uint32_t first = 0; first < count; first += 64) {
        uint64_t bits = 0;
        for (uint32_t v = first; v < CT_MIN(first + 64, count); v++)
            bits |= (uint64_t)(marks[v] != 0) << (v - first);
        set->bits[first / 64] = bits;
        for (; set->members && bits; bits &= bits - 1) {
            uint32_t v = first + (uint32_t)__builtin_ctzll(bits);
            set->members[set->places[v] = members++] = v;
        }
    }
    set->count = members;
}

static void mark_list(const ct_vertex_set *set, uint32_t v, uint8_t mark) {
    set->listed[v] = mark;
    for (size_t at = set->graph->starts[v]; at < set->graph->starts[v + 1]; at++)
        set->listed[set->graph->lists[at]] = mark;
}

uint32_t ct_unlisted_members(const ct_vertex_set *set, uint32_t v, uint32_t *found) {
    uint32_t count = 0;
    mark_list(set, v, 1);
    for (uint32_t i = 0; i < set->count; i++)
        if (!set->listed[set->members[i]])
            found[count++] = set->members[i];
    mark_list(set, v, 0);
    return count;
}
