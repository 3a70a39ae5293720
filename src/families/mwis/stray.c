/* Nearly any text has two words a line. These signs show that it is no list of edges. */
#include "families/mwis/readers.h"
#include "families/unused.h"
#include "io/row_shape.h"
#include <math.h>

/* Whether the text starts with the pattern, in which 9 is any digit. Gives what follows. */
static const char *past_pattern(const char *text, const char *pattern) {
    for (; *pattern; pattern++, text++)
        if (*pattern == '9' ? !ct_is_digit(*text) : *text != *pattern)
            return nullptr;
    return text;
}

static bool is_log_word(const char *cell) {
    cell += *cell == '[';
    size_t length = strlen(cell), word = strcspn(cell, "]:=/");
    const char *past_clock = past_pattern(cell, "99:99:99");
    if (past_pattern(cell, "9999-99-99") || (past_clock && *past_clock != ':'))
        return true;
    if (!ct_is_letter(*cell))
        return false;
    bool level = ct_choice_index("info|debug|warn|warning|error|trace", cell, word) >= 0;
    return (level && cell[1] < 'a') || cell[length - 1] == ':' || cell[word] == '=';
}

bool ct_is_stray_row(const ct_table *table) {
    const char *first = ct_table_cell(table, 0), *second = ct_table_cell(table, 1);
    return is_log_word(first) || is_log_word(second) || !strcmp(second, "=") ||
           !strcmp(second, ":") || ct_count_result_columns(table) >= 2 ||
           ct_cell_rank(first, "instance|iteration|iter|epoch|seed|theta|solver|algorithm") >= 0;
}

bool ct_is_measurement(const ct_table *table, const char *cell) {
    double number;
    return strpbrk(cell, ".,") && ct_table_parse(table, cell, &number) != CT_CELL_TEXT &&
           number != floor(number);
}

static bool is_spoilt_number(const char *name) {
    bool full_width_digit = !strncmp(name, "\xef\xbc", 2) && (name[2] & 0xf0) == 0x90;
    return full_width_digit || ct_is_spreadsheet_error(name) ||
           ct_choice_index("NA|N/A|NaN|inf|null|None", name, strlen(name)) >= 0 ||
           (strchr(name, '+') && ct_parse_number(name, &(double){}));
}

ct_status ct_check_vertex_names(ct_input *input, const ct_names *names) {
    bool numbers = false;
    for (size_t v = 0; names->text.count && !numbers && v < names->keys.count; v++)
        numbers = !(names->keys.items[v] & CT_NAME_IS_TEXT);
    for (size_t at = 0; numbers && at < names->text.count; at += strlen(names->text.items + at) + 1)
        if (is_spoilt_number(names->text.items + at))
            return ct_input_refuse(input, CT_BAD_INPUT,
                                   "'%.60s' stands among numbered vertices; write it as a plain "
                                   "number, or say `format` edges if it is a name",
                                   names->text.items + at);
    return CT_OK;
}
