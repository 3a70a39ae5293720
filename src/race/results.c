/* Reading the runs of a race. */
#include "race/policy.h"
#include <math.h>

double ct_cost_of_failure(ct_interval range, ct_interval seen) {
    if (isfinite(range.high))
        return range.high;
    if (seen.low > seen.high)
        return 1;
    return seen.high + fmax(fmax(seen.high - seen.low, fabs(seen.high)), 1e-9);
}

const ct_run *ct_run_at(const ct_race_policy *race, size_t candidate, size_t position) {
    const ct_racer *e = &race->racers[candidate];
    /* Only the default can have a gap, before the closing phase. */
    if (position < e->runs.count && e->runs.items[position].position == position)
        return &e->runs.items[position];
    size_t back = race->positions - position;
    return back <= e->runs.count && e->runs.items[e->runs.count - back].position == position
               ? &e->runs.items[e->runs.count - back]
               : nullptr;
}
