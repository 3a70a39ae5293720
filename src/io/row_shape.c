#include "io/row_shape.h"

constexpr int SAMPLE_ROWS = 24;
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

/* The last row of the sample stands for all, as titles and the header come first. */
static ct_status sample_rows(const ct_table *table, const char *comments, ct_row_shape *shape) {
    ct_input preview;
    ct_table ahead;
    ct_error ignored = {};
    ct_status status = ct_table_preview(table, &preview, &ahead);
    preview.error = &ignored;
    ahead.comments = comments;
    for (int row = 0; status == CT_OK && row < SAMPLE_ROWS; row++) {
        status = ct_table_next(&ahead);
        if (status != CT_OK || !ahead.cells.count)
            break;
        const char *second = ct_table_cell(&ahead, 1);
        *shape = (ct_row_shape){ahead.cells.count, filled_width(&ahead), number_columns(&ahead),
                                shape->marked_names || (second[0] == '#' && second[1])};
    }
    ct_table_close(&ahead);
    ct_input_close(&preview);
    /* A fault in the text is reported when its row is read. */
    return ignored.status == CT_BAD_INPUT ? CT_OK : status;
}

ct_status ct_learn_row_shape(ct_table *table) {
    ct_row_shape shape = {};
    CT_TRY(sample_rows(table, table->comments, &shape));
    if (!shape.width)
        CT_TRY(sample_rows(table, "", &shape));
    table->shape = shape;
    return CT_OK;
}

size_t ct_count_row_delimiters(const char *line, char delimiter) {
    size_t count = 0;
    bool words = false, numbers = false;
    for (const char *at = line; (at = strchr(at, delimiter)); at++) {
        count++;
        words |= at[1] == ' ' && ct_is_letter(at[2]);
        numbers |= ct_is_digit(at[1 + strspn(at + 1, " -")]);
    }
    return words && !numbers ? 0 : count;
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

static bool is_summary(const ct_table *table) {
    size_t first = 0;
    while (first + 1 < table->cells.count && !*table->cells.items[first])
        first++;
    return ct_cell_rank(ct_table_cell(table, first),
                        "average|averages|avg|mean|means|median|geomean|geometricmean|"
                        "arithmeticmean|overall|stdev|stddev|std|standarddeviation|variance|"
                        "minimum|maximum") >= 0;
}

static ct_status refuse_summary(ct_table *table) {
    table->input->line_number = table->summary_line;
    return ct_input_fail(table->input, "this looks like a row of averages or other statistics; "
                                       "remove it, or rename it if it is an item");
}

/* Statistics stand above or below the items. Among them, "Median" is a name like any other. */
ct_status ct_table_next_item(ct_table *table) {
    CT_TRY(ct_table_next(table));
    if (!table->cells.count)
        return table->summary_line ? refuse_summary(table) : CT_OK;
    if (ct_table_column(table, "total|totals|sum|subtotal|grandtotal") >= 0)
        return ct_input_fail(
            table->input,
            "this looks like a row of totals; remove it, or rename it if it is an item");
    bool first = table->items++ == 0;
    if (is_summary(table)) {
        if (!table->summary_line)
            table->summary_line = table->input->line_number;
        return first ? refuse_summary(table) : CT_OK;
    }
    if (table->summary_line &&
        ct_cell_rank(table->cells.items[0], "min|max|count|sd|best|worst") < 0)
        table->summary_line = 0;
    return CT_OK;
}
