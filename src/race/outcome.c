#include "race/outcome.h"

#include "race/certificate.h"
#include "race/holdout.h"
#include "stats/certificate.h"
#include <math.h>

ct_status ct_make_entries(ct_session *s, const uint32_t *chosen, size_t count, ct_race_entry **made,
                          ct_error *error) {
    ct_race_entry *entries = *made = ct_arena_take(s->kept, count, sizeof *entries);
    if (!entries)
        return CT_NO_MEMORY;
    s->outcome->entries = entries;
    s->outcome->entry_count = count;
    for (size_t i = 0; i < count; i++) {
        entries[i] = (ct_race_entry){chosen ? chosen[i] : i, .low = NAN, .high = NAN};
        const ct_candidate *candidate = &s->candidates->list.items[entries[i].candidate];
        char *line;
        CT_TRY(ct_candidate_line(&s->candidates->space, candidate, &line, error));
        ct_status status = ct_keep_text(s, line, &entries[i].switches);
        free(line);
        CT_TRY(status);
        CT_TRY(ct_keep_text(s, candidate->name, &entries[i].name));
    }
    return CT_OK;
}

void ct_put_counts(ct_session *s) {
    ct_race_outcome *o = s->outcome;
    o->done = s->counts[CT_RUN_DONE];
    o->timed_out = s->counts[CT_RUN_TIMED_OUT];
    o->crashed = s->counts[CT_RUN_CRASHED];
    o->rejected = s->counts[CT_RUN_REJECTED];
    o->cut = s->counts[CT_RUN_CUT];
    o->stalled = s->counts[CT_RUN_STALLED];
    o->runs = o->done + o->timed_out + o->crashed + o->rejected + o->cut + o->stalled;
}

/* Solvers often give their answer as an exit status: 10 or 20, for a formula. */
static void suggest_exits(const ct_session *s, char *advice, size_t size) {
    int codes[3], count = 0;
    for (int code = 1; code < 256 && count < 3; code++)
        if (s->bad_exits[code])
            codes[count++] = code;
    /* A shell has the statuses from 126 on for programs that it could not run, and for signals. */
    if (s->outcome->done || s->bad_exits[0] || count == 0 || count == 3 || codes[count - 1] >= 126)
        return;
    char list[16];
    ct_format(list, sizeof list, count == 1 ? "%d" : "%d,%d", codes[0], codes[count - 1]);
    ct_format(
        advice, size,
        "; every crash was an exit with status %s, so if that is no failure, give `ok_exit` %s",
        list, list);
}

ct_status ct_fail_without_winner(ct_session *s, ct_error *error) {
    const ct_race_outcome *o = s->outcome;
    ct_put_counts(s);
    s->has_no_winner = true;
    char advice[128] = "";
    suggest_exits(s, advice, sizeof advice);
    return ct_fail(error, CT_BAD_INPUT,
                   "there is no winner: of %zu runs, %zu crashed or gave no cost, %zu timed out "
                   "and %zu were rejected%s%s%s",
                   o->runs, o->crashed, o->timed_out + o->stalled, o->rejected, advice,
                   *s->first_crash ? "; the first crash was " : "", s->first_crash);
}

static bool certifies_gain(const ct_session *s) {
    return isinf(s->range.high);
}

/* From a penalty to what the user sees: a cost, a value to maximise, or a gain. */
static ct_interval as_score(const ct_session *s, ct_interval penalty) {
    return certifies_gain(s) || s->sign < 0 ? (ct_interval){-penalty.high, -penalty.low} : penalty;
}

static void describe(const ct_session *s, const ct_race_policy *race, ct_race_entry *entry) {
    const ct_racer *racer = &race->racers[entry->candidate];
    double total = 0;
    entry->runs = racer->runs.count;
    for (const ct_run *run = racer->runs.items; run < racer->runs.items + entry->runs; run++) {
        total += ct_ranking_cost(race, run);
        entry->failures += run->status != CT_RUN_DONE && run->status != CT_RUN_CUT;
        entry->instances += run->position < race->rules.instances;
    }
    entry->mean = s->sign * total / (double)entry->runs;
    ct_interval score = as_score(s, ct_penalty_interval(race, entry->candidate));
    entry->low = score.low + 0.0;
    entry->high = score.high + 0.0;
    if (!racer->racing && racer->dropped_at < race->positions && entry->candidate != race->leader)
        entry->dropped_after = racer->dropped_at;
    entry->finalist = racer->finalist;
}

