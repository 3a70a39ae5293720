/* Tables as features: a number stays a number, and each category or empty cell gets an indicator.
 */
#include "fit/reader.h"
#include "io/json.h"
#include <math.h>

constexpr int MOST_TITLE_ROWS = 20;

static bool is_missing(const char *cell) {
    return !*cell || ct_choice_index("NA|N/A|NaN|null|none|?|#N/A|-", cell, strlen(cell)) >= 0;
}

/* A model keeps its names as JSON, and could not match others again. */
static ct_status check_name(ct_row_reader *r, const char *name) {
    ct_status status = ct_check_utf8(name);
    return status == CT_BAD_INPUT
               ? ct_input_fail(&r->input, "a name or category is not UTF-8; save the file as UTF-8")
               : status;
}

/* Letter case matters only if it has to. */
static int find_cell(const ct_table *table, const char *name) {
    int found = -1;
    for (size_t place = table->cells.count; place-- > 0;) {
        if (strcmp(table->cells.items[place], name) == 0)
            return (int)place;
        found = ct_same_word(table->cells.items[place], name) ? (int)place : found;
    }
    return found;
}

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
            (*place = find_cell(&r->table, ct_names_text(columns, column, digits))) < 0)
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
    for (int row = 0; row < MOST_TITLE_ROWS; row++) {
        CT_TRY(ct_table_next(&r->table));
        uint32_t matched = match_columns(r);
        if (r->uses.count ? matched == r->uses.count
                          : target && find_cell(&r->table, target) >= 0 &&
                                (r->schema->frozen || !is_title(&r->table)))
            return CT_OK;
        lacking = CT_MAX(lacking, matched);
        for (size_t i = 0; row == 0 && i < r->table.cells.count; i++)
            ct_format(first + strlen(first), sizeof first - strlen(first), "%s%s", i ? ", " : "",
                      r->table.cells.items[i]);
    }
    if (!*first)
        return ct_input_refuse(&r->input, CT_BAD_INPUT, "the file is empty");
    if (!target)
        return ct_input_refuse(&r->input, CT_BAD_USAGE,
                               "name the column to predict with --target; the first row has: %s",
                               first);
    return ct_input_refuse(
        &r->input, CT_BAD_INPUT, "%s column '%s'; the first row has: %s",
        r->uses.count ? "the model needs the" : "there is no",
        r->uses.count ? ct_names_text(&r->schema->columns, lacking, digits) : target, first);
}

/* Also "$12", "5%" and "1 944", which must not pass for categories. */
static bool looks_like_number(const ct_table *table, const char *cell) {
    static const char *const marks[] = {"$", "€", "£", "¥", "%", "\u00a0", "\u202f", " "};
    char bare[64];
    size_t length = 0;
    while (*cell && length + 1 < sizeof bare) {
        size_t skipped = 0;
        for (size_t i = 0; !skipped && i < CT_COUNT_OF(marks); i++)
            skipped = strncmp(cell, marks[i], strlen(marks[i])) ? 0 : strlen(marks[i]);
        size_t digits = strspn(cell + skipped, "0123456789");
        if (skipped && (!length || digits == 0 || digits == 3))
            cell += skipped;
        else
            bare[length++] = *cell++;
    }
    bare[length] = '\0';
    return ct_table_parse(table, bare, &(double){}) != CT_CELL_TEXT;
}

/* A column that is mostly numbers is numeric, so that a stray word in it is an error, not a
 * category. */
static ct_status vote_on_columns(ct_row_reader *r, int64_t *leads) {
    ct_input preview;
    ct_table ahead;
    ct_status status = ct_table_preview(&r->table, &preview, &ahead);
    while (status == CT_OK && (status = ct_table_next(&ahead)) == CT_OK && ahead.cells.count)
        for (size_t place = 0; place < CT_MIN(ahead.cells.count, r->header_width); place++)
            if (!is_missing(ahead.cells.items[place]))
                leads[place] += looks_like_number(&ahead, ahead.cells.items[place]) ? 1 : -2;
    ct_table_close(&ahead);
    ct_input_close(&preview);
    return status;
}

static ct_status learn_columns(ct_row_reader *r, int64_t *leads) {
    ct_schema *schema = r->schema;
    CT_VECTOR(size_t) places = {};
    ct_status status = (schema->target = strdup(r->table.cells.items[r->target_place]))
                           ? check_name(r, schema->target)
                           : CT_NO_MEMORY;
    for (size_t place = 0; status == CT_OK && place < r->header_width; place++) {
        const char *name = r->table.cells.items[place];
        uint32_t column;
        if (!*name)
            ct_input_note(&r->input, "a column with no name, such as a row number, was left out");
        if (!*name || (int)place == r->target_place)
            continue;
        status = ct_names_add(&schema->columns, name, &column);
        if (status == CT_OK && (column < places.count || !strcmp(name, schema->target)))
            status = ct_input_fail(&r->input, "two columns are named '%s'", name);
        if (status == CT_OK)
            status = CT_PUSH(places, place);
    }
    if (status == CT_OK)
        status = vote_on_columns(r, leads);
    schema->text_labels = leads[r->target_place] < 0;
    for (size_t column = 0; status == CT_OK && column < places.count; column++)
        if ((status = CT_PUSH(schema->column_is_text, leads[places.items[column]] < 0)) == CT_OK)
            status = CT_PUSH(
                r->uses, (ct_table_column_use){(int)places.items[column], CT_NO_NAME, CT_NO_NAME});
    free(places.items);
    return status;
}

