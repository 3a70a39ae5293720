#include "families/item_table.h"

#include "base/random.h"
#include "families/unused.h"
#include <assert.h>
#include <math.h>

#define CAPACITY_NAMES "capacity|vehiclecapacity|maxweight|budget"

/* A row above the header states a setting by a word that is followed by a number. */
static ct_status read_settings(ct_table *row, double *capacity) {
    /* A table of one column shows no delimiter. */
    char *mark = row->delimiter == ' ' ? strpbrk(row->cells.items[0], ",;") : nullptr;
    if (mark && row->cells.count == 1) {
        *mark = '\0';
        CT_TRY(CT_PUSH(row->cells, mark + 1));
    }
    for (size_t i = 0; i + 1 < row->cells.count; i++) {
        const char *name = row->cells.items[i], *value = row->cells.items[i + 1];
        if (capacity && *value && ct_cell_rank(name, CAPACITY_NAMES) >= 0)
            CT_TRY(ct_table_number(row, i + 1, "the capacity", 0, CT_MOST_QUANTITY, capacity));
        else if (ct_table_parse(row, value, &(double){}) != CT_CELL_TEXT &&
                 (row->delimiter != ' ' || row->cells.count <= 3) && ct_is_constraint(name, value))
            return ct_refuse_constraint(row->input, "row", name);
    }
    return CT_OK;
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

typedef struct item_table {
    ct_table table;
    const ct_item_column *columns;
    size_t count, width;
    /* Those of `columns`, then of the names and the capacity. */
    int places[CT_MOST_ITEM_COLUMNS + 2];
    int instance_column;
    uint64_t instance; /* the hash of its first cell */
    ct_unused unused;
    ct_names *names;
    double *capacity;
} item_table;

static ct_status check_row(item_table *t, bool first) {
    ct_table *table = &t->table;
    CT_TRY(ct_unused_check(&t->unused, table));
    for (size_t extra = t->width; extra < table->cells.count; extra++)
        if (*table->cells.items[extra])
            return ct_input_fail(
                table->input,
                "more cells than the header's %zu; does one hold a '%c' outside quotes?", t->width,
                table->delimiter);
    if (first && table->delimiter == ' ' && table->cells.count < t->width)
        return ct_input_fail(table->input,
                             "%zu cells under a header of %zu words, so the columns cannot be told "
                             "apart; separate them by commas",
                             table->cells.count, t->width);
    if (t->instance_column < 0)
        return CT_OK;
    const char *cell = ct_table_cell(table, (size_t)t->instance_column);
    uint64_t instance = ct_hash(cell, strlen(cell), 0);
    if (first)
        t->instance = instance;
    if (*cell && instance != t->instance)
        return ct_input_fail(table->input, "the rows name several instances, as in a table of "
                                           "results; a table must hold the items of one");
    return CT_OK;
}

static ct_status read_cell(ct_table *table, const ct_item_column *column, size_t place) {
    double number;
    if (column->labels) {
        uint32_t index;
        if (!*ct_table_cell(table, place))
            return ct_input_fail(table->input, "expected %s, but the cell is empty", column->what);
        CT_TRY(ct_names_add(column->labels, ct_table_cell(table, place), &index));
        number = index;
    } else {
        CT_TRY(
            ct_table_number(table, place, column->what, column->least, CT_MOST_QUANTITY, &number));
    }
    return CT_PUSH(*column->numbers, number);
}

static ct_status read_row(item_table *t) {
    ct_table *table = &t->table;
    CT_TRY(check_row(t, !t->columns[0].numbers->count));
    for (size_t c = 0; c < t->count; c++)
        if (t->places[c] >= 0)
            CT_TRY(read_cell(table, &t->columns[c], (size_t)t->places[c]));
    if (t->columns[0].numbers->count > CT_MOST_ITEMS)
        return ct_input_fail(table->input, "more than the limit of %u items", CT_MOST_ITEMS);
    if (t->places[t->count] >= 0)
        CT_TRY(ct_names_append(t->names, ct_table_cell(table, (size_t)t->places[t->count])));
    return t->capacity ? read_capacity(table, t->places[t->count + 1], t->capacity) : CT_OK;
}

static void find_optional_column(item_table *t) {
    size_t last = t->count - 1;
    t->places[last] = ct_table_column(&t->table, t->columns[last].names);
    for (size_t c = 0; c < last; c++)
        if (t->places[c] == t->places[last])
            t->places[last] = -1;
}

/* The header is the current row. */
static ct_status read_rows(item_table *t) {
    ct_table *table = &t->table;
    if (ct_count_result_columns(table) >= 2)
        return ct_input_refuse(table->input, CT_NOT_INSTANCE, "a table of results, not of items");
    if (t->columns[t->count - 1].optional)
        find_optional_column(t);
    t->places[t->count] = t->names ? ct_table_column(table, CT_LABEL_NAMES) : -1;
    t->places[t->count + 1] = t->capacity ? ct_table_column(table, CAPACITY_NAMES) : -1;
    t->instance_column = ct_table_column(table, "instance|instanceid|instancename");
    t->width = table->cells.count;
    const char *limited = nullptr;
    for (size_t c = 0; c < t->count; c++)
        if (t->columns[c].limited)
            limited = t->columns[c].names;
    CT_TRY(ct_unused_start(&t->unused, table, t->places, t->count + 2, limited));
    for (;;) {
        CT_TRY(ct_table_next_item(table));
        if (!table->cells.count)
            break;
        CT_TRY(read_row(t));
    }
    if (*t->unused.note->text)
        ct_input_note(table->input, t->unused.note->text);
    return t->columns[0].numbers->count ? CT_OK
                                        : ct_input_fail(table->input, "the table has no rows");
}

/* Moves to the header, if there is one, and reads the settings above it. */
static ct_status read_head(item_table *t, bool *found) {
    const char *header[CT_MOST_ITEM_COLUMNS] = {""};
    size_t required = t->count - t->columns[t->count - 1].optional;
    for (size_t c = 0; c < required; c++)
        header[c] = t->columns[c].names;
    ct_input preview;
    ct_table above;
    ct_status status = ct_table_preview(&t->table, &preview, &above);
    if (status == CT_OK)
        status = ct_table_seek_header(&t->table, header, required, t->places, found);
    while (status == CT_OK && *found && (status = ct_table_next(&above)) == CT_OK &&
           above.cells.count && preview.line_number < t->table.input->line_number)
        status = read_settings(&above, t->capacity);
    ct_table_close(&above);
    ct_input_close(&preview);
    return status;
}

ct_status ct_read_item_table(ct_input *input, const ct_item_column *columns, size_t count,
                             ct_names *names, double *capacity, ct_note *note, bool *found) {
    assert(count >= 1 && count <= CT_MOST_ITEM_COLUMNS);
    item_table t = {.columns = columns,
                    .count = count,
                    .unused = {note, .constraints = true},
                    .names = names,
                    .capacity = capacity};
    *found = false;
    ct_status status = ct_table_open(&t.table, input, "");
    if (status == CT_OK)
        status = read_head(&t, found);
    if (status == CT_OK && *found)
        status = read_rows(&t);
    ct_table_close(&t.table);
    free(t.unused.empty.items);
    return status;
}

ct_status ct_settle_capacity(ct_input *input, const ct_value *option, double *capacity) {
    if (!option && isnan(*capacity))
        return ct_input_refuse(input, CT_BAD_INPUT,
                               "it states no capacity; put a row 'capacity,N' above the header");
    if (!option)
        return CT_OK;
    if (option->given && !isnan(*capacity) && *capacity != option->number)
        return ct_input_refuse(input, CT_BAD_INPUT, "its capacity is %s, but `capacity` says %s",
                               ct_shortest(*capacity).text, option->text);
    *capacity = option->given ? option->number : *capacity;
    return isnan(*capacity) ? ct_input_refuse(input, CT_BAD_INPUT,
                                              "it states no capacity; give one with `capacity`")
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
