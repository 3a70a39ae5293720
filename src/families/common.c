#include "families/common.h"

#include "base/random.h"
#include "base/text.h"
#include "data/solution.h"
#include <math.h>
#include <string.h>

void ct_note_list(ct_note *note, const char *lead, const char *name) {
    size_t length = strlen(note->text), room = sizeof note->text - length;
    if (length && strcmp(note->text + length - 3, "...") == 0)
        return;
    if (length)
        lead = ", ";
    bool fits = strlen(lead) + strlen(name) + sizeof ", ..." <= room;
    ct_format(note->text + length, room, "%s%s", lead, fits ? name : "...");
}

void ct_solution_add_item(ct_solution *solution, const ct_names *names, uint32_t index,
                          uint32_t first) {
    char digits[24];
    if (!solution)
        return;
    if (!names->keys.count)
        ct_solution_add(solution, (int64_t)index + (solution->of_arrays ? 0 : first));
    else if (names->text.count || names->keys.items[index] >> 53)
        ct_solution_add_name(solution, ct_names_text(names, index, digits));
    else
        ct_solution_add(solution, (int64_t)names->keys.items[index]);
}

const ct_array *ct_array_find(const ct_array *arrays, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(arrays[i].name, name) == 0)
            return &arrays[i];
    return nullptr;
}

ct_status ct_array_numbers(const ct_array *arrays, size_t count, const char *name, size_t length,
                           double least, ct_numbers *copy, ct_error *error) {
    const ct_array *array = ct_array_find(arrays, count, name);
    if (!array)
        return ct_fail(error, CT_BAD_INPUT, "the array '%s' is missing", name);
    length = length == SIZE_MAX ? CT_MIN(array->length, CT_MOST_ITEMS) : length;
    if (array->length != length)
        return ct_fail(error, CT_BAD_INPUT, "'%s' has %zu entries, where %zu are needed", name,
                       array->length, length);
    CT_TRY(CT_RESERVE(*copy, length + 1));
    for (copy->count = 0; copy->count < length; copy->count++) {
        double number = copy->items[copy->count] = ct_array_at(array, copy->count);
        if (!(number >= least && number <= CT_MOST_QUANTITY))
            return ct_fail(error, CT_BAD_INPUT, "%s[%zu] must be from %g to %g, not %g", name,
                           copy->count, least, CT_MOST_QUANTITY, number);
    }
    return CT_OK;
}

ct_status ct_array_capacity(const ct_array *arrays, size_t count, const ct_value *option,
                            double *capacity, ct_error *error) {
    *capacity = option->number;
    if (option->given && !ct_array_find(arrays, count, "capacity"))
        return CT_OK;
    ct_numbers one = {};
    ct_status status = ct_array_numbers(arrays, count, "capacity", 1, 0, &one, error);
    *capacity = one.count ? one.items[0] : 0;
    free(one.items);
    return status;
}

uint64_t ct_hash_numbers(const ct_numbers *numbers, uint64_t seed) {
    return ct_hash(numbers->items, numbers->count * sizeof(double), seed);
}

static bool is_whole_at(double number, double scale) {
    return rint(number * scale) / scale == number;
}

ct_status ct_whole_units(const double *sizes, size_t count, double capacity, int64_t **units,
                         int64_t *capacity_units) {
    if (!(*units = CT_NEW(int64_t, count)))
        return CT_NO_MEMORY;
    double scale = 1;
    for (size_t i = 0; i <= count; i++) {
        double size = i < count ? fmin(sizes[i], capacity) : capacity;
        while (capacity * scale <= 0x1p53 && scale < 1e23 && !is_whole_at(size, scale))
            scale *= 10;
    }
    bool decimal = capacity * scale <= 0x1p53 && scale < 1e23;
    *capacity_units = (int64_t)(decimal ? rint(capacity * scale) : 0x1p52);
    for (size_t i = 0; i < count; i++) {
        if (sizes[i] > capacity)
            (*units)[i] = *capacity_units + 1;
        else
            (*units)[i] =
                (int64_t)(decimal ? rint(sizes[i] * scale) : ceil(sizes[i] / capacity * 0x1p52));
    }
    return CT_OK;
}

ct_status ct_array_bad_index(const ct_array *array, size_t at, size_t limit, ct_error *error) {
    return ct_fail(error, CT_BAD_INPUT, "%s[%zu] must be a whole number below %zu, not %s",
                   array->name, at, limit, ct_shortest(ct_array_at(array, at)).text);
}

double ct_pair_breakpoints(double size) {
    return size * (size - 1) / 2;
}
