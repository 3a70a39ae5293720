/* A finished race as a result. */
#include "race/contest.h"
#include "race/verdict.h"
#include "report/gain.h"
#include "stats/certificate.h"

static bool certifies_gain(const ct_contest *c) {
    return isinf(c->rules.range.high);
}

/* From a penalty to what the user sees: a cost, a value to maximise, or a gain. */
static ct_interval as_score(const ct_contest *c, ct_interval penalty) {
    return certifies_gain(c) || c->sign < 0 ? (ct_interval){-penalty.high, -penalty.low} : penalty;
}

static double mean_cost(const ct_contest *c, const ct_race *race, size_t candidate) {
    const ct_entrant *e = &race->entrants[candidate];
    double total = 0;
    for (size_t k = 0; k < e->runs.count; k++)
        total += ct_ranking_cost(race, &e->runs.items[k]);
    return c->sign * total / (double)e->runs.count;
}

static json_t *describe_candidate(const ct_contest *c, const ct_race *race, size_t index) {
    const ct_entrant *e = &race->entrants[index];
    ct_interval score = as_score(c, ct_penalty_interval(race, index));
    size_t failures = 0, instances = 0;
    for (size_t k = 0; k < e->runs.count; k++) {
        failures += e->runs.items[k].status != CT_RUN_DONE && e->runs.items[k].status != CT_RUN_CUT;
        instances += e->runs.items[k].position < c->rules.instances;
    }
    char *switches = ct_words_join(&c->switches[index]);
    bool dropped = !e->racing && e->dropped_at < race->positions && index != race->leader;
    json_t *json = json_pack(
        "{s:o, s:o, s:I, s:I, s:I, s:o, s:f, s:f, s:o, s:b}", "name",
        ct_json_text(c->candidates.list.items[index].name), "switches",
        switches ? ct_json_text(switches) : nullptr, "runs", (json_int_t)e->runs.count, "instances",
        (json_int_t)instances, "failures", (json_int_t)failures, "mean",
        ct_json_number(mean_cost(c, race, index)), "low", score.low + 0.0, "high", score.high + 0.0,
        "dropped_after", dropped ? json_integer((json_int_t)e->dropped_at) : json_null(),
        "finalist", e->finalist);
    free(switches);
    return json;
}

/* Each of the later instances tests whoever led before it, and so played no part in that choice. */
static void put_estimates(const ct_contest *c, const ct_race *race) {
    size_t end = CT_MIN(race->positions, c->rules.instances), complete = 0;
    ct_paired gains = {};
    ct_two_sided evidence = {.range = {-c->rules.gain_cap, c->rules.gain_cap}};
    double default_total = 0, room = 0;
    for (size_t p = CT_MIN(race->closing, (end + 1) / 2); p < end; p++) {
        const ct_run *usual = ct_run_at(race, 0, p),
                     *chosen = ct_run_at(race, race->leaders.items[p], p);
        if (!usual || !chosen)
            continue;
        double base = ct_ranking_cost(race, usual), cost = ct_ranking_cost(race, chosen),
               gain = ct_cost_gain(base, cost, c->rules.gain_cap);
        ct_paired_add(&gains, base - cost);
        ct_two_sided_add(&evidence, gain, gain);
        default_total += base;
    }
    for (size_t p = 0, runners = c->rules.candidates; p < end && runners == c->rules.candidates;
         p++) {
        double least = INFINITY;
        for (runners = 0; runners < c->rules.candidates && ct_run_at(race, runners, p); runners++)
            least = fmin(least, ct_ranking_cost(race, ct_run_at(race, runners, p)));
        complete += runners == c->rules.candidates;
        room += runners == c->rules.candidates
                    ? ct_ranking_cost(race, ct_run_at(race, race->leader, p)) - least
                    : 0;
    }
    ct_put_text(c->result, "estimate.score", c->sign > 0 ? "cost" : "value");
    ct_put_gain(c->result, "estimate", &gains, default_total / (double)ct_paired_count(&gains));
    ct_put_number(c->result, "estimate.instances_to_prove",
                  gains.mean > 0 ? ct_instances_for_gain(&evidence, c->rules.delta) : NAN);
    ct_put_number(c->result, "estimate.own_best.gain", room / (double)complete);
    ct_put_count(c->result, "estimate.own_best.instances", complete);
}

/* The winner goes by mean cost. Where relative gains point the other way, a statement about them
 * would read as one about another winner. */
