#include "data/rows/cells.h"

static bool is_one_of(const char *words, const char *cell) {
    return ct_choice_index(words, cell, strlen(cell)) >= 0;
}

bool ct_is_missing_label(const char *cell) {
    return !*cell || is_one_of("NA|N/A|n.a.|<NA>|#N/A|NaN|null|?", cell);
}

bool ct_is_missing_number(const char *cell) {
    return ct_is_missing_label(cell) || is_one_of("none|unknown|missing|NaT|-|--|.", cell);
}

bool ct_parse_truth(const char *cell, double *number) {
    *number = ct_same_word(cell, "true");
    return *number != 0 || ct_same_word(cell, "false");
}

bool ct_looks_like_number(const ct_table *table, const char *cell) {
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

bool ct_has_unit(const char *cell) {
    cell += *cell == '-';
    const char *unit = cell + strspn(cell, "0123456789.,");
    if (!ct_is_digit(*cell))
        return false;
    if (*unit == ' ')
        return strlen(unit) <= 8 && !strpbrk(unit + 1, " 0123456789");
    return is_one_of("mg|g|kg|lb|lbs|oz|mm|cm|m|km|ft|in|ml|l|ms|s|min|h|k|kb|mb|gb|°|°C|°F", unit);
}

bool ct_names_an_id(const char *name) {
    size_t end = strlen(name);
    while (end && !ct_is_letter(name[end - 1]))
        end--;
    size_t start = end;
    while (start && ct_is_letter(name[start - 1]) &&
           !(start < end && name[start] <= 'Z' && name[start - 1] >= 'a'))
        start--;
    const char *word = name + start;
    return ct_choice_index("id|uuid|guid|key|no|nr|number|account|acct|iban|ssn|serial|phone|email|"
                           "name|surname|username|rowid|userid|rownames|idx",
                           word, end - start) >= 0 ||
           (!start && ct_choice_index("index|row|unnamed", word, end) >= 0);
}

static int folded(char c) {
    return ct_is_letter(c) ? c | 32 : c;
}

bool ct_nearly_same(const char *first, const char *second) {
    first = ct_skip_blanks(first);
    second = ct_skip_blanks(second);
    for (; *first && folded(*first) == folded(*second); first++)
        second++;
    return !*ct_skip_blanks(first) && !*ct_skip_blanks(second);
}

int ct_find_cell(const ct_table *table, const char *name) {
    int found = -1;
    for (size_t place = table->cells.count; place-- > 0;) {
        if (strcmp(table->cells.items[place], name) == 0)
            return (int)place;
        found = ct_nearly_same(table->cells.items[place], name) ? (int)place : found;
    }
    return found;
}
