/* Costs from a program: a command with placeholders, or an irace target runner. */
#ifndef CT_RACE_PROGRAM_H
#define CT_RACE_PROGRAM_H

#include "base/stop.h"
#include "race/candidates.h"
#include "race/policy.h"
#include "race/scenario.h"

typedef struct ct_program {
    ct_words pattern;
    bool is_runner, measures_time;
    ct_runner_settings call; /* zeroed for a command */
    const char *runner;      /* NULL for a command */
    const char *folder;      /* to run in; may be NULL */
    double cutoff;           /* infinite for none */
    bool ok_exits[256];
    _Atomic double patience; /* the watchdog's limit on a run */
    const ct_stop *stop;
} ct_program;

/* What one run is of. */
typedef struct ct_call {
    const ct_candidates *candidates;
    size_t candidate;
    const ct_words *switches, *instance;
    ct_numeral instance_id;
    uint32_t seed;
} ct_call;

typedef struct ct_run_report {
    double wall_seconds;
    char ending[400];
} ct_run_report;

/* Whether a cost is a time, so that a run can be cut short. */
static inline bool ct_program_is_timed(const ct_program *program) {
    return program->measures_time || program->call.capping;
}

/* Sets `pattern` for that runner, whose name must last, as `call` says. */
ct_status ct_program_set_runner(ct_program *program, const char *runner, ct_error *error);

/* `list` is as in "10,20", or NULL. */
ct_status ct_program_set_exits(ct_program *program, const char *list, ct_error *error);

/* Fails unless the command uses the instance and each parameter, and nothing unknown. */
ct_status ct_program_check(const ct_program *program, const ct_call *call, ct_error *error);

/* The command for a run that may be cut short at `cap`. */
ct_status ct_program_words(const ct_program *program, const ct_call *call, double cap,
                           ct_words *words, ct_error *error);

/* The bound on a run's time: the least of the cap and the cutoff, as the target is told it. */
double ct_program_bound(const ct_program *program, double cap);

/* Fills in the run's outcome; safe on any thread. With an evaluator, the cost is still to come. */
ct_status ct_program_run(const ct_program *program, const ct_call *call, ct_run *run,
                         ct_run_report *report, ct_error *error);

/* Asks the evaluator for the cost of `run`, which is one of all the `rivals` on its instance. */
ct_status ct_program_evaluate(const ct_program *program, const ct_call *call, const ct_run *rivals,
                              size_t count, ct_run *run, ct_run_report *report, ct_error *error);

#endif
