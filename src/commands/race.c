#include "commands/race.h"

#include "base/options.h"
#include "data/candidates.h"
#include "data/costs.h"
#include "data/scenario.h"
#include "report/result.h"
#include <assert.h>
#include <math.h>

/* Zeroed but for the first two, it is empty. */
typedef struct request {
    ct_job *job;
    ct_result *result;
    ct_race_options options;
    ct_scenario scenario;
    ct_costs *costs;
    ct_candidates *candidates;
    char **axes, **tests;
    ct_race_outcome *outcome;
} request;

static ct_status fill_text(ct_job *job, ct_option_id option, const char *value, ct_error *error) {
    if (!value || ct_job_given(job, option))
        return CT_OK;
    return ct_job_set(job, ct_options[option].name, value, error);
}

static ct_status fill_number(ct_job *job, ct_option_id option, double value, ct_error *error) {
    return value > 0 ? fill_text(job, option, ct_shortest(value).text, error) : CT_OK;
}

/* Takes from the scenario whatever the options leave open. */
static ct_status apply_scenario(request *r, ct_error *error) {
    ct_job *job = r->job;
    const ct_scenario *s = &r->scenario;
    CT_TRY(ct_scenario_read(&r->scenario, ct_job_text(job, CT_OPT_SCENARIO), error));
    CT_TRY(fill_text(job, CT_OPT_PARAMETERS, s->parameters, error));
    CT_TRY(fill_text(job, CT_OPT_CANDIDATES, s->configurations, error));
    CT_TRY(fill_number(job, CT_OPT_RUNS, s->runs, error));
    CT_TRY(fill_number(job, CT_OPT_SEED, s->seed, error));
    /* A runner may not be safe to run beside itself unless the scenario says so. */
    CT_TRY(fill_number(job, CT_OPT_THREADS, fmax(s->parallel, 1), error));
    ct_runner_set_threads(&job->runner, (int)ct_job_number(job, CT_OPT_THREADS));
    if (!ct_job_given(job, CT_OPT_COMMAND)) {
        CT_TRY(fill_text(job, CT_OPT_TARGET_RUNNER, s->runner, error));
        CT_TRY(fill_number(job, CT_OPT_RETRIES, fmin(floor(s->call.retries), 100), error));
        CT_TRY(fill_number(job, CT_OPT_CUTOFF, s->call.capping ? s->call.bound : 0, error));
    }
    if (*s->ignored)
        ct_add_note(r->result, "these keys of the scenario are not honoured: %s", s->ignored);
    return CT_OK;
}

static ct_status refuse_if_given(const ct_job *job, ct_option_id option, const char *use,
                                 ct_error *error) {
    if (!ct_job_given(job, option))
        return CT_OK;
    return ct_fail(error, CT_BAD_USAGE, "--%s would be ignored: it is only for %s",
                   ct_options[option].name, use);
}

static ct_status check_usage(const ct_job *job, bool table, bool function, ct_error *error) {
    bool command = ct_job_given(job, CT_OPT_COMMAND);
    bool runner = ct_job_given(job, CT_OPT_TARGET_RUNNER);
    if (table + function + command + runner != 1)
        return ct_fail(error, CT_BAD_USAGE,
                       "race needs one of --command, --target-runner, --scenario and --table");
    bool has_instances = job->paths.count || ct_job_given(job, CT_OPT_TEST);
    bool has_candidates = ct_job_given(job, CT_OPT_CANDIDATES) ||
                          ct_job_given(job, CT_OPT_PARAMETERS) || ct_job_given(job, CT_OPT_OVER);
    if ((table || job->candidate_names.count) && (has_instances || has_candidates))
        return ct_fail(error, CT_BAD_USAGE,
                       "a table has its own instances and candidates, and takes no others");
    if (table) {
        CT_TRY(refuse_if_given(job, CT_OPT_RECORD, "a program or a function", error));
        CT_TRY(refuse_if_given(job, CT_OPT_RETRIES, "a program or a function", error));
    }
    if (!command || (ct_job_given(job, CT_OPT_MEASURE) && ct_job_number(job, CT_OPT_MEASURE) != 1))
        CT_TRY(refuse_if_given(job, CT_OPT_COST_PATTERN, "the output of --command", error));
    if (table || function) {
        CT_TRY(refuse_if_given(job, CT_OPT_OK_EXIT, "a program", error));
        CT_TRY(refuse_if_given(job, CT_OPT_TEST, "a program", error));
    }
    if (!command && !(runner && ct_job_number(job, CT_OPT_MEASURE) == 1))
        CT_TRY(refuse_if_given(job, CT_OPT_MEASURE, "--command", error));
    if (!ct_job_given(job, CT_OPT_TABLE))
        CT_TRY(refuse_if_given(job, CT_OPT_COST_COLUMN, "--table", error));
    if (ct_job_given(job, CT_OPT_TEST))
        CT_TRY(refuse_if_given(job, CT_OPT_HOLDOUT, "a race with no --test", error));
    if (!ct_job_given(job, CT_OPT_PARAMETERS) || ct_job_given(job, CT_OPT_OVER))
        CT_TRY(
            refuse_if_given(job, CT_OPT_COUNT, "draws from --parameters, with no --over", error));
    return CT_OK;
}

