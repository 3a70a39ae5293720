#include "data/rows/forms.h"

#include "data/rows/cells.h"

const char *const ct_form_names[CT_FORM_COUNT] = {"number",
                                                  "true or false",
                                                  "date",
                                                  "date, day first",
                                                  "date, month first",
                                                  "percentage",
                                                  "dollars",
                                                  "pounds",
                                                  "yen",
                                                  "euros"};

static const char *const marks[CT_FORM_COUNT] = {[CT_FORM_PERCENT] = "%", "$", "£", "¥", "€"};

static size_t blank_length(const char *at) {
    if (!strncmp(at, "\u00a0", 2))
        return 2;
    return strncmp(at, "\u202f", 3) ? *at == ' ' : 3;
}

/* The mark stands once, before or after the digits. Brackets around it all are a minus. */
static bool parse_marked(const ct_table *table, const char *cell, ct_cell_form form,
                         double *number) {
    const char *mark = strstr(cell, marks[form]), *end = cell + strlen(cell);
    char bare[64];
    if (!mark || (size_t)(end - cell) >= sizeof bare)
        return false;
    if (strpbrk(mark, "0123456789") && strpbrk(cell, "0123456789") < mark)
        return false;
    /* Where these currencies are written, a comma groups thousands. */
    bool grouped = form != CT_FORM_PERCENT && form != CT_FORM_EUROS && table->delimiter != ';';
    bool bracketed = strchr(cell, '(') && end[-1] == ')';
    size_t length = 0;
    for (const char *at = cell; at < end - bracketed;) {
        size_t skipped = at == mark ? strlen(marks[form]) : blank_length(at);
        if (grouped && *at == ',' && strspn(at + 1, "0123456789") == 3)
            skipped = 1;
        if (!skipped)
            bare[length++] = bracketed && *at == '(' ? '-' : *at;
        at += CT_MAX(skipped, 1);
    }
    bare[length] = '\0';
    return (grouped && ct_parse_number(bare, number)) ||
           ct_table_parse(table, bare, number) == CT_CELL_NUMBER;
}

bool ct_parse_form(const ct_table *table, const char *cell, ct_cell_form form, double *number) {
    if (form == CT_FORM_NUMBER)
        return ct_table_parse(table, cell, number) == CT_CELL_NUMBER;
    if (form == CT_FORM_TRUTH)
        return ct_parse_truth(cell, number);
    return ct_is_date_form(form) ? ct_parse_date(cell, form, number)
                                 : parse_marked(table, cell, form, number);
}
