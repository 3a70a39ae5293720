/* A square table in which each cell that is not 0 is an edge. Its rows and columns may have names.
 */
#include "families/mwis/readers.h"
#include <math.h>

/* Up to this many columns, a square table could also be a list of edges with their weights. */
constexpr size_t MOST_EDGE_COLUMNS = 4;

typedef struct layout {
    bool header, labels;
} layout;

typedef struct matrix {
    layout layout;
    ct_graph *graph;
    ct_edges *edges;
    size_t size, rows;
    bool empty_corner, weighted, has_diagonal;
    CT_VECTOR(uint32_t) labels; /* the vertex of each row */
} matrix;

static bool is_number(const char *cell) {
    return ct_parse_number(cell, &(double){});
}

static ct_status refuse_row(const matrix *m, ct_table *table) {
    return ct_input_fail(table->input, "expected a row of an adjacency matrix of %zu vertices",
                         m->size);
}

/* The current row has the names; it is left at the first row of numbers. */
static ct_status read_header(matrix *m, ct_table *table) {
    ct_table_trim(table, 1);
    const char *corner = ct_table_cell(table, 0);
    m->empty_corner = !*corner;
    m->size = table->cells.count - m->layout.labels;
    if (m->layout.labels && is_number(corner))
        return refuse_row(m, table);
    double first = 0, number;
    for (size_t c = 0; c < m->size; c++) {
        const char *name = table->cells.items[c + m->layout.labels];
        uint32_t vertex;
        CT_TRY(ct_names_add(&m->graph->names, name, &vertex));
        /* Without labels to match, numbers are names only if they count the columns. */
        bool counts = true;
        if (!m->layout.labels && ct_parse_number(name, &number)) {
            first = c ? first : number;
            counts = first <= 1 && number == first + (double)c;
        }
        if (vertex != c || !*name || !counts)
            return refuse_row(m, table);
    }
    return ct_table_next(table);
}

static ct_status find_vertex(matrix *m, ct_table *table, uint32_t *vertex) {
    const char *label = ct_table_cell(table, 0);
    *vertex = (uint32_t)m->rows;
    if (!m->layout.labels)
        return CT_OK;
    if (m->layout.header)
        *vertex = ct_names_find(&m->graph->names, label);
    else if (is_number(label))
        *vertex = CT_NO_NAME;
    else
        CT_TRY(ct_names_add(&m->graph->names, label, vertex));
    bool repeated = false;
    for (size_t row = 0; row < m->labels.count; row++)
        repeated |= m->labels.items[row] == *vertex;
    if (*vertex == CT_NO_NAME || repeated)
        return ct_input_fail(table->input, "'%.60s' names no column, or has a row already", label);
    return CT_PUSH(m->labels, *vertex);
}

static ct_status read_row(matrix *m, ct_table *table) {
    size_t first = m->layout.labels;
    uint32_t vertex;
    ct_table_trim(table, first + m->size);
    if (m->rows == m->size || table->cells.count != first + m->size)
        return refuse_row(m, table);
    CT_TRY(find_vertex(m, table, &vertex));
    for (uint32_t other = 0; other < m->size; other++) {
        double entry = 0;
        if (*table->cells.items[first + other])
            CT_TRY(ct_table_number(table, first + other, "a number", -INFINITY, INFINITY, &entry));
        if (entry == 0)
            continue;
        m->weighted |= entry != 1;
        m->has_diagonal |= other == vertex;
        CT_TRY(ct_edges_add(m->edges, vertex, other));
    }
    m->rows++;
    return CT_OK;
}

static ct_status read_rows(matrix *m, ct_table *table) {
    /* A title has one cell. */
    do {
        CT_TRY(ct_table_next(table));
    } while (table->cells.count && !*ct_table_cell(table, 1) && !*ct_table_cell(table, 2) &&
             ct_is_letter(*ct_table_cell(table, 0)));
    if (!table->cells.count)
        return ct_input_fail(table->input, "expected an adjacency matrix");
    if (m->layout.header) {
        CT_TRY(read_header(m, table));
    } else {
        ct_table_trim(table, 1);
        m->size = table->cells.count - m->layout.labels;
    }
    while (table->cells.count) {
        CT_TRY(read_row(m, table));
        CT_TRY(ct_table_next(table));
    }
    if (m->rows < m->size && !table->input->partial)
        return ct_input_fail(table->input,
                             "the matrix ends after %zu of its %zu rows; is it cut off?", m->rows,
                             m->size);
    m->graph->count = (uint32_t)m->size;
    return CT_OK;
}

/* Reads the table's start in the layout of `m`, keeping only what it learns about it. */
static ct_status try_layout(const ct_table *table, matrix *m, bool *fits) {
    ct_graph graph = {};
    ct_edges edges = {};
    ct_error ignored = {};
    ct_input preview;
    ct_table ahead;
    matrix trial = {m->layout, &graph, &edges};
    ct_status status = ct_table_preview(table, &preview, &ahead);
    preview.error = &ignored;
    if (status == CT_OK)
        status = read_rows(&trial, &ahead);
    *fits = status == CT_OK;
    *m = (matrix){m->layout,
                  .size = trial.size,
                  .rows = trial.rows,
                  .empty_corner = trial.empty_corner,
                  .weighted = trial.weighted,
                  .has_diagonal = trial.has_diagonal};
    ct_table_close(&ahead);
    ct_input_close(&preview);
    ct_names_free(&graph.names);
    free(edges.items);
    free(trial.labels.items);
    return ignored.status == CT_BAD_INPUT ? CT_OK : status;
}

static ct_status judge(const matrix *m, bool fits, ct_input *input, bool *found) {
    /* Rows that bear the names of the columns leave no doubt, even if the table is damaged. */
    if (m->layout.header && m->layout.labels) {
        *found =
            m->rows && m->size >= 2 && (fits || m->empty_corner || m->size > MOST_EDGE_COLUMNS);
        return CT_OK;
    }
    size_t width = m->size + m->layout.labels;
    *found = fits && m->rows && width > 2 && !(m->weighted && m->has_diagonal);
    if (*found && m->weighted && width <= MOST_EDGE_COLUMNS)
        return ct_input_refuse(input, CT_BAD_INPUT,
                               "this could be an adjacency matrix or an edge list; say which with "
                               "`format` matrix or `format` edges");
    return CT_OK;
}

ct_status ct_read_adjacency(ct_table *table, bool stated, ct_graph *graph, ct_edges *edges,
                            bool *found) {
    static const layout layouts[] = {{true, true}, {true, false}, {false, true}, {false, false}};
    matrix m = {};
    *found = false;
    for (size_t i = 0; !*found && i < CT_COUNT_OF(layouts); i++) {
        bool fits;
        m.layout = layouts[i];
        CT_TRY(try_layout(table, &m, &fits));
        if (stated)
            *found = fits || i + 1 == CT_COUNT_OF(layouts);
        else
            CT_TRY(judge(&m, fits, table->input, found));
    }
    if (!*found)
        return CT_OK;
    m = (matrix){m.layout, graph, edges};
    ct_status status = read_rows(&m, table);
    free(m.labels.items);
    ct_input_note(table->input, "the table was read as an adjacency matrix, with an edge for each "
                                "cell off the diagonal that is not 0");
    return status;
}
