/* Matrix Market: a square matrix whose entries off the diagonal are edges. */
#include "families/mwis/readers.h"
#include <math.h>

typedef struct banner {
    bool dense;
    int values;   /* numbers an entry */
    int symmetry; /* 0 general, 1 skew, else symmetric */
} banner;

static ct_status banner_word(ct_input *input, char **at, const char *choices, int *choice) {
    char *word = ct_skip_blanks(*at);
    *at = word + strcspn(word, " \t");
    *choice = ct_choice_index(choices, word, (size_t)(*at - word));
    return *choice < 0 ? ct_input_expected(input, choices, word) : CT_OK;
}

static ct_status read_banner(ct_input *input, banner *kind) {
    char *at;
    int choice, field;
    CT_TRY(ct_input_content_line(input, "", &at));
    if (!at)
        return ct_input_refuse(input, CT_BAD_INPUT, "the file is empty");
    CT_TRY(banner_word(input, &at, "%%MatrixMarket|%MatrixMarket", &choice));
    CT_TRY(banner_word(input, &at, "matrix", &choice));
    CT_TRY(banner_word(input, &at, "coordinate|array", &choice));
    CT_TRY(banner_word(input, &at, "pattern|complex|real|integer|double", &field));
    kind->dense = choice == 1;
    enum { PATTERN, COMPLEX };
    kind->values = field == COMPLEX ? 2 : 1;
    if (field == PATTERN && !kind->dense)
        kind->values = 0;
    return banner_word(input, &at, "general|skew-symmetric|symmetric|hermitian", &kind->symmetry);
}

static ct_status read_dense(ct_input *input, banner kind, uint32_t count, ct_edges *edges) {
    for (uint32_t column = 0; column < count; column++) {
        for (uint32_t row = kind.symmetry ? column + (kind.symmetry == 1) : 0; row < count; row++) {
            for (int part = 0; part < kind.values; part++) {
                double value;
                CT_TRY(ct_input_number(input, "an entry", -INFINITY, INFINITY, &value));
                if (value != 0)
                    CT_TRY(ct_edges_add(edges, row, column));
            }
        }
    }
    return CT_OK;
}

static ct_status read_entries(ct_input *input, banner kind, uint32_t count, size_t entries,
                              ct_edges *edges) {
    for (size_t entry = 0; entry < entries; entry++) {
        char *at;
        uint32_t row, column;
        double ignored;
        CT_TRY(ct_input_content_line(input, "%", &at));
        if (!at)
            return ct_input_fail(input,
                                 "the file ends after %zu of its %zu entries; is it cut off?",
                                 entry, entries);
        CT_TRY(ct_line_index(input, &at, "a row", count, &row));
        CT_TRY(ct_line_index(input, &at, "a column", count, &column));
        for (int part = 0; part < kind.values; part++)
            CT_TRY(ct_line_number(input, &at, "a value", -INFINITY, INFINITY, &ignored));
        CT_TRY(ct_line_finish(input, at));
        CT_TRY(ct_edges_add(edges, row, column));
    }
    return ct_check_claimed_vertices(input, count, 2 * entries);
}

ct_status ct_read_matrix_market(ct_input *input, ct_graph *graph, ct_edges *edges) {
    banner kind = {};
    char *at;
    size_t rows, columns, entries = 0;
    CT_TRY(read_banner(input, &kind));
    CT_TRY(ct_input_content_line(input, "%", &at));
    if (!at)
        return ct_input_fail(input, "the file ends before the matrix size; is it cut off?");
    CT_TRY(ct_line_count(input, &at, "the number of rows", 0, CT_MOST_ITEMS, &rows));
    CT_TRY(ct_line_count(input, &at, "the number of columns", 0, CT_MOST_ITEMS, &columns));
    if (!kind.dense)
        CT_TRY(ct_line_count(input, &at, "the number of entries", 0, SIZE_MAX, &entries));
    CT_TRY(ct_line_finish(input, at));
    if (rows != columns)
        return ct_input_fail(input, "a matrix of %zu by %zu is not square, so it is no graph", rows,
                             columns);
    graph->count = (uint32_t)rows;
    CT_TRY(kind.dense ? read_dense(input, kind, graph->count, edges)
                      : read_entries(input, kind, graph->count, entries, edges));
    CT_TRY(ct_input_content_line(input, "%\x1a", &at));
    return at ? ct_input_fail(input, "more entries than the header says") : CT_OK;
}
