#include "commands/options.h"

#include "curve/score.h"

const ct_option ct_options[CT_OPT_END + 1] = {
    [CT_OPT_RANGE] = {"range", CT_TEXT, "LO:HI",
                      .help = "look at θ in [LO, HI) only; HI may be inf"},
    [CT_OPT_SCORE] = {"score", CT_CHOICE, CT_SCORE_NAMES, "value",
                      .help = "what an instance counts as: its objective, that as a share of the "
                              "family's scale, or its relative gain on the default θ"},
    [CT_OPT_CAP] = {"cap", CT_NUMBER, "C", "1", 1e-9, 1, "clip each gain to [-C, C]"},
    [CT_OPT_MAX_VALUE] = {"max-value", CT_NUMBER, "H", nullptr, 1e-100, 1e110,
                          "every objective, also of future instances, is in [0, H]"},
    [CT_OPT_MAX_SIZE] = {"max-size", CT_INTEGER, "N", nullptr, 1, 1e9,
                         "no instance, now or in future, has more than N vertices, items or jobs"},
    [CT_OPT_FORMAT] = {"format", CT_TEXT, "NAME",
                       .help = "the instances' format, where their "
                               "content does not settle it"},
    [CT_OPT_CURVE] = {"curve", CT_OUTPUT, "FILE.csv", .help = "write the mean curve: from,to,mean"},
    [CT_OPT_INSTANCE_CURVES] = {"instance-curves", CT_OUTPUT, "FILE.csv",
                                .help = "write each instance's curve: instance,from,to,value"},
    [CT_OPT_CONFIDENCE] = {"confidence", CT_NUMBER, "P", "0.95", 0.5, 0.999999999999,
                           "the chance that the guarantees hold"},
    [CT_OPT_BUDGET] = {"budget", CT_DURATION, "TIME", nullptr, 1e-3, 1e9,
                       "finish within this time, such as 30s or 2h, reading included"},
    [CT_OPT_TEST] = {"test", CT_INPUTS, "PATH", .help = "also try the answer on this other data"},
    [CT_OPT_OPTIMA] = {"optima", CT_INPUT, "PATH",
                       .help = "known optima: a table of name and optimum, one number a line, or a "
                               "folder of solution files"},
    [CT_OPT_EPSILON] = {"epsilon", CT_NUMBER, "E", nullptr, 1e-6, 1,
                        "how far any θ's sample mean may be from its true mean, as a share of the "
                        "score's range; 0.05 if there is no --count"},
    [CT_OPT_BREAKPOINTS] = {"breakpoints", CT_NUMBER, "B", nullptr, 0, 1e200,
                            "no instance's curve has more breakpoints than this"},
    [CT_OPT_PDIM] = {"pdim", CT_INTEGER, "D", nullptr, 1, 1e12,
                     "the pseudo-dimension of the class of algorithms"},
    [CT_OPT_OVER] = {"over", CT_LIST, "NAME=LO:HI:STEP",
                     .help =
                         "also try this grid on another of the family's knobs; may be repeated"},
    [CT_OPT_PORTFOLIO] = {"portfolio", CT_INTEGER, "K", "1", 1, CT_MOST_IN_PORTFOLIO,
                          "choose K settings or rules, to be run in turn, keeping the best"},
    [CT_OPT_ONLY] = {"only", CT_LIST, "A,B", .help = "give only these features a weight"},
    [CT_OPT_RULE] = {"model", CT_INPUT, "FILE", .help = "a rule that `learn` wrote"},
    [CT_OPT_ALONG] = {"along", CT_TEXT, "FEATURE", .help = "take that weight of --model as θ"},
    [CT_OPT_TRIES] =
        {"tries", CT_INTEGER, "K", nullptr, 1, 1e12,
         "keep the best of K runs of --model, with noise; or as many as fit in --budget"},
    [CT_OPT_LANGUAGE] = {"language", CT_CHOICE, "c|python", "c", .help = "of the source"},
    [CT_OPT_NO_CHECK] = {"no-check", CT_FLAG,
                         .help = "do not check your own family's curves by fresh runs"},
    [CT_OPT_SOLUTIONS] =
        {"solutions", CT_OUTPUT, "DIR",
         .help = "also write each solution to DIR/NAME.sol; nothing there is replaced"},
    [CT_OPT_TARGET] = {"target", CT_TEXT, "COLUMN", .help = "the column of a table to predict"},
    [CT_OPT_IGNORE] = {"ignore", CT_LIST, "A,B", .help = "leave these columns of a table out"},
    [CT_OPT_CATEGORICAL] = {"categorical", CT_LIST, "A,B",
                            .help = "take these columns as categories, whatever they hold"},
    [CT_OPT_CLASSES] = {"classes", CT_LIST, "A,B",
                        .help = "every class that a row could have, stated beforehand"},
    [CT_OPT_LOSS] = {"loss", CT_CHOICE, "logistic|hinge|huber|squared",
                     .help = "hinge is smoothed; by default logistic if the labels look like "
                             "classes, else squared"},
    [CT_OPT_LAMBDA] =
        {"lambda", CT_NUMBER, "L", nullptr, 0, 1e30,
         "the weight of the penalty (L/2)·‖w‖²; by default, chosen on validation rows"},
    [CT_OPT_TOLERANCE] = {"tolerance", CT_NUMBER, "R", nullptr, 1e-300, 1e30,
                          "stop when the objective is proved to be within R of the least"},
    [CT_OPT_MODEL] = {"model", CT_OUTPUT, "FILE", .help = "write the model there, as JSON"},
    [CT_OPT_HOLDOUT] = {"holdout", CT_NUMBER, "FRACTION", nullptr, 0, 0.9,
                        "the share that is kept back for the proof: by default 2/3, but 1/3 in "
                        "`learn`, `select` and a search, and 0.1 in `fit`"},
    [CT_OPT_NO_SCALE] = {"no-scale", CT_FLAG, .help = "take the columns and labels as they are"},
    [CT_OPT_NO_INTERCEPT] = {"no-intercept", CT_FLAG, .help = "fit no constant term"},
    [CT_OPT_SOLVER] =
        {"solver", CT_CHOICE, "auto|gd|sgd", "auto",
         .help = "gd and sgd take fixed steps on unscaled columns, and have a stability bound"},
    [CT_OPT_STEPS] = {"steps", CT_INTEGER, "T", nullptr, 1, 1e15,
                      "of gd or sgd; by default, what the stability bound favours"},
    [CT_OPT_STEP_SIZE] = {"step-size", CT_NUMBER, "ETA", nullptr, 1e-300, 1e30,
                          "of gd or sgd; by default, what the stability bound favours"},
    [CT_OPT_NORM] =
        {"norm", CT_NUMBER, "B", "20", 1e-30, 1e30,
         "the norm of the models to compete with, in the stability and textbook bounds"},
    [CT_OPT_ROW_NORM] = {"row-norm", CT_NUMBER, "R", "1", 1e-15, 1e15,
                         "gd and sgd shrink each longer row to this norm"},
    [CT_OPT_CHECK_STABILITY] =
        {"check-stability", CT_FLAG,
         .help = "replace one row, fit again, and show the change beside the bound"},
    [CT_OPT_COMMAND] = {"command", CT_TEXT, "COMMAND",
                        .help = "with {instance}, {switches}, {seed} or {PARAMETER}; quoted as for "
                                "a shell, and run without one"},
    [CT_OPT_TARGET_RUNNER] = {"target-runner", CT_INPUT, "FILE", .help = "an irace target runner"},
    [CT_OPT_SCENARIO] = {"scenario", CT_INPUT, "FILE",
                         .help = "an irace scenario; other options override it"},
    [CT_OPT_TABLE] = {"table", CT_INPUT, "FILE",
                      .help = "recorded costs: CSV, long or wide, or an ASlib scenario; in "
                              "`select`, also a race's record"},
    [CT_OPT_COST_COLUMN] = {"cost-column", CT_TEXT, "COLUMN",
                            .help =
                                "the column of --table that holds the cost, where several could"},
    [CT_OPT_FEATURES] = {"features", CT_INPUT, "FILE",
                         .help = "a row of features for each instance of --table: CSV or ARFF"},
    [CT_OPT_CANDIDATES] = {"candidates", CT_INPUT, "FILE",
                           .help = "CSV or irace's table; the first is the default to beat"},
    [CT_OPT_PARAMETERS] = {"parameters", CT_INPUT, "FILE",
                           .help = "the space to search: irace's parameters.txt, or SMAC's .pcs"},
    [CT_OPT_MEASURE] = {"measure", CT_CHOICE, "time|output", "time",
                        .help = "a command's cost: its CPU time, or the number on its last line"},
    [CT_OPT_MAXIMISE] = {"maximise", CT_FLAG, .help = "a greater number is better"},
    [CT_OPT_CUTOFF] = {"cutoff", CT_DURATION, "TIME", nullptr, 1e-3, 1e9,
                       "end each run there; it then counts as the worst"},
    [CT_OPT_COST_RANGE] = {"cost-range", CT_TEXT, "LO:HI",
                           .help = "every cost, also on future instances, is in this range"},
    [CT_OPT_COST_PATTERN] = {"cost-pattern", CT_TEXT, "REGEX",
                             .help = "the cost is its first group, or the number after it, on the "
                                     "last line of output that it matches"},
    [CT_OPT_RETRIES] = {"retries", CT_INTEGER, "N", "0", 0, 100,
                        "repeat a run that crashes, up to N times"},
    [CT_OPT_OK_EXIT] = {"ok-exit", CT_TEXT, "N,N",
                        .help = "exit statuses beside 0 that are no crash"},
    [CT_OPT_RUNS] = {"runs", CT_INTEGER, "N", nullptr, 1, 1e9,
                     "the most runs: in `learn` 20000; in `race` with no budget, 1000 or 20 a "
                     "candidate, and for a table all"},
    [CT_OPT_SAVE] = {"save", CT_OUTPUT, "FILE",
                     .help = "keep the instances' curves there, for `merge`; a killed run resumes"},
    [CT_OPT_SHARD] = {"shard", CT_TEXT, "I/N", .help = "only --save part I of N, counting from 1"},
    [CT_OPT_FAMILY] = {"family", CT_TEXT, "FILE.so",
                       .help = "your own family, if the parts were made with one"},
    [CT_OPT_RECORD] =
        {"record", CT_OUTPUT, "FILE.db",
         .help =
             "keep each finished run there, and resume from it; by default certune-race-HASH.db"},
    [CT_OPT_REPORT] = {"report", CT_OUTPUT, "FILE.html",
                       .help = "write a web page of the result, which needs no network"},
    [CT_OPT_THETA] = {"theta", CT_NUMBER, "X", nullptr, -1e15, 1e15,
                      "run at this θ, not at each instance's own best"},
    [CT_OPT_COUNT] = {"count", CT_INTEGER, "N", nullptr, 1, 1e15,
                      "the number of instances (100 in `generate`); in `race`, of plain draws to "
                      "race, in place of a search"},
    [CT_OPT_SIZE] =
        {"size", CT_INTEGER, "N", nullptr, 1, 1e9,
         "the number of vertices, items or jobs in an instance; `generate` takes 200 by default"},
    [CT_OPT_SEED] = {"seed", CT_INTEGER, "N", "1", 0, 9007199254740991.0,
                     "the same seed gives the same result"},
    [CT_OPT_THREADS] = {"threads", CT_INTEGER, "N", nullptr, 1, 1024,
                        "work on this many threads; by default, one for each core"},
    [CT_OPT_VERBOSE] = {"verbose", CT_FLAG, .help = "give the whole account, after the verdict"},
};

const ct_file_kind ct_output_kinds[CT_OPT_END] = {
    [CT_OPT_CURVE] = {"mean curve", "from,to,mean"},
    [CT_OPT_INSTANCE_CURVES] = {"list of curves", "instance,from,to,value"},
    [CT_OPT_MODEL] = {"model", "{", "\"certune-"},
    [CT_OPT_SAVE] = {"file of saved curves", "certune curves "},
    [CT_OPT_RECORD] = {"record of a race", "SQLite format 3"},
    [CT_OPT_REPORT] = {"report of certune's", "<!doctype html", "certune"},
};