const ct_run *ct_test_of_leader(const ct_race_policy *race, size_t position,
                                const ct_run **chosen) {
    size_t end = CT_MIN(race->positions, race->rules.instances);
    if (position < CT_MIN(race->closing, (end + 1) / 2) || position >= end)
        return nullptr;
    *chosen = ct_run_at(race, race->leaders.items[position], position);
    return *chosen ? ct_run_at(race, 0, position) : nullptr;
}

static void put_estimate(ct_session *s, const ct_race_policy *race) {
    ct_paired gains = {};
    ct_two_sided evidence = {.range = {-s->options.cap, s->options.cap}};
    double total = 0;
    for (size_t p = 0; p < race->positions; p++) {
        const ct_run *chosen, *usual = ct_test_of_leader(race, p, &chosen);
        if (!usual)
            continue;
        double base = ct_ranking_cost(race, usual), cost = ct_ranking_cost(race, chosen);
        double gain = ct_cost_gain(base, cost, s->options.cap);
        ct_paired_add(&gains, base - cost);
        ct_two_sided_add(&evidence, gain, gain);
        total += base;
    }
    s->outcome->estimate =
        ct_race_gain_of(&gains, s->sign * total / (double)ct_paired_count(&gains));
    s->outcome->instances_to_prove =
        gains.mean > 0 ? ct_instances_for_gain(&evidence, race->rules.delta) : NAN;
}

/* NaN unless every candidate ran there. */
static double least_cost_at(const ct_race_policy *race, size_t position) {
    double least = INFINITY;
    for (size_t c = 0; c < race->rules.candidates; c++) {
        const ct_run *run = ct_run_at(race, c, position);
        if (!run)
            return NAN;
        least = fmin(least, ct_ranking_cost(race, run));
    }
    return least;
}

static void put_own_best(ct_race_outcome *o, const ct_race_policy *race) {
    size_t p = 0;
    double total = 0;
    for (double least; p < o->instances && !isnan(least = least_cost_at(race, p)); p++)
        total += ct_ranking_cost(race, ct_run_at(race, race->leader, p)) - least;
    o->own_best_gain = total / (double)p;
    o->own_best_instances = p;
}

/* The winner goes by mean cost. Where relative gains point the other way, a statement about them
 * would read as one about another winner. */
static bool gains_contradict_costs(const ct_race_policy *race) {
    const ct_racer *winner = &race->racers[race->leader];
    double penalty = 0;
    for (const ct_run *run = winner->runs.items; run < winner->runs.items + winner->runs.count;
         run++)
        penalty += ct_penalty(&race->rules, run, ct_run_at(race, 0, run->position)).low;
    for (size_t rival = 0; rival < race->rules.candidates; rival++)
        if (rival != race->leader &&
            ct_excess_at_most(race, rival, race->leader, 0, race->rules.delta) < 0)
            return true;
    return penalty > 0;
}

static void put_certificate(ct_session *s, const ct_race_policy *race) {
    ct_race_outcome *o = s->outcome;
    ct_race_bounds bounds = ct_certify_race(race);
    o->instances = bounds.instances;
    o->repeats = bounds.repeats;
    if (certifies_gain(s) && gains_contradict_costs(race)) {
        o->certificate.obstacle =
            "the winner has the best mean, but not the best mean relative gain, and only that can "
            "be bounded without `cutoff` or `cost_range`";
        return;
    }
    ct_interval score = as_score(s, bounds.penalty);
    ct_interval range = as_score(s, ct_penalty_range(&race->rules));
    o->certificate = (ct_race_certificate){
        .in_gain = certifies_gain(s),
        .range_low = range.low,
        .range_high = range.high,
        .low = score.low,
        .high = score.high,
        .regret = bounds.regret,
        .regret_among_finalists = bounds.regret_among_finalists,
        .gain_at_least = -bounds.excess_over_default,
        .separated = bounds.separated,
        .beats_default = bounds.excess_over_default < 0 || (bounds.separated && race->leader != 0)};
}

ct_status ct_put_race(ct_session *s, const ct_race_policy *race, ct_error *error) {
    ct_race_entry *entries;
    CT_TRY(ct_make_entries(s, nullptr, race->rules.candidates, &entries, error));
    for (size_t i = 0; i < race->rules.candidates; i++)
        describe(s, race, &entries[i]);
    s->outcome->winner = &entries[race->leader];
    s->outcome->limit = race->limit;
    put_certificate(s, race);
    put_estimate(s, race);
    put_own_best(s->outcome, race);
    return CT_OK;
}
