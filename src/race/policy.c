#include "race/policy.h"

#include "race/certificate.h"

#include "base/stop.h"
#include <assert.h>
#include <math.h>

constexpr int LEAST_BATCH = 8;
constexpr double closing_share = 0.2;
/* With fewer instances than this, one huge cost would decide who is dropped, so it counts less. */
constexpr double instances_to_trust_means = 60;

void ct_race_policy_free(ct_race_policy *race) {
    for (size_t c = 0; race->racers && c < race->rules.candidates; c++)
        free(race->racers[c].runs.items);
    free(race->racers);
    free(race->leaders.items);
    free(race->batch.items);
    free(race->standings);
}

/* Of a candidate that has run everywhere so far; else infinite. Costs more than `knee` above the
 * least count only by their logarithm. */
static double total_cost(const ct_race_policy *race, size_t candidate, double knee) {
    const ct_racer *e = &race->racers[candidate];
    double total = 0;
    for (size_t p = 0; p < e->runs.count; p++) {
        double cost = ct_ranking_cost(race, &e->runs.items[p]);
        total += knee > 0 ? log1p(fmax(cost - race->seen.low, 0) / knee) : cost;
    }
    return e->out || e->runs.count < race->positions ? INFINITY : total;
}

typedef struct ct_standing {
    double total;
    size_t candidate;
} standing;

static int by_total(const void *first, const void *second) {
    const standing *a = first, *b = second;
    return a->total != b->total ? (a->total > b->total) - (a->total < b->total)
                                : (a->candidate > b->candidate) - (a->candidate < b->candidate);
}

/* Of the plain totals. Returns the total of the leader until now. */
static double find_leader(ct_race_policy *race) {
    double least = INFINITY, former = INFINITY;
    for (size_t c = 0, before = race->leader; c < race->rules.candidates; c++) {
        double total = total_cost(race, c, 0);
        former = c == before ? total : former;
        race->leader = total < least ? c : race->leader;
        least = fmin(least, total);
    }
    return former;
}

/* Those still in the race: the leader, and then the best first. `usual` is a good one's total. */
static size_t rank_racers(const ct_race_policy *race, double usual, standing *standings) {
    size_t count = 0;
    double knee = (usual - (double)race->positions * race->seen.low) / instances_to_trust_means;
    knee = isfinite(knee) ? knee : 0;
    for (size_t c = 0; c < race->rules.candidates; c++)
        if (race->racers[c].racing)
            standings[count++] =
                (standing){c == race->leader ? -INFINITY : total_cost(race, c, knee), c};
    qsort(standings, count, sizeof *standings, by_total);
    return count;
}

/* By the limits on runs, effort and time, at the rates so far. */
static double runs_left(const ct_race_policy *race) {
    double runs = (double)race->runs, now = ct_now(), left = race->rules.runs - runs;
    if (race->effort > 0)
        left = fmin(left, runs * (race->rules.effort - race->effort) / race->effort);
    double timed = (double)(race->runs - race->replayed);
    return timed > 0 ? fmin(left, timed * (race->rules.deadline - now) / (now - race->began))
                     : left;
}

static double last_position(const ct_race_policy *race) {
    return race->rules.repeats ? 1e9 : (double)race->rules.instances;
}

/* Successive rejects: the k-th best is dropped after a number of instances that goes as 1/k. This
 * is what that costs from here, if `kept` candidates meet the next instance. */
static double search_cost(const ct_race_policy *race, size_t kept) {
    double done = (double)race->telling, room = last_position(race) - (double)race->positions,
           cost = 0;
    for (size_t k = 1; k <= kept; k++)
        cost += fmin((done + 1) * (double)kept / (double)CT_MAX(k, CT_FINALISTS + 1) - done, room);
    return cost;
}

static void drop(ct_race_policy *race, size_t candidate) {
    race->racers[candidate].racing = false;
    race->racers[candidate].dropped_at = race->positions;
}

