/* The search of a space, and the verdict on what it found. */
#include "base/sort.h"
#include "race/drivers.h"
#include "race/holdout.h"
#include "race/outcome.h"
#include <assert.h>
#include <math.h>

constexpr double usual_holdout = 1.0 / 3;
constexpr double least_runs = 24;
/* A target that has failed on so many runs, and on all, is broken. */
constexpr size_t MOST_FAILURES = 48;
constexpr size_t BEST_LISTED = 100;

typedef struct search {
    ct_session *session;
    ct_searcher searcher;
    ct_race_holdout holdout;
    CT_VECTOR(ct_run) round;
    CT_VECTOR(uint32_t) listed;
} search;

/* The runs that the limits still allow. Sets the limit that is nearest. */
static size_t runs_left(search *x) {
    ct_session *s = x->session;
    double done = (double)x->searcher.runs.count,
           effort = s->of_default.effort + s->of_others.effort;
    double left = s->options.runs - ct_race_holdout_runs(&x->holdout, s) - done;
    double by_effort =
        effort > 0 ? done * (s->options.effort - x->holdout.effort - effort) / effort : INFINITY;
    s->outcome->limit = left <= by_effort ? CT_RACE_RUNS : CT_RACE_TIME;
    return (size_t)fmin(fmax(fmin(left, by_effort), 0), 1e9);
}

/* Each run has a seed of its own. */
static ct_status run_round(search *x, size_t first, ct_error *error) {
    ct_session *s = x->session;
    x->round.count = 0;
    for (size_t position = first; position < x->searcher.runs.count; position++) {
        ct_run run = x->searcher.runs.items[position];
        ct_session_place(s, &run, run.instance, position);
        CT_TRY(CT_PUSH(x->round, run));
    }
    if (!first)
        CT_TRY(ct_open_record(s, x->round.items, x->round.count, error));
    ct_status status = ct_session_run(s, x->round.items, x->round.count, error);
    for (const ct_run *run = x->round.items; run < x->round.items + x->round.count; run++)
        if (run->status != CT_RUN_PENDING)
            ct_searcher_tell(&x->searcher, run->position, run->status, run->cost);
    return status;
}

static ct_status run_search(search *x, ct_error *error) {
    ct_searcher *searcher = &x->searcher;
    while (searcher->failed < CT_MAX(searcher->told, MOST_FAILURES)) {
        /* A pair has the noise of two runs. */
        ct_race_holdout_aim(&x->holdout, 2 * ct_runs_to_tell_gain(searcher),
                            x->session->options.runs - (double)searcher->runs.count);
        ct_race_holdout_reserve(&x->holdout, x->session);
        size_t first = searcher->runs.count, left = runs_left(x);
        if (!left)
            return CT_OK;
        CT_TRY(ct_searcher_ask(searcher, left, error));
        x->session->outcome->limit = CT_RACE_INSTANCES;
        if (searcher->runs.count == first)
            return CT_OK;
        ct_status status = run_round(x, first, error);
        x->session->outcome->limit = CT_RACE_TIME;
        if (status != CT_OK)
            return status == CT_STOPPED && searcher->told ? CT_OK : status;
    }
    return CT_OK;
}

static void count_run(const ct_session *s, const ct_run *run, ct_race_entry *entry) {
    if (run->status == CT_RUN_PENDING)
        return;
    double cost = s->sign * ct_finite_cost(run, s->range, s->seen);
    entry->mean = entry->runs++ ? entry->mean + (cost - entry->mean) / (double)entry->runs : cost;
    entry->failures += run->status != CT_RUN_DONE && run->status != CT_RUN_CUT;
}

