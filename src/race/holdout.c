/* Plans the trial, and runs it. */
#include "race/holdout.h"

#include <assert.h>
#include <math.h>

/* Fewer say next to nothing, and are of more use to the search. */
constexpr double least_held_out = 5;
/* Of the runs, the time and the effort. */
constexpr double most_of_budget = 0.4;
constexpr double tests_share_of_time = 0.2;
/* Few noisy instances get several seeds each, within this share of the runs; more where the
 * gain is small beside the noise. */
constexpr double revisits_share_of_runs = 0.15;
constexpr double most_visits = 8;
/* Runs may be this much slower than those so far. */
constexpr double margin = 1.5;

static double count_held_out(const ct_race_holdout *h, const ct_session *s, double least_runs) {
    double held = floor(h->share * (double)s->target->instances + 1e-9), runs = s->options.runs;
    if (!s->target->table)
        held =
            fmin(held, floor(fmin(runs * fmin(h->share, most_of_budget), runs - least_runs) / 2));
    bool wanted = held >= least_held_out || !isnan(s->options.holdout);
    return wanted ? fmax(held, 0) : 0;
}

ct_status ct_race_holdout_plan(ct_race_holdout *h, const ct_session *s, double usual_share,
                               double least_runs, bool revisits) {
    const ct_target *target = s->target;
    size_t count = target->instances + target->tests;
    *h = (ct_race_holdout){target->instances,
                           isnan(s->options.holdout) ? usual_share : s->options.holdout,
                           .visits = 1, .fewest_visits = 1, .most_visits = 1};
    if (!target->tests && h->share > 0)
        h->first -= (size_t)count_held_out(h, s, least_runs);
    CT_TRY(ct_split_at(s->fingerprints, count, h->first, s->options.seed, &h->split));
    if (!h->split.held_out.count)
        h->first = target->instances;
    if (revisits && h->first < target->instances && isfinite(s->options.runs)) {
        /* Under a limit on time, more visits would be paid for with fewer instances. */
        bool only_runs = !ct_has_budget(s->runner) && isinf(s->options.effort);
        double rounds = s->options.runs / ct_race_holdout_runs(h, s);
        h->visits = h->fewest_visits =
            (size_t)fmin(fmax(revisits_share_of_runs * rounds, 1), most_visits);
        double affordable = only_runs ? fmin(h->share, most_of_budget) * rounds : 0;
        h->most_visits = CT_MAX((size_t)fmin(affordable, most_visits), h->visits);
    }
    h->pairs = ct_allocate_zeroed(count * h->most_visits, sizeof *h->pairs);
    return h->pairs ? CT_OK : CT_NO_MEMORY;
}

void ct_race_holdout_aim(ct_race_holdout *h, double pairs, double runs_left) {
    assert(!h->fixed);
    double count = (double)ct_race_holdout_list(h)->count;
    double visits =
        fmin(fmin(ceil(pairs / count), runs_left / (2 * count)), (double)h->most_visits);
    h->visits = (size_t)fmax(visits, (double)h->fewest_visits);
}

void ct_race_holdout_free(ct_race_holdout *h) {
    ct_split_free(&h->split);
    free(h->pairs);
}

const ct_indices *ct_race_holdout_list(const ct_race_holdout *h) {
    bool has_copies = h->split.with_copies.count && h->split.held_out.count;
    return has_copies ? &h->split.with_copies : &h->split.held_out;
}

double ct_race_holdout_runs(const ct_race_holdout *h, const ct_session *s) {
    return s->target->tests ? 0 : 2 * (double)(ct_race_holdout_list(h)->count * h->visits);
}

