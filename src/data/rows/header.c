/* Finding a table's header, and a model's columns in it. */
#include "data/rows/cells.h"
#include "data/rows/reader.h"

constexpr int MOST_TITLE_ROWS = 20;

/* Looks for a model's columns in the current row. Returns the first that it lacks, or their count.
 */
static uint32_t match_columns(ct_row_reader *r) {
    const ct_names *columns = &r->schema->columns;
    char digits[24];
    for (size_t column = 0; column < r->uses.count; column++)
        r->uses.items[column] = (ct_table_column_use){-1, CT_NO_NAME, CT_NO_NAME};
    for (size_t place = r->table.cells.count; place-- > 0;) {
        uint32_t column = ct_names_find(columns, r->table.cells.items[place]);
        if (column != CT_NO_NAME)
            r->uses.items[column].place = (int)place;
    }
    uint32_t column = 0;
    for (; column < r->uses.count; column++) {
        int *place = &r->uses.items[column].place;
        if (*place < 0 &&
            (*place = ct_find_cell(&r->table, ct_names_text(columns, column, digits))) < 0)
            break;
    }
    return column;
}

/* A title may be the target's name, and nothing else. */
static bool is_title(const ct_table *table) {
    size_t full = 0;
    for (size_t place = 0; place < table->cells.count; place++)
        full += *table->cells.items[place] != '\0';
    return full < 2 && table->delimiter != ' ';
}

/* The header is the first row that has all of a model's columns; else the first with the target. */
static ct_status find_header(ct_row_reader *r, const char *target) {
    char first[200] = "", digits[24];
    uint32_t lacking = 0;
    bool lists_columns = false;
    for (int row = 0; row < MOST_TITLE_ROWS; row++) {
        CT_TRY(ct_table_next(&r->table));
        uint32_t matched = match_columns(r);
        if (r->uses.count ? matched == r->uses.count
                          : target && ct_find_cell(&r->table, target) >= 0 &&
                                (r->schema->frozen || !is_title(&r->table)))
            return CT_OK;
        lacking = CT_MAX(lacking, matched);
        const char *comma = target && !r->schema->frozen ? strrchr(target, ',') : nullptr;
        lists_columns |= comma && comma[1] && ct_find_cell(&r->table, comma + 1) >= 0;
        for (size_t i = 0; row == 0 && i < r->table.cells.count; i++)
            ct_format(first + strlen(first), sizeof first - strlen(first), "%s%s", i ? ", " : "",
                      r->table.cells.items[i]);
    }
    if (!*first)
        return ct_input_refuse(&r->input, CT_BAD_INPUT, "the file is empty");
    if (!target)
        return ct_input_refuse(
            &r->input, CT_BAD_USAGE,
            "name the column to predict with `target`, or give its number; the first row has: %s",
            first);
    if (lists_columns)
        return ct_input_refuse(&r->input, CT_BAD_USAGE, CT_SEVERAL_LABELS);
    return ct_input_refuse(
        &r->input, CT_BAD_INPUT, "%s column '%s'; the first row has: %s",
        r->uses.count ? "the model needs the" : "there is no",
        r->uses.count ? ct_names_text(&r->schema->columns, lacking, digits) : target, first);
}

static ct_status list_unused_columns(ct_row_reader *r) {
    bool *used = CT_ZEROED(bool, r->header_width);
    if (!used)
        return CT_NO_MEMORY;
    for (size_t column = 0; column < r->uses.count; column++)
        used[r->uses.items[column].place] = true;
    ct_status status = CT_OK;
    for (size_t place = 0; status == CT_OK && place < r->header_width; place++)
        if (!used[place] && (int)place != r->target_place && (int)place != r->weight_place &&
            *r->table.cells.items[place])
            status = ct_names_add(&r->schema->unused, r->table.cells.items[place], &(uint32_t){});
    free(used);
    return status;
}

/* Makes the current row 1, 2, 3 and so on, but for one place. Nothing is read. */
static ct_status number_columns(ct_row_reader *r, size_t width, size_t skipped) {
    constexpr size_t ROOM = 24;
    CT_TRY(CT_RESERVE(r->bare_names, ROOM * width));
    r->table.cells.count = 0;
    for (size_t place = 0; place < width; place++) {
        char *name = r->bare_names.items + ROOM * place;
        ct_format(name, ROOM, "%zu", place + 1);
        if (place != skipped)
            CT_TRY(CT_PUSH(r->table.cells, name));
    }
    return CT_OK;
}

/* From 1; or 0 if the target is no column's number. */
static size_t number_of(const char *target) {
    bool whole = target && strlen(target) < 9 && !target[strspn(target, "0123456789")];
    return whole ? strtoul(target, nullptr, 10) : 0;
}

static ct_status find_new_header(ct_row_reader *r) {
    const char *target = r->settings->target;
    size_t number = number_of(target), width = 0;
    bool header = true, stated = r->settings->no_header;
    if (number || stated)
        CT_TRY(ct_starts_with_header(&r->table, &header, &width));
    if (!number || number > width) {
        if (stated)
            return ct_input_refuse(&r->input, CT_BAD_USAGE,
                                   "with no header, `target` is a column's number, from 1 to %zu",
                                   width);
        CT_TRY(find_header(r, target));
        r->target_place = ct_find_cell(&r->table, target);
        return CT_OK;
    }
    if (header && !stated) {
        CT_TRY(ct_table_next(&r->table));
    } else {
        r->schema->bare_width = width;
        r->schema->bare_target = number - 1;
        CT_TRY(number_columns(r, width, SIZE_MAX));
    }
    int named = ct_find_cell(&r->table, target);
    r->target_place = named >= 0 ? named : (int)number - 1;
    return CT_OK;
}

/* New rows may lack the target. */
static ct_status find_bare_columns(ct_row_reader *r) {
    const ct_schema *schema = r->schema;
    size_t width;
    CT_TRY(ct_starts_with_header(&r->table, &(bool){}, &width));
    if (width != schema->bare_width && width + 1 != schema->bare_width)
        return ct_input_refuse(
            &r->input, CT_BAD_INPUT,
            "the model was fitted on %zu columns with no header, and this has %zu",
            schema->bare_width, width);
    CT_TRY(number_columns(r, width + (width < schema->bare_width),
                          width < schema->bare_width ? schema->bare_target : SIZE_MAX));
    if (match_columns(r) < r->uses.count)
        return ct_input_refuse(&r->input, CT_BAD_INPUT, "this lacks some of the model's columns");
    return CT_OK;
}

ct_status ct_start_table_rows(ct_row_reader *r) {
    const ct_schema *schema = r->schema;
    CT_TRY(ct_table_open(&r->table, &r->input, ""));
    CT_TRY(CT_RESERVE(r->uses, schema->columns.keys.count));
    r->uses.count = schema->columns.keys.count;
    r->weight_place = r->group_place = -1;
    if (!schema->frozen) {
        CT_TRY(find_new_header(r));
        r->header_width = r->table.cells.count;
        return ct_learn_columns(r);
    }
    CT_TRY(schema->bare_width ? find_bare_columns(r) : find_header(r, schema->target));
    r->header_width = r->table.cells.count;
    r->target_place = ct_find_cell(&r->table, schema->target);
    if (schema->weight_column)
        r->weight_place = ct_find_cell(&r->table, schema->weight_column);
    return list_unused_columns(r);
}
