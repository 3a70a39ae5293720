/* `race`: sets the contest up, and holds it. */
#include "base/options.h"
#include "base/random.h"
#include "io/paths.h"
#include "race/contest.h"
#include "race/record.h"
#include "run/tasks.h"
#include <math.h>
#include <string.h>

constexpr int USUAL_RUNS = 1000;
constexpr int RUNS_A_CANDIDATE = 20;
constexpr int MOST_DRAWN = 500;

void ct_contest_free(ct_contest *c) {
    for (size_t i = 0; c->switches && i < c->candidates.list.count; i++)
        ct_words_free(&c->switches[i]);
    free(c->switches);
    ct_candidates_free(&c->candidates);
    ct_race_instances_free(&c->training);
    ct_race_instances_free(&c->test);
    free(c->order);
    free(c->costs.items);
    ct_words_free(&c->program.pattern);
    free(c->runner);
    ct_scenario_free(&c->scenario);
    ct_names_free(&c->seen_instances);
    ct_record_close(c->record);
}

uint32_t ct_seed_at(const ct_contest *c, size_t position) {
    ct_random random =
        ct_random_start((uint64_t)ct_job_number(c->job, CT_OPT_SEED) + c->testing, position);
    return 1 + (uint32_t)ct_random_below(&random, INT32_MAX);
}

ct_status ct_settle_cost(const ct_contest *c, ct_run *run, ct_error *error) {
    run->cost *= c->sign;
    if (run->status != CT_RUN_DONE ||
        (run->cost >= c->rules.range.low && run->cost <= c->rules.range.high))
        return CT_OK;
    return ct_fail(error, CT_BAD_INPUT, "'%s' has the cost %s, which is outside the stated range",
                   c->candidates.list.items[run->candidate].name,
                   ct_shortest(c->sign * run->cost).text);
}

void ct_count_run(ct_contest *c, const ct_run *run) {
    c->counts[run->status] += !c->testing;
    c->runs_replayed += run->replayed;
    double most =
        fmin(c->rules.runs,
             c->rules.repeats ? INFINITY : (double)(c->rules.candidates * c->rules.instances));
    c->runs_done++;
    ct_report_progress(&c->job->runner, c->runs_done,
                       fmax((double)c->runs_done / most, (ct_now() - c->job->runner.started) /
                                                             ct_job_number(c->job, CT_OPT_BUDGET)));
}

/* The paths of the command line, or else what the scenario says. */
static ct_status add_instances(ct_contest *c, ct_race_instances *instances,
                               const char *const *paths, size_t count, ct_instance_source source,
                               ct_error *error) {
    if (!count && source.list)
        return ct_race_instances_read(instances, source.list, source.folder, error);
    if (!count && source.folder) {
        paths = &source.folder;
        count = 1;
    }
    ct_passed_over passed = {};
    for (size_t i = 0; i < count; i++)
        CT_TRY(ct_race_instances_add(instances, paths[i], c->program.folder, &passed, error));
    if (passed.count)
        ct_add_note(c->result, "passed over %zu files with no instance, such as %s", passed.count,
                    passed.example);
    return CT_OK;
}

static ct_status gather_instances(ct_contest *c, ct_error *error) {
    size_t count;
    char **tests = ct_value_items(&c->job->values[CT_OPT_TEST], &count);
    if (!tests)
        return CT_NO_MEMORY;
    ct_status status =
        add_instances(c, &c->test, (const char *const *)tests, count, c->scenario.test, error);
    free(tests);
    CT_TRY(status);
    CT_TRY(add_instances(c, &c->training, c->job->paths.items, c->job->paths.count,
                         c->scenario.training, error));
    c->rules.instances = c->training.count;
    return ct_race_instances_drop_repeats(&c->test, &c->training, c->program.folder,
                                          &c->test_repeats);
}

static ct_status gather_candidates(ct_contest *c, ct_error *error) {
    const ct_job *job = c->job;
    ct_candidates *candidates = &c->candidates;
    if (ct_job_given(job, CT_OPT_PARAMETERS))
        CT_TRY(ct_space_read(&candidates->space, ct_job_text(job, CT_OPT_PARAMETERS), error));
    if (c->scenario.forbidden)
        CT_TRY(ct_space_read_forbidden(&candidates->space, c->scenario.forbidden, error));
    if (ct_job_given(job, CT_OPT_CANDIDATES))
        CT_TRY(ct_candidates_read(candidates, ct_job_text(job, CT_OPT_CANDIDATES), error));
    size_t count, listed = candidates->list.count;
    char **axes = ct_value_items(&job->values[CT_OPT_OVER], &count);
    ct_status status = !axes   ? CT_NO_MEMORY
                       : count ? ct_candidates_add_grid(candidates, axes, count, error)
                               : CT_OK;
    free(axes);
    CT_TRY(status);
    if (!ct_job_given(job, CT_OPT_PARAMETERS) || count)
        return CT_OK;
    double runs = isfinite(c->rules.runs) ? c->rules.runs : USUAL_RUNS;
    double wanted = ct_job_given(job, CT_OPT_COUNT)
                        ? ct_job_number(job, CT_OPT_COUNT)
                        : fmin(fmax(runs / RUNS_A_CANDIDATE, fmin(runs, 5)), MOST_DRAWN);
    if (!listed)
        ct_add_note(c->result,
                    "no candidate was listed, so the default to beat is just the first one drawn");
    return ct_candidates_draw(candidates, (size_t)wanted, (uint64_t)ct_job_number(job, CT_OPT_SEED),
                              error);
}

