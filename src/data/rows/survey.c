#include "data/rows/survey.h"

#include "data/rows/cells.h"

constexpr int LEAST_ROWS_FOR_IDS = 10;

static void add_variety(ct_variety *seen, uint64_t hash) {
    for (size_t i = 0; i < seen->count; i++)
        if (seen->hashes[i] == hash)
            return;
    if (seen->count < CT_FEW_VALUES)
        seen->hashes[seen->count++] = hash;
}

static ct_status survey_cell(ct_survey *s, const ct_table *table, size_t place, ct_hash_set *seen) {
    const char *cell = table->cells.items[place];
    uint64_t hash = ct_hash(cell, strlen(cell), place);
    double number;
    if (ct_is_missing_number(cell))
        return CT_OK;
    s->filled++;
    for (ct_cell_form form = 0; form < CT_FORM_COUNT; form++)
        if (form >= CT_FORM_PERCENT || s->agreeing[form] + 1 == s->filled)
            s->agreeing[form] += ct_parse_form(table, cell, form, &number);
    bool is_number = ct_looks_like_number(table, cell), has_unit = !is_number && ct_has_unit(cell);
    add_variety(is_number || has_unit ? &s->quantities : &s->other_values, hash);
    if (is_number)
        s->numbers++;
    else if (has_unit)
        s->with_unit++;
    else if (ct_parse_date(cell, CT_FORM_DATE, &number))
        s->dates++;
    else if (ct_parse_truth(cell, &number))
        s->truths++;
    else
        s->words++;
    if (!is_number || cell[strspn(cell, "0123456789")] || !ct_parse_number(cell, &number))
        return CT_OK;
    if (!s->whole++)
        s->first = number;
    else
        s->steps_of_one += number == s->last + 1;
    s->last = number;
    s->repeats += ct_hash_set_has(seen, hash);
    return ct_hash_set_add(seen, hash);
}

static ct_status survey_row(ct_survey *surveys, const ct_table *table, size_t width,
                            ct_hash_set *seen) {
    uint64_t hash = width;
    width = CT_MIN(width, table->cells.count);
    for (size_t place = 0; place < width; place++)
        hash = ct_hash(table->cells.items[place], strlen(table->cells.items[place]), hash);
    if (ct_hash_set_has(seen, hash))
        return CT_OK;
    for (size_t place = 0; place < width; place++)
        CT_TRY(survey_cell(&surveys[place], table, place, seen));
    return ct_hash_set_add(seen, hash);
}

ct_status ct_survey_first_rows(ct_row_reader *r, ct_survey *surveys) {
    ct_input preview;
    ct_table ahead;
    ct_hash_set seen = {};
    ct_status status = ct_table_preview(&r->table, &preview, &ahead);
    while (status == CT_OK && (status = ct_table_next(&ahead)) == CT_OK && ahead.cells.count)
        status = survey_row(surveys, &ahead, r->header_width, &seen);
    free(seen.slots);
    ct_table_close(&ahead);
    ct_input_close(&preview);
    return status;
}

bool ct_has_unclear_dates(const ct_survey *s) {
    return s->filled && s->agreeing[CT_FORM_DAY_FIRST] == s->filled &&
           s->agreeing[CT_FORM_MONTH_FIRST] == s->filled;
}

static ct_cell_form unanimous_form(const ct_survey *s) {
    for (ct_cell_form form = 0; form < CT_FORM_COUNT && !ct_has_unclear_dates(s); form++)
        if (s->agreeing[form] == s->filled)
            return form;
    return CT_FORM_NUMBER;
}

ct_cell_form ct_form_of(const ct_survey *s) {
    for (ct_cell_form form = CT_FORM_PERCENT; form < CT_FORM_COUNT; form++)
        if (2 * s->agreeing[form] > s->filled)
            return form;
    return unanimous_form(s);
}

/* A column that is mostly quantities is numeric, so that a stray word or a unit in it is an error,
 * and does not turn every number into a category. */
bool ct_holds_text(const ct_survey *s, bool is_target) {
    size_t plain = s->numbers + s->dates, others = s->words + s->truths + s->with_unit;
    if (!others || plain > 2 * others || unanimous_form(s) >= CT_FORM_DATE)
        return false;
    if (!s->words && !s->truths && s->numbers)
        return false;
    if (!s->words && !s->with_unit)
        return is_target;
    return s->quantities.count < CT_FEW_VALUES || s->other_values.count > 2;
}

const char *ct_why_an_id(const ct_survey *s, size_t place, bool alone) {
    const char *name = s->name;
    if (s->whole < LEAST_ROWS_FOR_IDS || s->whole < s->numbers || 10 * s->repeats > s->whole)
        return nullptr;
    if (ct_names_an_id(name))
        return "it holds ids";
    bool counts = s->steps_of_one + 1 == s->whole && (s->first <= 1 || place == 0);
    bool measures =
        ct_choice_index("x|t|time|hour|day|week|month|year|age", name, strlen(name)) >= 0;
    return counts && !measures && !alone ? "it numbers the rows" : nullptr;
}
