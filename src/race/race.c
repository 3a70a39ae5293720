#include "race/race.h"

#include "race/drivers.h"
#include "run/messages.h"
#include "run/tasks.h"
#include <math.h>

constexpr double usual_runs = 1000;
constexpr double runs_a_candidate = 20;
constexpr double most_raced = 500;

typedef struct owned_outcome {
    ct_race_outcome outcome;
    ct_arena memory;
} owned_outcome;

ct_race_options ct_race_defaults(void) {
    return (ct_race_options){.goal = CT_MINIMISE,
                             .confidence = 0.95,
                             .holdout = NAN,
                             .runs = INFINITY,
                             .effort = INFINITY,
                             .cost_low = NAN,
                             .cost_high = NAN,
                             .cap = 1,
                             .seed = 1};
}

void ct_race_outcome_free(ct_race_outcome *outcome) {
    if (outcome)
        ct_arena_free(&((owned_outcome *)outcome)->memory);
    free(outcome);
}

static ct_status check_options(const ct_race_options *o, ct_error *error) {
    const char *fault = nullptr;
    if (!(o->confidence >= 0.5 && o->confidence < 1))
        fault = "`confidence` must be at least 0.5, and below 1";
    else if (o->holdout < 0 || o->holdout > 0.9)
        fault = "`holdout` must be from 0 to 0.9";
    else if (!(o->runs >= 1 && o->effort > 0))
        fault = "`runs` and `effort` must be above 0";
    else if (o->retries < 0)
        fault = "`retries` must not be negative";
    else if (!(o->cap > 0 && o->cap <= 1))
        fault = "`cap` must be above 0, and at most 1";
    else if (!(isnan(o->cost_low) && isnan(o->cost_high)) &&
             !(o->cost_low < o->cost_high && isfinite(o->cost_high - o->cost_low)))
        fault = "`cost_low` must be below `cost_high`, and both finite";
    return fault ? ct_fail(error, CT_BAD_USAGE, "%s", fault) : CT_OK;
}

static void set_limits(ct_session *s) {
    ct_race_options *o = &s->options;
    s->sign = o->goal == CT_MAXIMISE ? -1 : 1;
    s->range = (ct_interval){isfinite(s->target->worst) ? 0 : -INFINITY, s->target->worst};
    if (!isnan(o->cost_low))
        s->range = s->sign > 0 ? (ct_interval){o->cost_low, o->cost_high}
                               : (ct_interval){-o->cost_high, -o->cost_low};
    s->repeats = s->target->uses_seed;
    if (!s->target->table && isinf(o->runs) && isinf(o->effort) && !ct_has_budget(s->runner)) {
        o->runs = fmax(usual_runs, runs_a_candidate * (double)s->candidates->list.count);
        s->repeats &= o->search;
    }
}

/* A race proves more than a search, where it can take in the whole space. An evaluator's costs are
 * relative to the others on an instance, so that they cannot be modelled. */
static ct_status settle_search(ct_session *s, ct_error *error) {
    ct_race_options *o = &s->options;
    double runs = isfinite(o->runs) ? o->runs : usual_runs;
    size_t raced = (size_t)fmin(fmax(runs / runs_a_candidate, fmin(runs, 5)), most_raced);
    if (s->target->evaluate)
        o->search = false;
    else
        CT_TRY(ct_space_has_more(s->candidates, raced, o->seed, &o->search, error));
    return o->search ? CT_OK : ct_candidates_draw(s->candidates, raced, o->seed, error);
}

static ct_status put_account(ct_session *s) {
    ct_race_outcome *o = s->outcome;
    o->goal = s->options.goal;
    o->measures_time = s->target->measures_time;
    o->available = s->target->instances;
    o->tests = s->target->tests;
    o->files_passed_over = s->target->passed_over.count;
    if (o->limit == CT_RACE_TIME && s->runner->stop.requested)
        o->limit = CT_RACE_INTERRUPT;
    if (*s->first_crash)
        CT_TRY(ct_keep_text(s, s->first_crash, &o->first_crash));
    return ct_keep_text(s, s->target->passed_over.example, &o->file_passed_over);
}

static ct_status lead(ct_session *s, ct_error *error) {
    ct_status status = s->options.search ? ct_drive_search(s, error) : ct_drive_race(s, error);
    /* Only an interrupt leaves a race to be resumed. */
    bool over = status == CT_OK || (status == CT_BAD_INPUT && s->has_no_winner);
    if (s->record && over && !s->runner->stop.requested)
        CT_TRY(ct_record_finish(s->record, error));
    CT_TRY(status);
    CT_TRY(put_account(s));
    return ct_dismiss_helpers(s->runner);
}

static ct_status hold(ct_target_source source, ct_session *s, ct_target *target, ct_error *error) {
    CT_TRY(check_options(&s->options, error));
    if (s->candidates && s->options.search)
        CT_TRY(ct_candidates_seed_search(s->candidates, s->options.seed, error));
    if (s->candidates && !s->candidates->list.count)
        return ct_fail(error, CT_BAD_USAGE,
                       "there are no candidates; give `candidates`, `over`, or `parameters` with "
                       "settings that are not forbidden");
    CT_TRY(source.open(source.setup, s, target, error));
    if (!target->instances)
        return ct_fail(error, CT_BAD_INPUT, "there are no instances to race on");
    if (!target->thread_safe)
        s->runner->threads = 1;
    if (s->options.search && target->table)
        return ct_fail(error, CT_BAD_USAGE, "a table has no space to search");
    if (s->options.search)
        CT_TRY(settle_search(s, error));
    set_limits(s);
    CT_TRY(ct_session_open(s));
    return ct_is_helper(s->runner) ? ct_serve_runs(s, error) : lead(s, error);
}

ct_status ct_hold_race(ct_target_source source, ct_candidates *candidates,
                       const ct_race_options *options, ct_runner *runner, ct_race_outcome **outcome,
                       ct_error *error) {
    ct_runner spare = {};
    runner = ct_runner_begin(runner, &spare);
    int threads = runner->threads;
    ct_error cause = {};
    ct_target target = {};
    owned_outcome *owned = CT_ZEROED(owned_outcome, 1);
    ct_session session = {&target, candidates, *options, runner};
    ct_status status = CT_NO_MEMORY;
    if (owned) {
        session.outcome = &owned->outcome;
        session.kept = &owned->memory;
        status = hold(source, &session, &target, &cause);
    }
    runner->threads = threads;
    ct_session_close(&session);
    if (source.close)
        source.close(source.setup);
    *outcome = status == CT_OK && !ct_is_helper(runner) ? session.outcome : nullptr;
    if (!*outcome)
        ct_race_outcome_free(session.outcome);
    return ct_runner_end(runner, status, &cause, error);
}
