#include "families/solution.h"

static void add(ct_solution *solution, json_t *item) {
    json_t *list = solution->group ? solution->group : solution->items;
    solution->incomplete |= json_array_append_new(list, item) != 0;
}

void ct_solution_add(ct_solution *solution, int64_t item) {
    if (solution)
        add(solution, json_integer(item));
}

void ct_solution_add_name(ct_solution *solution, const char *item) {
    if (solution)
        add(solution, ct_json_text(item));
}

void ct_solution_begin_group(ct_solution *solution) {
    if (!solution)
        return;
    solution->group = nullptr;
    add(solution, json_array());
    if (!solution->incomplete)
        solution->group = json_array_get(solution->items, json_array_size(solution->items) - 1);
}
