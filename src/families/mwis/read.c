/* Recognises a graph's format, and puts the graph together. */
#include "families/mwis/mwis.h"
#include "families/mwis/readers.h"
#include "io/paths.h"
#include "io/table.h"
#include <unistd.h>

/* The shape of a text's first lines. */
typedef struct shape {
    bool banner, dimacs, hash_comments, whole;
    size_t header_words; /* of the first line, if those are all numbers */
    double header[4];
    size_t lines, last_full_line; /* after the first, with and without empty ones at the end */
    size_t rows, rows_like_first, numeric_rows, words, first_words;
    double least, most; /* of the numbers that start a row */
} shape;

static void study_row(shape *seen, char *line) {
    bool numeric;
    for (char *at = line; *at && *at != '{'; at++)
        if (*at == ',' || *at == ';')
            *at = ' ';
    line[strcspn(line, "{#")] = '\0';
    size_t words = ct_count_words(line, &numeric);
    seen->lines += seen->rows > 0;
    if (!words)
        return;
    seen->last_full_line = seen->lines;
    seen->numeric_rows += numeric && words >= 2;
    double number;
    if (seen->rows++ == 0) {
        seen->first_words = words;
        seen->header_words = numeric ? words : 0;
        for (size_t i = 0; i < seen->header_words && i < 4; i++)
            line = (char *)ct_scan_number(ct_skip_blanks(line), &seen->header[i]);
    } else if (ct_scan_number(ct_skip_blanks(line), &number)) {
        seen->words += words;
        seen->least = CT_MIN(seen->least, number);
        seen->most = CT_MAX(seen->most, number);
    }
    seen->rows_like_first += words == seen->first_words;
}

static ct_status study(ct_input *preview, shape *seen) {
    *seen = (shape){.whole = !preview->partial, .least = 1};
    for (char *line;;) {
        CT_TRY(ct_input_line(preview, &line));
        if (!line)
            return CT_OK;
        line = ct_skip_blanks(line);
        seen->banner |= *line == '%' && ct_starts_with(line + strspn(line, "%"), "MatrixMarket");
        if ((*line | 32) == 'p' && ct_is_blank(line[1])) {
            const char *kind = ct_skip_blanks(line + 1);
            seen->dimacs |= ct_choice_index("edge|edges|col", kind, strcspn(kind, " \t")) >= 0;
        }
        if (seen->banner || seen->dimacs)
            return CT_OK;
        seen->hash_comments |= *line == '#' || (!seen->rows && strpbrk(line, ",;") && *line != '%');
        if (*line != '%' && *line != '#')
            study_row(seen, line);
    }
}

/* Whether rows of equal length also fit the first line taken as a METIS header. */
static bool fits_metis_header(const shape *seen) {
    double vertices = seen->header[0], code = seen->header[2];
    if (!((double)seen->last_full_line <= CT_MAX(vertices, 0)) ||
        (seen->whole && (double)seen->lines < vertices))
        return false;
    if (code != 0)
        return code == 1 || code == 10 || code == 11;
    return seen->least >= 1 && seen->most <= vertices &&
           (!seen->whole || (double)seen->words == 2 * seen->header[1]);
}

static ct_status decide(ct_input *input, const shape *seen, int *format) {
    const char *path = ct_input_path(input);
    bool metis_header = seen->header_words >= 2 && seen->header_words <= 4 && !seen->hash_comments;
    bool even_rows = 10 * seen->rows_like_first >= 9 * seen->rows;
    if (seen->dimacs || (!seen->banner && ct_has_extension(path, "clq|col|wclq|wcol|dimacs|mwvc") &&
                         !seen->header_words))
        *format = CT_DIMACS;
    else if (seen->banner)
        *format = CT_MATRIX_MARKET;
    else if (ct_has_extension(path, "mtx") || !seen->rows)
        return ct_input_refuse(input, CT_BAD_INPUT,
                               seen->rows ? "the %%%%MatrixMarket banner is missing"
                                          : "the file is empty, or holds only comments");
    else if (metis_header && (!even_rows || ct_has_extension(path, "graph|metis|mgraph|chaco")))
        *format = CT_METIS;
    else if (metis_header && fits_metis_header(seen))
        return ct_input_refuse(input, CT_BAD_INPUT,
                               "this could be a METIS file or an edge list; say which with "
                               "`format` metis or `format` edges");
    else if (seen->numeric_rows ||
             (even_rows && seen->first_words >= 2 && seen->first_words <= 3) ||
             ct_has_extension(path, "csv|tsv"))
        *format = CT_EDGE_LIST;
    else
        return ct_input_refuse(
            input, ct_has_extension(path, "graph|metis") ? CT_BAD_INPUT : CT_NOT_INSTANCE,
            "not a graph in METIS, DIMACS, Matrix Market or edge list form");
    return CT_OK;
}

static ct_status recognise(ct_input *input, int *format) {
    const char *path = ct_input_path(input), *text = input->stream->buffer + input->stream->begin;
    /* The usual cases need no study. */
    if (input->format >= 0)
        *format = input->format;
    else if (ct_has_extension(path, "edges|edgelist|el"))
        *format = CT_EDGE_LIST;
    else if (ct_is_digit(*text) && ct_has_extension(path, "graph|metis"))
        *format = CT_METIS;
    if (*format != CT_UNKNOWN_FORMAT)
        return CT_OK;
    ct_input preview;
    shape seen;
    ct_status status = ct_input_preview(input, &preview);
    if (status == CT_OK)
        status = study(&preview, &seen);
    ct_input_close(&preview);
    /* Comments can fill the whole preview: some DIMACS files draw their matrix in them. */
    if (status == CT_OK && !seen.whole && !seen.numeric_rows && !seen.banner)
        seen.dimacs |= strncmp(input->stream->buffer + input->stream->begin, "c ", 2) == 0 &&
                       seen.first_words != 2;
    return status == CT_OK ? decide(input, &seen, format) : status;
}