static ct_status read_options(request *r, ct_error *error) {
    const ct_job *job = r->job;
    double ends[2] = {NAN, NAN};
    if (ct_job_given(job, CT_OPT_COST_RANGE) &&
        (!ct_parse_colon_numbers(ct_job_text(job, CT_OPT_COST_RANGE), ends, 2) ||
         !(ends[0] < ends[1] && isfinite(ends[1] - ends[0]))))
        return ct_fail(error, CT_BAD_USAGE, "--cost-range takes LO:HI, with LO < HI");
    r->options = (ct_race_options){
        .goal = ct_job_number(job, CT_OPT_MAXIMISE) != 0 ? CT_MAXIMISE : CT_MINIMISE,
        .confidence = ct_job_number(job, CT_OPT_CONFIDENCE),
        .holdout = ct_job_number(job, CT_OPT_HOLDOUT),
        .runs = fmin(ct_job_number(job, CT_OPT_RUNS), INFINITY),
        .effort = r->scenario.seconds > 0 ? r->scenario.seconds : INFINITY,
        .cost_low = ends[0],
        .cost_high = ends[1],
        .cap = ct_job_number(job, CT_OPT_CAP),
        .seed = (uint64_t)ct_job_number(job, CT_OPT_SEED),
        .retries = (int)ct_job_number(job, CT_OPT_RETRIES),
        .record = ct_job_text(job, CT_OPT_RECORD)};
    return CT_OK;
}

static ct_status load_costs(request *r, ct_error *error) {
    const ct_job *job = r->job;
    const ct_matrix *matrix = job->matrix;
    ct_costs_options options = {ct_job_text(job, CT_OPT_COST_COLUMN),
                                ct_job_number(job, CT_OPT_CUTOFF),
                                ct_job_given(job, CT_OPT_MAXIMISE), r->options.goal == CT_MAXIMISE};
    if (ct_job_given(job, CT_OPT_TABLE))
        return ct_costs_read(ct_job_text(job, CT_OPT_TABLE), &options, &r->costs, error);
    if (!matrix->doubles || matrix->starts || matrix->width != job->candidate_names.count)
        return ct_fail(error, CT_BAD_USAGE,
                       "a table needs a dense column of doubles for each candidate");
    return ct_costs_from_matrix(matrix->doubles, matrix->rows, job->candidate_names.items,
                                matrix->width, &options, &r->costs, error);
}

static ct_status race_table(request *r, ct_error *error) {
    CT_TRY(load_costs(r, error));
    const ct_costs *costs = r->costs;
    assert(costs);
    for (size_t k = 0; k < costs->unused_columns.count; k++)
        ct_add_note(r->result, "the column '%s' was not used", costs->unused_columns.items[k]);
    if (costs->worst > costs->cutoff)
        ct_add_note(r->result, "costs are PAR10: a run that failed or reached %g counts as %g",
                    costs->cutoff, costs->worst);
    return ct_race_on_table(costs, &r->options, &r->job->runner, &r->outcome, error);
}

static ct_status name_candidates(request *r, ct_error *error) {
    for (size_t i = 0; i < r->job->candidate_names.count; i++) {
        uint32_t index;
        CT_TRY(ct_candidates_name(r->candidates, r->job->candidate_names.items[i], &index, error));
        if (index != i)
            return ct_fail(error, CT_BAD_USAGE, "each candidate needs a name of its own");
    }
    return CT_OK;
}

