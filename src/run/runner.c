#include "run/runner.h"

#include "base/memory.h"
#include <math.h>
#include <omp.h>

constexpr double seconds_between_reports = 0.1;

ct_runner *ct_runner_new(void) {
    return CT_ZEROED(ct_runner, 1);
}

void ct_runner_free(ct_runner *runner) {
    free(runner);
}

void ct_runner_set_threads(ct_runner *runner, int threads) {
    runner->threads = threads;
}

void ct_runner_set_budget(ct_runner *runner, double seconds) {
    runner->started = ct_now();
    runner->budget = isfinite(seconds) ? fmax(seconds, 1e-9) : 0;
    runner->stop.requested = false;
}

void ct_runner_set_team(ct_runner *runner, const ct_team *team) {
    runner->team = team;
}

void ct_runner_on_progress(ct_runner *runner, void (*report)(const ct_progress *, void *),
                           void *user) {
    runner->report = report;
    runner->report_user = user;
}

void ct_runner_stop(ct_runner *runner) {
    runner->stop.requested = true;
}

ct_runner *ct_runner_begin(ct_runner *runner, ct_runner *spare) {
    runner = runner ? runner : spare;
    runner->last_report = ct_now();
    runner->has_failed = false;
    if (!ct_has_budget(runner))
        runner->started = runner->last_report;
    runner->stop.deadline = ct_has_budget(runner) ? ct_budget_end(runner) : 0;
    return runner;
}

int ct_runner_threads(const ct_runner *runner) {
    if (runner->threads > 0)
        return runner->threads;
    return runner->team ? 1 : omp_get_max_threads();
}

double ct_budget_end(const ct_runner *runner) {
    return ct_has_budget(runner) ? runner->started + runner->budget : NAN;
}

void ct_report_progress(ct_runner *runner, size_t done, double fraction) {
    if (!runner->report)
        return;
    double now = ct_now();
    if (now < runner->last_report + seconds_between_reports)
        return;
    runner->last_report = now;
    fraction = CT_MIN(fraction, 1);
    double left = fraction > 0 ? (now - runner->started) * (1 - fraction) / fraction : NAN;
    if (runner->stop.deadline > 0)
        left = fmin(left, fmax(runner->stop.deadline - now, 0));
    runner->report(&(ct_progress){done, fraction, left}, runner->report_user);
}
