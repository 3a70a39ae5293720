/* The race of a list of candidates, and its verdict. */
#include "race/drivers.h"
#include "race/holdout.h"
#include "race/outcome.h"
#include "race/table_verdict.h"
#include <math.h>

constexpr double usual_holdout = 2.0 / 3;
constexpr int PROBED_POSITIONS = 3;

/* Where the runs allow every candidate on every instance, the race goes on through the held-out
 * ones, and the choice that is tested is its leader before them. Else it stays off them. */
static ct_race_rules rules_of(const ct_session *s, const ct_race_holdout *h) {
    const ct_target *target = s->target;
    ct_race_rules rules = {.candidates = s->candidates->list.count,
                           .instances = target->instances,
                           .repeats = s->repeats,
                           .runs = s->options.runs,
                           .exhaustive = target->table && isinf(s->options.runs),
                           .cuts = target->timed,
                           .range = s->range,
                           .gain_cap = s->options.cap,
                           .delta = 1 - s->options.confidence};
    if (target->table || h->first == target->instances)
        return rules;
    double whole = (double)(rules.candidates * rules.instances);
    if (rules.repeats || rules.runs < whole)
        rules.runs -= ct_race_holdout_runs(h, s);
    if (rules.runs < whole)
        rules.instances = h->first;
    else
        rules.pause = h->first;
    return rules;
}

/* The check of a record tries runs of different candidates on different instances. */
static ct_status open_record(ct_session *s, const ct_race_rules *rules, ct_error *error) {
    ct_run *first = CT_NEW(ct_run, rules->candidates * PROBED_POSITIONS);
    if (!first)
        return CT_NO_MEMORY;
    size_t count = 0;
    for (size_t c = 0; c < rules->candidates; c++) {
        size_t tried = s->target->evaluate ? 1 : CT_MIN(c % PROBED_POSITIONS + 1, rules->instances);
        while (tried-- > 0) {
            first[count] = (ct_run){(uint32_t)c, (uint32_t)tried, INFINITY};
            ct_session_place(s, &first[count++], tried, 0);
        }
    }
    ct_status status = ct_open_record(s, first, count, error);
    free(first);
    return status;
}

static ct_status run_race(ct_session *s, ct_race_policy *race, ct_race_holdout *h,
                          ct_error *error) {
    size_t instances = race->rules.instances;
    for (;;) {
        ct_race_holdout_reserve(h, s);
        race->rules.effort = s->options.effort - h->effort;
        race->rules.deadline = ct_has_budget(s->runner) ? s->runner->stop.deadline : INFINITY;
        if (race->rules.pause && race->positions == race->rules.pause && !h->fixed) {
            ct_race_holdout_fix(h, s, race->leader, false);
            race->spared = race->leader;
        }
        ct_run *runs;
        size_t count;
        CT_TRY(ct_race_ask(race, &runs, &count));
        if (!count)
            return CT_OK;
        for (ct_run *run = runs; run < runs + count; run++)
            ct_session_place(s, run, run->position % instances, run->position / instances);
        ct_status status = ct_session_run(s, runs, count, error);
        CT_TRY(status == CT_STOPPED ? CT_OK : status);
        CT_TRY(ct_race_tell(race, status == CT_STOPPED, error));
    }
}

static bool has_winner(const ct_race_policy *race) {
    const ct_racer *winner = &race->racers[race->leader];
    bool succeeded = false;
    for (size_t k = 0; k < winner->runs.count; k++)
        succeeded |= winner->runs.items[k].status == CT_RUN_DONE;
    return succeeded && !winner->out;
}

static void share_runs(const ct_race_policy *race, ct_race_holdout *h) {
    for (size_t place = 0; place < CT_MIN(race->positions, race->rules.instances); place++)
        for (size_t side = 0; side < 2; side++) {
            const ct_run *run = ct_run_at(race, side ? h->choice : 0, place);
            if (run)
                h->pairs[place][side] = *run;
        }
}

/* For a winner that rests on all the instances. */
static ct_status judge_by_leaders(ct_session *s, const ct_race_policy *race, double share) {
    ct_race_outcome *o = s->outcome;
    double *gains = CT_NEW(double, race->positions);
    if (!gains)
        return CT_NO_MEMORY;
    size_t count = 0;
    for (size_t p = 0; p < race->positions; p++) {
        const ct_run *chosen, *usual = ct_test_of_leader(race, p, &chosen);
        if (usual)
            gains[count++] = ct_ranking_cost(race, usual) - ct_ranking_cost(race, chosen);
    }
    ct_judge_by_estimate(&o->verdict, gains, count, share > 0 ? share : usual_holdout);
    o->verdict.default_mean = o->estimate.default_mean;
    free(gains);
    return CT_OK;
}

static ct_status judge(ct_session *s, const ct_race_policy *race, ct_race_holdout *h,
                       ct_error *error) {
    ct_race_outcome *o = s->outcome;
    if (!h->fixed)
        ct_race_holdout_fix(h, s, race->leader, true);
    share_runs(race, h);
    CT_TRY(ct_race_holdout_run(h, s, error));
    ct_put_counts(s);
    CT_TRY(ct_race_holdout_judge(h, s, &(ct_race_gain){}));
    o->recommended = &o->entries[h->choice];
    bool stands = o->winner == o->recommended && !isnan(o->verdict.estimate);
    if (o->verdict.status == CT_PROVED || stands)
        return CT_OK;
    o->recommended = o->winner;
    o->verdict.status = CT_UNPROVED;
    /* These were about another choice. */
    o->verdict.gain_at_least = o->verdict.loss_cap = o->verdict.beyond_cap = NAN;
    o->verdict.estimate = o->verdict.standard_error = NAN;
    return judge_by_leaders(s, race, h->share);
}

static ct_status drive(ct_session *s, ct_race_policy *race, ct_race_holdout *h, ct_error *error) {
    ct_race_outcome *o = s->outcome;
    double count = (double)s->candidates->list.count;
    CT_TRY(ct_race_holdout_plan(h, s, usual_holdout, 3 * count, false));
    ct_race_rules rules = rules_of(s, h);
    s->planned_runs =
        fmin(s->options.runs, rules.repeats ? INFINITY : count * (double)s->target->instances);
    CT_TRY(open_record(s, &rules, error));
    CT_TRY(ct_race_start(race, &rules, error));
    CT_TRY(run_race(s, race, h, error));
    if (!has_winner(race))
        return ct_fail_without_winner(s, error);
    CT_TRY(ct_put_race(s, race, error));
    ct_put_counts(s);
    CT_TRY(s->target->table ? ct_judge_table(s, h, error) : judge(s, race, h, error));
    if (o->recommended == o->entries)
        o->verdict.status = CT_KEEP_DEFAULT;
    if (o->verdict.status == CT_KEEP_DEFAULT)
        o->recommended = o->entries;
    return CT_OK;
}

ct_status ct_drive_race(ct_session *s, ct_error *error) {
    ct_race_policy race = {};
    ct_race_holdout holdout = {};
    ct_status status = drive(s, &race, &holdout, error);
    ct_race_policy_free(&race);
    ct_race_holdout_free(&holdout);
    return status;
}
