#include "race/policy.h"

#include "base/stop.h"
#include "race/verdict.h"
#include <math.h>

constexpr int LEAST_BATCH = 8;
constexpr double closing_share = 0.2;
/* With fewer instances than this, one huge cost would decide who is dropped, so it counts less. */
constexpr double instances_to_trust_means = 60;

void ct_race_free(ct_race *race) {
    for (size_t c = 0; race->entrants && c < race->rules.candidates; c++)
        free(race->entrants[c].runs.items);
    free(race->entrants);
    free(race->leaders.items);
    free(race->batch.items);
}

double ct_ranking_cost(const ct_race *race, const ct_run *run) {
    if (run->status == CT_RUN_DONE || run->status == CT_RUN_CUT)
        return run->cost;
    if (isfinite(race->rules.range.high))
        return race->rules.range.high;
    ct_interval seen = race->seen;
    return seen.low > seen.high
               ? 1
               : seen.high + fmax(fmax(seen.high - seen.low, fabs(seen.high)), 1e-9);
}

const ct_run *ct_run_at(const ct_race *race, size_t candidate, size_t position) {
    const ct_entrant *e = &race->entrants[candidate];
    /* Only the default can have a gap, before the closing phase. */
    if (position < e->runs.count && e->runs.items[position].position == position)
        return &e->runs.items[position];
    size_t back = race->positions - position;
    return back <= e->runs.count && e->runs.items[e->runs.count - back].position == position
               ? &e->runs.items[e->runs.count - back]
               : nullptr;
}

/* Of a candidate that has run everywhere so far; else infinite. Costs more than `knee` above the
 * least count only by their logarithm. */
static double total_cost(const ct_race *race, size_t candidate, double knee) {
    const ct_entrant *e = &race->entrants[candidate];
    double total = 0;
    for (size_t p = 0; p < e->runs.count; p++) {
        double cost = ct_ranking_cost(race, &e->runs.items[p]);
        total += knee > 0 ? log1p(fmax(cost - race->seen.low, 0) / knee) : cost;
    }
    return e->out || e->runs.count < race->positions ? INFINITY : total;
}

typedef struct standing {
    double total;
    size_t candidate;
} standing;

static int by_total(const void *first, const void *second) {
    const standing *a = first, *b = second;
    return a->total != b->total ? (a->total > b->total) - (a->total < b->total)
                                : (a->candidate > b->candidate) - (a->candidate < b->candidate);
}

/* Those still in the race, best first. Also finds the leader, which goes by the plain mean. */
static size_t rank_entrants(ct_race *race, standing *standings) {
    double least = INFINITY;
    size_t count = 0;
    double knee = (total_cost(race, race->leader, 0) - (double)race->positions * race->seen.low) /
                  instances_to_trust_means;
    knee = isfinite(knee) ? knee : 0;
    for (size_t c = 0; c < race->rules.candidates; c++) {
        double total = total_cost(race, c, 0);
        race->leader = total < least ? c : race->leader;
        least = fmin(least, total);
        if (race->entrants[c].racing)
            standings[count++] = (standing){total_cost(race, c, knee), c};
    }
    for (size_t i = 0; i < count; i++)
        standings[i].total =
            standings[i].candidate == race->leader ? -INFINITY : standings[i].total;
    qsort(standings, count, sizeof *standings, by_total);
    return count;
}

/* By the limits on runs, effort and time, at the rates so far. */
static double runs_left(const ct_race *race) {
    double runs = (double)race->runs, now = ct_now(), left = race->rules.runs - runs;
    if (race->effort > 0)
        left = fmin(left, runs * (race->rules.effort - race->effort) / race->effort);
    double timed = (double)(race->runs - race->replayed);
    return timed > 0 ? fmin(left, timed * (race->rules.deadline - now) / (now - race->began))
                     : left;
}

static double last_position(const ct_race *race) {
    return race->rules.repeats ? 1e9 : (double)race->rules.instances;
}

/* Successive rejects: the k-th best is dropped after a number of instances that goes as 1/k. This
 * is what that costs from here, if `kept` candidates meet the next instance. */
