/* OR-Library's two layouts, which are streams of numbers with lines broken anywhere; and arrays. */
#include "families/setcover/setcover.h"
#include "families/unused.h"

enum { BY_ELEMENT, BY_SET };

typedef struct membership {
    uint32_t ends[2]; /* the element, the set */
} membership;
typedef CT_VECTOR(membership) memberships;

static ct_status group(const memberships *pairs, int side, size_t rows, ct_lists *lists) {
    size_t *starts = lists->starts = CT_ZEROED(size_t, rows + 2);
    if (!starts || !(lists->items = CT_ZEROED(uint32_t, pairs->count)))
        return CT_NO_MEMORY;
    for (size_t i = 0; i < pairs->count; i++)
        starts[pairs->items[i].ends[side] + 2]++;
    for (size_t row = 2; row < rows + 2; row++)
        starts[row] += starts[row - 1];
    for (size_t i = 0; i < pairs->count; i++)
        lists->items[starts[pairs->items[i].ends[side] + 1]++] = pairs->items[i].ends[!side];
    return CT_OK;
}

/* Sets `*bare` to an element that is in no set, or to the count of elements. */
static ct_status link_sets(ct_cover *cover, memberships *pairs, uint32_t *bare) {
    *bare = 0;
    if (cover->element_count > pairs->count + 1000000)
        return CT_OK;
    ct_lists raw = {};
    uint32_t *last_element = CT_ZEROED(uint32_t, cover->costs.count);
    ct_status status =
        last_element ? group(pairs, BY_ELEMENT, cover->element_count, &raw) : CT_NO_MEMORY;
    /* Written back in order, without repeats. */
    pairs->count = 0;
    for (; status == CT_OK && *bare < cover->element_count &&
           raw.starts[*bare] < raw.starts[*bare + 1];
         ++*bare) {
        for (size_t at = raw.starts[*bare]; pairs->items && at < raw.starts[*bare + 1]; at++) {
            if (last_element[raw.items[at]] != *bare + 1)
                pairs->items[pairs->count++] = (membership){{*bare, raw.items[at]}};
            last_element[raw.items[at]] = *bare + 1;
        }
    }
    free(last_element);
    free(raw.starts);
    free(raw.items);
    CT_TRY(status);
    CT_TRY(group(pairs, BY_ELEMENT, cover->element_count, &cover->sets_of));
    return group(pairs, BY_SET, cover->costs.count, &cover->elements_of);
}

static ct_status read_cost(ct_input *input, ct_cover *cover) {
    double cost;
    CT_TRY(ct_input_number(input, "a set's cost", 0, CT_MOST_QUANTITY, &cost));
    return CT_PUSH(cover->costs, cost);
}

static ct_status read_lists(ct_input *input, ct_cover *cover, memberships *pairs) {
    int side = ct_input_format(input) == BY_SET ? BY_SET : BY_ELEMENT;
    size_t counts[2], length, member;
    CT_TRY(ct_input_count(input, "the number of elements", 0, CT_MOST_ITEMS, &counts[BY_ELEMENT]));
    CT_TRY(ct_input_count(input, "the number of sets", 0, CT_MOST_ITEMS, &counts[BY_SET]));
    cover->element_count = (uint32_t)counts[BY_ELEMENT];
    for (size_t set = 0; side == BY_ELEMENT && set < counts[BY_SET]; set++)
        CT_TRY(read_cost(input, cover));
    for (size_t row = 0; row < counts[side]; row++) {
        if (side == BY_SET)
            CT_TRY(read_cost(input, cover));
        CT_TRY(ct_input_count(input,
                              side ? "the number of a set's elements"
                                   : "the number of sets that cover an element",
                              !side, counts[!side], &length));
        while (length--) {
            CT_TRY(ct_input_count(input, side ? "an element" : "a set", 1, counts[!side], &member));
            membership pair;
            pair.ends[side] = (uint32_t)row;
            pair.ends[!side] = (uint32_t)member - 1;
            CT_TRY(CT_PUSH(*pairs, pair));
        }
    }
    char *line;
    CT_TRY(ct_input_content_line(input, "\x1a", &line));
    return line ? ct_input_fail(input, "more numbers than the header says; for a file that lists "
                                       "each set's elements, say `format` rail")
                : CT_OK;
}

ct_status ct_cover_read(ct_input *input, const ct_value *options, void **instance) {
    (void)options;
    ct_cover *cover = *instance = CT_ZEROED(ct_cover, 1);
    if (!cover)
        return CT_NO_MEMORY;
    size_t words[2];
    CT_TRY(ct_peek_numeric_lines(input, words, 2));
    if (words[0] + words[1] < 2 || !words[0])
        return ct_refuse_layout(input, "a set cover instance in OR-Library's form");
    memberships pairs = {};
    uint32_t bare = 0;
    ct_status status = read_lists(input, cover, &pairs);
    if (status == CT_OK)
        status = link_sets(cover, &pairs, &bare);
    free(pairs.items);
    if (status == CT_OK && bare < cover->element_count)
        return ct_input_refuse(input, CT_BAD_INPUT,
                               "some element is in no set, so there is no cover");
    return status;
}

static ct_status collect(const ct_array *given, ct_cover *cover, memberships *pairs,
                         ct_error *error) {
    if (!given || given->length % 2)
        return ct_fail(error, CT_BAD_INPUT,
                       "the array 'members' must hold pairs of element and set");
    for (size_t at = 0; at < given->length; at += 2) {
        size_t element, set;
        CT_TRY(ct_array_index(given, at, CT_MOST_ITEMS, &element, error));
        CT_TRY(ct_array_index(given, at + 1, cover->costs.count, &set, error));
        cover->element_count = CT_MAX(cover->element_count, (uint32_t)element + 1);
        CT_TRY(CT_PUSH(*pairs, (membership){{(uint32_t)element, (uint32_t)set}}));
    }
    return CT_OK;
}

ct_status ct_cover_from_arrays(const ct_array *arrays, size_t count, const ct_value *options,
                               void **instance, ct_error *error) {
    (void)options;
    ct_cover *cover = *instance = CT_ZEROED(ct_cover, 1);
    if (!cover)
        return CT_NO_MEMORY;
    CT_TRY(ct_check_array_names(arrays, count, "costs|members|elements", error));
    CT_TRY(ct_array_numbers(arrays, count, "costs", SIZE_MAX, 0, &cover->costs, error));
    const ct_array *elements = ct_array_find(arrays, count, "elements");
    size_t stated = 0;
    if (elements && elements->length)
        CT_TRY(ct_array_index(elements, 0, CT_MOST_ITEMS, &stated, error));
    cover->element_count = (uint32_t)stated;
    memberships pairs = {};
    uint32_t bare = 0;
    ct_status status = collect(ct_array_find(arrays, count, "members"), cover, &pairs, error);
    if (status == CT_OK)
        status = link_sets(cover, &pairs, &bare);
    free(pairs.items);
    if (status == CT_OK && bare < cover->element_count)
        return ct_fail(error, CT_BAD_INPUT, "some element is in no set, so there is no cover");
    return status;
}