static bool gains_contradict_costs(const ct_contest *c, const ct_race *race) {
    if (!certifies_gain(c))
        return false;
    const ct_entrant *winner = &race->entrants[race->leader];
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

static void put_certificate(const ct_contest *c, const ct_race *race) {
    ct_result *result = c->result;
    ct_verdict verdict = ct_race_verdict(race);
    ct_interval score = as_score(c, verdict.penalty),
                range = as_score(c, ct_penalty_range(&c->rules));
    ct_put_count(result, "instances", verdict.instances);
    ct_put_count(result, "available", c->rules.instances);
    ct_put_count(result, "repeats", verdict.repeats);
    if (gains_contradict_costs(c, race)) {
        ct_put_flag(result, "separated", false);
        ct_put_flag(result, "beats_default", false);
        ct_put(result, "certificate", json_null());
        ct_put_text(result, "no_certificate",
                    "the winner has the best mean, but not the best mean relative gain, and only "
                    "that can be bounded without --cutoff or --cost-range");
        return;
    }
    ct_put_flag(result, "separated", verdict.separated);
    ct_put_flag(result, "beats_default",
                verdict.excess_over_default < 0 || (verdict.separated && race->leader != 0));
    ct_put_number(result, "certificate.confidence", ct_job_number(c->job, CT_OPT_CONFIDENCE));
    ct_put_text(result, "certificate.score",
                certifies_gain(c) ? "gain"
                : c->sign > 0     ? "cost"
                                  : "value");
    ct_put_number(result, "certificate.range.low", range.low);
    ct_put_number(result, "certificate.range.high", range.high);
    ct_put_number(result, "certificate.low", score.low);
    ct_put_number(result, "certificate.high", score.high);
    ct_put_number(result, "certificate.regret", verdict.regret);
    ct_put_number(result, "certificate.regret_among_finalists", verdict.regret_among_finalists);
    ct_put_number(result, "certificate.gain_at_least", -verdict.excess_over_default);
}

static void put_notes(const ct_contest *c) {
    if (c->counts[CT_RUN_CRASHED])
        ct_add_note(c->result, "%zu runs crashed or gave no cost, and count as the worst%s%s",
                    c->counts[CT_RUN_CRASHED], *c->first_failure ? "; the first was " : "",
                    c->first_failure);
    if (c->counts[CT_RUN_STALLED])
        ct_add_note(c->result,
                    "%zu runs were ended as hung, at 100 times the longest that had finished; "
                    "--cutoff sets a limit of your own",
                    c->counts[CT_RUN_STALLED]);
    if (c->runs_replayed)
        ct_add_note(c->result, "%zu runs were taken from the record %s", c->runs_replayed,
                    ct_get_text(c->result->root, "record"));
    if (c->runs_outdated)
        ct_add_note(c->result, "%zu recorded runs were done again, as their instance has changed",
                    c->runs_outdated);
}

ct_status ct_put_race(const ct_contest *c, const ct_race *race) {
    static const char *const counted[] = {nullptr,    "done", "timed_out", "crashed",
                                          "rejected", "cut",  "stalled"};
    ct_result *result = c->result;
    const ct_candidate *winner = &c->candidates.list.items[race->leader];
    char *switches = ct_words_join(&c->switches[race->leader]);
    json_t *parameters = json_object();
    bool complete = switches;
    for (size_t i = 0; winner->values && i < c->candidates.space.parameters.count; i++) {
        json_t *name = ct_json_text(c->candidates.space.parameters.items[i].name);
        if (winner->values[i])
            complete &= json_object_set_new(parameters, json_string_value(name),
                                            ct_json_text(winner->values[i])) == 0;
        json_decref(name);
    }
    ct_put_text(result, "winner", winner->name);
    ct_put_text(result, "switches", switches);
    ct_put(result, "parameters", parameters);
    free(switches);
    ct_put_number(result, "mean", mean_cost(c, race, race->leader));
    ct_put_text(result, "goal", c->sign > 0 ? "minimise" : "maximise");
    ct_put_text(result, "default.name", c->candidates.list.items[0].name);
    ct_put_count(result, "runs", race->runs);
    for (int status = CT_RUN_DONE; status <= CT_RUN_STALLED; status++)
        ct_put_count(result, ct_path("outcomes", counted[status]).text, c->counts[status]);
    bool stopped = strcmp(race->ending, "stopped") == 0;
    ct_put_text(result, "limit",
                !stopped                        ? race->ending
                : c->job->runner.stop.requested ? "interrupt"
                                                : "time");
    put_certificate(c, race);
    put_estimates(c, race);
    for (size_t i = 0; i < c->rules.candidates; i++)
        ct_append(result, "candidates", describe_candidate(c, race, i));
    put_notes(c);
    return complete ? CT_OK : CT_NO_MEMORY;
}

static void put_test(const ct_contest *c, const ct_race *race, const ct_run *runs, size_t each) {
    ct_paired gains = {};
    double totals[2] = {};
    for (const ct_run *run = runs;
         run < runs + each * c->test.count && run[0].status && run[each - 1].status; run += each) {
        double base = ct_ranking_cost(race, run), cost = ct_ranking_cost(race, run + each - 1);
        ct_paired_add(&gains, base - cost);
        totals[0] += base;
        totals[1] += cost;
    }
    double count = (double)ct_paired_count(&gains);
    ct_put_count(c->result, "test.instances", ct_paired_count(&gains));
    ct_put_number(c->result, "test.default.mean", c->sign * totals[0] / count);
    ct_put_number(c->result, "test.winner.mean", c->sign * totals[1] / count);
    ct_put_gain(c->result, "test", &gains, totals[0] / count);
    ct_put_number(c->result, "test.sign_test_p", ct_sign_test(&gains));
}

ct_status ct_put_race_test(ct_contest *c, const ct_race *race, ct_error *error) {
    size_t each = race->leader ? 2 : 1, count = each * c->test.count;
    ct_run *runs = CT_NEW(ct_run, count);
    if (!runs)
        return CT_NO_MEMORY;
    for (size_t i = 0; i < count; i++)
        runs[i] = (ct_run){i % each ? (uint32_t)race->leader : 0, (uint32_t)(i / each), INFINITY};
    c->testing = true;
    ct_status status = c->rules.evaluate(c, runs, count, error);
    if (status == CT_OK || status == CT_STOPPED)
        put_test(c, race, runs, each);
    free(runs);
    return status == CT_STOPPED ? CT_OK : status;
}
