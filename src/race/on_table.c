/* A table of recorded costs as a race's target. */
#include "data/costs.h"
#include "race/race.h"
#include <math.h>

typedef struct setup {
    const ct_costs *costs;
    ct_candidates *candidates;
} setup;

static ct_status open_table(void *untyped, ct_session *session, ct_target *target,
                            ct_error *error) {
    setup *s = untyped;
    const ct_costs *costs = s->costs;
    char digits[24];
    if (!(session->candidates = s->candidates = ct_candidates_new()))
        return CT_NO_MEMORY;
    for (uint32_t k = 0; k < costs->candidates.keys.count; k++)
        CT_TRY(ct_candidates_name(s->candidates, ct_names_text(&costs->candidates, k, digits),
                                  &(uint32_t){}, error));
    session->options.goal = costs->goal;
    *target = (ct_target){.table = costs,
                          .instances = costs->instances.keys.count,
                          .worst = isnan(costs->worst) ? INFINITY : costs->worst};
    return CT_OK;
}

static void close_table(void *untyped) {
    ct_candidates_free(((setup *)untyped)->candidates);
}

ct_status ct_race_on_table(const ct_costs *costs, const ct_race_options *options, ct_runner *runner,
                           ct_race_outcome **outcome, ct_error *error) {
    ct_target_source source = {open_table, close_table, &(setup){costs}};
    return ct_hold_race(source, nullptr, options, runner, outcome, error);
}
