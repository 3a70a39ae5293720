#include "race/candidates.h"

#include "base/options.h"
#include "base/random.h"
#include "io/table.h"
#include <math.h>

static const char missing_value[] = "";

void ct_candidates_free(ct_candidates *c) {
    ct_space_free(&c->space);
    free(c->list.items);
    ct_names_free(&c->names);
    ct_names_free(&c->settings);
}

static const char *keep(ct_candidates *c, const char *text) {
    return ct_arena_copy(&c->space.text, text, strlen(text));
}

ct_status ct_candidates_name(ct_candidates *c, const char *name, uint32_t *index, ct_error *error) {
    CT_TRY(ct_names_add(&c->names, name, index));
    if (*index < c->list.count)
        return CT_OK;
    if (c->list.count == CT_MOST_CANDIDATES)
        return ct_fail(error, CT_BAD_INPUT, "more than the limit of %d candidates",
                       CT_MOST_CANDIDATES);
    return (name = keep(c, name)) ? CT_PUSH(c->list, (ct_candidate){name}) : CT_NO_MEMORY;
}

/* Room for one candidate's values, all inactive. */
static const char **new_values(ct_candidates *c) {
    size_t count = c->space.parameters.count;
    const char **values = ct_arena_take(&c->space.text, count, sizeof *values);
    return values ? memset(values, 0, count * sizeof *values) : nullptr;
}

/* With no name it is numbered, and left out if its setting is there already. */
static ct_status add(ct_candidates *c, const char *name, const char **values, ct_error *error) {
    uint64_t hash = 0;
    size_t count = c->space.parameters.count, known = c->settings.keys.count;
    for (size_t i = 0; i < count; i++)
        hash = values[i] ? ct_hash(values[i], strlen(values[i]), hash) : ct_mix(hash + 7);
    uint32_t index;
    CT_TRY(ct_names_add_number(&c->settings, hash >> 1, &index));
    if (!name && index < known)
        return CT_OK;
    char number[24];
    for (size_t next = c->list.count + 1;
         !name || (name == number && ct_names_find(&c->names, name) != CT_NO_NAME); name = number)
        ct_format(number, sizeof number, "%zu", next++);
    const char **kept = new_values(c);
    for (size_t i = 0; kept && i < count; i++)
        if (values[i] && !(kept[i] = keep(c, values[i])))
            return CT_NO_MEMORY;
    CT_TRY(kept ? ct_candidates_name(c, name, &index, error) : CT_NO_MEMORY);
    c->list.items[index].values = kept;
    return CT_OK;
}

/* Adds the parameter if the space is only a list of names. */
static ct_status find_parameter(ct_candidates *c, const char *name, bool open, int *index) {
    if ((*index = ct_space_find(&c->space, name, strlen(name))) >= 0 || !open)
        return CT_OK;
    *index = (int)c->space.parameters.count;
    return (name = keep(c, name)) ? CT_PUSH(c->space.parameters, (ct_parameter){name})
                                  : CT_NO_MEMORY;
}

static ct_status check_row(ct_candidates *c, ct_input *input, const char **values) {
    for (size_t i = 0; i < c->space.parameters.count; i++) {
        const ct_parameter *p = &c->space.parameters.items[i];
        if (values[i] && !ct_parameter_allows(p, values[i]))
            return ct_input_fail(input, "'%.40s' is outside the domain of '%s'", values[i],
                                 p->name);
        if (!values[i] && p->type == 'c' && p->choices.count == 1)
            values[i] = p->choices.items[0];
        /* It stays empty, and is then an error, only if its parameter is active. */
        values[i] = values[i] || !p->type ? values[i] : missing_value;
    }
    if (!ct_space_settle(&c->space, values))
        return ct_input_fail(input, "this setting is forbidden");
    for (size_t i = 0; i < c->space.parameters.count; i++)
        if (values[i] == missing_value)
            return ct_input_fail(input, "'%s' is active, and has no value",
                                 c->space.parameters.items[i].name);
    return CT_OK;
}

static ct_status read_rows(ct_candidates *c, ct_table *table, const int *parameters, size_t width,
                           int name_column) {
    const char **values = new_values(c);
    for (;;) {
        CT_TRY(values ? ct_table_next(table) : CT_NO_MEMORY);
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
            if (parameters[column] >= 0 && *cell && strcmp(cell, "NA") != 0 &&
                strcmp(cell, "<NA>") != 0)
                values[parameters[column]] = cell;
        }
        const char *name = name_column < 0 ? "" : table->cells.items[(size_t)name_column + shift];
        if (*name && ct_names_find(&c->names, name) != CT_NO_NAME)
            return ct_input_fail(table->input, "a second candidate named '%s'", name);
        CT_TRY(check_row(c, table->input, values));
        CT_TRY(add(c, *name ? name : nullptr, values, table->input->error));
    }
}

