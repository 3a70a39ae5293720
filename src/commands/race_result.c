/* A race's outcome as a result. */
#include "commands/race.h"
#include "report/text.h"
#include "report/verdict.h"
#include <math.h>
#include <string.h>

static json_t *parameters_of(const ct_candidates *candidates, size_t candidate) {
    json_t *parameters = json_object();
    for (size_t i = 0; candidates && parameters && ct_parameter_name(candidates, i); i++) {
        const char *value = ct_candidate_value(candidates, candidate, i);
        json_t *name = ct_json_text(ct_parameter_name(candidates, i));
        if (value &&
            json_object_set_new(parameters, json_string_value(name), ct_json_text(value))) {
            json_decref(parameters);
            parameters = nullptr;
        }
        json_decref(name);
    }
    return parameters;
}

static json_t *describe(const ct_race_entry *e) {
    return json_pack("{s:o, s:o, s:I, s:I, s:I, s:o, s:o, s:o, s:o, s:b}", "name",
                     ct_json_text(e->name), "switches", ct_json_text(e->switches), "runs",
                     (json_int_t)e->runs, "instances", (json_int_t)e->instances, "failures",
                     (json_int_t)e->failures, "mean", ct_json_number(e->mean), "low",
                     ct_json_number(e->low), "high", ct_json_number(e->high), "dropped_after",
                     e->dropped_after ? json_integer((json_int_t)e->dropped_after) : json_null(),
                     "finalist", e->finalist);
}

static const char *score_name(const ct_race_outcome *o) {
    return o->goal == CT_MINIMISE ? "cost" : "value";
}

static void put_verdict(ct_result *result, const ct_race_outcome *o,
                        const ct_candidates *candidates) {
    const ct_race_entry *e = o->recommended;
    ct_phrase choice;
    bool numbered = e->name[strspn(e->name, "0123456789")] == '\0';
    ct_format(choice.text, sizeof choice.text, "%s%s", numbered ? "the configuration " : "",
              e->name);
    ct_put_verdict(
        result, &o->verdict,
        (ct_verdict_words){choice.text, "the default", o->measures_time ? "s" : nullptr});
    ct_put_text(result, "recommended.name", e->name);
    ct_put_text(result, "recommended.switches", e->switches);
    ct_put(result, "recommended.parameters", parameters_of(candidates, e->candidate));
    ct_put_number(result, "recommended.mean", e->mean);
}

static void put_runs(ct_result *result, const ct_race_outcome *o) {
    static const char *const limits[] = {[CT_RACE_PROVED] = "proved",
                                         [CT_RACE_RUNS] = "runs",
                                         [CT_RACE_TIME] = "time",
                                         [CT_RACE_INSTANCES] = "instances",
                                         [CT_RACE_INTERRUPT] = "interrupt"};
    ct_put_count(result, "runs", o->runs);
    ct_put_count(result, "outcomes.done", o->done);
    ct_put_count(result, "outcomes.timed_out", o->timed_out);
    ct_put_count(result, "outcomes.crashed", o->crashed);
    ct_put_count(result, "outcomes.rejected", o->rejected);
    ct_put_count(result, "outcomes.cut", o->cut);
    ct_put_count(result, "outcomes.stalled", o->stalled);
    ct_put_text(result, "limit", limits[o->limit]);
    ct_put_count(result, "instances", o->instances);
    ct_put_count(result, "available", o->available);
    ct_put_count(result, "repeats", o->repeats);
}

static void put_certificate(ct_result *result, const ct_race_outcome *o) {
    const ct_race_certificate *c = &o->certificate;
    ct_put_flag(result, "separated", c->separated);
    ct_put_flag(result, "beats_default", c->beats_default);
    if (c->obstacle) {
        ct_put(result, "certificate", json_null());
        ct_put_text(result, "no_certificate", c->obstacle);
        return;
    }
    ct_put_number(result, "certificate.confidence", o->verdict.confidence);
    ct_put_text(result, "certificate.score", c->in_gain ? "gain" : score_name(o));
    ct_put_number(result, "certificate.range.low", c->range_low);
    ct_put_number(result, "certificate.range.high", c->range_high);
    ct_put_number(result, "certificate.low", c->low);
    ct_put_number(result, "certificate.high", c->high);
    ct_put_number(result, "certificate.regret", c->regret);
    ct_put_number(result, "certificate.regret_among_finalists", c->regret_among_finalists);
    ct_put_number(result, "certificate.gain_at_least", c->gain_at_least);
}

