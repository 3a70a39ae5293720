/* A file of weights: "VERTEX WEIGHT" a row, or for numbered vertices one weight a row. */
#include "families/mwis/readers.h"
#include "families/unused.h"
#include <math.h>

typedef struct weights_file {
    ct_table table;
    ct_graph *graph;
    /* By vertex, and NaN where not given. Numbered vertices stand at their number, as the file
     * may count from 0 or from 1. */
    CT_VECTOR(double) weights;
    int vertex_column, weight_column;
    ct_unused unused;
} weights_file;

static ct_status extend(weights_file *file, size_t count) {
    CT_TRY(CT_RESERVE(file->weights, count + 1));
    while (file->weights.count < count)
        file->weights.items[file->weights.count++] = NAN;
    return CT_OK;
}

static ct_status read_row(weights_file *file, size_t row) {
    ct_table *table = &file->table;
    ct_graph *graph = file->graph;
    const char *name =
        file->vertex_column < 0 ? "" : ct_table_cell(table, (size_t)file->vertex_column);
    double weight, number = (double)row;
    CT_TRY(ct_table_number(table, (size_t)file->weight_column, "the vertex weight", 0,
                           CT_MOST_QUANTITY, &weight));
    uint32_t vertex;
    if (graph->names.keys.count) {
        if (!*name)
            return ct_input_fail(table->input, "an edge list needs rows of vertex and weight");
        CT_TRY(ct_names_add(&graph->names, name, &vertex));
    } else {
        if (file->vertex_column >= 0)
            CT_TRY(ct_table_number(table, (size_t)file->vertex_column, "a vertex", 0, graph->count,
                                   &number));
        if (number != floor(number) || number > graph->count)
            return ct_input_fail(table->input, "the graph has no vertex %g", number);
        vertex = (uint32_t)number;
    }
    CT_TRY(extend(file, (size_t)vertex + 1));
    if (!isnan(file->weights.items[vertex]))
        return ct_input_fail(table->input, "a second weight for vertex '%.60s'", name);
    file->weights.items[vertex] = weight;
    return CT_OK;
}

static ct_status read_rows(weights_file *file) {
    static const char *const header[] = {"weight|w|value"};
    ct_table *table = &file->table;
    bool found;
    CT_TRY(ct_table_seek_header(table, header, 1, &file->weight_column, &found));
    file->vertex_column = ct_table_column(table, "vertex|node|id|name|label");
    if (found && file->vertex_column < 0 && table->cells.count > 1)
        file->vertex_column = file->weight_column == 0;
    if (found)
        CT_TRY(ct_unused_start(&file->unused, table,
                               (int[]){file->vertex_column, file->weight_column}, 2, nullptr));
    for (size_t row = 0;; row++) {
        CT_TRY(ct_table_next_item(table));
        if (!table->cells.count)
            return CT_OK;
        if (!found && row == 0) {
            file->weight_column = table->cells.count > 1;
            file->vertex_column = file->weight_column - 1;
        }
        ct_table_trim(table, 2);
        if (!found && table->cells.count > 2 && *table->cells.items[2] != '#')
            return ct_input_fail(
                table->input,
                "more cells than a vertex and its weight; name the columns 'vertex' and 'weight'");
        CT_TRY(ct_unused_check(&file->unused, table));
        CT_TRY(read_row(file, row));
    }
}

static ct_status hand_over(weights_file *file) {
    ct_graph *graph = file->graph;
    bool named = graph->names.keys.count > 0;
    if (named)
        graph->count = (uint32_t)graph->names.keys.count;
    CT_TRY(extend(file, (size_t)graph->count + 1));
    double *weights = file->weights.items;
    uint32_t first = !named && isnan(weights[0]);
    if (!first && !isnan(weights[graph->count]))
        return ct_input_refuse(file->table.input, CT_BAD_INPUT,
                               "more weights than the graph's %u vertices", graph->count);
    memmove(weights, weights + first, graph->count * sizeof *weights);
    for (uint32_t v = 0; v < graph->count; v++) {
        if (!isnan(weights[v]))
            continue;
        char digits[24];
        ct_format(digits, sizeof digits, "%u", v + first);
        return ct_input_refuse(file->table.input, CT_BAD_INPUT, "no weight for vertex '%.60s'",
                               named ? ct_names_text(&graph->names, v, digits) : digits);
    }
    graph->weights = weights;
    file->weights.items = nullptr;
    return CT_OK;
}

ct_status ct_read_weights(ct_input *input, ct_graph *graph) {
    weights_file file = {.graph = graph,
                         .unused = {&graph->unused_by_weights, .constraints = true}};
    ct_status status = ct_table_open(&file.table, input, "#%");
    if (status == CT_OK)
        status = read_rows(&file);
    if (status == CT_OK)
        status = hand_over(&file);
    ct_table_close(&file.table);
    free(file.weights.items);
    free(file.unused.empty.items);
    return status;
}
