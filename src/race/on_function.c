/* A caller's function as a race's target. */
#include "race/race.h"
#include <math.h>

typedef struct setup {
    ct_race_function function;
    const ct_stop *stop;
    ct_numeral cutoff;
} setup;

static ct_status call_function(const void *self, const ct_call *call, ct_run *run,
                               ct_run_report *report, ct_error *) {
    const setup *s = self;
    ct_race_call asked = {run->candidate, run->instance, call->candidate.values, run->seed};
    double began = ct_now(), cost = s->function.cost(s->function.user, &asked);
    if (s->stop->requested || (asked.timed_out && ct_should_stop(s->stop)))
        return CT_STOPPED;
    run->effort = report->wall_seconds = ct_now() - began;
    run->cost = cost;
    if (asked.timed_out || (isfinite(cost) && cost >= s->function.cutoff))
        run->status = CT_RUN_TIMED_OUT;
    else
        run->status = isfinite(cost) ? CT_RUN_DONE : CT_RUN_CRASHED;
    return CT_OK;
}

static ct_status open_function(void *untyped, ct_session *session, ct_target *target,
                               ct_error *error) {
    setup *s = untyped;
    ct_race_function *function = &s->function;
    if (!function->cost)
        return ct_fail(error, CT_BAD_USAGE, "there is no function to race");
    if (!(function->cutoff > 0))
        function->cutoff = INFINITY;
    else if (session->options.goal == CT_MAXIMISE)
        return ct_fail(error, CT_BAD_USAGE,
                       "here `cutoff` is the greatest cost; for values to maximise, give "
                       "`cost_range`");
    s->stop = &session->runner->stop;
    s->cutoff = ct_shortest(function->cutoff);
    *target = (ct_target){.self = s,
                          .run = call_function,
                          .instances = function->instances,
                          .fingerprints = function->fingerprints,
                          .worst = function->cutoff,
                          .uses_seed = function->uses_seed,
                          .thread_safe = function->thread_safe,
                          .settings = {"command", "a function", "cutoff", s->cutoff.text},
                          .setting_count = 4};
    return CT_OK;
}

ct_status ct_race_on_function(const ct_race_function *function, ct_candidates *candidates,
                              const ct_race_options *options, ct_runner *runner,
                              ct_race_outcome **outcome, ct_error *error) {
    ct_target_source source = {open_function, nullptr, &(setup){*function}};
    return ct_hold_race(source, candidates, options, runner, outcome, error);
}
