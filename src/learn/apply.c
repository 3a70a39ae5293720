/* Solutions by a learnt rule: one run, or the best of many. */
#include "base/random.h"
#include "data/rule_features.h"
#include "learn/rule_runs.h"
#include "run/load.h"
#include "run/solutions.h"
#include "run/tasks.h"
#include "store/rules.h"
#include <math.h>

constexpr size_t MOST_RUNS_A_ROUND = 4096;

typedef struct best_try {
    double cost;
    size_t number, tries;
} best_try;

typedef struct applying {
    ct_instances *instances;
    const ct_rules *rules;
    const ct_apply_options *options;
    ct_runner *runner;
    ct_rule_runs runs;
    best_try *best; /* by loaded instance; NULL for a single run */
} applying;

ct_apply_options ct_apply_defaults(void) {
    return (ct_apply_options){.seed = 1};
}

/* The same for an instance whatever others are solved with it. */
static ct_rule_call call_of(const applying *a, const ct_record *record, size_t number) {
    const ct_rules *rules = a->rules;
    return (ct_rule_call){rules->weights + number % rules->count * rules->feature_count,
                          number < rules->count ? 0 : rules->temperature,
                          ct_random_start(a->options->seed, record->fingerprint).state + number};
}

/* Run r is try r / count of instance r % count, so that all get their tries in step. */
static ct_status run_round(applying *a, size_t first, size_t end, ct_error *error) {
    const ct_records *loaded = &a->instances->loaded;
    ct_clear_queue(&a->runs);
    for (size_t r = first; r < end; r++)
        CT_TRY(ct_queue_run(&a->runs, r % loaded->count,
                            call_of(a, &loaded->items[r % loaded->count], r / loaded->count)));
    ct_status status = ct_do_queued(&a->runs, error);
    for (size_t r = first; r < end; r++) {
        best_try *best = &a->best[r % loaded->count];
        double cost = ct_queued_cost(&a->runs, r - first);
        if (isnan(cost))
            continue;
        if (!best->tries++ || cost < best->cost) {
            best->cost = cost;
            best->number = r / loaded->count;
        }
    }
    return status;
}

/* Leaves time to repeat the best runs for their solutions, and to write those. */
static void keep_time_back(applying *a, double began) {
    ct_runner *runner = a->runner;
    double a_pass = (ct_now() - began) / (double)a->runs.done * (double)a->instances->loaded.count;
    if (ct_has_budget(runner))
        runner->stop.deadline = ct_budget_end(runner) - 4 * a_pass - 0.02 * runner->budget;
}

static ct_status find_best_tries(applying *a, size_t tries, ct_error *error) {
    size_t count = a->instances->loaded.count, total = tries * count;
    if (!(a->best = CT_ZEROED(best_try, count)))
        return CT_NO_MEMORY;
    double began = ct_now();
    ct_status status = CT_OK;
    for (size_t first = 0, end; status == CT_OK && first < total; first = end) {
        size_t size = CT_MAX(first, CT_MAX(count, (size_t)a->runs.worker_count));
        end = CT_MIN(first + CT_MIN(size, MOST_RUNS_A_ROUND), total);
        if ((status = run_round(a, first, end, error)) == CT_OK)
            keep_time_back(a, began);
        double of_budget = (ct_now() - a->runner->started) / a->runner->budget;
        ct_report_progress(
            a->runner, end,
            fmax((double)end / (double)total, ct_has_budget(a->runner) ? of_budget : 0));
    }
    return status == CT_STOPPED ? CT_OK : status;
}

static ct_status solve_instance(void *context, ct_worker *worker, const void *instance,
                                ct_record *record, ct_error *error) {
    const applying *a = context;
    const ct_records *loaded = &a->instances->loaded;
    best_try best = {};
    if (a->best) {
        const ct_record *own =
            bsearch(record, loaded->items, loaded->count, sizeof *own, ct_compare_records);
        best = a->best[own - loaded->items];
    }
    CT_TRY(ct_start_solution(record));
    ct_solution *solution = record->solution;
    solution->theta = NAN;
    solution->runs = CT_MAX(best.tries, 1);
    CT_TRY(ct_evaluate_rule(worker, instance, call_of(a, record, best.number), solution,
                            &solution->value, error));
    return solution->incomplete ? CT_NO_MEMORY : CT_OK;
}

static ct_status try_many(applying *a, size_t tries, ct_error *error) {
    CT_TRY(ct_load(a->instances, a->runner, error));
    CT_TRY(ct_rule_runs_start(&a->runs, a->instances, nullptr, a->runner));
    if (ct_is_helper(a->runner))
        return ct_serve_rule_runs(&a->runs, error);
    CT_TRY(find_best_tries(a, CT_MIN(tries, SIZE_MAX / 2 / a->instances->loaded.count), error));
    /* Whatever ended the tries, each instance gets its solution. */
    a->runner->stop.deadline = 0;
    a->runner->stop.requested = false;
    return ct_dismiss_helpers(a->runner);
}

static ct_status apply(applying *a, ct_solutions *solutions, ct_error *error) {
    ct_runner *runner = a->runner;
    const ct_family *family = &a->instances->heuristic.family;
    CT_TRY(ct_heuristic_configure(&a->instances->heuristic, error));
    CT_TRY(ct_check_rules_fit(a->rules, family, error));
    CT_TRY(ct_known_optima_read(&solutions->optima, a->options->optima, error));
    size_t tries = a->options->tries;
    if (!tries)
        tries = ct_has_budget(runner) ? SIZE_MAX : a->rules->count;
    if (tries > 1)
        CT_TRY(try_many(a, tries, error));
    ct_inputs inputs = {a->instances, a->options->seed, tries > 1 ? nullptr : runner->team};
    if (inputs.team || !ct_is_helper(runner))
        CT_TRY(ct_batch_run(&solutions->batch, runner, inputs, solve_instance, a, error));
    if (ct_is_helper(runner))
        return CT_OK;
    return solutions->batch.stopped ? CT_STOPPED : ct_sum_up_solutions(solutions, family, error);
}

ct_status ct_apply_rules(ct_instances *instances, const ct_rules *rules,
                         const ct_apply_options *options, ct_runner *runner,
                         ct_solve_outcome **outcome, ct_error *error) {
    ct_error cause = {};
    ct_runner spare = {};
    applying a = {instances, rules, options, ct_runner_begin(runner, &spare)};
    ct_solutions *solutions = CT_ZEROED(ct_solutions, 1);
    ct_status status = solutions ? apply(&a, solutions, &cause) : CT_NO_MEMORY;
    ct_rule_runs_free(&a.runs);
    free(a.best);
    return ct_hand_over_solutions(solutions, a.runner, status, &cause, outcome, error);
}

ct_status ct_instances_vary_weight(ct_instances *instances, const ct_rules *rules,
                                   const char *feature, ct_error *error) {
    ct_heuristic *heuristic = &instances->heuristic;
    size_t place;
    CT_TRY(ct_heuristic_configure(heuristic, error));
    CT_TRY(ct_check_rules_fit(rules, &heuristic->family, error));
    CT_TRY(ct_find_rule_feature(&heuristic->family, feature, &place, error));
    ct_vary_weight(heuristic, rules->weights, rules->feature_count, place);
    return CT_OK;
}
