#include "race/certificate.h"

#include <math.h>

/* The two ends of the interval, the regret, the test against the default, and the finalists. */
constexpr int STATEMENTS = 5;

static double share_of(const ct_race_policy *race, double delta) {
    return delta / STATEMENTS / (double)race->rules.candidates;
}

ct_interval ct_penalty_range(const ct_race_rules *rules) {
    return isfinite(rules->range.high) ? rules->range
                                       : (ct_interval){-rules->gain_cap, rules->gain_cap};
}

double ct_cost_gain(double base, double cost, double cap) {
    if (base == cost)
        return 0;
    double gain = isinf(base) || isinf(cost) ? copysign(1, base - cost)
                                             : (base - cost) / fmax(fabs(base), fabs(cost));
    return fmax(-cap, fmin(gain, cap));
}

ct_interval ct_possible_cost(ct_interval range, const ct_run *run) {
    switch (run->status) {
    case CT_RUN_DONE:
        return (ct_interval){run->cost, run->cost};
    case CT_RUN_CUT:
        return (ct_interval){run->cost, range.high};
    case CT_RUN_STALLED:
        return range;
    default:
        return (ct_interval){range.high, range.high};
    }
}

ct_interval ct_penalty(const ct_race_rules *rules, const ct_run *run, const ct_run *of_default) {
    ct_interval cost = ct_possible_cost(rules->range, run);
    if (isfinite(rules->range.high))
        return cost;
    if (run == of_default || !of_default)
        return (ct_interval){0, 0};
    ct_interval base = ct_possible_cost(rules->range, of_default);
    return (ct_interval){-ct_cost_gain(base.high, cost.low, rules->gain_cap),
                         -ct_cost_gain(base.low, cost.high, rules->gain_cap)};
}

static ct_interval penalty_of(const ct_race_policy *race, const ct_run *run) {
    return ct_penalty(&race->rules, run,
                      isfinite(race->rules.range.high) ? nullptr
                                                       : ct_run_at(race, 0, run->position));
}

/* A second seed on an instance is no new instance, so only the first visits count. A cut run counts
 * as its best as a rival, and as its worst as the candidate. */
double ct_excess_at_most(const ct_race_policy *race, size_t candidate, size_t rival, size_t first,
                         double delta) {
    ct_interval range = ct_penalty_range(&race->rules);
    double width = range.high - range.low;
    ct_evidence all = {}, distinct = {};
    const ct_racer *other = &race->racers[rival];
    for (const ct_run *theirs = other->runs.items; theirs < other->runs.items + other->runs.count;
         theirs++) {
        const ct_run *ours = theirs->position >= first && theirs->position < race->rules.instances
                                 ? ct_run_at(race, candidate, theirs->position)
                                 : nullptr;
        if (!ours)
            continue;
        double lead = 1 + (penalty_of(race, theirs).low - penalty_of(race, ours).high) / width;
        ct_evidence_add(&all, lead);
        if (!ours->repeated)
            ct_evidence_add(&distinct, lead);
    }
    double share = share_of(race, delta);
    return fmin(ct_round_up(width * (1 - fmin(ct_mean_at_least(&all, share),
                                              ct_mean_at_least(&distinct, share))),
                            width),
                width);
}

bool ct_is_separated(const ct_race_policy *race, size_t candidate) {
    for (size_t rival = 0; rival < race->rules.candidates; rival++)
        if (rival != candidate &&
            ct_excess_at_most(race, candidate, rival, 0, race->rules.delta) >= 0)
            return false;
    return race->rules.candidates > 1;
}

ct_interval ct_penalty_interval(const ct_race_policy *race, size_t candidate) {
    ct_two_sided all = {.range = ct_penalty_range(&race->rules)}, distinct = all;
    const ct_racer *e = &race->racers[candidate];
    for (size_t k = 0; k < e->runs.count && e->runs.items[k].position < race->rules.instances;
         k++) {
        ct_interval penalty = penalty_of(race, &e->runs.items[k]);
        ct_two_sided_add(&all, penalty.low, penalty.high);
        if (!e->runs.items[k].repeated)
            ct_two_sided_add(&distinct, penalty.low, penalty.high);
    }
    double share = share_of(race, race->rules.delta);
    return ct_round_outward(ct_interval_hull(ct_two_sided_interval(&all, share),
                                             ct_two_sided_interval(&distinct, share)),
                            all.range);
}

ct_race_bounds ct_certify_race(const ct_race_policy *race) {
    size_t winner = race->leader, count = race->rules.candidates;
    double delta = race->rules.delta, floor = ct_penalty_range(&race->rules).low;
    ct_race_bounds v = {
        ct_penalty_interval(race, winner), .separated = ct_is_separated(race, winner),
        .regret_among_finalists =
            race->closing < CT_MIN(race->positions, race->rules.instances) ? 0 : NAN,
        .excess_over_default = winner ? ct_excess_at_most(race, winner, 0, 0, delta) : 0,
        .instances = CT_MIN(race->positions, race->rules.instances)};
    for (size_t rival = 0; rival < count; rival++) {
        if (rival == winner)
            continue;
        v.regret = fmax(v.regret, ct_excess_at_most(race, winner, rival, 0, delta));
        /* The finalists were fixed before the closing instances, so only they share that δ. */
        if (!isnan(v.regret_among_finalists) && (race->racers[rival].finalist || rival == 0))
            v.regret_among_finalists =
                fmax(v.regret_among_finalists,
                     ct_excess_at_most(race, winner, rival, race->closing,
                                       delta * (double)count / (CT_FINALISTS + 1)));
    }
    v.regret = fmin(
        v.regret, ct_round_up(v.penalty.high - floor, ct_penalty_range(&race->rules).high - floor));
    v.regret_among_finalists =
        v.regret < v.regret_among_finalists ? v.regret : v.regret_among_finalists;
    for (size_t p = 0; p < v.instances; p++)
        v.repeats += ct_run_at(race, winner, p) && ct_run_at(race, winner, p)->repeated;
    return v;
}
