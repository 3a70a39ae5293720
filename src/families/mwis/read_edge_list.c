/* Edge lists and CSV edge tables: two vertices a row, by number or by name. */
#include "families/mwis/readers.h"
#include "families/unused.h"
#include "io/paths.h"

typedef struct edge_list {
    ct_table table;
    ct_graph *graph;
    ct_edges *edges;
    int columns[2];
    bool has_header;
    bool certain;         /* the format, the extension or the header says that these are edges */
    size_t named_numbers; /* rows of a word and a number */
    ct_unused unused;
    size_t rows, width; /* the cells of the first row */
    ct_edge first;      /* as written */
    size_t first_line;
    bool first_recurs;   /* one of its vertices is in a later row */
    uint64_t most_later; /* the greatest key in a later row */
} edge_list;

static ct_status add_edge(edge_list *list, uint32_t u, uint32_t v, size_t width) {
    ct_input *input = list->table.input;
    if (list->rows++ == 0) {
        list->first = (ct_edge){u, v};
        list->first_line = input->line_number;
        list->width = width;
    } else {
        list->first_recurs |= CT_MIN(u, v) <= list->first.high;
        const uint64_t *keys = list->graph->names.keys.items;
        if (list->most_later <= keys[0])
            list->most_later = CT_MAX(list->most_later, CT_MAX(keys[u], keys[v]));
    }
    if (width != list->width && !list->has_header)
        return ct_input_fail(input, "%zu columns, where line %zu has %zu", width, list->first_line,
                             list->width);
    if (list->graph->names.keys.count > CT_MOST_ITEMS)
        return ct_input_fail(input, "more than the limit of %u vertices", CT_MOST_ITEMS);
    if (u == v)
        ct_input_note(input, "loops were left out");
    return ct_edges_add(list->edges, u, v);
}

/* Spreadsheets and data frames write vertex 7 as 7.0 in some columns. */
static ct_status name_vertex(ct_names *names, char *cell, uint32_t *vertex) {
    char *point = cell + strspn(cell, "0123456789");
    if (point > cell && *point == '.' && !point[1 + strspn(point + 1, "0")])
        *point = '\0';
    return ct_names_add(names, cell, vertex);
}

static ct_status check_doubtful_row(edge_list *list) {
    ct_table *table = &list->table;
    if (!list->rows && !list->has_header && ct_is_stray_row(table))
        return ct_input_refuse(table->input, CT_NOT_INSTANCE,
                               "this looks like a log or a table of results; if it is a list of "
                               "edges, say `format` edges");
    const char *ends[] = {ct_table_cell(table, (size_t)list->columns[0]),
                          ct_table_cell(table, (size_t)list->columns[1])};
    for (int i = 0; i < 2; i++)
        if (ct_is_measurement(table, ends[i]))
            return ct_input_fail(
                table->input,
                "'%.60s' looks like a measurement; if it is a vertex, say `format` edges", ends[i]);
    list->named_numbers += ct_is_digit(*ends[1]) && !ct_parse_number(ends[0], &(double){}) &&
                           ct_parse_number(ends[1], &(double){});
    return CT_OK;
}

static ct_status add_row(edge_list *list) {
    ct_table *table = &list->table;
    if (!list->certain)
        CT_TRY(check_doubtful_row(list));
    CT_TRY(ct_unused_check(&list->unused, table));
    size_t width = 0;
    /* A comment or NetworkX's dictionary may end the row. */
    while (width < table->cells.count && !(width >= 2 && strchr("#{", *table->cells.items[width])))
        width++;
    uint32_t ends[2];
    for (int i = 0; i < 2; i++) {
        if (!*ct_table_cell(table, (size_t)list->columns[i]))
            return ct_input_fail(table->input, "expected two vertices, found '%.60s'",
                                 ct_table_cell(table, (size_t)list->columns[1 - i]));
        CT_TRY(name_vertex(&list->graph->names, table->cells.items[list->columns[i]], &ends[i]));
    }
    if (width > 4 && !list->has_header)
        return ct_input_fail(table->input, "%zu columns are too many for an edge", width);
    if (width > 4 && !list->certain)
        return ct_input_fail(table->input,
                             "which of the %zu columns hold the vertices? Name them 'source' and "
                             "'target', or say `format` edges for the first two",
                             width);
    if (width > 2 && !list->has_header)
        ct_input_note(table->input, "columns beside the two vertices, such as edge weights, "
                                    "were ignored");
    return add_edge(list, ends[0], ends[1], width);
}

/* Two short numbers and nothing else: nearly every line of a large file. */
static bool scan_plain_pair(const char *line, char delimiter, uint32_t ends[2]) {
    int first = ct_scan_short_digits(line, &ends[0]);
    if (!first || (line[first] != delimiter && !ct_is_blank(line[first])))
        return false;
    const char *rest = line + first + 1;
    int second = ct_scan_short_digits(rest, &ends[1]);
    return second && !rest[second] && (*line != '0' || first == 1) && (*rest != '0' || second == 1);
}

static ct_status read_rows(edge_list *list) {
    ct_table *table = &list->table;
    bool leading = list->columns[0] == 0 && list->columns[1] == 1;
    for (char *line;;) {
        uint32_t ends[2];
        CT_TRY(ct_input_line(table->input, &line));
        if (!line)
            return CT_OK;
        if (leading && scan_plain_pair(line, table->delimiter, ends)) {
            CT_TRY(ct_names_add_number(&list->graph->names, ends[0], &ends[0]));
            CT_TRY(ct_names_add_number(&list->graph->names, ends[1], &ends[1]));
            CT_TRY(add_edge(list, ends[0], ends[1], 2));
        } else {
            CT_TRY(ct_table_take(table, list->has_header ? line : ct_skip_blanks(line)));
            if (table->cells.count)
                CT_TRY(add_row(list));
        }
    }
}

