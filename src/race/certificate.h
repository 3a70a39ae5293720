/* What a race proves. docs/guarantees.md has the argument. */
#ifndef CT_RACE_CERTIFICATE_H
#define CT_RACE_CERTIFICATE_H

#include "race/policy.h"

/* Certified is the cost if its range is known, and else the gain on the default. A penalty is the
 * cost, or the gain negated, so that less is better. */
ct_interval ct_penalty_range(const ct_race_rules *rules);
ct_interval ct_penalty(const ct_race_rules *rules, const ct_run *run, const ct_run *of_default);

/* What the cost would have been, had the run been left to end. */
ct_interval ct_possible_cost(ct_interval range, const ct_run *run);

/* The improvement from `base` to `cost`, as a share of the larger in size, within ±`cap`. */
double ct_cost_gain(double base, double cost, double cap);

/* An upper bound on how much the candidate's true mean penalty exceeds the rival's, from the
 * positions from `first` on. `delta` is that of the whole certificate. */
double ct_excess_at_most(const ct_race_policy *race, size_t candidate, size_t rival, size_t first,
                         double delta);

bool ct_is_separated(const ct_race_policy *race, size_t candidate);

/* Holds the candidate's true mean penalty. */
ct_interval ct_penalty_interval(const ct_race_policy *race, size_t candidate);

typedef struct ct_race_bounds {
    ct_interval penalty;
    double regret, regret_among_finalists; /* the second is NaN if there was no closing phase */
    double excess_over_default;
    bool separated;
    size_t instances, repeats;
} ct_race_bounds;

/* For the leader. With probability 1 - δ all of it is true. */
ct_race_bounds ct_certify_race(const ct_race_policy *race);

#endif
