/* From a line to cells. */
#include "io/table.h"

constexpr int MOST_ROW_BYTES = 256 << 20;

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

static void keep_cell(void *cell, size_t length, void *user) {
    ct_table *table = user;
    if (CT_RESERVE(table->text, table->text.count + length + 1) != CT_OK) {
        table->exhausted_memory = true;
        return;
    }
    if (length)
        memcpy(table->text.items + table->text.count, cell, length);
    table->text.count += length;
    table->text.items[table->text.count++] = '\0';
    table->parsed_cells++;
}

static void end_row(int terminator, void *user) {
    (void)terminator;
    ((ct_table *)user)->row_ended = true;
}

static ct_status split_quoted(ct_table *table, char *line) {
    size_t first_line = table->input->line_number, bytes = 0;
    size_t opening = 0,
           inside = 0; /* the delimiters of the first line, and the most of a later one */
    table->text.count = table->parsed_cells = 0;
    for (;;) {
        size_t length = strlen(line);
        bool parsed = csv_parse(&table->parser, line, length, keep_cell, end_row, table) == length;
        table->row_ended = false;
        parsed = parsed && csv_parse(&table->parser, "\n", 1, keep_cell, end_row, table) == 1;
        if (!parsed || table->exhausted_memory)
            return CT_NO_MEMORY;
        if (table->row_ended)
            break;
        if (!bytes)
            opening = ct_count_row_delimiters(line, table->delimiter);
        CT_TRY(ct_input_line(table->input, &line));
        if (!line && table->input->partial)
            return CT_OK;
        if (!line || (bytes += length) > MOST_ROW_BYTES) {
            table->input->line_number = first_line;
            return ct_input_fail(table->input, "a quote opens here and is never closed");
        }
        inside = CT_MAX(inside, ct_count_row_delimiters(line, table->delimiter));
    }
    if (inside && opening && CT_MIN(opening, inside) + 1 >= table->parsed_cells) {
        size_t last_line = table->input->line_number;
        table->input->line_number = first_line;
        return ct_input_fail(table->input,
                             "a quote opens here and swallows the rows up to line %zu; remove it, "
                             "or double it within a quoted cell",
                             last_line);
    }
    char *cell = table->text.items;
    for (size_t i = 0; i < table->parsed_cells; i++, cell += strlen(cell) + 1)
        CT_TRY(CT_PUSH(table->cells, cell));
    return CT_OK;
}

static ct_status split_on_blanks(ct_table *table, char *at) {
    for (at = ct_skip_blanks(at); *at; at = ct_skip_blanks(at)) {
        char *closing = *at == '"' ? strchr(at + 1, '"') : nullptr;
        CT_TRY(CT_PUSH(table->cells, at + (closing != nullptr)));
        at = closing ? closing : at + strcspn(at, " \t\r");
        if (*at)
            *at++ = '\0';
    }
    return CT_OK;
}

/* With no quote in the line, cells can stay where they are. */
static ct_status split_in_place(ct_table *table, char *at) {
    for (bool last = false; !last; at++) {
        while (*at == ' ')
            at++;
        char *cell = at;
        while (*at && *at != table->delimiter)
            at++;
        last = !*at;
        char *end = at;
        while (end > cell && ct_is_blank(end[-1]))
            end--;
        *end = '\0';
        CT_TRY(CT_PUSH(table->cells, cell));
    }
    return CT_OK;
}

ct_status ct_table_split(ct_table *table, char *line) {
    table->cells.count = 0;
    if (table->delimiter == ' ')
        return split_on_blanks(table, line);
    CT_TRY(strchr(line, '"') ? split_quoted(table, line) : split_in_place(table, line));
    for (size_t i = 0; i < table->cells.count; i++)
        if (*table->cells.items[i])
            return CT_OK;
    table->cells.count = 0;
    return CT_OK;
}