static double search_cost(const ct_race *race, size_t kept) {
    double done = (double)race->telling, room = last_position(race) - (double)race->positions,
           cost = 0;
    for (size_t k = 1; k <= kept; k++)
        cost += fmin((done + 1) * (double)kept / (double)CT_MAX(k, CT_FINALISTS + 1) - done, room);
    return cost;
}

static void drop(ct_race *race, size_t candidate) {
    race->entrants[candidate].racing = false;
    race->entrants[candidate].dropped_at = race->positions;
}

/* Drops those proved worse than the leader, and as many more as the budget asks. */
static void thin_out(ct_race *race, standing *standings, size_t count) {
    double left = runs_left(race), search_left = left - closing_share * (left + (double)race->runs);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        size_t c = standings[i].candidate;
        if (race->entrants[c].out ||
            (i && ct_excess_at_most(race, race->leader, c, 0, race->rules.delta) < 0))
            drop(race, c);
        else
            standings[kept++] = standings[i];
    }
    if ((double)kept * (last_position(race) - (double)race->positions) <= left)
        return;
    size_t low = CT_MIN(kept, CT_FINALISTS);
    for (size_t high = kept; low < high;) {
        size_t middle = (low + high + 1) / 2;
        if (search_cost(race, middle) <= search_left)
            low = middle;
        else
            high = middle - 1;
    }
    for (size_t i = low; i < kept; i++)
        drop(race, standings[i].candidate);
    if (low > CT_FINALISTS || race->closing != SIZE_MAX)
        return;
    race->closing = race->positions;
    for (size_t i = 0; i < low; i++)
        race->entrants[standings[i].candidate].finalist = true;
}

/* The default is the base of every gain. In the closing phase it meets the finalists until it is
 * beaten. */
static bool takes_part(const ct_race *race, size_t c) {
    if (race->entrants[c].racing || c != 0)
        return race->entrants[c].racing;
    return isinf(race->rules.range.high) ||
           (race->closing != SIZE_MAX && race->positions < race->rules.instances);
}

/* A run is hopeless once its candidate's total is far above the leader's; less far as runs add up.
 */
static void set_caps(const ct_race *race, ct_run *runs, size_t leading, size_t count) {
    double leader = total_cost(race, race->leader, 0);
    for (size_t i = 0; i < leading; i++)
        leader += ct_ranking_cost(race, &runs[i]);
    double allowed = leader * (1.5 + 10 / (double)(race->positions + leading)) + 0.05;
    for (size_t i = leading; i < count; i++)
        if (runs[i].candidate != 0)
            runs[i].cap = fmax(allowed - total_cost(race, runs[i].candidate, 0), 0.05);
}

static ct_status evaluate_batch(ct_race *race, size_t length, ct_error *error) {
    const ct_race_rules *rules = &race->rules;
    race->batch.count = 0;
    for (size_t k = 0; k < rules->candidates; k++) {
        size_t c = k == 0 ? race->leader : k <= race->leader ? k - 1 : k;
        for (size_t p = race->positions; takes_part(race, c) && p < race->positions + length; p++)
            CT_TRY(CT_PUSH(race->batch, (ct_run){(uint32_t)c, (uint32_t)p, INFINITY}));
    }
    /* The leader goes first where its costs set the others' caps. */
    size_t leading = rules->cuts && race->entrants[race->leader].racing &&
                             (race->positions || isfinite(rules->range.high))
                         ? length
                         : 0;
    if (leading) {
        CT_TRY(rules->evaluate(rules->user, race->batch.items, leading, error));
        set_caps(race, race->batch.items, leading, race->batch.count);
    }
    return rules->evaluate(rules->user, race->batch.items + leading, race->batch.count - leading,
                           error);
}