/* Its runs in the search, and on the held-out instances. */
static void describe(const search *x, ct_race_entry *entry, bool *met) {
    const ct_session *s = x->session;
    const ct_race_holdout *h = &x->holdout;
    size_t instances = s->target->instances;
    entry->mean = NAN;
    entry->finalist = entry->candidate == h->choice;
    for (size_t place = 0; place < instances; place++)
        met[place] = false;
    for (size_t k = 0; k < x->searcher.runs.count; k++) {
        const ct_run *run = &x->searcher.runs.items[k];
        if (run->candidate == entry->candidate) {
            count_run(s, run, entry);
            met[run->instance] |= run->status != CT_RUN_PENDING;
        }
    }
    for (size_t k = 0; (entry->finalist || !entry->candidate) && k < instances * h->visits; k++) {
        const ct_run *run = &h->pairs[k][entry->candidate != 0];
        count_run(s, run, entry);
        met[k / h->visits] |= run->status != CT_RUN_PENDING;
    }
    for (size_t place = 0; place < instances; place++)
        entry->instances += met[place];
}

/* For the candidates that were listed, the best of the others, and the choice, which may rank
 * lower, as it must also be well known. */
static ct_status put_entries(search *x, ct_error *error) {
    ct_session *s = x->session;
    const ct_searcher *searcher = &x->searcher;
    for (uint32_t c = 0; c < searcher->listed; c++)
        CT_TRY(CT_PUSH(x->listed, c));
    for (size_t k = 0; k < searcher->ranking.count; k++) {
        uint32_t c = searcher->ranking.items[k];
        if (c >= searcher->listed && (k < BEST_LISTED || c == x->holdout.choice))
            CT_TRY(CT_PUSH(x->listed, c));
    }
    qsort(x->listed.items, x->listed.count, sizeof(uint32_t), ct_compare_uint32);
    ct_race_entry *entries;
    CT_TRY(ct_make_entries(s, x->listed.items, x->listed.count, &entries, error));
    bool *met = ct_arena_take(&x->searcher.memory, s->target->instances, sizeof *met);
    for (size_t i = 0; met && i < x->listed.count; i++) {
        describe(x, &entries[i], met);
        if (entries[i].finalist)
            s->outcome->search.best = &entries[i];
    }
    return met ? CT_OK : CT_NO_MEMORY;
}

static ct_status judge(search *x, ct_error *error) {
    ct_session *s = x->session;
    ct_race_outcome *o = s->outcome;
    const ct_searcher *searcher = &x->searcher;
    size_t best = ct_searcher_best(searcher);
    x->holdout.expected_gain = ct_cost_at_level(searcher, searcher->sites.items[0].level) -
                               ct_cost_at_level(searcher, searcher->sites.items[best].level);
    ct_race_holdout_fix(&x->holdout, s, best, true);
    CT_TRY(ct_race_holdout_run(&x->holdout, s, error));
    CT_TRY(ct_race_holdout_judge(&x->holdout, s, &o->estimate));
    CT_TRY(put_entries(x, error));
    assert(o->search.best);
    o->winner = o->recommended = o->verdict.status == CT_KEEP_DEFAULT ? o->entries : o->search.best;
    o->instances = o->winner->instances;
    o->instances_to_prove = o->own_best_gain = NAN;
    o->certificate.obstacle = "the search chose its candidates by their costs";
    o->certificate.beats_default = o->verdict.status == CT_PROVED;
    o->search.tried = searcher->sites.count;
    ct_put_counts(s);
    return CT_OK;
}

static ct_status drive(search *x, ct_error *error) {
    ct_session *s = x->session;
    double listed = (double)s->candidates->list.count;
    CT_TRY(ct_race_holdout_plan(&x->holdout, s, usual_holdout, least_runs + listed, s->repeats));
    ct_search_rules rules = {x->holdout.first, s->repeats, s->target->timed, s->range,
                             s->options.seed};
    s->planned_runs = s->options.runs;
    CT_TRY(ct_searcher_start(&x->searcher, s->candidates, &rules));
    CT_TRY(run_search(x, error));
    CT_TRY(ct_searcher_choose(&x->searcher));
    if (!x->searcher.ranking.count)
        return ct_fail_without_winner(s, error);
    CT_TRY(judge(x, error));
    return ct_explain_search(s, &x->searcher, &s->outcome->search, error);
}

ct_status ct_drive_search(ct_session *s, ct_error *error) {
    search x = {s};
    ct_status status = drive(&x, error);
    ct_searcher_free(&x.searcher);
    ct_race_holdout_free(&x.holdout);
    free(x.round.items);
    free(x.listed.items);
    return status;
}
