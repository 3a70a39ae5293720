#include "base/options.h"

#include "base/memory.h"
#include "base/text.h"
#include <math.h>
#include <string.h>

size_t ct_option_count(const ct_option *table) {
    size_t count = 0;
    while (table && table[count].name)
        count++;
    return count;
}

int ct_option_find(const ct_option *table, const char *name) {
    for (int row = 0; table && table[row].name; row++)
        if (strcmp(table[row].name, name) == 0)
            return row;
    return -1;
}

static double parse_duration(const char *text) {
    static const double seconds[] = {1e-3, 1, 60, 60, 3600, 86400};
    double number;
    const char *unit = ct_scan_number(text, &number);
    if (!unit || !*(unit = ct_skip_blanks(unit)))
        return unit ? number : NAN;
    int index = ct_choice_index("ms|s|m|min|h|d", unit, strlen(unit));
    return index < 0 ? NAN : number * seconds[index];
}

static ct_status parse_quantity(const ct_option *option, const char *text, double *number,
                                ct_error *error) {
    const char *kind = option->kind == CT_INTEGER ? "a whole number" : "a number";
    if (option->kind == CT_DURATION) {
        kind = "a time such as 500ms, 30s, 5m or 2h, in seconds";
        *number = parse_duration(text);
    } else if (!ct_parse_number(text, number) ||
               (option->kind == CT_INTEGER && *number != floor(*number))) {
        *number = NAN;
    }
    if (isfinite(*number) && *number >= option->least && *number <= option->most)
        return CT_OK;
    return ct_fail(error, CT_BAD_USAGE, "`%s` takes %s from %s to %s, not '%s'", option->name, kind,
                   ct_shortest(option->least).text, ct_shortest(option->most).text, text);
}

static ct_status parse(const ct_option *option, const char *text, double *number, ct_error *error) {
    bool is_path =
        option->kind == CT_INPUT || option->kind == CT_INPUTS || option->kind == CT_OUTPUT;
    if (is_path && !*text)
        return ct_fail(error, CT_BAD_USAGE, "`%s` needs a path, and got an empty one",
                       option->name);
    if (is_path || option->kind == CT_TEXT || option->kind == CT_LIST)
        return CT_OK;
    if (option->kind != CT_FLAG && option->kind != CT_CHOICE)
        return parse_quantity(option, text, number, error);
    const char *choices = option->kind == CT_FLAG ? "false|true" : option->argument;
    *number = ct_choice_index(choices, text, strlen(text));
    if (*number < 0)
        return ct_fail(error, CT_BAD_USAGE, "`%s` takes one of %s, not '%s'", option->name, choices,
                       text);
    return CT_OK;
}

ct_value *ct_values_new(const ct_option *table) {
    size_t count = ct_option_count(table);
    ct_value *values = CT_ZEROED(ct_value, count);
    for (size_t row = 0; values && row < count; row++) {
        values[row].number = table[row].kind == CT_FLAG ? 0 : NAN;
        values[row].text = table[row].fallback;
        if (table[row].fallback)
            (void)parse(&table[row], table[row].fallback, &values[row].number, nullptr);
    }
    return values;
}

void ct_values_free(ct_value *values, const ct_option *table) {
    for (size_t row = 0; values && table && table[row].name; row++)
        if (values[row].given)
            free((char *)values[row].text);
    free(values);
}

ct_status ct_value_set(ct_value *value, const ct_option *option, const char *text,
                       ct_error *error) {
    if (!text && option->kind != CT_FLAG)
        return ct_fail(error, CT_BAD_USAGE, "`%s` needs a value: %s", option->name,
                       option->argument);
    text = text ? text : "true";
    double number = NAN;
    CT_TRY(parse(option, text, &number, error));
    bool is_list = option->kind == CT_LIST || option->kind == CT_INPUTS;
    char *kept =
        is_list && value->given ? ct_format_new("%s\n%s", value->text, text) : strdup(text);
    if (!kept)
        return ct_fail(error, CT_NO_MEMORY, "out of memory");
    if (value->given)
        free((char *)value->text);
    *value = (ct_value){.given = true, .number = number, .text = kept};
    return CT_OK;
}

char **ct_value_items(const ct_value *value, size_t *count) {
    size_t size = value->text ? strlen(value->text) + 1 : 0, room = size + 1;
    char **items = ct_allocate_zeroed(room, sizeof(char *) + 1);
    char *rest = items && size ? memcpy(items + room, value->text, size) : nullptr;
    for (*count = 0; rest; ++*count)
        items[*count] = strsep(&rest, "\n");
    return items;
}

bool ct_parse_colon_numbers(const char *text, double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        text = ct_scan_number(text, &numbers[i]);
        if (!text || isnan(numbers[i]) || *text++ != (i + 1 < count ? ':' : '\0'))
            return false;
    }
    return true;
}

bool ct_make_grid_axis(double low, double high, double step, ct_grid_axis *axis) {
    *axis = (ct_grid_axis){low, high, step, floor((high - low) / step + 1e-9) + 1};
    return low <= high && step > 0 && isfinite(step + axis->count);
}

bool ct_parse_grid_axis(const char *text, ct_grid_axis *axis) {
    double numbers[3];
    return ct_parse_colon_numbers(text, numbers, 3) &&
           ct_make_grid_axis(numbers[0], numbers[1], numbers[2], axis);
}

double ct_grid_axis_point(ct_grid_axis axis, size_t index) {
    double point = axis.low + (double)index * axis.step;
    return fabs(point) < 1e-9 * axis.step ? 0 : ct_twelve_digits(point);
}
