/* Pisinger's files, three plain layouts, and tables. */
#include "families/knapsack/knapsack.h"
#include <math.h>

static const ct_quantity quantities[] = {
    [CT_VALUES] = {"value|profit|benefit|values|profits|worth|price", "values", "the item's value"},
    [CT_SIZES] = {"size|weight|sizes|weights|mass|volume|cost", "sizes", "the item's size",
                  .limited = true}};

static ct_status read_item(ct_input *input, char *at, bool has_id, ct_items *k, char **rest) {
    double value, size;
    if (has_id) {
        size_t id;
        char digits[24];
        CT_TRY(ct_line_count(input, &at, "the item's number", 0, SIZE_MAX, &id));
        ct_format(digits, sizeof digits, "%zu", id);
        CT_TRY(ct_names_append(&k->names, digits));
    }
    CT_TRY(ct_line_number(input, &at, "the item's value", 0, CT_MOST_QUANTITY, &value));
    CT_TRY(ct_line_number(input, &at, "the item's size", 0, CT_MOST_QUANTITY, &size));
    CT_TRY(CT_PUSH(k->columns[CT_VALUES], value));
    *rest = at;
    return CT_PUSH(k->columns[CT_SIZES], size);
}

static ct_status next_item_line(ct_input *input, size_t done, size_t count, char **line) {
    CT_TRY(ct_input_content_line(input, "", line));
    return *line ? CT_OK
                 : ct_input_fail(input, "the file ends after %zu of its %zu items; is it cut off?",
                                 done, count);
}

/* "n capacity", on one line or two, then "value size" for each item; perhaps a solution after. */
static ct_status read_plain(ct_input *input, bool jooken, ct_items *k) {
    size_t count;
    char *line;
    CT_TRY(ct_input_count(input, "the number of items", 0, CT_MOST_ITEMS, &count));
    if (!jooken)
        CT_TRY(ct_input_number(input, "the capacity", 0, CT_MOST_QUANTITY, &k->capacity));
    for (size_t i = 0; i < count; i++) {
        CT_TRY(next_item_line(input, i, count, &line));
        CT_TRY(read_item(input, line, jooken, k, &line));
        CT_TRY(ct_line_finish(input, line));
    }
    if (jooken)
        CT_TRY(ct_input_number(input, "the capacity", 0, CT_MOST_QUANTITY, &k->capacity));
    CT_TRY(ct_input_content_line(input, "\x1a", &line));
    bool numeric;
    if (line && !line[strspn(line, "01 \t")] && ct_count_words(line, &numeric) == count)
        CT_TRY(ct_input_content_line(input, "\x1a", &line));
    return line ? ct_input_fail(input, "more lines than the %zu items of the header", count)
                : CT_OK;
}

static ct_status read_keyed(ct_input *input, const char *key, double least, double most,
                            double *number) {
    char *line;
    size_t length = strlen(key);
    CT_TRY(ct_input_content_line(input, "", &line));
    if (!line || ct_choice_index(key, line, strcspn(line, " \t")) < 0)
        return ct_input_fail(input, "expected a line that starts with '%s'", key);
    line += length;
    line[strcspn(line, ",;")] = '\0'; /* the empty cells that a spreadsheet adds */
    return ct_line_number(input, &line, key, least, most, number);
}

/* A name, the lines n, c, z and time, then "id,value,size,chosen" for each item, and dashes. */
static ct_status read_pisinger(ct_input *input, ct_items *k) {
    char *line;
    double count = 0, seconds;
    CT_TRY(ct_input_content_line(input, "", &line));
    line[strcspn(line, ",; \t")] = '\0';
    CT_TRY(ct_input_name_instance(input, line));
    CT_TRY(read_keyed(input, "n", 0, CT_MOST_ITEMS, &count));
    CT_TRY(read_keyed(input, "c", 0, CT_MOST_QUANTITY, &k->capacity));
    CT_TRY(read_keyed(input, "z", -1, INFINITY, &input->optimum));
    CT_TRY(read_keyed(input, "time", -INFINITY, INFINITY, &seconds));
    for (size_t i = 0; i < (size_t)count; i++) {
        CT_TRY(next_item_line(input, i, (size_t)count, &line));
        for (char *at = line; *at; at++)
            *at = (char)(*at == ',' || *at == ';' ? ' ' : *at);
        CT_TRY(read_item(input, line, true, k, &line));
        CT_TRY(ct_line_count(input, &line, "whether the item is chosen", 0, 1, &(size_t){}));
    }
    CT_TRY(ct_input_content_line(input, "", &line));
    return !line || *line == '-' ? CT_OK : ct_input_expected(input, "a line of dashes", line);
}

static ct_status is_pisinger(ct_input *input, bool *pisinger) {
    ct_input preview;
    char *line = nullptr;
    ct_status status = ct_input_preview(input, &preview);
    for (int i = 0; i < 2 && status == CT_OK; i++)
        status = ct_input_content_line(&preview, "", &line);
    *pisinger = status == CT_OK && line && (*line | 32) == 'n' && ct_is_blank(line[1]) &&
                ct_is_digit(*ct_skip_blanks(line + 1));
    ct_input_close(&preview);
    return status;
}

static ct_status read_any(ct_input *input, ct_items *k) {
    bool found = input->instances_read > 0;
    size_t words[2];
    if (!found)
        CT_TRY(is_pisinger(input, &found));
    if (found)
        return read_pisinger(input, k);
    CT_TRY(ct_peek_numeric_lines(input, words, 2));
    if (words[0] == 2 || (words[0] == 1 && (words[1] == 1 || words[1] == 3)))
        return read_plain(input, words[0] == 1 && words[1] == 3, k);
    CT_TRY(ct_items_read_table(input, quantities, k, &found));
    return found
               ? CT_OK
               : ct_refuse_layout(
                     input, "a knapsack instance, or a table with the columns 'value' and 'size'");
}

ct_status ct_knapsack_read(ct_input *input, const ct_value *options, void **instance) {
    ct_items *k = *instance = ct_items_new(CT_KNAPSACK_COLUMNS);
    if (!k)
        return CT_NO_MEMORY;
    CT_TRY(read_any(input, k));
    return ct_items_settle(input, &options[CT_KNAPSACK_CAPACITY], k, CT_SIZES);
}

ct_status ct_knapsack_from_arrays(const ct_array *arrays, size_t count, const ct_value *options,
                                  void **instance, ct_error *error) {
    return ct_items_from_arrays(arrays, count, quantities, CT_KNAPSACK_COLUMNS,
                                &options[CT_KNAPSACK_CAPACITY], instance, error);
}
