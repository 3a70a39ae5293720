/* Tables as features: a number stays a number, and each category or empty cell gets an indicator.
 */
#include "data/rows/cells.h"
#include "data/rows/reader.h"

#include <math.h>

/* `column` is CT_NO_NAME for the target. */
static ct_status read_number(ct_row_reader *r, int place, uint32_t column, double *number) {
    const char *cell = ct_table_cell(&r->table, (size_t)place);
    ct_cell_form form =
        column == CT_NO_NAME ? r->schema->target_form : r->schema->column_forms.items[column];
    ct_cell_kind kind = ct_table_parse(&r->table, cell, number);
    /* A bare 0.05 among percentages could be 5% or 0.05%. */
    if (kind == CT_CELL_NUMBER && fabs(*number) <= CT_MOST_FEATURE &&
        (form != CT_FORM_PERCENT || *number == 0))
        return CT_OK;
    if (ct_parse_form(&r->table, cell, form, number) && fabs(*number) <= CT_MOST_FEATURE)
        return CT_OK;
    if (ct_parse_truth(cell, number) || ct_parse_date(cell, CT_FORM_DATE, number))
        return CT_OK;
    *number = NAN;
    if (ct_is_missing_number(cell)) {
        r->counts.missing_words += *cell && column != CT_NO_NAME;
        return CT_OK;
    }
    char what[120], digits[24];
    ct_format(what, sizeof what, "a number for '%.80s'",
              column == CT_NO_NAME ? r->schema->target
                                   : ct_names_text(&r->schema->columns, column, digits));
    if (form > CT_FORM_DATE)
        return ct_input_fail(&r->input,
                             "expected %s in the column's usual form (%s), found '%.40s'", what,
                             ct_form_names[form], cell);
    if (kind == CT_CELL_TEXT && !r->schema->frozen)
        return ct_input_fail(&r->input,
                             "expected %s, found '%.40s'; correct the cell, or name the column "
                             "with `categorical`%s",
                             what, cell, column == CT_NO_NAME ? "" : " or `ignore`");
    return ct_table_number(&r->table, (size_t)place, what, -CT_MOST_FEATURE, CT_MOST_FEATURE,
                           number);
}

static ct_status read_cell(ct_row_reader *r, uint32_t column) {
    ct_table_column_use *use = &r->uses.items[column];
    double number;
    if (r->schema->column_is_text.items[column]) {
        CT_TRY(ct_find_feature(r, column, CT_CATEGORY_MARK,
                               ct_table_cell(&r->table, (size_t)use->place), &use->feature));
        if (use->feature == CT_NO_NAME) {
            r->counts.unknown_categories++;
            CT_TRY(ct_find_feature(r, column, CT_RARE_MARK, "", &use->feature));
        }
        ct_add_to_row(r, use->feature, 1);
        return CT_OK;
    }
    CT_TRY(read_number(r, use->place, column, &number));
    if (use->feature == CT_NO_NAME)
        CT_TRY(ct_find_feature(r, column, "", "", &use->feature));
    ct_add_to_row(r, use->feature, number);
    if (isnan(number) && use->missing_feature == CT_NO_NAME)
        CT_TRY(ct_find_feature(r, column, CT_MISSING_MARK, "", &use->missing_feature));
    if (isnan(number))
        ct_add_to_row(r, use->missing_feature, 1);
    return CT_OK;
}

static uint32_t find_in_any_case(const ct_names *labels, const char *cell) {
    char digits[24];
    for (uint32_t k = 0; k < CT_MIN(labels->keys.count, CT_MOST_CLASSES); k++)
        if (ct_nearly_same(ct_names_text(labels, k, digits), cell))
            return k;
    return CT_NO_NAME;
}

/* A known class is taken as it is spelt, so stating the classes can keep "NA", or "a" beside "A".
 */
static ct_status read_label(ct_row_reader *r) {
    const char *cell = r->target_place < 0 ? "" : ct_table_cell(&r->table, (size_t)r->target_place);
    ct_names *labels = &r->schema->labels;
    r->label = NAN;
    if (!*cell)
        return CT_OK;
    if (!r->schema->text_labels)
        return read_number(r, r->target_place, CT_NO_NAME, &r->label);
    uint32_t label = ct_names_find(labels, cell);
    if (label == CT_NO_NAME) {
        label = find_in_any_case(labels, cell);
        r->counts.respelt_labels += label != CT_NO_NAME;
    }
    if (label == CT_NO_NAME) {
        if (ct_is_missing_label(cell))
            return CT_OK;
        CT_TRY(ct_check_model_name(r, cell));
        CT_TRY(ct_names_add(labels, cell, &label));
    }
    r->label = label;
    return CT_OK;
}

static ct_status read_weight_and_group(ct_row_reader *r) {
    if (r->group_place >= 0) {
        const char *cell = ct_table_cell(&r->table, (size_t)r->group_place);
        double number;
        if (!*cell)
            return ct_input_fail(&r->input, "the group is missing");
        /* 7 and 7.0 are one group. */
        bool small = ct_parse_number(cell, &number) && fabs(number) < 1e15;
        r->group = small ? ct_entry_hash(0, number) : ct_hash(cell, strlen(cell), 0);
    }
    if (r->weight_place < 0)
        return CT_OK;
    return ct_table_number(&r->table, (size_t)r->weight_place, "a weight", 0, CT_MOST_WEIGHT,
                           &r->weight);
}

/* A row of empty cells counts. So does an empty line in a table of one column, if a row follows. */
static ct_status next_row_to_predict(ct_row_reader *r) {
    if (r->rows_waiting) {
        r->table.cells.count = --r->rows_waiting ? 0 : r->cells_waiting;
        return CT_OK;
    }
    for (size_t empty_lines = 0;; empty_lines++) {
        char *line;
        CT_TRY(ct_input_line(&r->input, &line));
        if ((r->ended = !line))
            return CT_OK;
        char first = *ct_skip_blanks(line);
        if (first == '\x1a' || (!first && !(r->table.delimiter == '\t' && strchr(line, '\t'))))
            continue;
        CT_TRY(ct_table_split(&r->table, line));
        if (r->header_width == 1 && empty_lines) {
            r->rows_waiting = empty_lines;
            r->cells_waiting = r->table.cells.count;
            r->table.cells.count = 0;
        }
        return CT_OK;
    }
}

static ct_status next_row_to_learn(ct_row_reader *r) {
    CT_TRY(ct_table_next(&r->table));
    r->ended = !r->table.cells.count;
    return ct_refuse_totals(r);
}

ct_status ct_next_table_row(ct_row_reader *r) {
    ct_table *table = &r->table;
    CT_TRY(r->settings->every_row ? next_row_to_predict(r) : next_row_to_learn(r));
    if (r->ended)
        return CT_OK;
    ct_table_trim(table, r->header_width);
    if (table->cells.count && table->cells.count != r->header_width)
        return ct_input_fail(&r->input, "%zu cells, where the header has %zu", table->cells.count,
                             r->header_width);
    CT_TRY(ct_reserve_row(r, 2 * r->uses.count));
    for (uint32_t column = 0; column < r->uses.count; column++)
        CT_TRY(read_cell(r, column));
    CT_TRY(read_label(r));
    return isnan(r->label) ? CT_OK : read_weight_and_group(r);
}
