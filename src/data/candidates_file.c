/* Reads a list of candidates: CSV, or irace's table. */
#include "data/candidates.h"
#include "io/table.h"

static const char missing_value[] = "NA";

/* As R reads a table: either kind of quote, \" within one, and a comment from any other #. */
static ct_status split_as_r(ct_table *table, char *at) {
    for (at = ct_skip_blanks(at); *at && *at != '#'; at = ct_skip_blanks(at)) {
        CT_TRY(CT_PUSH(table->cells, at));
        char quote = *at, *out = at;
        if (quote != '"' && quote != '\'') {
            at += strcspn(at, " \t\r#");
            bool more = ct_is_blank(*at);
            *at = '\0';
            at += more;
            continue;
        }
        for (at++; *at && *at != quote; at++) {
            at += at[0] == '\\' && at[1] == quote;
            *out++ = *at;
        }
        if (!*at++)
            return ct_input_fail(table->input, "a quote is never closed");
        *out = '\0';
    }
    return CT_OK;
}

static ct_status next_row(ct_table *table) {
    if (table->delimiter != ' ')
        return ct_table_next(table);
    char *line;
    table->cells.count = 0;
    CT_TRY(ct_input_content_line(table->input, "#\x1a", &line));
    return line ? split_as_r(table, line) : CT_OK;
}

/* In irace's table, blanks of any kind part the parameters' names, whatever the rows hold. Single
 * tabs alone are a spreadsheet's, whose cells may have spaces, unless it has a comment. */
static ct_status look_for_irace_header(const ct_space *space, ct_table *table, bool *found) {
    ct_input preview;
    ct_table ahead;
    char *line = nullptr;
    ct_status status = ct_table_preview(table, &preview, &ahead);
    if (status == CT_OK)
        status = ct_input_content_line(&preview, "#", &line);
    *found = line && (!strchr(line, '\t') || strpbrk(line, " #") || strstr(line, "\t\t"));
    for (char *word; *found && (word = strsep(&line, " \t\r\"")) && *word != '#';)
        *found = !*word || !strcmp(word, ".ID.") || !strcmp(word, ".PARENT.") ||
                 ct_space_find(space, word, strlen(word)) >= 0;
    ct_table_close(&ahead);
    ct_input_close(&preview);
    return status;
}

static ct_status check_row(ct_candidates *c, ct_input *input, const char **values,
                           ct_decimal *room) {
    for (size_t i = 0; i < c->space.parameters.count; i++) {
        const ct_parameter *p = &c->space.parameters.items[i];
        const char *cell = values[i];
        /* An empty cell is a value only where the empty text is a choice. */
        if (cell)
            values[i] = *cell || p->type ? ct_parameter_spell(p, cell, &room[i]) : nullptr;
        if (cell && *cell && !values[i])
            return ct_input_fail(input, "'%.40s' is outside the domain of '%s'", cell, p->name);
        if (!values[i] && ct_has_choices(p) && p->choices.count == 1)
            values[i] = p->choices.items[0];
        /* It stays empty, and is then an error, only if its parameter is active. */
        values[i] = values[i] || !p->type ? values[i] : missing_value;
    }
    if (!ct_space_settle(&c->space, values))
        return ct_input_fail(input,
                             "this setting is forbidden, or outside a domain that depends on it");
    for (size_t i = 0; i < c->space.parameters.count; i++)
        if (values[i] == missing_value)
            return ct_input_fail(input, "'%s' is active, and has no value",
                                 c->space.parameters.items[i].name);
    return CT_OK;
}

static ct_status read_rows(ct_candidates *c, ct_table *table, const int *parameters, size_t width,
                           int name_column) {
    const char **values = ct_candidates_new_values(c);
    ct_decimal *room = ct_candidates_new_room(c);
    for (;;) {
        CT_TRY(values && room ? next_row(table) : CT_NO_MEMORY);
        if (!table->cells.count)
            return c->list.count
                       ? CT_OK
                       : ct_input_refuse(table->input, CT_BAD_INPUT, "holds no candidates");
        /* R writes a row's name before it, with no header. */
        size_t shift = table->delimiter == ' ' && table->cells.count == width + 1;
        if (table->cells.count != width + shift)
            return ct_input_fail(table->input, "%zu cells, where the header has %zu",
                                 table->cells.count, width);
        memset(values, 0, c->space.parameters.count * sizeof *values);
        for (size_t column = 0; column < width; column++) {
            char *cell = table->cells.items[column + shift], *comma = strchr(cell, ',');
            if (comma && table->delimiter == ';' && !strchr(cell, '.') &&
                ct_table_parse(table, cell, &(double){}) == CT_CELL_NUMBER)
                *comma = '.';
            if (parameters[column] >= 0 && strcmp(cell, "NA") != 0 && strcmp(cell, "<NA>") != 0)
                values[parameters[column]] = cell;
        }
        const char *name = name_column < 0 ? "" : table->cells.items[(size_t)name_column + shift];
        if (*name && ct_names_find(&c->names, name) != CT_NO_NAME)
            return ct_input_fail(table->input, "a second candidate named '%s'", name);
        CT_TRY(check_row(c, table->input, values, room));
        CT_TRY(ct_candidates_add(c, *name ? name : nullptr, values, table->input->error));
    }
}

static ct_status read_table(void *user, ct_table *table) {
    ct_candidates *c = user;
    bool open = !c->space.parameters.count, found = false, is_irace;
    int name_column = -1;
    CT_TRY(look_for_irace_header(&c->space, table, &is_irace));
    if (is_irace)
        table->delimiter = ' ';
    else
        CT_TRY(ct_table_seek_header(table, (const char *[]){"name"}, 1, &name_column, &found));
    if (!found)
        CT_TRY(next_row(table));
    name_column = found && (open || ct_space_find(&c->space, "name", 4) < 0) ? name_column : -1;
    size_t width = table->cells.count;
    if (width > CT_MOST_PARAMETERS + 1)
        return ct_input_fail(table->input, "more than the limit of %d parameters",
                             CT_MOST_PARAMETERS);
    int *parameters = ct_arena_take(&c->space.text, width, sizeof(int));
    if (!parameters)
        return CT_NO_MEMORY;
    for (size_t column = 0; column < width; column++) {
        const char *name = table->cells.items[column];
        parameters[column] = -1;
        if ((int)column == name_column || !*name || *name == '.')
            continue;
        if (open && ct_space_find(&c->space, name, strlen(name)) >= 0)
            return ct_input_fail(table->input, "two columns are named '%s'", name);
        CT_TRY(ct_candidates_find_parameter(c, name, open, &parameters[column]));
        if (parameters[column] < 0)
            return ct_input_fail(table->input, "there is no parameter '%s'", name);
    }
    return read_rows(c, table, parameters, width, name_column);
}

ct_status ct_candidates_read(ct_candidates *c, const char *path, ct_error *error) {
    return ct_read_table_file(path, read_table, c, error);
}
