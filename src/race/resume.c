#include "race/resume.h"

#include <math.h>

constexpr int MOST_SUCCESSES = 4;
constexpr int MOST_FAILURES = 2;
constexpr int POSITIONS = 3;
constexpr int ATTEMPTS = 3;

/* The same run's time varies this much with the load on a machine. */
constexpr double time_factor = 1.5;
constexpr double time_slack = 0.05;
/* A target that ignores its seed may be this many of its own spreads away from the record. */
constexpr double spread_factor = 8;

typedef struct probe {
    ct_run recorded;
    ct_interval costs; /* of the attempts that succeeded */
    bool matched;
} probe;

typedef CT_VECTOR(probe) probes;

/* Runs of different candidates, on different instances where there are some. Runs that reached a
 * limit are left out, as they are slow and tell little. */
static ct_status choose(const ct_resumption *r, probes *chosen, ct_error *error) {
    size_t successes = 0, failures = 0;
    for (size_t c = 0; c < r->candidates; c++) {
        ct_run run = {};
        size_t tried = r->together ? 1 : CT_MIN(c % POSITIONS + 1, r->positions);
        while (tried-- > 0 && run.status == CT_RUN_PENDING) {
            run = (ct_run){(uint32_t)c, (uint32_t)tried, INFINITY};
            CT_TRY(r->find(r->user, &run, 1, error));
        }
        bool wanted = r->together && run.status != CT_RUN_PENDING;
        if (run.status == CT_RUN_DONE)
            wanted |= successes++ < MOST_SUCCESSES;
        else if (run.status == CT_RUN_CRASHED || run.status == CT_RUN_REJECTED)
            wanted |= failures++ < MOST_FAILURES;
        if (wanted)
            CT_TRY(CT_PUSH(*chosen, (probe){run, {INFINITY, -INFINITY}}));
    }
    return CT_OK;
}

static bool is_close_time(double a, double b) {
    return fmax(a, b) <= time_factor * fmin(a, b) + time_slack;
}

static bool matches(const ct_resumption *r, probe *p, const ct_run *fresh) {
    const ct_run *old = &p->recorded;
    if (old->status != CT_RUN_DONE)
        return fresh->status == old->status;
    /* A runner whose cost is the time that it reports is timed too. */
    bool timed = r->timed || old->cost == old->effort;
    if (fresh->status != CT_RUN_DONE)
        return r->timed && fresh->status == CT_RUN_TIMED_OUT &&
               is_close_time(old->cost, fresh->cost);
    if (timed)
        return is_close_time(old->cost, fresh->cost);
    p->costs = (ct_interval){fmin(p->costs.low, fresh->cost), fmax(p->costs.high, fresh->cost)};
    double slack = spread_factor * (p->costs.high - p->costs.low);
    return old->cost >= p->costs.low - slack && old->cost <= p->costs.high + slack;
}

static ct_status attempt(const ct_resumption *r, probes *chosen, ct_run *runs,
                         ct_target_check *check, ct_error *error) {
    size_t count = 0;
    for (probe *p = chosen->items; p < chosen->items + chosen->count; p++)
        if (!p->matched || r->together)
            runs[count++] = (ct_run){p->recorded.candidate, p->recorded.position, INFINITY};
    CT_TRY(r->repeat(r->user, runs, count, error));
    check->changed = false;
    for (probe *p = chosen->items; p < chosen->items + chosen->count; p++) {
        if (p->matched && !r->together)
            continue;
        check->broken &= runs->status == CT_RUN_CRASHED;
        p->matched |= matches(r, p, runs++);
        check->changed |= !p->matched;
    }
    return CT_OK;
}

ct_status ct_check_target(const ct_resumption *r, ct_target_check *check, ct_error *error) {
    probes chosen = {};
    ct_status status = choose(r, &chosen, error);
    *check = (ct_target_check){chosen.count, .changed = chosen.count > 0, .broken = true};
    ct_run *runs = CT_NEW(ct_run, chosen.count);
    if (!runs)
        status = CT_NO_MEMORY;
    for (int k = 0; status == CT_OK && check->changed && k < ATTEMPTS; k++)
        status = attempt(r, &chosen, runs, check, error);
    check->broken &= check->changed;
    free(runs);
    free(chosen.items);
    return status;
}
