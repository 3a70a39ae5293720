/* Rows of totals in a table, which would pass for data. "Total" or "average" may be a category
 * too, so among categories the word is refused only if it ends up standing nearly alone. */
#include "data/rows/reader.h"

constexpr int MOST_SUMMARY_ROWS = 2;

typedef enum summary { NO_SUMMARY, PERHAPS_A_CATEGORY, SURELY_A_SUMMARY } summary;

static summary summary_in(const char *cell) {
    if (!ct_is_letter(*cell) || !strchr("agmst", *cell | 32))
        return NO_SUMMARY;
    size_t length = strcspn(cell, ":(");
    while (cell[length - 1] == ' ')
        length--;
    if (ct_choice_index("totals|subtotal|sub-total|grand total", cell, length) >= 0)
        return SURELY_A_SUMMARY;
    return ct_choice_index("total|sum|average|avg|mean", cell, length) >= 0 ? PERHAPS_A_CATEGORY
                                                                            : NO_SUMMARY;
}

static ct_status refuse(ct_row_reader *r) {
    return ct_input_fail(&r->input, "this looks like a row of totals; remove it or, if the word is "
                                    "a category, name its column with `categorical`");
}

static void suspect(ct_row_reader *r) {
    if (!r->summary_rows++)
        r->summary_line = r->input.line_number;
}

static ct_status judge_in_column(ct_row_reader *r, uint32_t column, const char *cell, bool sure) {
    const ct_schema *schema = r->schema;
    if (!schema->column_is_text.items[column])
        return refuse(r);
    uint32_t feature = CT_NO_NAME;
    if (schema->frozen)
        CT_TRY(ct_find_feature(r, column, CT_CATEGORY_MARK, cell, &feature));
    if (feature != CT_NO_NAME || schema->column_is_stated.items[column])
        return CT_OK;
    suspect(r);
    return sure ? refuse(r) : CT_OK;
}

ct_status ct_refuse_totals(ct_row_reader *r) {
    if (r->ended) {
        if (!r->summary_rows || r->summary_rows > MOST_SUMMARY_ROWS || r->input.out_of_order)
            return CT_OK;
        r->input.line_number = r->summary_line;
        return refuse(r);
    }
    int place = 0;
    while ((size_t)place + 1 < r->table.cells.count && !*r->table.cells.items[place])
        place++;
    const char *cell = r->table.cells.items[place];
    summary kind = summary_in(cell);
    if (kind == NO_SUMMARY)
        return CT_OK;
    for (uint32_t column = 0; column < r->uses.count; column++)
        if (r->uses.items[column].place == place)
            return judge_in_column(r, column, cell, kind == SURELY_A_SUMMARY);
    if (place == r->target_place && r->schema->text_labels &&
        (r->schema->frozen || r->settings->classes.keys.count))
        return CT_OK;
    suspect(r);
    return kind == SURELY_A_SUMMARY ? refuse(r) : CT_OK;
}
