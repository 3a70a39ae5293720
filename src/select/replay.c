#include "select/replay.h"

#include <assert.h>

static ct_replay finish_at(const ct_select_data *data, double seconds) {
    bool in_time = seconds < data->costs->cutoff;
    return (ct_replay){in_time ? seconds : data->costs->worst, in_time};
}

ct_replay ct_replay_run(const ct_select_data *data, size_t row, size_t algorithm, double spent) {
    double cost = ct_run_cost(data, row, algorithm);
    if (!ct_is_timed(data))
        return (ct_replay){cost,
                           data->costs->endings[row * data->algorithms + algorithm] == CT_RAN_WELL};
    /* Where only some repeats failed, their mean can lie between the cutoff and the worst. */
    if (cost >= data->costs->cutoff && spent < data->costs->cutoff)
        return (ct_replay){fmin(cost + spent, data->costs->worst)};
    return finish_at(data, spent + cost);
}

double ct_steps_cost(const ct_select_data *data, size_t row, ct_steps steps) {
    double seconds = 0;
    for (size_t step = 0; step < data->step_names.count; step++)
        if (steps >> step & 1)
            seconds += data->step_costs[row * data->step_names.count + step];
    return seconds;
}

ct_replay ct_replay_all(const ct_select_data *data, size_t row, const ct_schedule *schedule,
                        ct_steps steps, size_t algorithm) {
    assert(ct_is_timed(data) || (!schedule->count && !steps));
    double spent = 0;
    for (const ct_presolver *p = schedule->items; p < schedule->items + schedule->count; p++) {
        double needed = ct_run_cost(data, row, p->algorithm);
        if (needed <= p->seconds)
            return finish_at(data, spent + needed);
        spent += p->seconds;
    }
    spent += ct_steps_cost(data, row, steps);
    if (steps && data->solved_by[row] & steps)
        return finish_at(data, spent);
    return ct_replay_run(data, row, algorithm, spent);
}

size_t ct_single_best(const ct_select_data *data, const ct_indices *rows) {
    size_t best = 0;
    double least = INFINITY;
    for (size_t algorithm = 0; algorithm < data->algorithms; algorithm++) {
        double total = 0;
        for (size_t k = 0; k < rows->count; k++)
            total += ct_run_cost(data, rows->items[k], algorithm);
        if (total < least) {
            least = total;
            best = algorithm;
        }
    }
    return best;
}

size_t ct_oracle_pick(const ct_select_data *data, size_t row) {
    size_t best = 0;
    for (size_t algorithm = 1; algorithm < data->algorithms; algorithm++)
        if (ct_run_cost(data, row, algorithm) < ct_run_cost(data, row, best))
            best = algorithm;
    return best;
}
