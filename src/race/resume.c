/* Opens the record, and finds whether the target is still the one that it was made with. No
 * fingerprint can tell, as a target may read any file; so a few recorded runs are done again. */
#include "base/random.h"
#include "race/session.h"

#include <math.h>
#include <string.h>

constexpr int MOST_SUCCESSES = 4;
constexpr int MOST_FAILURES = 2;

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

typedef struct target_check {
    size_t repeated; /* 0 if none of this race's first runs is recorded */
    bool changed;
    bool broken; /* it has changed, and every repeated run crashed */
} target_check;

/* Runs that reached a limit are left out, as they are slow and tell little. With an evaluator, a
 * cost depends on all the others on its instance. */
static ct_status choose(ct_session *s, const ct_run *first, size_t count, probes *chosen,
                        ct_error *error) {
    size_t successes = 0, failures = 0, found = SIZE_MAX;
    for (size_t i = 0; i < count; i++) {
        ct_run run = first[i];
        if (run.candidate == found)
            continue;
        CT_TRY(ct_find_runs(s, &run, 1, error));
        if (run.status == CT_RUN_PENDING)
            continue;
        found = run.candidate;
        bool wanted = s->target->evaluate;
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

static bool matches(const ct_session *s, probe *p, const ct_run *fresh) {
    const ct_run *old = &p->recorded;
    if (old->status != CT_RUN_DONE)
        return fresh->status == old->status;
    /* A runner whose cost is the time that it reports is timed too. */
    bool timed = s->target->timed || old->cost == old->effort;
    if (fresh->status != CT_RUN_DONE)
        return s->target->timed && fresh->status == CT_RUN_TIMED_OUT &&
               is_close_time(old->cost, fresh->cost);
    if (timed)
        return is_close_time(old->cost, fresh->cost);
    p->costs = (ct_interval){fmin(p->costs.low, fresh->cost), fmax(p->costs.high, fresh->cost)};
    double slack = spread_factor * (p->costs.high - p->costs.low);
    return old->cost >= p->costs.low - slack && old->cost <= p->costs.high + slack;
}

static ct_status attempt(ct_session *s, probes *chosen, ct_run *runs, target_check *check,
                         ct_error *error) {
    size_t count = 0;
    for (probe *p = chosen->items; p < chosen->items + chosen->count; p++)
        if (!p->matched || s->target->evaluate)
            runs[count++] = ct_run_anew(&p->recorded);
    CT_TRY(ct_do_runs(s, runs, count, error));
    check->changed = false;
    for (probe *p = chosen->items; p < chosen->items + chosen->count; p++) {
        if (p->matched && !s->target->evaluate)
            continue;
        check->broken &= runs->status == CT_RUN_CRASHED;
        p->matched |= matches(s, p, runs++);
        check->changed |= !p->matched;
    }
    return CT_OK;
}

static ct_status check_target(ct_session *s, const ct_run *first, size_t count, target_check *check,
                              ct_error *error) {
    probes chosen = {};
    s->checking = true;
    ct_status status = choose(s, first, count, &chosen, error);
    *check = (target_check){chosen.count, .changed = chosen.count > 0, .broken = true};
    ct_run *runs = CT_NEW(ct_run, chosen.count);
    if (!runs)
        status = CT_NO_MEMORY;
    for (int k = 0; status == CT_OK && check->changed && k < ATTEMPTS; k++)
        status = attempt(s, &chosen, runs, check, error);
    check->broken &= check->changed;
    s->checking = false;
    free(runs);
    free(chosen.items);
    return status;
}

/* A record that the user named is never emptied. */
static ct_status resume(ct_session *s, const ct_run *first, size_t count, ct_error *error) {
    ct_race_outcome *outcome = s->outcome;
    bool named = s->options.record, unfinished = ct_record_is_unfinished(s->record);
    target_check check = {};
    ct_status status = named || unfinished ? check_target(s, first, count, &check, error) : CT_OK;
    if (status == CT_STOPPED)
        return ct_fail(error, status, "stopped while the runs in %s were being checked",
                       outcome->record);
    CT_TRY(status);
    outcome->runs_checked = check.repeated;
    if (named && check.broken && !unfinished)
        outcome->resumption = CT_RECORD_UNCHECKED;
    else if (named && check.changed)
        return ct_fail(error, CT_BAD_INPUT,
                       "the target no longer gives the results in %s; name another `record` to "
                       "start afresh",
                       outcome->record);
    else if (check.changed)
        outcome->resumption = CT_RECORD_EMPTIED;
    else if (check.repeated && unfinished)
        outcome->resumption = CT_RECORD_RESUMED;
    return ct_record_begin(s->record, !named && (check.changed || !check.repeated), error);
}

static uint64_t hash_words(const ct_words *words, uint64_t hash) {
    for (size_t i = 0; i < words->count; i++)
        hash = ct_hash(words->items[i], strlen(words->items[i]), hash);
    return ct_mix(hash);
}

/* The name follows the settings, so that each race has a record of its own. */
static ct_status name_record(ct_session *s, ct_error *error) {
    const ct_target *target = s->target;
    ct_run first = {};
    ct_session_place(s, &first, 0, 0);
    uint64_t hash = first.seed;
    for (size_t i = 1; i < target->setting_count; i += 2)
        hash = ct_hash(target->settings[i], strlen(target->settings[i]), hash);
    for (size_t i = 0; i < s->candidates->list.count; i++) {
        ct_words switches = {};
        ct_status status = ct_candidate_switches(&s->candidates->space,
                                                 &s->candidates->list.items[i], &switches, error);
        hash = hash_words(&switches, hash);
        ct_words_free(&switches);
        CT_TRY(status);
    }
    for (size_t i = 0; i < target->instances; i++)
        hash = hash_words(target->instance_words(target->self, i), hash);
    char path[48];
    ct_format(path, sizeof path, "certune-race-%012llx.db", (unsigned long long)(hash >> 16));
    return ct_keep_text(s, path, &s->outcome->record);
}

ct_status ct_open_record(ct_session *s, const ct_run *first, size_t count, ct_error *error) {
    const ct_target *target = s->target;
    if (target->table || (!s->options.record && !target->always_recorded))
        return CT_OK;
    CT_TRY(s->options.record ? ct_keep_text(s, s->options.record, &s->outcome->record)
                             : name_record(s, error));
    CT_TRY(ct_record_open(&s->record, s->outcome->record, target->settings, target->setting_count,
                          error));
    return resume(s, first, count, error);
}
