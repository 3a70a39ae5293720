/* Which columns of a training table hold numbers, which hold categories, and which are left out. */
#include "data/rows/cells.h"
#include "data/rows/survey.h"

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

/* Finds a column that is no feature, and keeps its name. */
static ct_status find_aside(ct_row_reader *r, const char *name, const char *setting, int *place,
                            char **kept) {
    if (!name)
        return CT_OK;
    if ((*place = ct_find_cell(&r->table, name)) < 0)
        return ct_input_refuse(&r->input, CT_BAD_USAGE, "there is no column '%s' for `%s`", name,
                               setting);
    if (*place == r->target_place)
        return ct_input_refuse(&r->input, CT_BAD_USAGE, "`%s` names the target", setting);
    return (*kept = strdup(r->table.cells.items[*place])) ? CT_OK : CT_NO_MEMORY;
}

static ct_status heed_settings(ct_row_reader *r, ct_survey *surveys) {
    int place;
    for (const char *list = r->settings->ignore; list && *list;) {
        CT_TRY(take_listed(r, &list, "ignore", &place));
        surveys[place].ignored = true;
    }
    for (const char *list = r->settings->categorical; list && *list;) {
        CT_TRY(take_listed(r, &list, "categorical", &place));
        surveys[place].categorical = true;
    }
    for (const char *list = r->settings->columns; list && *list;) {
        CT_TRY(take_listed(r, &list, "columns", &place));
        surveys[place].listed = true;
    }
    CT_TRY(find_aside(r, r->settings->weight_column, "weight_column", &r->weight_place,
                      &r->schema->weight_column));
    CT_TRY(find_aside(r, r->settings->group, "group", &r->group_place, &r->schema->group_column));
    if (surveys[r->target_place].ignored)
        return ct_input_refuse(&r->input, CT_BAD_USAGE, "`ignore` names the target");
    return CT_OK;
}

static ct_status learn_target(ct_row_reader *r, const ct_survey *s) {
    ct_schema *schema = r->schema;
    const ct_names *classes = &r->settings->classes;
    if (!(schema->target = strdup(s->name)))
        return CT_NO_MEMORY;
    CT_TRY(ct_check_model_name(r, schema->target));
    schema->target_form = ct_form_of(s);
    schema->text_labels = s->categorical || ct_holds_text(s, true) ||
                          r->settings->class_numbers.count < classes->keys.count;
    char digits[24];
    for (uint32_t k = 0, label; schema->text_labels && k < classes->keys.count; k++)
        CT_TRY(ct_names_add(&schema->labels, ct_names_text(classes, k, digits), &label));
    return CT_OK;
}

static ct_status learn_column(ct_row_reader *r, const ct_survey *s, size_t place) {
    ct_schema *schema = r->schema;
    const char *name = s->name;
    if ((int)place == r->weight_place || (int)place == r->group_place)
        return CT_OK;
    if (r->settings->columns && !s->listed)
        return ct_schema_leave_out(schema, name, ct_not_listed);
    if (s->ignored)
        return ct_schema_leave_out(schema, name, "`ignore` names it");
    if (!*name) {
        ct_input_note(&r->input, "a column with no name, such as a row number, was left out");
        return CT_OK;
    }
    bool text = s->categorical || ct_holds_text(s, false) || (s->words && ct_names_an_id(name));
    if (!s->categorical && ct_has_unclear_dates(s))
        ct_input_note(&r->input, "dates that do not show whether the day or the month is first "
                                 "were taken as text; write them as 2026-03-01");
    const char *why = text || s->listed ? nullptr : ct_why_an_id(s, place, r->header_width == 2);
    if (why)
        return ct_schema_leave_out(schema, name, why);
    uint32_t column = (uint32_t)r->uses.count;
    CT_TRY(ct_check_model_name(r, name));
    if (ct_names_find(&schema->columns, name) != CT_NO_NAME || !strcmp(name, schema->target))
        return ct_input_fail(&r->input, "two columns are named '%s'", name);
    CT_TRY(ct_schema_add_column(schema, name, text, s->categorical, ct_form_of(s)));
    CT_TRY(CT_PUSH(r->uses, (ct_table_column_use){(int)place, CT_NO_NAME, CT_NO_NAME}));
    /* The numbers come first among the features, so that pooling categories moves none of them. */
    return text ? CT_OK : ct_find_feature(r, column, "", "", &r->uses.items[column].feature);
}

static ct_status learn(ct_row_reader *r, ct_survey *surveys) {
    for (size_t place = 0; place < r->header_width; place++)
        if (!(surveys[place].name = strdup(r->table.cells.items[place])))
            return CT_NO_MEMORY;
    CT_TRY(heed_settings(r, surveys));
    CT_TRY(ct_survey_first_rows(r, surveys));
    CT_TRY(learn_target(r, &surveys[r->target_place]));
    for (size_t place = 0; place < r->header_width; place++)
        if ((int)place != r->target_place)
            CT_TRY(learn_column(r, &surveys[place], place));
    return CT_OK;
}

ct_status ct_learn_columns(ct_row_reader *r) {
    ct_survey *surveys = CT_ZEROED(ct_survey, r->header_width);
    ct_status status = surveys ? learn(r, surveys) : CT_NO_MEMORY;
    for (size_t place = 0; surveys && place < r->header_width; place++)
        free(surveys[place].name);
    free(surveys);
    return status;
}
