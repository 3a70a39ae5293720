/* From the trial's runs to the verdict. */
#include "race/certificate.h"
#include "race/holdout.h"
#include <math.h>

/* What the runs on one instance say. All are NaN unless they have ended. */
typedef struct comparison {
    double usual, chosen; /* the two costs */
    double likely;        /* the gain, with a failure ranked as in a race */
    double sure;          /* the gain is at least this, whatever a failure stands for */
} comparison;

ct_race_gain ct_race_gain_of(const ct_paired *gains, double default_mean) {
    return (ct_race_gain){ct_paired_count(gains) ? gains->mean : NAN,
                          ct_standard_error(gains),
                          default_mean,
                          gains->wins,
                          gains->ties,
                          gains->losses,
                          ct_sign_test(gains)};
}

/* With no range of costs, a failure is worse than any cost by an unknown amount. So the default's
 * earns the choice nothing, and the choice's own is a loss without a bound. */
static double sure_gain(ct_interval range, const ct_run *usual, const ct_run *chosen) {
    double least = ct_possible_cost(range, usual).low, most = ct_possible_cost(range, chosen).high;
    return least == INFINITY ? 0 : least - most;
}

static comparison compare(const ct_race_holdout *h, const ct_session *s, size_t place) {
    comparison c = {};
    double visits = (double)h->visits;
    for (size_t pair = place * h->visits; pair < (place + 1) * h->visits; pair++) {
        const ct_run *usual = &h->pairs[pair][0], *chosen = &h->pairs[pair][h->choice != 0];
        if (usual->status == CT_RUN_PENDING || chosen->status == CT_RUN_PENDING)
            return (comparison){NAN, NAN, NAN, NAN};
        c.usual += ct_finite_cost(usual, s->range, s->seen) / visits;
        c.chosen += ct_finite_cost(chosen, s->range, s->seen) / visits;
        c.likely = c.usual - c.chosen;
        c.sure += h->choice ? sure_gain(s->range, usual, chosen) / visits : 0;
    }
    return c;
}

/* The gains on the distinct instances of `places` that have them. */
static ct_race_gain summarise(const ct_race_holdout *h, const ct_session *s,
                              const ct_indices *places, double *gains, double *chosen_mean) {
    ct_paired paired = {};
    double total = 0, chosen_total = 0;
    for (size_t i = 0; i < places->count; i++) {
        comparison c = compare(h, s, places->items[i]);
        if (isnan(c.likely))
            continue;
        gains[ct_paired_count(&paired)] = c.likely;
        ct_paired_add(&paired, c.likely);
        total += c.usual;
        chosen_total += c.chosen;
    }
    *chosen_mean = s->sign * chosen_total / (double)ct_paired_count(&paired);
    return ct_race_gain_of(&paired, s->sign * total / (double)ct_paired_count(&paired));
}

/* The split, less the instances past the number that was fixed. */
static ct_split shorten(const ct_race_holdout *h, const ct_session *s) {
    ct_split split = h->split;
    split.held_out.count = 0;
    for (size_t i = 0; i < h->length; i++)
        split.held_out.count += !s->repeated[ct_race_holdout_list(h)->items[i]];
    split.with_copies.count = CT_MIN(split.with_copies.count, h->length);
    return split;
}

static const char *find_obstacle(const ct_race_holdout *h, const ct_session *s,
                                 const double *sure) {
    const char *obstacle = nullptr;
    if (!h->split.held_out.count && s->target->tests)
        return "every test instance is a copy of another";
    if (!h->split.held_out.count)
        return h->share > 0 ? "there are too few instances or runs to hold some out"
                            : "no instance was held out";
    bool unfinished = !h->length;
    for (size_t i = 0; i < h->length && h->choice; i++) {
        double gain = sure[ct_race_holdout_list(h)->items[i]];
        unfinished |= isnan(gain);
        if (isinf(gain))
            obstacle = "a held-out run failed, and `cost_range` does not say what that costs";
    }
    return unfinished ? "the held-out runs were not finished" : obstacle;
}

static ct_status judge(const ct_race_holdout *h, ct_session *s, double *gains,
                       ct_race_gain *estimate) {
    size_t count = s->target->instances + s->target->tests;
    bool has_scale = false;
    for (size_t place = 0; place < count; place++) {
        gains[place] = h->choice ? compare(h, s, place).sure : 0;
        has_scale |= place < h->first && isfinite(gains[place]) && gains[place] != 0;
    }
    if (!has_scale)
        gains[0] = h->expected_gain;
    ct_split split = shorten(h, s);
    ct_verdict *verdict = &s->outcome->verdict;
    ct_trial trial = {&split, gains, s->options.confidence, .obstacle = find_obstacle(h, s, gains)};
    CT_TRY(ct_judge(&trial, verdict));
    if (trial.obstacle)
        verdict->obstacle = trial.obstacle;

    double chosen_mean;
    *estimate = summarise(h, s, &h->split.held_out, gains, &chosen_mean);
    verdict->default_mean = estimate->default_mean;
    ct_judge_by_estimate(verdict, gains, estimate->wins + estimate->ties + estimate->losses,
                         (double)h->split.held_out.count / (double)h->split.distinct);
    if (!h->choice)
        verdict->status = CT_KEEP_DEFAULT;
    if (s->target->tests) {
        s->outcome->test = *estimate;
        s->outcome->test_mean = chosen_mean;
        s->outcome->test_repeats = s->target->tests - h->split.held_out.count;
    }
    return CT_OK;
}

ct_status ct_race_holdout_judge(const ct_race_holdout *h, ct_session *s, ct_race_gain *estimate) {
    double *gains = CT_NEW(double, s->target->instances + s->target->tests);
    ct_status status = gains ? judge(h, s, gains, estimate) : CT_NO_MEMORY;
    free(gains);
    return status;
}
