/* Costs from a program: a command with placeholders, or an irace target runner. */
#ifndef CT_RACE_PROGRAM_H
#define CT_RACE_PROGRAM_H

#include "base/stop.h"
#include "data/instance_files.h"
#include "data/scenario.h"
#include "race/cost_pattern.h"
#include "race/target.h"

typedef struct ct_program {
    ct_words pattern;
    bool is_runner, measures_time;
    ct_runner_settings call; /* zeroed for a command */
    const char *runner;      /* NULL for a command */
    const char *folder;      /* to run in; may be NULL */
    double cutoff;           /* infinite for none */
    bool ok_exits[256];
    bool has_cost_pattern;
    regex_t cost_pattern;
    const ct_stop *stop;
    ct_instance_files files; /* the test instances come last */
    size_t first_test;
} ct_program;

/* Whether a cost is a time, so that a run can be cut short. */
static inline bool ct_program_is_timed(const ct_program *program) {
    return program->measures_time || program->call.capping;
}

/* Sets `pattern` for that runner, whose name must last, as `call` says. */
ct_status ct_program_set_runner(ct_program *program, const char *runner, ct_error *error);

/* `list` is as in "10,20", or NULL. */
ct_status ct_program_set_exits(ct_program *program, const char *list, ct_error *error);

/* Fails unless the command uses the instance and each parameter, and nothing unknown. */
ct_status ct_program_check(const ct_program *program, const ct_candidates *candidates,
                           ct_error *error);

ct_status ct_program_words(const ct_program *program, const ct_call *call, const ct_run *run,
                           ct_words *words, ct_error *error);

/* As irace numbers them: 1, 2 and so on, and the test instances 1t, 2t. */
ct_numeral ct_program_instance_id(const ct_program *program, size_t instance);

/* The bound on a run's time: the least of the cap and the cutoff, as the target is told it. */
double ct_program_bound(const ct_program *program, double cap);

/* Fills in the run's outcome; safe on any thread. With an evaluator, the cost is still to come. */
ct_status ct_program_run(const void *program, const ct_call *call, ct_run *run,
                         ct_run_report *report, ct_error *error);

/* Asks the evaluator for the cost of `run`, which is one of all the `rivals` on its instance. */
ct_status ct_program_evaluate(const void *program, const ct_call *call, const ct_run *rivals,
                              size_t count, ct_run *run, ct_run_report *report, ct_error *error);

#endif