/* What one held-out instance is expected to take. The choice may be no quicker than the default. */
static ct_usage usage_of_instance(const ct_race_holdout *h, const ct_session *s) {
    const ct_usage *usual = &s->of_default, *others = &s->of_others;
    double workers =
        ct_runner_threads(s->runner) + (s->runner->team ? s->runner->team->size - 1 : 0);
    double seconds = usual->seconds / fmax(usual->runs, 1),
           effort = usual->effort / fmax(usual->runs, 1);
    seconds += fmax(seconds, others->seconds / fmax(others->runs, 1));
    effort += fmax(effort, others->effort / fmax(others->runs, 1));
    double visits = (double)h->visits;
    return (ct_usage){2 * visits, margin * visits * seconds / workers, margin * visits * effort};
}

void ct_race_holdout_reserve(ct_race_holdout *h, ct_session *s) {
    ct_runner *runner = s->runner;
    double count = (double)ct_race_holdout_list(h)->count, share = fmin(h->share, most_of_budget);
    if (h->fixed || count == 0 || s->target->table)
        return;
    ct_usage each = usage_of_instance(h, s);
    if (!s->target->tests && isfinite(s->options.effort))
        h->effort = fmin(share * s->options.effort, count * each.effort);
    if (!ct_has_budget(runner))
        return;
    if (s->target->tests)
        h->seconds = tests_share_of_time * runner->budget;
    else
        h->seconds =
            fmin(share * runner->budget, count * each.seconds + s->longest + 0.02 * runner->budget);
    runner->stop.deadline = ct_budget_end(runner) - h->seconds;
}

void ct_race_holdout_fix(ct_race_holdout *h, const ct_session *s, size_t choice, bool now) {
    assert(!h->fixed);
    ct_usage each = usage_of_instance(h, s);
    double length = (double)ct_race_holdout_list(h)->count;
    double seconds = now ? ct_budget_end(s->runner) - ct_now() : h->seconds;
    double effort =
        now ? s->options.effort - s->of_default.effort - s->of_others.effort : h->effort;
    if (ct_has_budget(s->runner) && !s->target->table)
        length = fmin(length, seconds / each.seconds);
    if (isfinite(s->options.effort) && !s->target->tests)
        length = fmin(length, effort / each.effort + 1e-9);
    h->length = choice ? (size_t)fmax(length, 0) : ct_race_holdout_list(h)->count;
    h->choice = choice;
    h->fixed = true;
}

/* The two take turns, so that a machine whose speed drifts favours neither. All test instances are
 * tried, also those past the number that was fixed for the verdict. */
static size_t list_missing(const ct_race_holdout *h, const ct_session *s, ct_run *runs) {
    const ct_indices *list = ct_race_holdout_list(h);
    size_t count = 0, length = s->target->tests ? list->count : h->length;
    for (size_t i = 0; i < length * h->visits; i++) {
        size_t place = list->items[i / h->visits], pair = place * h->visits + i % h->visits;
        for (size_t side = 0; side < (h->choice ? 2u : 1u); side++) {
            if (h->pairs[pair][side].status != CT_RUN_PENDING)
                continue;
            runs[count] = (ct_run){side ? (uint32_t)h->choice : 0, (uint32_t)pair, INFINITY};
            ct_session_place(s, &runs[count++], place, i % h->visits);
        }
    }
    return count;
}

ct_status ct_race_holdout_run(ct_race_holdout *h, ct_session *s, ct_error *error) {
    assert(h->fixed);
    s->runner->stop.deadline = ct_has_budget(s->runner) ? ct_budget_end(s->runner) : 0;
    if (!h->choice && !s->target->tests)
        return CT_OK;
    ct_run *runs = CT_NEW(ct_run, 2 * ct_race_holdout_list(h)->count * h->visits);
    if (!runs)
        return CT_NO_MEMORY;
    size_t count = list_missing(h, s, runs);
    ct_status status = ct_session_run(s, runs, count, error);
    for (size_t i = 0; i < count; i++)
        h->pairs[runs[i].position][runs[i].candidate != 0] = runs[i];
    free(runs);
    return status == CT_STOPPED ? CT_OK : status;
}