/* Drops those proved worse than the leader, and as many more as the budget asks. */
static void thin_out(ct_race_policy *race, standing *standings, size_t count) {
    double left = runs_left(race), search_left = left - closing_share * (left + (double)race->runs);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        size_t c = standings[i].candidate;
        if (race->racers[c].out ||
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
        race->racers[standings[i].candidate].finalist = true;
}

/* The default is the base of every gain. In the closing phase it meets the finalists until it is
 * beaten. */
static bool takes_part(const ct_race_policy *race, size_t c) {
    if (race->racers[c].racing || c != 0)
        return race->racers[c].racing;
    return isinf(race->rules.range.high) ||
           (race->closing != SIZE_MAX && race->positions < race->rules.instances);
}

/* A run is hopeless once its candidate's total is far above the leader's; less far as runs add up.
 */
static void set_caps(const ct_race_policy *race, ct_run *runs, size_t leading, size_t count) {
    double leader = total_cost(race, race->leader, 0);
    for (size_t i = 0; i < leading; i++)
        leader += ct_ranking_cost(race, &runs[i]);
    double allowed = leader * (1.5 + 10 / (double)(race->positions + leading)) + 0.05;
    for (size_t i = leading; i < count; i++)
        if (runs[i].candidate != 0 && runs[i].candidate != race->spared)
            runs[i].cap = fmax(allowed - total_cost(race, runs[i].candidate, 0), 0.05);
}

/* The leader comes first. */
static ct_status list_batch(ct_race_policy *race) {
    race->batch.count = 0;
    for (size_t k = 0; k < race->rules.candidates; k++) {
        size_t c = k == 0 ? race->leader : k - (k <= race->leader);
        for (size_t step = 0; takes_part(race, c) && step < race->length; step++)
            CT_TRY(CT_PUSH(race->batch,
                           (ct_run){(uint32_t)c, (uint32_t)(race->positions + step), INFINITY}));
    }
    return CT_OK;
}

/* Whether the leader runs before the others, as its costs set their caps. */
static bool leader_goes_first(const ct_race_policy *race) {
    return race->rules.cuts && race->racers[race->leader].racing &&
           (race->positions || isfinite(race->rules.range.high)) &&
           race->batch.count > race->length;
}

/* Takes in the batch's positions up to the first that someone has not finished. */
static ct_status absorb_batch(ct_race_policy *race, size_t length) {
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
            race->racers[run.candidate].out |=
                run.status == CT_RUN_CUT || run.status == CT_RUN_REJECTED;
            CT_TRY(CT_PUSH(race->racers[run.candidate].runs, run));
        }
        race->telling += differ;
        CT_TRY(CT_PUSH(race->leaders, (uint32_t)race->leader));
    }
    return CT_OK;
}

/* The positions of the next round, or 0 at the end. It does not depend on the number of threads. */
static size_t plan_round(ct_race_policy *race) {
    size_t runners = 0, racing = 0;
    for (size_t c = 0; c < race->rules.candidates; c++) {
        runners += takes_part(race, c);
        racing += race->racers[c].racing;
    }
    double room = last_position(race) - (double)race->positions,
           affordable = floor(runs_left(race) / (double)CT_MAX(runners, 1));
    bool proved = !race->rules.exhaustive && race->positions && ct_is_separated(race, race->leader);
    bool pointless = !racing || (racing == 1 && race->positions >= race->rules.instances);
    race->ended = true;
    if (proved)
        race->limit = CT_RACE_PROVED;
    else if (room < 1 || pointless)
        race->limit = CT_RACE_INSTANCES;
    else if (affordable >= 1 || !race->positions)
        race->ended = false;
    else if (race->rules.runs - (double)race->runs < (double)runners)
        race->limit = CT_RACE_RUNS;
    else
        race->limit = CT_RACE_TIME;
    size_t length =
        CT_MAX(race->positions / 16, race->positions ? LEAST_BATCH / CT_MAX(runners, 1) : 0);
    if (race->positions < race->rules.pause)
        length = CT_MIN(length, race->rules.pause - race->positions);
    return race->ended ? 0 : (size_t)fmax(1, fmin(fmin((double)length, room), affordable));
}

ct_status ct_race_ask(ct_race_policy *race, ct_run **runs, size_t *count) {
    *count = 0;
    if (race->told) {
        set_caps(race, race->batch.items, race->told, race->batch.count);
        race->asked = race->batch.count;
    } else if (!race->ended && (race->length = plan_round(race))) {
        CT_TRY(list_batch(race));
        race->asked = leader_goes_first(race) ? race->length : race->batch.count;
    } else {
        return CT_OK;
    }
    *runs = race->batch.items + race->told;
    *count = race->asked - race->told;
    return CT_OK;
}

ct_status ct_race_tell(ct_race_policy *race, bool stopped, ct_error *error) {
    assert(race->asked > race->told);
    race->told = race->asked;
    if (race->told < race->batch.count && !stopped)
        return CT_OK;
    race->told = race->asked = 0;
    CT_TRY(absorb_batch(race, race->length));
    double usual = find_leader(race);
    if (stopped && !race->positions)
        return ct_fail(error, CT_STOPPED, "stopped before every candidate had run once");
    /* A target that crashes on everything is broken, and more runs will not mend it. */
    bool broken = race->crashes == race->runs && race->positions >= 5 && race->runs >= 20;
    race->ended = stopped || (broken && !race->rules.exhaustive);
    race->limit = CT_RACE_TIME;
    if (!race->ended && !race->rules.exhaustive)
        thin_out(race, race->standings, rank_racers(race, usual, race->standings));
    return CT_OK;
}

ct_status ct_race_start(ct_race_policy *race, const ct_race_rules *rules, ct_error *error) {
    *race = (ct_race_policy){*rules,
                             CT_ZEROED(ct_racer, rules->candidates),
                             .closing = SIZE_MAX,
                             .began = ct_now(),
                             .seen = {INFINITY, -INFINITY},
                             .standings = CT_NEW(standing, rules->candidates)};
    if ((double)rules->candidates > rules->runs)
        return ct_fail(error, CT_BAD_USAGE, "%.0f runs are too few for %zu candidates", rules->runs,
                       rules->candidates);
    if (!race->racers || !race->standings)
        return CT_NO_MEMORY;
    for (size_t c = 0; c < rules->candidates; c++)
        race->racers[c].racing = true;
    return CT_OK;
}