ct_status ct_start_table_rows(ct_row_reader *r, const char *target) {
    const ct_schema *schema = r->schema;
    target = schema->frozen ? schema->target : target;
    CT_TRY(ct_table_open(&r->table, &r->input, ""));
    CT_TRY(CT_RESERVE(r->uses, schema->columns.keys.count));
    r->uses.count = schema->columns.keys.count;
    CT_TRY(find_header(r, target));
    r->header_width = r->table.cells.count;
    r->target_place = find_cell(&r->table, target);
    if (schema->frozen)
        return CT_OK;
    int64_t *leads = CT_ZEROED(int64_t, r->header_width);
    ct_status status = leads ? learn_columns(r, leads) : CT_NO_MEMORY;
    free(leads);
    return status;
}

static ct_status find_feature(ct_row_reader *r, uint32_t column, const char *mark, const char *cell,
                              uint32_t *feature) {
    char digits[24];
    const char *name = ct_names_text(&r->schema->columns, column, digits);
    CT_TRY(CT_RESERVE(r->key, strlen(name) + strlen(cell) + 2));
    stpcpy(stpcpy(stpcpy(r->key.items, name), mark), cell);
    size_t known = r->schema->features.keys.count;
    CT_TRY(ct_schema_feature(r->schema, r->key.items, feature));
    return *feature < known ? CT_OK : check_name(r, r->key.items);
}

static ct_status read_number(ct_row_reader *r, int place, const char *name, double *number) {
    const char *cell = ct_table_cell(&r->table, (size_t)place);
    if (ct_table_parse(&r->table, cell, number) == CT_CELL_NUMBER &&
        fabs(*number) <= CT_MOST_FEATURE)
        return CT_OK;
    *number = NAN;
    if (is_missing(cell))
        return CT_OK;
    char what[120];
    ct_format(what, sizeof what, "a number for '%.80s'", name);
    return ct_table_number(&r->table, (size_t)place, what, -CT_MOST_FEATURE, CT_MOST_FEATURE,
                           number);
}

static ct_status read_cell(ct_row_reader *r, uint32_t column) {
    ct_table_column_use *use = &r->uses.items[column];
    double number;
    if (r->schema->column_is_text.items[column]) {
        CT_TRY(find_feature(r, column, CT_CATEGORY_MARK,
                            ct_table_cell(&r->table, (size_t)use->place), &use->feature));
        r->unknown_categories += use->feature == CT_NO_NAME;
        ct_add_to_row(r, use->feature, 1);
        return CT_OK;
    }
    char digits[24];
    bool numbered = !(r->schema->columns.keys.items[column] & CT_NAME_IS_TEXT);
    CT_TRY(read_number(r, use->place,
                       numbered ? "its column" : ct_names_text(&r->schema->columns, column, digits),
                       &number));
    if (use->feature == CT_NO_NAME)
        CT_TRY(find_feature(r, column, "", "", &use->feature));
    ct_add_to_row(r, use->feature, number);
    if (isnan(number) && use->missing_feature == CT_NO_NAME)
        CT_TRY(find_feature(r, column, CT_MISSING_MARK, "", &use->missing_feature));
    if (isnan(number))
        ct_add_to_row(r, use->missing_feature, 1);
    return CT_OK;
}

static ct_status read_label(ct_row_reader *r) {
    const char *cell = r->target_place < 0 ? "" : ct_table_cell(&r->table, (size_t)r->target_place);
    uint32_t label;
    r->label = NAN;
    if (!*cell)
        return CT_OK;
    if (!r->schema->text_labels)
        return read_number(r, r->target_place, r->schema->target, &r->label);
    size_t known = r->schema->labels.keys.count;
    CT_TRY(ct_names_add(&r->schema->labels, cell, &label));
    r->label = label;
    return label < known ? CT_OK : check_name(r, cell);
}

ct_status ct_next_table_row(ct_row_reader *r) {
    ct_table *table = &r->table;
    CT_TRY(ct_table_next(table));
    if ((r->ended = !table->cells.count))
        return CT_OK;
    ct_table_trim(table, r->header_width);
    if (table->cells.count != r->header_width)
        return ct_input_fail(&r->input, "%zu cells, where the header has %zu", table->cells.count,
                             r->header_width);
    CT_TRY(ct_reserve_row(r, 2 * r->uses.count));
    for (uint32_t column = 0; column < r->uses.count; column++)
        CT_TRY(read_cell(r, column));
    return read_label(r);
}