static ct_status list_switches(ct_contest *c, ct_error *error) {
    if (!(c->switches = CT_ZEROED(ct_words, c->candidates.list.count)))
        return CT_NO_MEMORY;
    for (size_t i = 0; i < c->candidates.list.count; i++) {
        ct_status status = ct_candidate_switches(&c->candidates, i, &c->switches[i]);
        if (status != CT_OK)
            return ct_fail(error, status == CT_BAD_USAGE ? CT_BAD_INPUT : status,
                           "the switches of '%s' have a quote that is never closed",
                           c->candidates.list.items[i].name);
    }
    return CT_OK;
}

static ct_status set_limits(ct_contest *c, ct_error *error) {
    const ct_job *job = c->job;
    double ends[2];
    if (ct_job_given(job, CT_OPT_COST_RANGE)) {
        if (!ct_parse_colon_numbers(ct_job_text(job, CT_OPT_COST_RANGE), ends, 2) ||
            !(ends[0] < ends[1] && isfinite(ends[1] - ends[0])))
            return ct_fail(error, CT_BAD_USAGE, "--cost-range takes LO:HI, with LO < HI");
        c->rules.range =
            c->sign > 0 ? (ct_interval){ends[0], ends[1]} : (ct_interval){-ends[1], -ends[0]};
    }
    c->rules.candidates = c->candidates.list.count;
    if (!c->rules.exhaustive && isinf(c->rules.runs) && isinf(c->rules.effort) &&
        isinf(c->rules.deadline)) {
        c->rules.runs = fmax(USUAL_RUNS, RUNS_A_CANDIDATE * (double)c->rules.candidates);
        c->rules.repeats = false;
    }
    return CT_OK;
}

static ct_status refuse_if_given(const ct_job *job, ct_option_id option, const char *use,
                                 ct_error *error) {
    if (!ct_job_given(job, option))
        return CT_OK;
    return ct_fail(error, CT_BAD_USAGE, "--%s would be ignored: it is only for %s",
                   ct_options[option].name, use);
}

static ct_status refuse_idle_options(const ct_job *job, bool table, ct_error *error) {
    if (table) {
        CT_TRY(refuse_if_given(job, CT_OPT_RECORD, "a program, not a table or a function", error));
        CT_TRY(refuse_if_given(job, CT_OPT_OK_EXIT, "a program, not a table or a function", error));
    }
    bool reads_output =
        ct_job_given(job, CT_OPT_TARGET_RUNNER) && ct_job_number(job, CT_OPT_MEASURE) == 1;
    if (!ct_job_given(job, CT_OPT_COMMAND) && !reads_output)
        CT_TRY(refuse_if_given(job, CT_OPT_MEASURE, "--command", error));
    if (!ct_job_given(job, CT_OPT_TABLE))
        CT_TRY(refuse_if_given(job, CT_OPT_COST_COLUMN, "--table", error));
    if (!ct_job_given(job, CT_OPT_PARAMETERS) || ct_job_given(job, CT_OPT_OVER))
        CT_TRY(
            refuse_if_given(job, CT_OPT_COUNT, "draws from --parameters, with no --over", error));
    return CT_OK;
}

