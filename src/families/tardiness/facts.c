/* What both rules know of the jobs. */
#include "families/tardiness/tardiness.h"

static double grain_above(double bound) {
    return ldexp(2, ilogb(fmax(bound, 1e-300)));
}

ct_due_facts ct_describe_jobs(const ct_items *jobs, double *room) {
    size_t count = jobs->columns[CT_LENGTHS].count;
    ct_due_facts f = {room, room + count, room + 2 * count};
    double length = 0, most_cost = 0;
    for (size_t j = 0; j < count; j++)
        length += jobs->columns[CT_LENGTHS].items[j];
    double grain = grain_above(length);
    for (size_t j = 0; j < count; j++) {
        double weight = jobs->columns[CT_WEIGHTS].items[j],
               own_length = jobs->columns[CT_LENGTHS].items[j];
        double log_ratio = fmax(fmin(log(weight / own_length), CT_EXTREME_LOG), 1 - CT_EXTREME_LOG);
        f.total_length += f.lengths[j] = ct_to_grain(own_length, grain);
        f.log_ratios[j] = weight == 0 ? -CT_EXTREME_LOG : log_ratio;
        f.latest_starts[j] = weight == 0 ? INFINITY : jobs->columns[CT_DUES].items[j] - own_length;
        most_cost += weight * fmax(length - jobs->columns[CT_DUES].items[j], 0);
    }
    f.cost_grain = grain_above(most_cost);
    return f;
}
