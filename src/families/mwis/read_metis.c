/* METIS: a header "vertices edges [format [weights a vertex]]", then one line a vertex. */
#include "base/random.h"
#include "base/sort.h"
#include "families/mwis/readers.h"
#include <math.h>

typedef struct metis {
    ct_input *input;
    size_t vertices, edges, vertex_weights;
    bool vertex_sizes, edge_weights;
    CT_VECTOR(double) weights;
    CT_VECTOR(size_t) starts;
    CT_VECTOR(uint32_t) lists;
    CT_VECTOR(size_t) comments; /* the vertex that each comment line comes before */
    size_t header_line;
    /* Each arc adds a hash of its edge, or takes it away, so both directions cancel. */
    uint64_t imbalance;
} metis;

static ct_status read_header(metis *m) {
    char *at;
    size_t code = 0, weights = 1;
    CT_TRY(ct_input_content_line(m->input, "%", &at));
    if (!at)
        return ct_input_refuse(m->input, CT_BAD_INPUT, "the file is empty, or holds only comments");
    m->header_line = m->input->line_number;
    CT_TRY(ct_line_count(m->input, &at, "the number of vertices", 0, CT_MOST_ITEMS, &m->vertices));
    CT_TRY(ct_line_count(m->input, &at, "the number of edges", 0, SIZE_MAX, &m->edges));
    if (*ct_skip_blanks(at))
        CT_TRY(ct_line_count(m->input, &at, "the METIS format code", 0, 111, &code));
    if (code % 10 > 1 || code / 10 % 10 > 1)
        return ct_input_fail(m->input, "the METIS format code must be 0, 1, 10 or 11, not %zu",
                             code);
    if (*ct_skip_blanks(at))
        CT_TRY(ct_line_count(m->input, &at, "the number of weights a vertex", 0, 1000, &weights));
    m->edge_weights = code % 10;
    m->vertex_weights = code / 10 % 10 ? CT_MAX(weights, 1) : 0;
    m->vertex_sizes = code / 100;
    if (m->vertex_weights > 1)
        ct_input_note(m->input, "several weights a vertex, of which the first is used");
    return ct_line_finish(m->input, at);
}

/* A repeat would change the degree. */
static ct_status refuse_repeats(metis *m, uint32_t *list, size_t count) {
    if (count > 32) {
        qsort(list, count, sizeof *list, ct_compare_uint32);
    } else {
        bool repeated = false;
        for (size_t i = 1; i < count; i++)
            for (size_t j = 0; j < i; j++)
                repeated |= list[i] == list[j];
        if (!repeated)
            return CT_OK;
        qsort(list, count, sizeof *list, ct_compare_uint32);
    }
    for (size_t i = 1; i < count; i++)
        if (list[i] == list[i - 1])
            return ct_input_fail(m->input, "the neighbour %u is listed twice", list[i] + 1);
    return CT_OK;
}

static ct_status check_list(metis *m, uint32_t v, uint32_t *list, size_t count) {
    uint64_t imbalance = 0;
    bool loop = false, ascends = true;
    for (size_t i = 0; i < count; i++) {
        uint32_t u = list[i];
        uint64_t hash = ct_mix(CT_MIN(u, v) * 0x100000000u + CT_MAX(u, v));
        imbalance += u < v ? -hash : hash;
        loop |= u == v;
        ascends &= i == 0 || list[i - 1] < u;
    }
    m->imbalance += imbalance;
    if (loop)
        return ct_input_fail(m->input, "vertex %u lists itself as a neighbour", v + 1);
    return ascends ? CT_OK : refuse_repeats(m, list, count);
}

static ct_status skip_number(metis *m, char **at, const char *what) {
    double ignored;
    return ct_line_number(m->input, at, what, -INFINITY, INFINITY, &ignored);
}