static ct_status prepare(ct_contest *c, ct_error *error) {
    const ct_job *job = c->job;
    if (ct_job_given(job, CT_OPT_SCENARIO)) {
        CT_TRY(ct_scenario_read(&c->scenario, ct_job_text(job, CT_OPT_SCENARIO), error));
        CT_TRY(ct_apply_scenario(c, error));
    }
    c->rules.runs = fmin(ct_job_number(job, CT_OPT_RUNS), INFINITY);
    bool table = ct_job_given(job, CT_OPT_TABLE) || job->matrix || job->target;
    if (table + ct_job_given(job, CT_OPT_COMMAND) + ct_job_given(job, CT_OPT_TARGET_RUNNER) != 1)
        return ct_fail(error, CT_BAD_USAGE,
                       "race needs one of --command, --target-runner, --scenario and --table");
    if (table && (job->paths.count || ct_job_given(job, CT_OPT_TEST) ||
                  ct_job_given(job, CT_OPT_CANDIDATES) || ct_job_given(job, CT_OPT_PARAMETERS) ||
                  ct_job_given(job, CT_OPT_OVER)))
        return ct_fail(error, CT_BAD_USAGE,
                       "a table has its own instances and candidates, and takes no others");
    CT_TRY(refuse_idle_options(job, table, error));
    CT_TRY(table ? ct_prepare_table(c, error) : gather_instances(c, error));
    if (!c->rules.instances)
        return ct_fail(
            error, job->paths.count || table ? CT_BAD_INPUT : CT_BAD_USAGE,
            "there are no instances to race on%s",
            c->scenario.folder ? "; a scenario needs trainInstancesDir or trainInstancesFile" : "");
    if (!table)
        CT_TRY(gather_candidates(c, error));
    if (!c->candidates.list.count)
        return ct_fail(error, CT_BAD_USAGE,
                       "there are no candidates; give --candidates, --over, or --parameters with "
                       "settings that are not forbidden");
    if (!(c->order = CT_NEW(uint32_t, c->rules.instances)))
        return CT_NO_MEMORY;
    ct_random random = ct_random_start((uint64_t)ct_job_number(job, CT_OPT_SEED), 8);
    ct_random_order(&random, c->order, c->rules.instances);
    CT_TRY(list_switches(c, error));
    if (!table)
        CT_TRY(ct_prepare_program(c, error));
    return set_limits(c, error);
}

/* Only an interrupt leaves a race to be resumed. */
static ct_status finish_record(ct_contest *c, ct_error *error) {
    return c->record && !c->job->runner.stop.requested ? ct_record_finish(c->record, error) : CT_OK;
}

static ct_status run_test(ct_contest *c, const ct_race *race, ct_error *error) {
    if (c->test.count)
        CT_TRY(ct_put_race_test(c, race, error));
    else if (c->test_repeats)
        ct_put_count(c->result, "test.instances", 0);
    else
        return CT_OK;
    ct_put_count(c->result, "test.repeats", c->test_repeats);
    if (c->test_repeats)
        ct_add_note(c->result,
                    "%zu of the test instances are copies of training instances or of each other, "
                    "and were left out of the test",
                    c->test_repeats);
    return CT_OK;
}

static ct_status hold(ct_contest *c, ct_race *race, ct_error *error) {
    ct_job *job = c->job;
    CT_TRY(prepare(c, error));
    if (ct_is_helper(&job->runner))
        return ct_serve_runs(c);
    if (isfinite(c->rules.deadline) && c->test.count)
        job->runner.stop.deadline = c->rules.deadline -= 0.2 * ct_job_number(job, CT_OPT_BUDGET);
    CT_TRY(ct_race_run(race, &c->rules, error));
    const ct_entrant *winner = &race->entrants[race->leader];
    bool succeeded = false;
    for (size_t k = 0; k < winner->runs.count; k++)
        succeeded |= winner->runs.items[k].status == CT_RUN_DONE;
    if (!succeeded || winner->out) {
        CT_TRY(finish_record(c, error));
        return ct_fail(error, CT_BAD_INPUT,
                       "there is no winner: of %zu runs, %zu crashed or gave no cost, %zu timed "
                       "out and %zu were rejected%s%s",
                       race->runs, c->counts[CT_RUN_CRASHED],
                       c->counts[CT_RUN_TIMED_OUT] + c->counts[CT_RUN_STALLED],
                       c->counts[CT_RUN_REJECTED],
                       *c->first_failure ? "; the first crash was " : "", c->first_failure);
    }
    CT_TRY(ct_put_race(c, race));
    job->runner.stop.deadline = ct_job_given(job, CT_OPT_BUDGET) ? ct_budget_end(&job->runner) : 0;
    CT_TRY(run_test(c, race, error));
    return finish_record(c, error);
}

ct_status ct_race_command(ct_job *job, ct_result *result, ct_error *error) {
    ct_contest c = {job, result, .sign = ct_job_number(job, CT_OPT_MAXIMISE) != 0 ? -1 : 1};
    c.rules = (ct_race_rules){.effort = INFINITY,
                              .deadline = fmin(ct_budget_end(&job->runner), INFINITY),
                              .range = {-INFINITY, INFINITY},
                              .gain_cap = ct_job_number(job, CT_OPT_CAP),
                              .delta = ct_job_delta(job),
                              .user = &c};
    ct_race race = {};
    ct_status status = hold(&c, &race, error);
    if (status == CT_OK && !ct_is_helper(&job->runner))
        status = ct_dismiss_helpers(&job->runner);
    ct_race_free(&race);
    ct_contest_free(&c);
    return status;
}
