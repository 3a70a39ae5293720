#include "families/item_table.h"

#include "io/table.h"
#include <math.h>

#define CAPACITY_NAMES "capacity|vehiclecapacity|maxweight|budget"

/* A row above the header in which the word is followed by a number. */
static ct_status find_capacity_above(const ct_table *table, const char *header_name,
                                     double *capacity) {
    ct_input preview;
    ct_table ahead;
    ct_status status = ct_table_preview(table, &preview, &ahead);
    while (status == CT_OK && (status = ct_table_next(&ahead)) == CT_OK && ahead.cells.count &&
           ct_table_column(&ahead, header_name) < 0) {
        int column = ct_table_column(&ahead, CAPACITY_NAMES);
        if (column >= 0 && *ct_table_cell(&ahead, (size_t)column + 1))
            status = ct_table_number(&ahead, (size_t)column + 1, "the capacity", 0,
                                     CT_MOST_QUANTITY, capacity);
    }
    ct_table_close(&ahead);
    ct_input_close(&preview);
    return status;
}

static ct_status read_capacity(ct_table *table, int column, double *capacity) {
    double stated;
    if (column < 0 || !*ct_table_cell(table, (size_t)column))
        return CT_OK;
    CT_TRY(ct_table_number(table, (size_t)column, "the capacity", 0, CT_MOST_QUANTITY, &stated));
    if (!isnan(*capacity) && stated != *capacity)
        return ct_input_fail(table->input, "a second, different capacity");
    *capacity = stated;
    return CT_OK;
}

static ct_status read_rows(ct_table *table, const ct_item_column *columns, const int *places,
                           size_t count, ct_names *names, double *capacity) {
    int name_column =
        ct_table_column(table, "name|id|item|job|customer|label|task|itemname|jobid|node");
    int capacity_column = capacity ? ct_table_column(table, CAPACITY_NAMES) : -1;
    size_t width = table->cells.count;
    for (;;) {
        CT_TRY(ct_table_next_item(table));
        if (!table->cells.count)
            return columns[0].numbers->count ? CT_OK
                                             : ct_input_fail(table->input, "the table has no rows");
        for (size_t extra = width; extra < table->cells.count; extra++)
            if (*table->cells.items[extra])
                return ct_input_fail(
                    table->input,
                    "more cells than the header's %zu; does one hold a '%c' outside quotes?", width,
                    table->delimiter);
        for (size_t c = 0; c < count; c++) {
            double number;
            CT_TRY(ct_table_number(table, (size_t)places[c], columns[c].what, columns[c].least,
                                   CT_MOST_QUANTITY, &number));
            CT_TRY(CT_PUSH(*columns[c].numbers, number));
        }
        if (columns[0].numbers->count > CT_MOST_ITEMS)
            return ct_input_fail(table->input, "more than the limit of %u items", CT_MOST_ITEMS);
        if (name_column >= 0)
            CT_TRY(ct_names_append(names, ct_table_cell(table, (size_t)name_column)));
        if (capacity)
            CT_TRY(read_capacity(table, capacity_column, capacity));
    }
}

ct_status ct_read_item_table(ct_input *input, const ct_item_column *columns, size_t count,
                             ct_names *names, double *capacity, bool *found) {
    const char *header[CT_MOST_ITEM_COLUMNS] = {""};
    int places[CT_MOST_ITEM_COLUMNS];
    for (size_t c = 0; c < count; c++)
        header[c] = columns[c].names;
    ct_table table;
    *found = false;
    ct_status status = ct_table_open(&table, input, "");
    if (status == CT_OK && capacity)
        status = find_capacity_above(&table, header[0], capacity);
    if (status == CT_OK)
        status = ct_table_seek_header(&table, header, count, places, found);
    if (status == CT_OK && *found)
        status = read_rows(&table, columns, places, count, names, capacity);
    ct_table_close(&table);
    return status;
}

ct_status ct_settle_capacity(ct_input *input, const ct_value *option, double *capacity) {
    if (option->given && !isnan(*capacity) && *capacity != option->number)
        return ct_input_refuse(input, CT_BAD_INPUT, "its capacity is %s, but --capacity says %s",
                               ct_shortest(*capacity).text, option->text);
    *capacity = option->given ? option->number : *capacity;
    return isnan(*capacity) ? ct_input_refuse(input, CT_BAD_INPUT,
                                              "it states no capacity; give one with --capacity")
                            : CT_OK;
}

ct_status ct_refuse_layout(ct_input *input, const char *expected) {
    ct_table table;
    size_t rows = 0, numbers = 0, numeric_rows = 0;
    bool results = false;
    ct_status status = ct_table_open(&table, input, "");
    while (status == CT_OK && rows < 50 && (status = ct_table_next(&table)) == CT_OK &&
           table.cells.count) {
        results |= rows++ == 0 &&
                   ct_table_column(&table, "optimum|mean|instance|bestknownsolutionvalue") >= 0;
        size_t here = 0;
        for (size_t i = 0; i < table.cells.count; i++)
            here += ct_table_parse(&table, table.cells.items[i], &(double){}) != CT_CELL_TEXT;
        numbers += here;
        numeric_rows += 3 * here >= table.cells.count;
    }
    ct_table_close(&table);
    if (status != CT_OK && status != CT_BAD_INPUT)
        return status;
    if (!rows)
        return ct_input_refuse(input, CT_BAD_INPUT, "the file is empty");
    bool other = results || numbers <= 1 || 3 * numeric_rows < rows;
    return ct_input_refuse(input, other ? CT_NOT_INSTANCE : CT_BAD_INPUT, "expected %s", expected);
}

ct_status ct_peek_numeric_lines(ct_input *input, size_t *words, size_t count) {
    ct_input preview;
    ct_status status = ct_input_preview(input, &preview);
    for (size_t i = 0; i < count; i++) {
        char *line = nullptr;
        bool numeric = false;
        if (status == CT_OK)
            status = ct_input_content_line(&preview, "", &line);
        words[i] = line ? ct_count_words(line, &numeric) : 0;
        words[i] *= numeric;
    }
    ct_input_close(&preview);
    return status;
}