static ct_status gather_candidates(request *r, ct_error *error) {
    const ct_job *job = r->job;
    ct_candidates *candidates = r->candidates = ct_candidates_new();
    size_t axes;
    if (!candidates || !(r->axes = ct_value_items(&job->values[CT_OPT_OVER], &axes)))
        return CT_NO_MEMORY;
    CT_TRY(name_candidates(r, error));
    if (ct_job_given(job, CT_OPT_PARAMETERS))
        CT_TRY(ct_candidates_read_space(candidates, ct_job_text(job, CT_OPT_PARAMETERS), error));
    if (r->scenario.forbidden)
        CT_TRY(ct_space_read_forbidden(&candidates->space, r->scenario.forbidden, error));
    if (!candidates->space.digits)
        candidates->space.digits = (int)fmin(r->scenario.digits, 15);
    if (ct_job_given(job, CT_OPT_CANDIDATES))
        CT_TRY(ct_candidates_read(candidates, ct_job_text(job, CT_OPT_CANDIDATES), error));
    else
        CT_TRY(ct_candidates_add_default(candidates, error));
    if (axes)
        return ct_candidates_add_grid(candidates, (const char *const *)r->axes, axes, error);
    if (!ct_job_given(job, CT_OPT_PARAMETERS))
        return CT_OK;
    if (!candidates->list.count)
        ct_add_note(r->result,
                    "no candidate was listed, so the default to beat is just the first one drawn");
    r->options.search = !ct_job_given(job, CT_OPT_COUNT);
    if (r->options.search)
        return CT_OK;
    return ct_candidates_draw(candidates, (size_t)ct_job_number(job, CT_OPT_COUNT), r->options.seed,
                              error);
}

static double call_target(void *user, ct_race_call *call) {
    const ct_job *job = user;
    return job->target(job->target_user, call->candidate, call->instance, call->seed);
}

static ct_status race_function(request *r, ct_error *error) {
    ct_job *job = r->job;
    ct_race_function function = {call_target, job, job->target_instances, job->fingerprints,
                                 ct_job_number(job, CT_OPT_CUTOFF)};
    if (job->function)
        function = *job->function;
    CT_TRY(gather_candidates(r, error));
    return ct_race_on_function(&function, r->candidates, &r->options, &job->runner, &r->outcome,
                               error);
}

static ct_status race_program(request *r, ct_error *error) {
    ct_job *job = r->job;
    ct_race_program program = {.command = ct_job_text(job, CT_OPT_COMMAND),
                               .target_runner = ct_job_text(job, CT_OPT_TARGET_RUNNER),
                               .scenario = ct_job_text(job, CT_OPT_SCENARIO),
                               .paths = job->paths.items,
                               .path_count = job->paths.count,
                               .reads_output = ct_job_number(job, CT_OPT_MEASURE) == 1,
                               .cutoff = ct_job_number(job, CT_OPT_CUTOFF),
                               .ok_exit = ct_job_text(job, CT_OPT_OK_EXIT),
                               .cost_pattern = ct_job_text(job, CT_OPT_COST_PATTERN)};
    if (!(r->tests = ct_value_items(&job->values[CT_OPT_TEST], &program.test_path_count)))
        return CT_NO_MEMORY;
    program.test_paths = (const char *const *)r->tests;
    CT_TRY(gather_candidates(r, error));
    return ct_race_on_program(&program, r->candidates, &r->options, &job->runner, &r->outcome,
                              error);
}

static ct_status answer(request *r, ct_error *error) {
    const ct_job *job = r->job;
    if (ct_job_given(job, CT_OPT_SCENARIO))
        CT_TRY(apply_scenario(r, error));
    bool table = ct_job_given(job, CT_OPT_TABLE) || job->matrix,
         function = job->target || job->function;
    CT_TRY(check_usage(job, table, function, error));
    CT_TRY(read_options(r, error));
    if (table)
        CT_TRY(race_table(r, error));
    else
        CT_TRY(function ? race_function(r, error) : race_program(r, error));
    if (r->outcome)
        ct_put_race_outcome(r->result, r->outcome, r->candidates, !table && !function);
    return CT_OK;
}

ct_status ct_race_command(ct_job *job, ct_result *result, ct_error *error) {
    request r = {job, result};
    ct_status status = answer(&r, error);
    ct_scenario_free(&r.scenario);
    ct_costs_free(r.costs);
    ct_candidates_free(r.candidates);
    free(r.axes);
    free(r.tests);
    ct_race_outcome_free(r.outcome);
    return status;
}
