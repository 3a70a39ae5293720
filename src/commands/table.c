/* The commands, and the options that each takes. */
#include "commands/fit.h"
#include "commands/on_family.h"
#include "commands/race.h"
#include "commands/select.h"
#include "report/text.h"
#include <string.h>

#define OPTIONS(...) ((const ct_option_id[]){__VA_ARGS__, CT_OPT_SEED, CT_OPT_THREADS, CT_OPT_END})

static const ct_command_spec commands[] = {
    {{"tune", "FAMILY PATH...", "the best θ over a set of instances, with a certificate"},
     OPTIONS(CT_OPT_RANGE, CT_OPT_SCORE, CT_OPT_CAP, CT_OPT_MAX_VALUE, CT_OPT_MAX_SIZE,
             CT_OPT_FORMAT, CT_OPT_CURVE, CT_OPT_INSTANCE_CURVES, CT_OPT_CONFIDENCE, CT_OPT_BUDGET,
             CT_OPT_TEST, CT_OPT_REPORT, CT_OPT_OPTIMA, CT_OPT_OVER, CT_OPT_NO_CHECK, CT_OPT_SAVE,
             CT_OPT_SHARD, CT_OPT_RULE, CT_OPT_ALONG, CT_OPT_HOLDOUT, CT_OPT_PORTFOLIO,
             CT_OPT_VERBOSE),
     ct_tune_command,
     ct_write_tune_text},
    {{"merge", "FILE...", "one answer from the curves that `tune --save` kept"},
     (const ct_option_id[]){CT_OPT_CURVE, CT_OPT_INSTANCE_CURVES, CT_OPT_CONFIDENCE, CT_OPT_REPORT,
                            CT_OPT_OPTIMA, CT_OPT_SAVE, CT_OPT_FAMILY, CT_OPT_HOLDOUT,
                            CT_OPT_PORTFOLIO, CT_OPT_VERBOSE, CT_OPT_THREADS, CT_OPT_END},
     ct_merge_command,
     ct_write_tune_text},
    {{"learn", "FAMILY PATH...", "a better rule, as the weights of a heuristic's features"},
     OPTIONS(CT_OPT_MODEL, CT_OPT_RUNS, CT_OPT_ONLY, CT_OPT_PORTFOLIO, CT_OPT_FORMAT, CT_OPT_BUDGET,
             CT_OPT_HOLDOUT, CT_OPT_TEST, CT_OPT_CONFIDENCE, CT_OPT_OPTIMA, CT_OPT_REPORT,
             CT_OPT_VERBOSE),
     ct_learn_command,
     ct_write_learn_text},
    {{"export", "MODEL", "a learnt rule as C or Python source"},
     (const ct_option_id[]){CT_OPT_LANGUAGE, CT_OPT_THREADS, CT_OPT_END},
     ct_export_command,
     ct_write_export_text},
    {{"solve", "FAMILY PATH...",
      "a solution for each instance, by a learnt rule, at --theta or at its own best θ"},
     OPTIONS(CT_OPT_THETA, CT_OPT_RANGE, CT_OPT_FORMAT, CT_OPT_OVER, CT_OPT_NO_CHECK,
             CT_OPT_SOLUTIONS, CT_OPT_OPTIMA, CT_OPT_RULE, CT_OPT_TRIES, CT_OPT_BUDGET,
             CT_OPT_REPORT),
     ct_solve_command,
     ct_write_solve_text},
    {{"plan", "[FAMILY] [PATH...]",
      "how many instances an accuracy needs; PATHs are pilot instances"},
     OPTIONS(CT_OPT_SIZE, CT_OPT_BREAKPOINTS, CT_OPT_PDIM, CT_OPT_EPSILON, CT_OPT_COUNT,
             CT_OPT_CONFIDENCE, CT_OPT_RANGE, CT_OPT_SCORE, CT_OPT_CAP, CT_OPT_MAX_VALUE,
             CT_OPT_FORMAT, CT_OPT_HOLDOUT),
     ct_plan_command,
     ct_write_plan_text},
    {{"race", "PATH...", "the best configuration of any program, from a list or by search"},
     OPTIONS(CT_OPT_COMMAND, CT_OPT_TARGET_RUNNER, CT_OPT_SCENARIO, CT_OPT_TABLE,
             CT_OPT_COST_COLUMN, CT_OPT_CANDIDATES, CT_OPT_OVER, CT_OPT_PARAMETERS, CT_OPT_COUNT,
             CT_OPT_MEASURE, CT_OPT_MAXIMISE, CT_OPT_CUTOFF, CT_OPT_COST_RANGE, CT_OPT_CAP,
             CT_OPT_OK_EXIT, CT_OPT_COST_PATTERN, CT_OPT_RETRIES, CT_OPT_RUNS, CT_OPT_BUDGET,
             CT_OPT_TEST, CT_OPT_RECORD, CT_OPT_REPORT, CT_OPT_CONFIDENCE, CT_OPT_HOLDOUT,
             CT_OPT_VERBOSE),
     ct_race_command,
     ct_write_race_text},
    {{"select", "[SCENARIO]", "which algorithm to run on each instance, from its features"},
     OPTIONS(CT_OPT_TABLE, CT_OPT_FEATURES, CT_OPT_COST_COLUMN, CT_OPT_CUTOFF, CT_OPT_MAXIMISE,
             CT_OPT_IGNORE, CT_OPT_MODEL, CT_OPT_HOLDOUT, CT_OPT_CONFIDENCE, CT_OPT_REPORT,
             CT_OPT_VERBOSE),
     ct_select_command,
     ct_write_select_text},
    {{"fit", "DATA", "a linear model within a time budget, with a certificate"},
     OPTIONS(CT_OPT_TARGET, CT_OPT_IGNORE, CT_OPT_COLUMNS, CT_OPT_CATEGORICAL, CT_OPT_CLASSES,
             CT_OPT_NO_HEADER, CT_OPT_WEIGHT_COLUMN, CT_OPT_GROUP, CT_OPT_MODEL, CT_OPT_REPORT,
             CT_OPT_BUDGET, CT_OPT_TEST, CT_OPT_LOSS, CT_OPT_PENALTY, CT_OPT_L1_RATIO,
             CT_OPT_BALANCE, CT_OPT_LAMBDA, CT_OPT_TOLERANCE, CT_OPT_HOLDOUT, CT_OPT_CONFIDENCE,
             CT_OPT_NO_SCALE, CT_OPT_NO_INTERCEPT, CT_OPT_SOLVER, CT_OPT_STEPS, CT_OPT_STEP_SIZE,
             CT_OPT_NORM, CT_OPT_ROW_NORM, CT_OPT_CHECK_STABILITY),
     ct_fit_command,
     ct_write_fit_text},
    {{"predict", "MODEL DATA", "a model's predictions, as CSV"},
     (const ct_option_id[]){CT_OPT_THREADS, CT_OPT_END},
     ct_predict_command,
     ct_write_predict_text},
    {{"plan fit", "DATA", "the time and errors to expect of a fit"},
     OPTIONS(CT_OPT_TARGET, CT_OPT_IGNORE, CT_OPT_COLUMNS, CT_OPT_CATEGORICAL, CT_OPT_CLASSES,
             CT_OPT_NO_HEADER, CT_OPT_WEIGHT_COLUMN, CT_OPT_GROUP, CT_OPT_BUDGET, CT_OPT_LOSS,
             CT_OPT_LAMBDA, CT_OPT_TOLERANCE, CT_OPT_NORM, CT_OPT_NO_SCALE, CT_OPT_NO_INTERCEPT),
     ct_plan_fit_command,
     ct_write_plan_fit_text},
    {{"generate", "FAMILY DIR", "seeded example instances"},
     OPTIONS(CT_OPT_COUNT, CT_OPT_SIZE),
     ct_generate_command,
     ct_write_generate_text},
};

const ct_command *ct_command_at(size_t index) {
    return index < CT_COUNT_OF(commands) ? &commands[index].about : nullptr;
}

ct_status ct_job_new(const char *command, const ct_family *family, ct_job **job, ct_error *error) {
    const ct_command_spec *spec = commands, *end = commands + CT_COUNT_OF(commands);
    *job = nullptr;
    while (spec < end && strcmp(spec->about.name, command) != 0)
        spec++;
    if (spec == end)
        return ct_fail(error, CT_BAD_USAGE, "there is no command '%s'", command);
    if (!family && strncmp(spec->about.operands, "FAMILY", 6) == 0)
        return ct_fail(error, CT_BAD_USAGE, "%s needs a family", command);
    const ct_option *options = nullptr;
    if (family) {
        CT_TRY(ct_check_family(family, error));
        options = spec->run == ct_generate_command ? family->generator_options : family->options;
    }
    if (ct_job_start(spec, family, options, job) == CT_OK)
        return CT_OK;
    ct_job_free(*job);
    *job = nullptr;
    return ct_fail(error, CT_NO_MEMORY, "out of memory");
}
