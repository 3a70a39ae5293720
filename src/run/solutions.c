#include "run/solutions.h"

#include "base/sum.h"
#include "run/messages.h"

ct_status ct_start_solution(ct_record *record) {
    if (!(record->solution = CT_ZEROED(ct_solution, 1)))
        return CT_NO_MEMORY;
    record->solution->of_arrays = record->in_memory;
    return CT_OK;
}

static void list_solutions(const ct_records *records, const double *optima, ct_solve_outcome *out) {
    ct_sum values = {}, known = {}, gaps = {};
    for (size_t i = 0; i < records->count; i++) {
        const ct_solution *solution = records->items[i].solution;
        out->instances[i] = (ct_solved){.name = records->items[i].name,
                                        .value = solution->value,
                                        .optimum = optima[i],
                                        .theta = solution->theta,
                                        .runs = solution->runs,
                                        .entries = solution->entries.items,
                                        .entry_count = solution->entries.count};
        ct_sum_add(&values, solution->value);
        if (isnan(optima[i]))
            continue;
        ct_sum_add(&known, optima[i]);
        ct_sum_add(&gaps, ct_gap_to(out->family.goal, solution->value, optima[i]));
        out->optima.beaten += ct_beats_optimum(out->family.goal, solution->value, optima[i]);
    }
    out->instance_count = records->count;
    out->mean = ct_sum_value(&values) / (double)records->count;
    out->mean_optimum = ct_sum_value(&known) / (double)out->optima.known;
    out->mean_gap = ct_sum_value(&gaps) / (double)out->optima.known;
}

ct_status ct_sum_up_solutions(ct_solutions *solutions, const ct_family *family, ct_error *error) {
    const ct_records *records = &solutions->batch.records;
    ct_solve_outcome *out = &solutions->outcome;
    out->family = *family;
    out->default_mean = NAN;
    ct_account_for_reading(records, &out->reading);
    if (!(out->instances = CT_NEW(ct_solved, records->count)))
        return CT_NO_MEMORY;
    double *optima;
    ct_status status =
        ct_find_optima(&solutions->optima, records, false, &optima, &out->optima, error);
    if (status == CT_OK)
        list_solutions(records, optima, out);
    free(optima);
    return status;
}

void ct_solve_outcome_free(ct_solve_outcome *outcome) {
    ct_solutions *solutions = (ct_solutions *)outcome;
    if (!solutions)
        return;
    free(outcome->instances);
    ct_known_optima_free(&solutions->optima);
    ct_records_free(&solutions->batch.records);
    free(solutions);
}

ct_status ct_hand_over_solutions(ct_solutions *solutions, ct_runner *runner, ct_status status,
                                 const ct_error *cause, ct_solve_outcome **outcome,
                                 ct_error *error) {
    *outcome = (ct_solve_outcome *)solutions;
    if (status != CT_OK || ct_is_helper(runner)) {
        ct_solve_outcome_free(*outcome);
        *outcome = nullptr;
    }
    return ct_runner_end(runner, status, cause, error);
}