static ct_status read_table(void *user, ct_table *table) {
    ct_candidates *c = user;
    bool open = !c->space.parameters.count, found;
    int name_column = -1;
    CT_TRY(ct_table_seek_header(table, (const char *[]){"name"}, 1, &name_column, &found));
    if (!found)
        CT_TRY(ct_table_next(table));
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
        CT_TRY(find_parameter(c, name, open, &parameters[column]));
        if (parameters[column] < 0)
            return ct_input_fail(table->input, "there is no parameter '%s'", name);
    }
    return read_rows(c, table, parameters, width, name_column);
}

ct_status ct_candidates_read(ct_candidates *c, const char *path, ct_error *error) {
    return ct_read_table_file(path, read_table, c, error);
}

/* The axis's values become the parameter's `grid`. */
static ct_status parse_axis(ct_candidates *c, char *text, bool open, ct_error *error) {
    const char *name = strsep(&text, "=");
    int index;
    CT_TRY(find_parameter(c, name, open, &index));
    if (!text || index < 0 || c->space.parameters.items[index].grid.count)
        return ct_fail(
            error, CT_BAD_USAGE,
            "--over takes NAME=LO:HI:STEP or NAME=A,B,C, once for a parameter; '%s' does not fit",
            name);
    ct_parameter *p = &c->space.parameters.items[index];
    ct_grid_axis axis;
    if (ct_parse_grid_axis(text, &axis)) {
        for (size_t i = 0; (double)i < fmin(axis.count, CT_MOST_CANDIDATES + 1); i++)
            CT_TRY(ct_words_add(&p->grid, ct_shortest(ct_grid_axis_point(axis, i)).text));
        text = nullptr;
    }
    while (text)
        CT_TRY(ct_words_add(&p->grid, strsep(&text, ",")));
    for (size_t i = 0; i < p->grid.count; i++)
        if (!ct_parameter_allows(p, p->grid.items[i]))
            return ct_fail(error, CT_BAD_USAGE, "--over: '%s' is outside the domain of '%s'",
                           p->grid.items[i], name);
    return CT_OK;
}

ct_status ct_candidates_add_grid(ct_candidates *c, char **axes, size_t count, ct_error *error) {
    bool open = !c->space.parameters.count;
    double points = 1;
    for (size_t k = 0; k < count; k++)
        CT_TRY(parse_axis(c, axes[k], open, error));
    const ct_parameter *parameters = c->space.parameters.items;
    for (size_t i = 0; i < c->space.parameters.count; i++) {
        points *= (double)CT_MAX(parameters[i].grid.count, 1);
        if (!parameters[i].grid.count && !c->list.count)
            return ct_fail(error, CT_BAD_USAGE,
                           "'%s' is on no --over, and there is no first candidate to take it from",
                           parameters[i].name);
    }
    if (points > CT_MOST_CANDIDATES)
        return ct_fail(error, CT_BAD_USAGE, "the grid is past the limit of %d candidates",
                       CT_MOST_CANDIDATES);
    const char **values = new_values(c);
    for (size_t point = 0; values && point < (size_t)points; point++) {
        for (size_t i = c->space.parameters.count, rest = point; i-- > 0;) {
            const ct_words *grid = &parameters[i].grid;
            values[i] = grid->count ? grid->items[rest % grid->count] : c->list.items[0].values[i];
            rest /= CT_MAX(grid->count, 1);
        }
        if (ct_space_settle(&c->space, values))
            CT_TRY(add(c, nullptr, values, error));
    }
    return values ? CT_OK : CT_NO_MEMORY;
}

ct_status ct_candidates_draw(ct_candidates *c, size_t count, uint64_t seed, ct_error *error) {
    ct_random random = ct_random_start(seed, 7);
    const char **values = new_values(c);
    ct_numeral *room = ct_arena_take(&c->space.text, c->space.parameters.count, sizeof *room);
    if (!values || !room)
        return CT_NO_MEMORY;
    for (int misses = 0; c->list.count < count && misses < 2000;) {
        size_t before = c->list.count;
        for (size_t i = 0; i < c->space.parameters.count; i++)
            values[i] = ct_parameter_draw(&c->space.parameters.items[i], c->space.digits, &random,
                                          &room[i]);
        if (ct_space_settle(&c->space, values))
            CT_TRY(add(c, nullptr, values, error));
        misses = c->list.count > before ? 0 : misses + 1;
    }
    return CT_OK;
}

ct_status ct_candidate_switches(const ct_candidates *c, size_t index, ct_words *switches) {
    const char **values = c->list.items[index].values;
    for (size_t i = 0; values && i < c->space.parameters.count; i++) {
        const ct_parameter *p = &c->space.parameters.items[i];
        if (!values[i])
            continue;
        bool whole = !p->prefix && strcmp(p->name, "switches") != 0;
        char *text = whole
                         ? ct_format_new("%s%s=%s", *p->name == '-' ? "" : "--", p->name, values[i])
                         : ct_format_new("%s%s", p->prefix ? p->prefix : "", values[i]);
        ct_status status = !text   ? CT_NO_MEMORY
                           : whole ? ct_words_add(switches, text)
                                   : ct_words_split(switches, text);
        free(text);
        CT_TRY(status);
    }
    return CT_OK;
}