static void put_gain(ct_result *result, const char *parent, const ct_race_gain *g) {
    ct_put_number(result, ct_path(parent, "gain").text, g->gain);
    ct_put_number(result, ct_path(parent, "relative_gain").text, g->gain / fabs(g->default_mean));
    ct_put_number(result, ct_path(parent, "standard_error").text, g->standard_error);
    ct_put_count(result, ct_path(parent, "wins").text, g->wins);
    ct_put_count(result, ct_path(parent, "ties").text, g->ties);
    ct_put_count(result, ct_path(parent, "losses").text, g->losses);
}

static void put_estimates(ct_result *result, const ct_race_outcome *o) {
    ct_put_text(result, "estimate.score", score_name(o));
    put_gain(result, "estimate", &o->estimate);
    ct_put_number(result, "estimate.instances_to_prove", o->instances_to_prove);
    ct_put_number(result, "estimate.own_best.gain", o->own_best_gain);
    ct_put_count(result, "estimate.own_best.instances", o->own_best_instances);
}

static void put_test(ct_result *result, const ct_race_outcome *o) {
    const ct_race_gain *test = &o->test;
    size_t count = test->wins + test->ties + test->losses;
    if (!o->tests)
        return;
    ct_put_count(result, "test.instances", count);
    if (o->tests > o->test_repeats) {

        ct_put_number(result, "test.default.mean", test->default_mean);
        ct_put_number(result, "test.winner.mean", o->test_mean);
        put_gain(result, "test", test);
        ct_put_number(result, "test.sign_test_p", test->sign_test_p);
    }
    ct_put_count(result, "test.repeats", o->test_repeats);
}

static void note_record(ct_result *result, const ct_race_outcome *o) {
    if (o->resumption == CT_RECORD_UNCHECKED)
        ct_add_note(result, "the target now crashes, so the runs in %s could not be checked",
                    o->record);
    else if (o->resumption == CT_RECORD_EMPTIED)
        ct_add_note(result,
                    "the target no longer gives the results of the unfinished race in %s, so the "
                    "race began afresh",
                    o->record);
    else if (o->resumption == CT_RECORD_RESUMED)
        ct_add_note(result,
                    "resumed the unfinished race in %s, after repeating %zu of its runs to see "
                    "that the target is the same",
                    o->record, o->runs_checked);
    if (o->runs_replayed)
        ct_add_note(result, "%zu runs were taken from the record %s", o->runs_replayed, o->record);
    if (o->runs_outdated)
        ct_add_note(result, "%zu recorded runs were done again, as their instance has changed",
                    o->runs_outdated);
}

static void put_notes(ct_result *result, const ct_race_outcome *o) {
    if (o->files_passed_over)
        ct_add_note(result, "passed over %zu files with no instance, such as %s",
                    o->files_passed_over, o->file_passed_over);
    if (o->crashed)
        ct_add_note(result, "%zu runs crashed or gave no cost, and count as the worst%s%s",
                    o->crashed, o->first_crash ? "; the first was " : "",
                    o->first_crash ? o->first_crash : "");
    if (o->stalled)
        ct_add_note(result,
                    "%zu runs were ended as hung, at 100 times the longest that had finished; "
                    "--cutoff sets a limit of your own",
                    o->stalled);
    note_record(result, o);
    if (o->test_repeats)
        ct_add_note(result,
                    "%zu of the test instances are copies of training instances or of each other, "
                    "and were left out of the test",
                    o->test_repeats);
}

void ct_put_race_outcome(ct_result *result, const ct_race_outcome *o,
                         const ct_candidates *candidates, bool is_program) {
    if (is_program)
        ct_put_text(result, "measure", o->measures_time ? "time" : "output");
    if (o->record)
        ct_put_text(result, "record", o->record);
    put_verdict(result, o, candidates);
    ct_put_text(result, "winner", o->winner->name);
    ct_put_text(result, "switches", o->winner->switches);
    ct_put(result, "parameters", parameters_of(candidates, o->winner->candidate));
    ct_put_number(result, "mean", o->winner->mean);
    ct_put_text(result, "goal", o->goal == CT_MINIMISE ? "minimise" : "maximise");
    ct_put_text(result, "default.name", o->entries[0].name);
    put_runs(result, o);
    put_certificate(result, o);
    put_estimates(result, o);
    for (size_t i = 0; i < o->entry_count; i++)
        ct_append(result, "candidates", describe(&o->entries[i]));
    if (o->search.best)
        ct_put_search(result, o, candidates);
    put_test(result, o);
    put_notes(result, o);
}
