/* A solution for each instance, at one θ or at its own best. */
#include "base/sum.h"
#include "run/solutions.h"
#include "tune/knobs.h"

typedef struct solving {
    ct_instances *instances;
    const ct_solve_options *options;
    ct_knobs knobs;
} solving;

ct_solve_options ct_solve_defaults(void) {
    return (ct_solve_options){.theta = NAN, .sweep.range = {NAN, NAN}, .seed = 1};
}

static ct_status find_own_best(const solving *s, ct_worker *worker, const void *instance,
                               ct_choice *best, ct_error *error) {
    ct_goal goal = s->instances->heuristic.family.goal;
    double best_merit = -INFINITY;
    worker->setting_count = s->knobs.setting_count;
    for (worker->setting = 0; worker->setting < worker->setting_count; worker->setting++) {
        const ct_value *options = ct_setting(&s->knobs, worker->setting);
        double theta = s->options->theta, value = 0;
        if (isnan(theta)) {
            CT_TRY(ct_evaluate_curve(worker, instance, options, s->knobs.range, error));
            theta = ct_curve_inner_theta(worker->curve, ct_curve_best(worker->curve, goal));
            value = ct_curve_at(worker->curve, theta);
        } else if (worker->setting_count > 1) {
            CT_TRY(ct_evaluate_at(worker, instance, options, theta, nullptr, &value, error));
        }
        if (ct_goal_sign(goal) * value > best_merit)
            *best = (ct_choice){worker->setting, theta};
        best_merit = fmax(best_merit, ct_goal_sign(goal) * value);
    }
    return CT_OK;
}

static ct_status solve_instance(void *context, ct_worker *worker, const void *instance,
                                ct_record *record, ct_error *error) {
    const solving *s = context;
    ct_choice best = {};
    CT_TRY(find_own_best(s, worker, instance, &best, error));
    if (isnan(s->options->theta))
        CT_TRY(ct_evaluate_default(worker, instance, &record->default_value, error));
    CT_TRY(ct_start_solution(record));
    ct_solution *solution = record->solution;
    solution->theta = best.theta;
    solution->setting = best.setting;
    CT_TRY(ct_evaluate_at(worker, instance, ct_setting(&s->knobs, best.setting), best.theta,
                          solution, &solution->value, error));
    return solution->incomplete ? CT_NO_MEMORY : CT_OK;
}

static void add_knobs_and_default(const solving *s, ct_solutions *solutions) {
    const ct_records *records = &solutions->batch.records;
    ct_solve_outcome *out = &solutions->outcome;
    out->knob_count = s->knobs.knob_count;
    memcpy(out->knob_names, s->knobs.names, sizeof out->knob_names);
    ct_sum usual = {};
    for (size_t i = 0; i < records->count; i++) {
        ct_get_knobs(&s->knobs, ct_setting(&s->knobs, records->items[i].solution->setting),
                     out->instances[i].knobs);
        ct_sum_add(&usual, records->items[i].default_value);
    }
    if (isnan(s->options->theta))
        out->default_mean = ct_sum_value(&usual) / (double)records->count;
}

static ct_status solve(solving *s, ct_runner *runner, ct_solutions *solutions, ct_error *error) {
    ct_heuristic *heuristic = &s->instances->heuristic;
    const ct_solve_options *options = s->options;
    CT_TRY(ct_heuristic_configure(heuristic, error));
    CT_TRY(ct_knobs_start(&s->knobs, heuristic, &options->sweep, error));
    double least = ct_least_theta(heuristic);
    if (options->theta < least || isinf(options->theta))
        return ct_fail(error, CT_BAD_USAGE, "`theta` must be at least %g", least);
    if (!isnan(options->theta) && !isnan(options->sweep.range[0]))
        return ct_fail(error, CT_BAD_USAGE, "give `theta` or `range`, not both");
    CT_TRY(ct_known_optima_read(&solutions->optima, options->optima, error));
    solutions->batch.trusts_curves = options->sweep.no_check;
    ct_inputs inputs = {s->instances, options->seed, runner->team};
    CT_TRY(ct_batch_run(&solutions->batch, runner, inputs, solve_instance, s, error));
    if (ct_is_helper(runner))
        return CT_OK;
    if (solutions->batch.stopped)
        return CT_STOPPED;
    CT_TRY(ct_sum_up_solutions(solutions, &heuristic->family, error));
    add_knobs_and_default(s, solutions);
    return CT_OK;
}

ct_status ct_solve(ct_instances *instances, const ct_solve_options *options, ct_runner *runner,
                   ct_solve_outcome **outcome, ct_error *error) {
    ct_error cause = {};
    ct_runner spare = {};
    runner = ct_runner_begin(runner, &spare);
    solving s = {instances, options};
    ct_solutions *solutions = CT_ZEROED(ct_solutions, 1);
    ct_status status = solutions ? solve(&s, runner, solutions, &cause) : CT_NO_MEMORY;
    free(s.knobs.values);
    return ct_hand_over_solutions(solutions, runner, status, &cause, outcome, error);
}
