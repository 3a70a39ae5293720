#include "select/steps.h"

/* A step may take this share of what an oracle would save. */
constexpr double AFFORDABLE_SHARE = 0.01;

static ct_steps cheap_steps(const ct_select_data *data, const ct_indices *rows,
                            size_t single_best) {
    double gap = 0;
    for (const uint32_t *row = rows->items; row < rows->items + rows->count; row++)
        gap += ct_run_cost(data, *row, single_best) -
               ct_run_cost(data, *row, ct_oracle_pick(data, *row));
    ct_steps cheap = 0;
    for (size_t step = 0; step < data->step_names.count; step++) {
        double seconds = 0;
        for (size_t k = 0; k < rows->count; k++)
            seconds += ct_steps_cost(data, rows->items[k], (ct_steps)1 << step);
        if (seconds <= AFFORDABLE_SHARE * gap)
            cheap |= (ct_steps)1 << step;
    }
    return cheap;
}

/* The cheap ones, and those without which there is no feature at all. Where their times are not
 * known, or none is cheap, the scenario's default stands. */
ct_steps ct_affordable_steps(const ct_select_data *data, const ct_indices *rows,
                             size_t single_best) {
    if (!data->has_feature_costs)
        return data->default_steps;
    const ct_select_column *columns = data->columns, *end = columns + data->feature_names.count;
    ct_steps steps = ~(ct_steps)0;
    for (const ct_select_column *column = columns; column < end; column++)
        if (!column->is_ignored)
            steps &= column->needs;
    steps |= cheap_steps(data, rows, single_best);
    for (const ct_select_column *column = columns; column < end; column++)
        if (!column->is_ignored && !(column->needs & ~steps))
            return steps;
    return data->default_steps;
}
