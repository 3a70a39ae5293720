#include "report/text.h"
#include <math.h>
#include <string.h>

static void write_items(FILE *file, const json_t *items) {
    size_t index;
    const json_t *item;
    json_array_foreach(items, index, item) {
        const char *name = json_string_value(item);
        fputs(index ? " " : "", file);
        if (name)
            fprintf(file, !*name || strpbrk(name, " \t\n") ? "\"%s\"" : "%s", name);
        else
            fprintf(file, "%" JSON_INTEGER_FORMAT, json_integer_value(item));
    }
    fputc('\n', file);
}

void ct_write_solution(FILE *file, const json_t *entry, const char *group_name) {
    const json_t *solution = ct_get(entry, "solution"), *group;
    size_t index;
    bool named = group_name && *group_name;
    if (!named && !json_is_array(json_array_get(solution, 0))) {
        write_items(file, solution);
        return;
    }
    json_array_foreach(solution, index, group) {
        if (named)
            fprintf(file, "%s #%zu: ", group_name, index + 1);
        write_items(file, group);
    }
    if (named)
        fprintf(file, "Cost %s\n", ct_digits(ct_get_number(entry, "value"), 15).text);
}

void ct_write_solve_summary(FILE *file, const json_t *root, const char *margin) {
    size_t count = json_array_size(ct_get(root, "instances"));
    double mean = ct_get_number(root, "mean"), usual = ct_get_number(root, "default.mean");
    ct_print(file, "%sMean value over %zu instance%s, where %s is better: %s", margin, count,
             ct_plural((double)count),
             strcmp(ct_get_text(root, "goal"), "maximise") ? "less" : "more",
             ct_digits(mean, 10).text);
    if (usual > 0 && mean != usual)
        ct_print(file, " (%+.3g%% against %s at the default θ = %s)", 100 * (mean / usual - 1),
                 ct_digits(usual, 10).text, ct_shortest(ct_get_number(root, "default.theta")).text);
    fputc('\n', file);
    double known = ct_get_number(root, "optima.instances");
    if (known > 0)
        ct_print(file,
                 "%sMean gap to the optimum, on the %.0f instance%s with a known one: %.4g%%\n",
                 margin, known, ct_plural(known), 100 * ct_get_number(root, "optima.gap"));
}

void ct_write_solve_text(const ct_result *result, FILE *file) {
    const json_t *root = result->root, *instances = ct_get(root, "instances"), *instance;
    size_t index;
    json_array_foreach(instances, index, instance) {
        double runs = ct_get_number(instance, "runs");
        fprintf(file, "%s# %s: value %s", index ? "\n" : "", ct_get_text(instance, "name"),
                ct_digits(ct_get_number(instance, "value"), 15).text);
        if (runs > 1)
            ct_print(file, ", the best of %.0f runs", runs);
        else if (isnan(runs))
            fprintf(file, " at %s", ct_choice_text(instance).text);
        fputc('\n', file);
        ct_write_solution(file, instance, ct_get_text(root, "group_name"));
    }
    fputc('\n', file);
    ct_write_solve_summary(file, root, "# ");
}

void ct_write_generate_text(const ct_result *result, FILE *file) {
    const json_t *root = result->root;
    double count = ct_get_number(root, "instances");
    ct_print(file, "Wrote %.0f %s instance%s of size %.0f to %s\n", count,
             ct_get_text(root, "family"), ct_plural(count), ct_get_number(root, "size"),
             ct_get_text(root, "folder"));
}