static bool starts_with_numbers(const ct_table *table) {
    double number;
    return ct_parse_number(ct_table_cell(table, 0), &number) &&
           ct_parse_number(ct_table_cell(table, 1), &number);
}

/* Words above numbers are a header, whatever they say. */
static ct_status skip_other_header(edge_list *list) {
    ct_input preview;
    ct_table ahead;
    double number;
    ct_status status = ct_table_preview(&list->table, &preview, &ahead);
    if (status == CT_OK)
        status = ct_table_next(&ahead);
    bool words = status == CT_OK && ahead.cells.count >= 2 &&
                 !ct_parse_number(ct_table_cell(&ahead, 0), &number) &&
                 !ct_parse_number(ct_table_cell(&ahead, 1), &number);
    bool unnamed_index = words && !*ct_table_cell(&ahead, 0);
    if (words)
        status = ct_table_next(&ahead);
    words = words && status == CT_OK && starts_with_numbers(&ahead);
    ct_table_close(&ahead);
    ct_input_close(&preview);
    if (status != CT_OK || !words)
        return status;
    list->columns[0] += unnamed_index;
    list->columns[1] += unnamed_index;
    list->has_header = unnamed_index || list->table.delimiter != ' ';
    return ct_table_next(&list->table);
}

/* Refuses a first row that may be no edge, as taking it for one would add false vertices. */
static ct_status check_first_row(edge_list *list) {
    ct_input *input = list->table.input;
    const ct_names *names = &list->graph->names;
    if (list->named_numbers == list->rows)
        return ct_input_refuse(input, CT_BAD_INPUT,
                               "each row has a name and a number, as a table of results has; if "
                               "these are edges, say `format` edges");
    if (list->has_header || list->rows < 2 || input->format >= 0)
        return CT_OK;
    input->line_number = list->first_line;
    if (names->text.count && !list->first_recurs && strchr(",;", list->table.delimiter))
        return ct_input_fail(input,
                             "this row could be a header or an edge; name the columns "
                             "'source' and 'target', or say `format` edges if it is an edge");
    if (!names->text.count && list->width == 2 && list->most_later <= names->keys.items[0] &&
        names->keys.items[list->first.high] == list->rows - 1)
        return ct_input_fail(input,
                             "this line could be an edge, or the counts of vertices and "
                             "edges; put # before it, or say `format` edges if it is an edge");
    return CT_OK;
}

/* The header is the current row. */
static bool heads_results(const edge_list *list) {
    const ct_table *table = &list->table;
    if (list->has_header && ct_table_column(table, "source|target") >= 0)
        return false;
    if (ct_table_column(table, "optimum|mean|value|best") >= 0)
        return true;
    if (list->certain)
        return false;
    for (int i = 0; i < 2; i++)
        if (ct_cell_rank(ct_table_cell(table, (size_t)list->columns[i]),
                         "run|step|time|runtime|seconds|cost|weight|size|objective|score|result|"
                         "loss|nodes|vertices|edges") >= 0)
            return true;
    return ct_is_stray_row(table);
}

static ct_status read_all(edge_list *list, ct_input *input) {
    static const char *const header[] = {
        "source|from|src|node1|vertex1|fromnodeid|sourceid|fromid|nodea|id1|head",
        "target|to|dst|node2|vertex2|tonodeid|targetid|toid|nodeb|id2|tail|destination|dest"};
    int columns[2];
    CT_TRY(ct_table_open(&list->table, input, "#%"));
    bool stated = input->format == CT_ADJACENCY, is_matrix = false;
    if (!stated)
        CT_TRY(ct_table_seek_header(&list->table, header, 2, columns, &list->has_header));
    list->certain = list->has_header || input->format == CT_EDGE_LIST ||
                    ct_has_extension(ct_input_path(input), "edges|edgelist|el");
    if (stated || (!list->certain && list->table.shape.width > 2))
        CT_TRY(ct_read_adjacency(&list->table, stated, list->graph, list->edges, &is_matrix));
    if (is_matrix)
        return CT_OK;
    if (list->has_header)
        memcpy(list->columns, columns, sizeof columns);
    else
        CT_TRY(skip_other_header(list));
    if (list->table.cells.count && heads_results(list))
        return ct_input_refuse(input, CT_NOT_INSTANCE, "a table of results, not of edges");
    if (list->has_header)
        CT_TRY(ct_unused_start(&list->unused, &list->table, list->columns, 2, nullptr));
    CT_TRY(read_rows(list));
    if (*list->unused.note->text)
        ct_input_note(input, list->unused.note->text);
    if (!list->rows)
        return ct_input_refuse(input, CT_BAD_INPUT, "the file holds no edges");
    list->graph->count = (uint32_t)list->graph->names.keys.count;
    if (input->format < 0)
        CT_TRY(ct_check_vertex_names(input, &list->graph->names));
    return check_first_row(list);
}

ct_status ct_read_edge_list(ct_input *input, ct_graph *graph, ct_edges *edges) {
    edge_list list = {
        .graph = graph, .edges = edges, .columns = {0, 1}, .unused = {&graph->unused_by_edges}};
    ct_status status = read_all(&list, input);
    ct_table_close(&list.table);
    free(list.unused.empty.items);
    return status;
}
