/* What the cells of a row hold: headings and numbers. */
#include "io/table.h"

bool ct_may_group(const char *start, const char *at) {
    const char *first = at;
    while (first > start && ct_is_digit(first[-1]))
        first--;
    return at - first >= 1 && at - first <= 3 && *first != '0' && strspn(at + 1, "0123456789") == 3;
}

const char *ct_table_cell(const ct_table *table, size_t column) {
    return column < table->cells.count ? table->cells.items[column] : "";
}

int ct_cell_rank(const char *cell, const char *names) {
    char plain[64];
    size_t length = 0;
    bool letters = false;
    for (const char *at = cell; *at && *at != '(' && *at != '[' && length < sizeof plain; at++) {
        letters |= ct_is_letter(*at);
        if (ct_is_letter(*at) || ct_is_digit(*at))
            plain[length++] = *at;
    }
    /* Most cells are numbers, which are no names. */
    return length && !letters ? -1 : ct_choice_index(names, plain, length);
}

int ct_table_column(const ct_table *table, const char *names) {
    int best = -1, best_rank = 0;
    for (size_t column = 0; column < table->cells.count; column++) {
        int rank = ct_cell_rank(table->cells.items[column], names);
        if (rank >= 0 && (best < 0 || rank < best_rank)) {
            best = (int)column;
            best_rank = rank;
        }
    }
    return best;
}

/* Copies a number in the C form, given its decimal mark. The other mark may group thousands. */
static bool normalise(const char *cell, char mark, char *plain, size_t size) {
    size_t length = 0;
    bool past_mark = false;
    for (const char *at = cell; *at; at++) {
        if (length + 1 == size)
            return false;
        bool groups = *at == (mark == '.' ? ',' : '.');
        if (groups &&
            (past_mark || !(ct_may_group(cell, at) ||
                            (at - cell > 3 && at[-4] == *at && strspn(at + 1, "0123456789") == 3))))
            return false;
        past_mark |= *at == mark;
        if (!groups)
            plain[length++] = (char)(*at == mark ? '.' : *at);
    }
    plain[length] = '\0';
    return true;
}

ct_cell_kind ct_table_parse(const ct_table *table, const char *cell, double *number) {
    bool points_are_usual =
        table->decimal_mark ? table->decimal_mark == '.' : table->delimiter != ';';
    if (points_are_usual && ct_parse_number(cell, number))
        return CT_CELL_NUMBER;
    char plain[80];
    double with_point = 0, with_comma = 0;
    bool point = normalise(cell, '.', plain, sizeof plain) && ct_parse_number(plain, &with_point);
    bool comma = normalise(cell, ',', plain, sizeof plain) && ct_parse_number(plain, &with_comma);
    *number = point && (points_are_usual || !comma) ? with_point : with_comma;
    if (point && comma && !table->decimal_mark && strchr(cell, points_are_usual ? ',' : '.'))
        return CT_CELL_AMBIGUOUS;
    return point || comma ? CT_CELL_NUMBER : CT_CELL_TEXT;
}

ct_status ct_table_number(ct_table *table, size_t column, const char *what, double least,
                          double most, double *number) {
    const char *cell = ct_table_cell(table, column);
    ct_cell_kind kind = ct_table_parse(table, cell, number);
    if (kind == CT_CELL_NUMBER)
        return ct_input_check_range(table->input, what, least, most, *number);
    if (kind == CT_CELL_AMBIGUOUS)
        return ct_input_fail(table->input,
                             "'%s' could have a decimal mark or a thousands separator; save the "
                             "file without thousands separators, or with decimal points",
                             cell);
    if (!*cell)
        return ct_input_fail(table->input, "%s is missing", what);
    return ct_input_fail(table->input, "expected %s, found '%.40s'", what, cell);
}
