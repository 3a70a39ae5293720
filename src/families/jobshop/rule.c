/* The rule of one θ: place the candidate of greatest ln work′ − θ·idle′. */
#include "families/jobshop/dispatch.h"
#include "trace/tracer.h"

/* The dispatch follows it in the same block. */
typedef struct state {
    uint32_t *jobs; /* the candidates of one choice, and their lines */
    double *a, *b;
} state;

static state *set_up(const ct_shop *shop, ct_tracer *tracer, bool recorded) {
    state *s = ct_scratch(tracer, sizeof(state) + ct_dispatch_size(shop), 1);
    void *record = recorded ? ct_scratch(tracer, ct_dispatch_record_size(shop), 1) : nullptr;
    uint32_t *numbers = CT_SCRATCH(tracer, uint32_t, shop->job_count);
    double *lines = CT_SCRATCH(tracer, double, 2 * (size_t)shop->job_count);
    if (!s || !numbers || !lines || (recorded && !record))
        return nullptr;
    *s = (state){numbers, lines, lines + shop->job_count};
    ct_dispatch *dispatch = ct_dispatch_start(shop, s + 1);
    if (recorded)
        ct_dispatch_record(dispatch, record);
    return s;
}

static size_t choose(const state *s, const ct_dispatch *dispatch, ct_conflict conflict,
                     ct_tracer *tracer) {
    for (uint32_t i = 0; i < conflict.count; i++) {
        double start = ct_earliest_start(dispatch, s->jobs[i], conflict.machine);
        s->a[i] = ct_next_operation(dispatch, s->jobs[i])->log_work;
        s->b[i] = (conflict.least_start - start) / dispatch->shop->mean_length;
    }
    return ct_best(tracer, CT_LINE, s->a, s->b, conflict.count);
}

double ct_shop_run(const void *instance, ct_tracer *tracer, ct_solution *solution) {
    const ct_shop *shop = instance;
    state *s = ct_resume(tracer);
    if (!s && !(s = set_up(shop, tracer, solution)))
        return 0;
    ct_dispatch *dispatch = (ct_dispatch *)(s + 1);
    size_t size = sizeof *s + ct_dispatch_size(shop);
    ct_checkpoint(tracer, s, size);
    while (dispatch->placed < shop->operation_count) {
        ct_conflict conflict = ct_dispatch_candidates(dispatch, s->jobs);
        size_t best = conflict.count > 1 ? choose(s, dispatch, conflict, tracer) : 0;
        if (ct_tracer_halts(tracer, shop->machine_count + conflict.count))
            return 0;
        ct_dispatch_place(dispatch, s->jobs[best]);
        ct_checkpoint(tracer, s, size);
    }
    ct_dispatch_write(dispatch, solution);
    return dispatch->makespan;
}