/* Sets `*path` to GRAPH.weights, with or without the graph's own extension, if there is one. */
static ct_status find_weights_file(const ct_input *input, char **path) {
    const char *graph = ct_input_path(input);
    size_t length = ct_length_unpacked(graph);
    const char *dot = memrchr(graph, '.', length);
    size_t stems[] = {length, dot && dot > ct_base_name(graph) ? (size_t)(dot - graph) : length};
    for (int i = 0; i < 2 && !input->packed; i++) {
        if (!(*path = ct_format_new("%.*s.weights", (int)stems[i], graph)))
            return CT_NO_MEMORY;
        if (access(*path, F_OK) == 0)
            break;
        free(*path);
        *path = nullptr;
    }
    return CT_OK;
}

static ct_status add_weights(ct_input *input, const char *named, ct_graph *graph) {
    if (graph->weights)
        return named ? ct_input_refuse(input, CT_BAD_INPUT,
                                       "has weights of its own, and `weights` gives others")
                     : CT_OK;
    char *found = nullptr;
    if (!named)
        CT_TRY(find_weights_file(input, &found));
    if (!named && !found) {
        if (graph->count)
            ct_input_note(input, "no vertex weights, so each vertex has weight 1");
        return CT_OK;
    }
    ct_input weights;
    ct_status status =
        ct_input_open(&weights, named ? named : found, input->stream->stop, input->error);
    if (status == CT_OK)
        status = ct_read_weights(&weights, graph);
    if (*graph->unused_by_weights.text)
        ct_input_note(input, graph->unused_by_weights.text);
    ct_input_close(&weights);
    free(found);
    return status;
}

static int by_key(const void *a, const void *b, void *keys) {
    uint64_t first = ((uint64_t *)keys)[*(const uint32_t *)a];
    uint64_t second = ((uint64_t *)keys)[*(const uint32_t *)b];
    return (first > second) - (first < second);
}

/* Ties go to the lower index, so numbered vertices must not depend on the order of the lines. */
static ct_status order_by_number(ct_graph *graph, ct_edges *edges) {
    uint32_t count = graph->count, *order = CT_NEW(uint32_t, 2 * (size_t)count);
    uint64_t *old_keys = graph->names.keys.items, *keys = CT_NEW(uint64_t, count);
    double *old_weights = graph->weights, *weights = old_weights ? CT_NEW(double, count) : nullptr;
    bool ready = order && keys && (weights || !old_weights);
    if (ready) {
        uint32_t *places = order + count;
        for (uint32_t v = 0; v < count; v++)
            order[v] = v;
        qsort_r(order, count, sizeof *order, by_key, old_keys);
        for (uint32_t v = 0; v < count; v++) {
            places[order[v]] = v;
            keys[v] = old_keys[order[v]];
            if (weights)
                weights[v] = old_weights[order[v]];
        }
        for (ct_edge *edge = edges->items, *end = edge + edges->count; edge < end; edge++) {
            uint32_t u = places[edge->low], v = places[edge->high];
            *edge = (ct_edge){CT_MIN(u, v), CT_MAX(u, v)};
        }
        graph->names.keys.items = keys;
        graph->weights = weights;
    }
    free(order);
    free(ready ? old_keys : keys);
    free(ready ? old_weights : weights);
    return ready ? CT_OK : CT_NO_MEMORY;
}

static ct_status read_graph(ct_input *input, const ct_value *options, ct_graph *graph,
                            ct_edges *edges) {
    int format = CT_UNKNOWN_FORMAT;
    CT_TRY(recognise(input, &format));
    if (options[CT_MWIS_COMPLEMENT].number == 0 &&
        ct_has_extension(ct_input_path(input), "clq|wclq"))
        ct_input_note(
            input, "warning: the problem solved is the independent set of the graph as written, "
                   "but the file's name suggests a clique instance; for cliques, add `complement`");
    if (format == CT_METIS)
        CT_TRY(ct_read_metis(input, graph));
    else if (format == CT_DIMACS)
        CT_TRY(ct_read_dimacs(input, graph, edges));
    else if (format == CT_MATRIX_MARKET)
        CT_TRY(ct_read_matrix_market(input, graph, edges));
    else
        CT_TRY(ct_read_edge_list(input, graph, edges));
    CT_TRY(add_weights(input, options[CT_MWIS_WEIGHTS].text, graph));
    ct_names_seal(&graph->names);
    if (edges->items && graph->names.keys.count && !graph->names.text.count)
        CT_TRY(order_by_number(graph, edges));
    if (!graph->starts)
        CT_TRY(ct_graph_link(graph, edges));
    return ct_graph_finish(graph, options[CT_MWIS_COMPLEMENT].number != 0);
}

ct_status ct_graph_read(ct_input *input, const ct_value *options, void **instance) {
    ct_graph *graph = *instance = CT_ZEROED(ct_graph, 1);
    if (!graph)
        return CT_NO_MEMORY;
    graph->first_label = 1;
    ct_edges edges = {};
    ct_status status = read_graph(input, options, graph, &edges);
    free(edges.items);
    return status;
}
