/* The options of all commands. A flag means the same wherever it is taken. */
#ifndef CT_COMMANDS_OPTIONS_H
#define CT_COMMANDS_OPTIONS_H

#include "io/overwrite.h"

typedef enum ct_option_id {
    CT_OPT_RANGE,
    CT_OPT_SCORE,
    CT_OPT_CAP,
    CT_OPT_MAX_VALUE,
    CT_OPT_MAX_SIZE,
    CT_OPT_FORMAT,
    CT_OPT_CURVE,
    CT_OPT_INSTANCE_CURVES,
    CT_OPT_CONFIDENCE,
    CT_OPT_BUDGET,
    CT_OPT_TEST,
    CT_OPT_OPTIMA,
    CT_OPT_EPSILON,
    CT_OPT_BREAKPOINTS,
    CT_OPT_PDIM,
    CT_OPT_OVER,
    CT_OPT_PORTFOLIO,
    CT_OPT_NO_CHECK,
    CT_OPT_SOLUTIONS,
    CT_OPT_TARGET,
    CT_OPT_IGNORE,
    CT_OPT_CATEGORICAL,
    CT_OPT_CLASSES,
    CT_OPT_LOSS,
    CT_OPT_LAMBDA,
    CT_OPT_TOLERANCE,
    CT_OPT_MODEL,
    CT_OPT_HOLDOUT,
    CT_OPT_NO_SCALE,
    CT_OPT_NO_INTERCEPT,
    CT_OPT_SOLVER,
    CT_OPT_STEPS,
    CT_OPT_STEP_SIZE,
    CT_OPT_NORM,
    CT_OPT_ROW_NORM,
    CT_OPT_CHECK_STABILITY,
    CT_OPT_COMMAND,
    CT_OPT_TARGET_RUNNER,
    CT_OPT_SCENARIO,
    CT_OPT_TABLE,
    CT_OPT_COST_COLUMN,
    CT_OPT_FEATURES,
    CT_OPT_CANDIDATES,
    CT_OPT_PARAMETERS,
    CT_OPT_MEASURE,
    CT_OPT_MAXIMISE,
    CT_OPT_CUTOFF,
    CT_OPT_COST_RANGE,
    CT_OPT_OK_EXIT,
    CT_OPT_RUNS,
    CT_OPT_RECORD,
    CT_OPT_REPORT,
    CT_OPT_SAVE,
    CT_OPT_SHARD,
    CT_OPT_FAMILY,
    CT_OPT_THETA,
    CT_OPT_COUNT,
    CT_OPT_SIZE,
    CT_OPT_SEED,
    CT_OPT_THREADS,
    CT_OPT_VERBOSE,
    CT_OPT_END
} ct_option_id;

extern const ct_option ct_options[CT_OPT_END + 1];
/* What each CT_OUTPUT writes; one with no name is a folder. */
extern const ct_file_kind ct_output_kinds[CT_OPT_END];

#endif
