/* OR-Library's collections; a count, a capacity and the sizes; a table; and arrays. */
#include "families/binpacking/binpacking.h"
static const ct_quantity size_quantity = {"size|weight|length|volume|sizes|weights|mass|width",
                                          "sizes", "an item's size", .limited = true};

static size_t first_too_large(const ct_arrivals *a) {
    size_t item = 0;
    while (item < a->columns[0].count && a->columns[0].items[item] <= a->capacity)
        item++;
    return item;
}

static ct_status read_sizes(ct_input *input, ct_arrivals *a, size_t count) {
    while (a->columns[0].count < count) {
        double size;
        CT_TRY(ct_input_number(input, "an item's size", 0, a->capacity, &size));
        CT_TRY(CT_PUSH(a->columns[0], size));
    }
    return CT_OK;
}

static ct_status expect_end(ct_input *input, size_t count) {
    char *line;
    CT_TRY(ct_input_content_line(input, "\x1a", &line));
    return line ? ct_input_fail(input,
                                "more than the header's %zu sizes; each item needs its own, "
                                "without a number of copies",
                                count)
                : CT_OK;
}

static ct_status read_plain(ct_input *input, ct_arrivals *a) {
    size_t count;
    CT_TRY(ct_input_count(input, "the number of items", 0, CT_MOST_ITEMS, &count));
    CT_TRY(ct_input_number(input, "the capacity", 0, CT_MOST_QUANTITY, &a->capacity));
    CT_TRY(read_sizes(input, a, count));
    return expect_end(input, count);
}

/* A name; the capacity, the count and the fewest bins known; and the sizes. */
static ct_status read_named(ct_input *input, ct_arrivals *a) {
    char *name;
    size_t count;
    bool more;
    CT_TRY(ct_input_content_line(input, "", &name));
    if (!name || ct_parse_number(name, &(double){}))
        return ct_input_fail(input, "expected an instance's name; has the one before more sizes "
                                    "than its header says?");
    name[strcspn(name, " \t")] = '\0';
    CT_TRY(ct_input_name_instance(input, name));
    CT_TRY(ct_input_number(input, "the capacity", 0, CT_MOST_QUANTITY, &a->capacity));
    CT_TRY(ct_input_count(input, "the number of items", 0, CT_MOST_ITEMS, &count));
    CT_TRY(ct_input_number(input, "the fewest bins known", 0, CT_MOST_ITEMS, &input->optimum));
    CT_TRY(read_sizes(input, a, count));
    CT_TRY(ct_input_more(input, &more));
    if (!more && input->instances_read + 1 < input->instances_stated)
        return ct_input_fail(input, "the file ends after %zu of its %zu instances; is it cut off?",
                             input->instances_read + 1, input->instances_stated);
    return CT_OK;
}

static ct_status read_layout(ct_input *input, ct_arrivals *a) {
    size_t words[3];
    if (input->instances_read)
        return read_named(input, a);
    CT_TRY(ct_peek_numeric_lines(input, words, 3));
    if (words[0] == 1 && words[1] == 0 && words[2] == 3) {
        CT_TRY(ct_input_count(input, "the number of instances", 1, CT_MOST_ITEMS,
                              &input->instances_stated));
        return read_named(input, a);
    }
    if (words[0] && words[0] + words[1] > 1)
        return read_plain(input, a);
    bool found;
    CT_TRY(ct_items_read_table(input, &size_quantity, a, &found));
    if (found)
        return CT_OK;
    if (words[0] == 0 && words[1] == 3 && words[2] == 1)
        return read_named(input, a);
    return ct_refuse_layout(input, "OR-Library's form; a count, a capacity and the sizes; or a "
                                   "table with the column 'size'");
}

ct_status ct_arrivals_read(ct_input *input, const ct_value *options, void **instance) {
    ct_arrivals *a = *instance = ct_items_new(1);
    if (!a)
        return CT_NO_MEMORY;

    CT_TRY(read_layout(input, a));
    CT_TRY(ct_items_settle(input, &options[CT_BINPACKING_CAPACITY], a, 0));
    size_t item = first_too_large(a);
    if (item < a->columns[0].count)
        return ct_input_refuse(
            input, CT_BAD_INPUT, "item %zu has size %s, above the capacity of %s", item + 1,
            ct_shortest(a->columns[0].items[item]).text, ct_shortest(a->capacity).text);
    return CT_OK;
}

ct_status ct_arrivals_from_arrays(const ct_array *arrays, size_t count, const ct_value *options,
                                  void **instance, ct_error *error) {
    CT_TRY(ct_items_from_arrays(arrays, count, &size_quantity, 1, &options[CT_BINPACKING_CAPACITY],
                                instance, error));
    const ct_arrivals *a = *instance;
    size_t item = first_too_large(a);
    if (item < a->columns[0].count)
        return ct_fail(error, CT_BAD_INPUT, "sizes[%zu] is %s, above the capacity of %s", item,
                       ct_shortest(a->columns[0].items[item]).text, ct_shortest(a->capacity).text);
    return CT_OK;
}
