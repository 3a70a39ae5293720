#include "families/unused.h"

/* Parts of names that state a constraint whatever the value is. */
static const char *const constraint_parts[] = {"window",   "preced",    "predecess",    "successor",
                                               "depends",  "dependenc", "prerequisite", "conflict",
                                               "incompat", "exclu",     "mandatory",    "require",
                                               "forbid",   "backhaul",  "constrain"};
/* These do so with a number or a time. With words, they may head an address or a remark. */
static const char *const quantity_parts[] = {
    "ready",    "release", "earliest", "latest",  "deadline", "duedate", "duetime", "service",
    "setup",    "pickup",  "deliver",  "arriv",   "availab",  "capacit", "limit",   "volume",
    "quantity", "copies",  "budget",   "vehicle", "machine",  "depot",   "resource"};
#define CONSTRAINT_WORDS "after|before|must|needs"
#define QUANTITY_WORDS                                                                             \
    "tw|due|open|opens|opening|close|closes|closing|start|begin|end|from|until|early|late|min|"    \
    "max|"                                                                                         \
    "minimum|maximum|qty|count|stock|bound|r|rj|fleet|trucks"

/* The name's letters alone. */
static void keep_letters(const char *name, char *letters, size_t size) {
    size_t length = 0;
    for (; *name && *name != '(' && *name != '[' && length + 1 < size; name++)
        if (ct_is_letter(*name))
            letters[length++] = *name;
    letters[length] = '\0';
}

static bool has_part(const char *name, const char *const *parts, size_t count) {
    char letters[64];
    keep_letters(name, letters, sizeof letters);
    for (size_t i = 0; i < count; i++)
        if (ct_contains(letters, parts[i]))
            return true;
    return false;
}

/* A word also ends where a capital follows a small letter. */
static bool has_word(const char *name, const char *words) {
    for (const char *at = name; *at && *at != '(' && *at != '[';) {
        size_t length = 0;
        while (ct_is_letter(at[length]) && !(length && at[length - 1] >= 'a' && at[length] < 'a'))
            length++;
        if (length && ct_choice_index(words, at, length) >= 0)
            return true;
        at += CT_MAX(length, 1);
    }
    return false;
}

bool ct_is_constraint(const char *name, const char *value) {
    if (has_part(name, constraint_parts, CT_COUNT_OF(constraint_parts)) ||
        has_word(name, CONSTRAINT_WORDS))
        return true;
    return ct_is_digit(value[strspn(value, "+-.[( ")]) &&
           !has_word(name, "address|note|notes|comment|phone|name") &&
           (has_part(name, quantity_parts, CT_COUNT_OF(quantity_parts)) ||
            has_word(name, QUANTITY_WORDS));
}

ct_status ct_refuse_constraint(ct_input *input, const char *kind, const char *name) {
    return ct_input_fail(input,
                         "the %s '%.47s' looks like a constraint that this family cannot keep: it "
                         "has no time windows or other side constraints; remove the %s to solve "
                         "the problem without it",
                         kind, name, kind);
}

ct_status ct_check_array_names(const ct_array *arrays, size_t count, const char *known,
                               ct_error *error) {
    for (size_t i = 0; i < count; i++) {
        const char *name = arrays[i].name;
        if (ct_cell_rank(name, CT_LABEL_NAMES "|index") >= 0 ||
            ct_choice_index(known, name, strlen(name)) >= 0)
            continue;
        return ct_fail(error, CT_BAD_INPUT,
                       "the array '%s' %s; leave it out to solve the problem without it. This "
                       "family takes %s",
                       name,
                       ct_is_constraint(name, "1") ? "looks like a constraint that cannot be kept"
                                                   : "would not be used",
                       known);
    }
    return CT_OK;
}

ct_status ct_unused_start(ct_unused *unused, const ct_table *table, const int *used, size_t count,
                          const char *limited) {
    for (size_t place = 0; place < table->cells.count; place++) {
        size_t i = 0;
        while (i < count && used[i] != (int)place)
            i++;
        if (i < count)
            continue;
        ct_unused_column column = {place};
        char letters[64];
        ct_format(column.name, sizeof column.name, "%s", table->cells.items[place]);
        /* A long name is cut between characters. */
        for (size_t end = strlen(column.name);
             end && (table->cells.items[place][end] & 0xc0) == 0x80;)
            column.name[--end] = '\0';
        keep_letters(column.name, letters, sizeof letters);
        column.rival = limited && *letters && ct_cell_rank(letters, limited) >= 0;
        CT_TRY(CT_PUSH(unused->empty, column));
    }
    return CT_OK;
}

static void name_in_note(ct_note *note, const ct_unused_column *column) {
    char name[sizeof column->name + 2];
    if (*column->name)
        ct_format(name, sizeof name, "'%s'", column->name);
    else
        ct_format(name, sizeof name, "number %zu", column->place + 1);
    ct_note_list(note, "these columns were not used: ", name);
}

ct_status ct_unused_check(ct_unused *unused, const ct_table *table) {
    size_t kept = 0;
    for (size_t i = 0; i < unused->empty.count; i++) {
        const ct_unused_column *column = &unused->empty.items[i];
        const char *cell = ct_table_cell(table, column->place);
        if (!*cell || ct_choice_index("-|NA|N/A|none", cell, strlen(cell)) >= 0)
            unused->empty.items[kept++] = *column;
        else if (unused->constraints &&
                 ((column->rival && ct_is_digit(*cell)) || ct_is_constraint(column->name, cell)))
            return ct_refuse_constraint(table->input, "column", column->name);
        else
            name_in_note(unused->note, column);
    }
    unused->empty.count = kept;
    return CT_OK;
}

size_t ct_count_result_columns(const ct_table *table) {
    size_t count = 0;
    for (size_t i = 0; i < table->cells.count; i++)
        count += ct_cell_rank(table->cells.items[i],
                              "instance|file|filename|graph|run|seed|solver|algorithm|heuristic|"
                              "method|config|configuration|theta|iteration|iter|epoch|step|runtime|"
                              "seconds|cputime|elapsed|gap|objective|optimum|best|mean|result|"
                              "score|loss") >= 0;
    return count;
}