/* Takes in the batch's positions up to the first that someone has not finished. */
static ct_status absorb_batch(ct_race *race, size_t length) {
    size_t runners = race->batch.count / length, complete = length;
    for (size_t i = 0; i < race->batch.count; i++) {
        const ct_run *run = &race->batch.items[i];
        complete = run->status == CT_RUN_PENDING ? CT_MIN(complete, i % length) : complete;
        race->runs += run->status != CT_RUN_PENDING;
        race->replayed += run->replayed;
        race->crashes += run->status == CT_RUN_CRASHED;
        race->effort += run->effort;
        if (run->status == CT_RUN_DONE)
            race->seen = ct_interval_hull(race->seen, (ct_interval){run->cost, run->cost});
    }
    for (size_t step = 0; step < complete; step++, race->positions++) {
        bool differ = false;
        for (size_t k = 0; k < runners; k++) {
            ct_run run = race->batch.items[k * length + step];
            differ |=
                ct_ranking_cost(race, &run) != ct_ranking_cost(race, &race->batch.items[step]);
            race->entrants[run.candidate].out |=
                run.status == CT_RUN_CUT || run.status == CT_RUN_REJECTED;
            CT_TRY(CT_PUSH(race->entrants[run.candidate].runs, run));
        }
        race->telling += differ;
        CT_TRY(CT_PUSH(race->leaders, (uint32_t)race->leader));
    }
    return CT_OK;
}

/* The positions of the next round, or 0 at the end. It does not depend on the number of threads. */
static size_t plan_round(ct_race *race) {
    size_t runners = 0, racing = 0;
    for (size_t c = 0; c < race->rules.candidates; c++) {
        runners += takes_part(race, c);
        racing += race->entrants[c].racing;
    }
    double room = last_position(race) - (double)race->positions,
           affordable = floor(runs_left(race) / (double)CT_MAX(runners, 1));
    bool proved = !race->rules.exhaustive && race->positions && ct_is_separated(race, race->leader);
    bool pointless = !racing || (racing == 1 && race->positions >= race->rules.instances);
    race->ending = proved                                                    ? "proved"
                   : room < 1 || pointless                                   ? "instances"
                   : affordable >= 1 || !race->positions                     ? nullptr
                   : race->rules.runs - (double)race->runs < (double)runners ? "runs"
                                                                             : "time";
    size_t length =
        CT_MAX(race->positions / 16, race->positions ? LEAST_BATCH / CT_MAX(runners, 1) : 0);
    return race->ending ? 0 : (size_t)fmax(1, fmin(fmin((double)length, room), affordable));
}

static ct_status hold_race(ct_race *race, standing *standings, ct_error *error) {
    for (size_t length; (length = plan_round(race));) {
        ct_status status = evaluate_batch(race, length, error);
        CT_TRY(status == CT_STOPPED ? CT_OK : status);
        CT_TRY(absorb_batch(race, length));
        size_t count = rank_entrants(race, standings);
        if (status == CT_STOPPED) {
            race->ending = "stopped";
            return race->positions
                       ? CT_OK
                       : ct_fail(error, CT_STOPPED, "stopped before every candidate had run once");
        }
        /* A target that crashes on everything is broken, and more runs will not mend it. */
        if (race->crashes == race->runs && race->positions >= 5 && race->runs >= 20 &&
            !race->rules.exhaustive)
            return CT_OK;
        if (!race->rules.exhaustive)
            thin_out(race, standings, count);
    }
    return CT_OK;
}

ct_status ct_race_run(ct_race *race, const ct_race_rules *rules, ct_error *error) {
    *race = (ct_race){*rules, CT_ZEROED(ct_entrant, rules->candidates), .closing = SIZE_MAX,
                      .began = ct_now(), .seen = {INFINITY, -INFINITY}};
    if ((double)rules->candidates > rules->runs)
        return ct_fail(error, CT_BAD_USAGE, "%.0f runs are too few for %zu candidates", rules->runs,
                       rules->candidates);
    standing *standings = CT_NEW(standing, rules->candidates);
    ct_status status = race->entrants && standings ? CT_OK : CT_NO_MEMORY;
    for (size_t c = 0; status == CT_OK && c < rules->candidates; c++)
        race->entrants[c].racing = true;
    if (status == CT_OK)
        status = hold_race(race, standings, error);
    free(standings);
    return status;
}