static ct_status read_vertex(metis *m, uint32_t v, char *line) {
    char *at = line, *end = line + m->input->line_length;
    if (m->vertex_sizes)
        CT_TRY(skip_number(m, &at, "the vertex size"));
    if (m->vertex_weights) {
        double weight;
        CT_TRY(ct_line_number(m->input, &at, "the vertex weight", 0, CT_MOST_QUANTITY, &weight));
        CT_TRY(CT_PUSH(m->weights, weight));
    }
    for (size_t i = 1; i < m->vertex_weights; i++)
        CT_TRY(skip_number(m, &at, "a further vertex weight"));
    while (end > at && ct_is_blank(end[-1]))
        end--;
    CT_TRY(CT_RESERVE(m->lists, m->lists.count + (size_t)(end - at) / 2 + 1));
    uint32_t *list = m->lists.items + m->lists.count, most = (uint32_t)m->vertices;
    size_t count = 0;
    for (char *next = at; next < end;) {
        uint32_t neighbour;
        CT_TRY(ct_line_index(m->input, &next, "a neighbour", most, &neighbour));
        list[count++] = neighbour;
        if (m->edge_weights) {
            at = next;
            CT_TRY(skip_number(m, &at, "an edge weight"));
            next = at;
        }
    }
    m->lists.count += count;
    CT_TRY(CT_PUSH(m->starts, m->lists.count));
    return check_list(m, v, list, count);
}

static ct_status report_one_way_edge(metis *m) {
    const size_t *starts = m->starts.items;
    uint32_t *lists = m->lists.items;
    for (size_t v = 0; v < m->vertices; v++)
        qsort(lists + starts[v], starts[v + 1] - starts[v], sizeof *lists, ct_compare_uint32);
    for (uint32_t v = 0; v < m->vertices; v++) {
        for (size_t at = starts[v]; at < starts[v + 1]; at++) {
            uint32_t u = lists[at];
            if (bsearch(&v, lists + starts[u], starts[u + 1] - starts[u], sizeof v,
                        ct_compare_uint32))
                continue;
            m->input->line_number = m->header_line + 1 + v;
            for (size_t i = 0; i < m->comments.count; i++)
                m->input->line_number += m->comments.items[i] <= v;
            return ct_input_fail(m->input,
                                 "a one-way edge: vertex %u lists %u, but %u does not list %u",
                                 v + 1, u + 1, u + 1, v + 1);
        }
    }
    return CT_OK;
}

static ct_status read_vertices(metis *m) {
    char *line;
    CT_TRY(CT_PUSH(m->starts, 0));
    /* Room for the claimed edges, but for no more than the bytes at hand could hold. */
    CT_TRY(CT_RESERVE(m->lists, CT_MIN(2 * m->edges, (size_t)m->input->stream->total) + 1024));
    for (size_t v = 0; v < m->vertices;) {
        CT_TRY(ct_input_line(m->input, &line));
        /* The empty line of a last vertex with no neighbours looks like no line at all. */
        if (!line && v + 1 == m->vertices && !m->vertex_weights && m->lists.count == 2 * m->edges)
            return CT_PUSH(m->starts, m->lists.count);
        if (!line)
            return ct_input_fail(m->input,
                                 "the file ends after %zu of its %zu vertices; is it cut off?", v,
                                 m->vertices);
        if (*ct_skip_blanks(line) == '%')
            CT_TRY(CT_PUSH(m->comments, v));
        /* Where a vertex has a weight, an empty line cannot be one. */
        else if (m->vertex_weights && !*ct_skip_blanks(line))
            CT_TRY(CT_PUSH(m->comments, v));
        else
            CT_TRY(read_vertex(m, (uint32_t)v++, line));
    }
    CT_TRY(ct_input_content_line(m->input, "%\x1a", &line));
    if (line)
        return ct_input_fail(m->input,
                             "more lines than the %zu vertices of the header (in METIS, an empty "
                             "line is a vertex; for an edge list, say `format` edges)",
                             m->vertices);
    return CT_OK;
}

static ct_status read_all(metis *m) {
    CT_TRY(read_header(m));
    CT_TRY(read_vertices(m));
    if (m->imbalance || m->lists.count % 2)
        CT_TRY(report_one_way_edge(m));
    if (m->lists.count == 2 * m->edges)
        return CT_OK;
    m->input->line_number = m->header_line;
    return ct_input_fail(m->input, "the header says %zu edges, but the lines hold %zu", m->edges,
                         m->lists.count / 2);
}

ct_status ct_read_metis(ct_input *input, ct_graph *graph) {
    metis m = {.input = input};
    ct_status status = read_all(&m);
    graph->count = (uint32_t)m.vertices;
    graph->weights = m.weights.items;
    graph->starts = m.starts.items;
    graph->lists = m.lists.items;
    free(m.comments.items);
    return status;
}
