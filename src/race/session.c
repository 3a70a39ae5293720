#include "race/session.h"

#include "base/random.h"
#include "data/costs.h"
#include "stats/split.h"
#include <math.h>

/* The watchdog's limit until a run has ended. */
constexpr double first_patience = 3600;

ct_status ct_session_open(ct_session *s) {
    const ct_target *target = s->target;
    size_t count = target->instances + target->tests;
    s->seen = (ct_interval){INFINITY, -INFINITY};
    s->patience = first_patience;
    s->order = CT_NEW(uint32_t, count);
    s->fingerprints = CT_NEW(uint64_t, count);
    if (!s->order || !s->fingerprints)
        return CT_NO_MEMORY;
    ct_random random = ct_random_start(s->options.seed, 8);
    ct_random_order(&random, s->order, target->instances);
    for (size_t place = 0; place < count; place++) {
        if (place >= target->instances)
            s->order[place] = (uint32_t)place;
        uint32_t instance = s->order[place];
        s->fingerprints[place] = target->fingerprints ? target->fingerprints[instance] : instance;
    }
    return ct_mark_repeats(s->fingerprints, count, &s->repeated, &(size_t){});
}

void ct_session_close(ct_session *s) {
    free(s->order);
    free(s->fingerprints);
    free(s->repeated);
    ct_record_close(s->record);
}

void ct_session_place(const ct_session *s, ct_run *run, size_t place, size_t visit) {
    const ct_target *target = s->target;
    ct_random random = place < target->instances
                           ? ct_random_start(s->options.seed, visit * target->instances + place)
                           : ct_random_start(s->options.seed + 1,
                                             visit * target->tests + place - target->instances);
    run->instance = s->order[place];
    run->seed = 1 + (uint32_t)ct_random_below(&random, INT32_MAX);
    run->repeated = s->repeated[place];
}

static void look_up(const ct_costs *table, ct_run *run) {
    static const ct_run_status statuses[] = {[CT_RAN_WELL] = CT_RUN_DONE,
                                             [CT_RAN_OUT_OF_TIME] = CT_RUN_TIMED_OUT,
                                             [CT_RAN_BADLY] = CT_RUN_CRASHED};
    size_t cell = run->instance * table->candidates.keys.count + run->candidate;
    run->cost = table->cells[cell];
    run->status = statuses[table->endings[cell]];
}

/* Turns the cost's sign, and checks it against the stated range. */
static ct_status settle_cost(ct_session *s, ct_run *run, ct_error *error) {
    run->cost *= s->sign;
    if (run->status != CT_RUN_DONE)
        return CT_OK;
    s->seen = ct_interval_hull(s->seen, (ct_interval){run->cost, run->cost});
    if (run->cost >= s->range.low && run->cost <= s->range.high)
        return CT_OK;
    return ct_fail(error, CT_BAD_INPUT, "'%s' has the cost %s, which is outside the stated range",
                   ct_candidate_name(s->candidates, run->candidate),
                   ct_shortest(s->sign * run->cost).text);
}

ct_status ct_session_read_row(ct_session *s, size_t place, ct_run *row, ct_error *error) {
    const ct_costs *table = s->target->table;
    size_t width = table->candidates.keys.count;
    /* Places are read in turn, and their rows lie at random. */
    size_t soon = s->order[CT_MIN(place + 8, s->target->instances - 1)] * width;
    __builtin_prefetch(&table->cells[soon]);
    __builtin_prefetch(&table->endings[soon]);
    for (uint32_t c = 0; c < width; c++) {
        row[c] = (ct_run){c, .instance = s->order[place], .repeated = s->repeated[place]};
        look_up(table, &row[c]);
        CT_TRY(settle_cost(s, &row[c], error));
    }
    return CT_OK;
}

ct_status ct_session_run(ct_session *s, ct_run *runs, size_t count, ct_error *error) {
    const ct_costs *table = s->target->table;
    CT_TRY(ct_find_runs(s, runs, count, error));
    for (ct_run *run = runs; run < runs + count; run++) {
        if (table)
            look_up(table, run);
        if (run->status != CT_RUN_PENDING)
            ct_count_run(s, run, run->effort);
    }
    ct_status status = table ? CT_OK : ct_do_runs(s, runs, count, error);
    for (size_t i = 0; i < count && (status == CT_OK || status == CT_STOPPED); i++)
        CT_TRY(settle_cost(s, &runs[i], error));
    return status;
}
