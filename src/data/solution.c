#include "data/solution.h"

#include <math.h>
#include <string.h>

constexpr uint64_t TIMED = 1 << 8; /* beside an entry's kind, in a message */

static bool add(ct_solution *solution, ct_solution_entry entry) {
    bool added = CT_PUSH(solution->entries, entry) == CT_OK;
    solution->incomplete |= !added;
    return added;
}

void ct_solution_add(ct_solution *solution, int64_t item) {
    if (solution)
        add(solution, (ct_solution_entry){CT_ITEM, .item = item});
}

void ct_solution_add_name(ct_solution *solution, const char *item) {
    if (!solution || !add(solution, (ct_solution_entry){CT_NAMED_ITEM}))
        return;
    ct_solution_entry *entry = &solution->entries.items[solution->entries.count - 1];
    entry->name = strdup(item);
    solution->incomplete |= !entry->name;
}

void ct_solution_set_times(ct_solution *solution, double start, double end) {
    if (!solution || !solution->entries.count)
        return;
    ct_solution_entry *entry = &solution->entries.items[solution->entries.count - 1];
    entry->is_timed = entry->kind != CT_NEW_GROUP && isfinite(end - start) && start <= end;
    entry->start = start;
    entry->end = end;
}

void ct_solution_begin_group(ct_solution *solution) {
    if (solution)
        add(solution, (ct_solution_entry){CT_NEW_GROUP});
}

void ct_solution_free(ct_solution *solution) {
    if (!solution)
        return;
    for (size_t i = 0; i < solution->entries.count; i++)
        free((char *)solution->entries.items[i].name);
    free(solution->entries.items);
    free(solution);
}

void ct_add_solution(ct_bytes *bytes, const ct_solution *solution) {
    ct_add_real(bytes, solution->value);
    ct_add_real(bytes, solution->theta);
    ct_add_word(bytes, solution->setting);
    ct_add_word(bytes, solution->runs);
    ct_add_word(bytes, solution->entries.count);
    for (size_t i = 0; i < solution->entries.count; i++) {
        const ct_solution_entry *entry = &solution->entries.items[i];
        ct_add_word(bytes, entry->kind | (entry->is_timed ? TIMED : 0));
        if (entry->kind == CT_NAMED_ITEM)
            ct_add_text(bytes, entry->name);
        else
            ct_add_word(bytes, (uint64_t)entry->item);
        if (entry->is_timed) {
            ct_add_real(bytes, entry->start);
            ct_add_real(bytes, entry->end);
        }
    }
}

ct_status ct_take_solution(ct_bytes *bytes, ct_solution **made) {
    ct_solution *solution = *made = CT_ZEROED(ct_solution, 1);
    if (!solution)
        return CT_NO_MEMORY;
    solution->value = ct_take_real(bytes);
    solution->theta = ct_take_real(bytes);
    solution->setting = ct_take_word(bytes);
    solution->runs = ct_take_word(bytes);
    for (size_t left = ct_take_count(bytes, 8); left > 0; left--) {
        uint64_t word = ct_take_word(bytes);
        ct_entry_kind kind = (ct_entry_kind)(word & ~TIMED);
        if (kind == CT_NAMED_ITEM)
            ct_solution_add_name(solution, ct_take_text(bytes));
        else
            add(solution, (ct_solution_entry){kind, .item = (int64_t)ct_take_word(bytes)});
        if (word & TIMED) {
            double start = ct_take_real(bytes);
            ct_solution_set_times(solution, start, ct_take_real(bytes));
        }
    }
    return solution->incomplete ? CT_NO_MEMORY : CT_OK;
}
