#include "io/row_shape.h"

constexpr size_t JUDGED_COLUMNS = 64;

static bool is_number(const ct_table *table, const char *cell) {
    return ct_table_parse(table, cell, &(double){}) != CT_CELL_TEXT;
}

static size_t filled_width(const ct_table *table) {
    size_t width = table->cells.count;
    while (width && !*table->cells.items[width - 1])
        width--;
    return width;
}

/* A bit for each column that holds a number. */
static uint64_t number_columns(const ct_table *table) {
    uint64_t columns = 0;
    for (size_t c = 0; c < CT_MIN(table->cells.count, JUDGED_COLUMNS); c++)
        columns |= (uint64_t)is_number(table, table->cells.items[c]) << c;
    return columns;
}

void ct_note_row_shape(const ct_table *table, ct_row_shape *shape) {
    const char *second = ct_table_cell(table, 1);
    *shape = (ct_row_shape){table->cells.count, filled_width(table), number_columns(table),
                            shape->marked_names || (second[0] == '#' && second[1])};
}

bool ct_is_spreadsheet_error(const char *cell) {
    return ct_choice_index("#N/A|#DIV/0!|#REF!|#VALUE!|#NAME?|#NUM!|#NULL!", cell, strlen(cell)) >=
           0;
}

static bool has_a_measure(const ct_table *table) {
    for (size_t c = 1; c < CT_MIN(table->cells.count, JUDGED_COLUMNS); c++) {
        const char *cell = table->cells.items[c];
        if (table->shape.numbers >> c & 1 &&
            (is_number(table, cell) ||
             ct_choice_index("-|?|NA|N/A|timeout|memout|crash|failed", cell, strlen(cell)) >= 0))
            return true;
    }
    return false;
}

static bool has_row_shape(const ct_table *table, bool prose) {
    const ct_row_shape *shape = &table->shape;
    size_t filled = filled_width(table);
    if (filled < 2 || (table->cells.count != shape->width && filled != shape->filled_width))
        return false;
    /* Spreadsheets head a column of row numbers with the mark alone. */
    if (!table->cells.items[0][1] || ct_is_spreadsheet_error(table->cells.items[0]))
        return true;
    /* Where rows start with a number, the mark has put one out of use. */
    if (shape->numbers & 1)
        return false;
    if (shape->numbers)
        return has_a_measure(table);
    if (table->delimiter == ' ')
        return shape->marked_names || *table->cells.items[1] == '#' || number_columns(table);
    return !prose;
}

static bool leaves_a_quote_open(const char *line, char delimiter) {
    bool open = false;
    for (const char *at = line + 1; *at; at++)
        if (*at == '"' && (open || at[-1] == delimiter || at[-1] == ' ' || at[-1] == '"'))
            open = !open;
    return open;
}

ct_status ct_split_marked_line(ct_table *table, char *line) {
    table->cells.count = 0;
    if (!table->shape.width || !line[1] || ct_is_blank(line[1]) || line[1] == '#' ||
        leaves_a_quote_open(line, table->delimiter))
        return CT_OK;
    bool prose = !ct_count_row_delimiters(line, table->delimiter);
    CT_TRY(ct_table_split(table, line));
    if (!has_row_shape(table, prose))
        table->cells.count = 0;
    return CT_OK;
}
