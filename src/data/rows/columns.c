/* Which columns of a training table hold numbers, which hold categories, and which are left out. */
#include "base/random.h"
#include "data/rows/cells.h"
#include "data/rows/reader.h"
#include <math.h>

constexpr int FEW_VALUES = 6;
constexpr int LEAST_ROWS_FOR_IDS = 10;

/* The first few distinct values. */
typedef struct variety {
    size_t count;
    uint64_t hashes[FEW_VALUES];
} variety;

/* What the options say of a column, and what the first distinct rows hold in it. */
typedef struct survey {
    char *name; /* a copy, as looking ahead may move the header */
    bool ignored, categorical;
    size_t numbers, dates, truths, with_unit, words;
    variety quantities, other_values;
    size_t whole, steps_of_one, repeats; /* among the numbers */
    double first, last;
} survey;

static void add_variety(variety *seen, uint64_t hash) {
    for (size_t i = 0; i < seen->count; i++)
        if (seen->hashes[i] == hash)
            return;
    if (seen->count < FEW_VALUES)
        seen->hashes[seen->count++] = hash;
}

static ct_status survey_cell(survey *s, const ct_table *table, size_t place, ct_hash_set *seen) {
    const char *cell = table->cells.items[place];
    uint64_t hash = ct_hash(cell, strlen(cell), place);
    double number;
    if (ct_is_missing_number(cell))
        return CT_OK;
    bool is_number = ct_looks_like_number(table, cell), has_unit = !is_number && ct_has_unit(cell);
    add_variety(is_number || has_unit ? &s->quantities : &s->other_values, hash);
    if (is_number)
        s->numbers++;
    else if (has_unit)
        s->with_unit++;
    else if (ct_parse_date(cell, &number))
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

static ct_status survey_row(survey *surveys, const ct_table *table, size_t width,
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

static ct_status survey_first_rows(ct_row_reader *r, survey *surveys) {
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

/* A column that is mostly quantities is numeric, so that a stray word or a unit in it is an error,
 * and does not turn every number into a category. */
static bool holds_text(const survey *s, bool is_target) {
    size_t plain = s->numbers + s->dates, others = s->words + s->truths + s->with_unit;
    if (!others || plain > 2 * others)
        return false;
    if (!s->words && !s->truths && s->numbers)
        return false;
    if (!s->words && !s->with_unit)
        return is_target;
    return s->quantities.count < FEW_VALUES || s->other_values.count > 2;
}

/* Why a column of numbers only tells the rows apart; or NULL. */
static const char *why_an_id(const survey *s, const char *name, size_t place, bool alone) {
    if (s->whole < LEAST_ROWS_FOR_IDS || s->whole < s->numbers || 10 * s->repeats > s->whole)
        return nullptr;
    if (ct_names_an_id(name))
        return "it holds ids";
    bool counts = s->steps_of_one + 1 == s->whole && (s->first <= 1 || place == 0);
    bool measures =
        ct_choice_index("x|t|time|hour|day|week|month|year|age", name, strlen(name)) >= 0;
    return counts && !measures && !alone ? "it numbers the rows" : nullptr;
}

/* A name may have commas of its own, so the longest that fits is taken. */
static ct_status take_listed(ct_row_reader *r, const char **list, const char *flag, int *place) {
    const char *start = ct_skip_blanks(*list);
    char *name = strndup(start, strcspn(start, "\n")), *comma;
    if (!name)
        return CT_NO_MEMORY;
    while ((*place = ct_find_cell(&r->table, name)) < 0 && (comma = strrchr(name, ',')))
        *comma = '\0';
    *list = start + strlen(name);
    *list += **list != '\0';
    ct_status status = CT_OK;
    if (*place < 0)
        status = ct_input_refuse(&r->input, CT_BAD_USAGE, "there is no column '%s' for `%s`", name,
                                 flag);
    free(name);
    return status;
}

static ct_status heed_settings(ct_row_reader *r, survey *surveys) {
    int place;
    for (const char *list = r->settings->ignore; list && *list;) {
        CT_TRY(take_listed(r, &list, "ignore", &place));
        surveys[place].ignored = true;
    }
    for (const char *list = r->settings->categorical; list && *list;) {
        CT_TRY(take_listed(r, &list, "categorical", &place));
        surveys[place].categorical = true;
    }
    if (surveys[r->target_place].ignored)
        return ct_input_refuse(&r->input, CT_BAD_USAGE, "`ignore` names the target");
    return CT_OK;
}

static ct_status learn_target(ct_row_reader *r, const survey *s) {
    ct_schema *schema = r->schema;
    const ct_names *classes = &r->settings->classes;
    if (!(schema->target = strdup(s->name)))
        return CT_NO_MEMORY;
    CT_TRY(ct_check_model_name(r, schema->target));
    schema->text_labels = s->categorical || holds_text(s, true) ||
                          r->settings->class_numbers.count < classes->keys.count;
    char digits[24];
    for (uint32_t k = 0, label; schema->text_labels && k < classes->keys.count; k++)
        CT_TRY(ct_names_add(&schema->labels, ct_names_text(classes, k, digits), &label));
    return CT_OK;
}

static ct_status learn_column(ct_row_reader *r, const survey *s, size_t place) {
    ct_schema *schema = r->schema;
    const char *name = s->name;
    if (s->ignored)
        return ct_schema_leave_out(schema, name, "`ignore` names it");
    if (!*name) {
        ct_input_note(&r->input, "a column with no name, such as a row number, was left out");
        return CT_OK;
    }
    bool text = s->categorical || holds_text(s, false) || (s->words && ct_names_an_id(name));
    const char *why = text ? nullptr : why_an_id(s, name, place, r->header_width == 2);
    if (why)
        return ct_schema_leave_out(schema, name, why);
    uint32_t column;
    CT_TRY(ct_check_model_name(r, name));
    CT_TRY(ct_names_add(&schema->columns, name, &column));
    if (column < r->uses.count || !strcmp(name, schema->target))
        return ct_input_fail(&r->input, "two columns are named '%s'", name);
    CT_TRY(CT_PUSH(schema->column_is_text, text));
    CT_TRY(CT_PUSH(schema->column_is_stated, s->categorical));
    CT_TRY(CT_PUSH(r->uses, (ct_table_column_use){(int)place, CT_NO_NAME, CT_NO_NAME}));
    /* The numbers come first among the features, so that pooling categories moves none of them. */
    return text ? CT_OK : ct_find_feature(r, column, "", "", &r->uses.items[column].feature);
}

static ct_status learn(ct_row_reader *r, survey *surveys) {
    for (size_t place = 0; place < r->header_width; place++)
        if (!(surveys[place].name = strdup(r->table.cells.items[place])))
            return CT_NO_MEMORY;
    CT_TRY(heed_settings(r, surveys));
    CT_TRY(survey_first_rows(r, surveys));
    CT_TRY(learn_target(r, &surveys[r->target_place]));
    for (size_t place = 0; place < r->header_width; place++)
        if ((int)place != r->target_place)
            CT_TRY(learn_column(r, &surveys[place], place));
    return CT_OK;
}

ct_status ct_learn_columns(ct_row_reader *r) {
    survey *surveys = CT_ZEROED(survey, r->header_width);
    ct_status status = surveys ? learn(r, surveys) : CT_NO_MEMORY;
    for (size_t place = 0; surveys && place < r->header_width; place++)
        free(surveys[place].name);
    free(surveys);
    return status;
}
