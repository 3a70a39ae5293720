#include "data/costs.h"

#include "base/random.h"
#include "data/rows/cells.h"
#include "io/hash_set.h"
#include <math.h>

/* A table that lacks more cells than this is refused before they take any memory. */
constexpr size_t MOST_MISSING_CELLS = 1000000;

ct_costs_options ct_costs_defaults() {
    return (ct_costs_options){.cutoff = NAN};
}

void ct_costs_free(ct_costs *costs) {
    if (!costs)
        return;
    ct_names_free(&costs->instances);
    ct_names_free(&costs->candidates);
    ct_names_free(&costs->run_keys);
    ct_words_free(&costs->unused_columns);
    free(costs->unlisted_keys.items);
    free(costs->cells);
    free(costs->endings);
    free(costs->runs.items);
    free(costs);
}

ct_run_ending ct_ending_of_cost(double cost, double cutoff) {
    if (!isfinite(cost))
        return CT_RAN_BADLY;
    return cost >= cutoff ? CT_RAN_OUT_OF_TIME : CT_RAN_WELL;
}

bool ct_parse_status(const char *word, ct_run_ending *ending) {
    static const char *const statuses[] = {
        [CT_RAN_WELL] = "ok|done|success|successful|succeeded|optimal|optimum|optimumfound|solved|"
                        "sat|unsat|satisfiable|unsatisfiable|complete|completed|finished",
        [CT_RAN_OUT_OF_TIME] = "timeout|timedout|timelimit|timelimitexceeded|tle|to|cutoff",
        [CT_RAN_BADLY] =
            "crash|crashed|memout|oom|outofmemory|memlimit|memorylimit|mo|error|fail|"
            "failed|failure|abort|aborted|killed|segfault|unsolved|notapplicable|other"};
    char letters[24];
    size_t length = 0;
    for (; *word && length < sizeof letters; word++)
        if (!strchr(" _-/", *word))
            letters[length++] = *word;
    for (size_t kind = 0; kind < CT_COUNT_OF(statuses); kind++) {
        if (ct_choice_index(statuses[kind], letters, length) >= 0) {
            *ending = (ct_run_ending)kind;
            return true;
        }
    }
    return false;
}

ct_status ct_read_status(ct_input *input, const char *word, ct_run_ending *ending) {
    if (!*word || ct_parse_status(word, ending))
        return CT_OK;
    return ct_input_fail(input, "the status '%.40s' is not known; write ok, timeout or crash",
                         word);
}

bool ct_names_a_failure(const char *cell, ct_run_ending *ending) {
    ct_run_ending named = CT_RAN_BADLY;
    if (ct_is_digit(*cell))
        return false;
    bool failed = ct_choice_index("inf|+inf|infinity|nan", cell, strlen(cell)) >= 0 ||
                  (ct_parse_status(cell, &named) && named != CT_RAN_WELL);
    if (failed)
        *ending = named;
    return failed;
}

bool ct_is_gap(const ct_costs *costs, const char *cell) {
    return costs->allow_gaps && ct_is_missing_number(cell) && !ct_same_word(cell, "nan");
}

static bool sounds_like_a_reward(const char *name) {
    static const char *const rewards[] = {"accuracy", "score", "reward", "profit", "throughput"};
    for (size_t i = 0; i < CT_COUNT_OF(rewards); i++)
        if (ct_contains(name, rewards[i]))
            return true;
    return ct_choice_index("auc|f1|acc|recall|precision", name, strlen(name)) >= 0;
}

ct_status ct_costs_set_measure(ct_costs *costs, ct_input *input, const char *name,
                               const ct_costs_options *options, bool is_par10) {
    costs->goal = options->has_goal && options->maximise ? CT_MAXIMISE : CT_MINIMISE;
    costs->cutoff = options->cutoff;
    costs->allow_gaps = options->allow_gaps;
    costs->worst =
        options->cutoff * (is_par10 || options->par10 || ct_contains(name, "par10") ? 10 : 1);
    if (options->has_goal || !sounds_like_a_reward(name))
        return CT_OK;
    return ct_input_refuse(
        input, CT_BAD_INPUT,
        "'%.40s' sounds like a measure to maximise; say `maximise`, or `maximise`=false", name);
}

/* A run that comes in order cannot be a second one, so most tables need no set of keys. */
static ct_status note_run(ct_costs *costs, ct_recorded_run run, uint64_t repetition, bool *fresh) {
    uint64_t cell = (uint64_t)run.instance << 32 | run.candidate, key = ct_mix(cell) ^ repetition;
    if ((*fresh = cell >= costs->next_cell)) {
        costs->next_cell = cell + 1;
        return CT_PUSH(costs->unlisted_keys, key);
    }
    while (costs->unlisted_keys.count)
        CT_TRY(ct_names_add_hash(&costs->run_keys,
                                 costs->unlisted_keys.items[--costs->unlisted_keys.count], fresh));
    return ct_names_add_hash(&costs->run_keys, key, fresh);
}

ct_status ct_costs_add(ct_costs *costs, ct_input *input, const char *instance,
                       const char *candidate, uint64_t repetition, double cost,
                       ct_run_ending ending) {
    if (!*instance || !*candidate)
        return ct_input_fail(input, "the instance or the configuration is missing");
    ct_recorded_run run = {.cost = cost, .ending = ending};
    if (ending == CT_RAN_WELL)
        run.ending = ct_ending_of_cost(cost, costs->cutoff);
    CT_TRY(ct_names_add(&costs->instances, instance, &run.instance));
    CT_TRY(ct_names_add(&costs->candidates, candidate, &run.candidate));
    bool fresh;
    CT_TRY(note_run(costs, run, repetition, &fresh));
    if (fresh)
        return CT_PUSH(costs->runs, run);
    return ct_input_fail(input,
                         "a second run of '%.60s' on '%.100s'; give different instances different "
                         "names, and tell repeats apart by a column 'seed' or 'repetition'",
                         candidate, instance);
}

/* Without a cost for a failure, one failure spoils the mean. */
static void add_to_cell(ct_costs *costs, size_t cell, ct_recorded_run run, bool first) {
    bool failed = run.ending != CT_RAN_WELL;
    costs->cells[cell] += failed ? costs->worst : run.cost;
    if (first || (isnan(costs->worst) ? failed : !failed))
        costs->endings[cell] = run.ending;
}

static ct_status refuse_gap(const ct_costs *costs, ct_input *input, size_t cell) {
    char digits[2][24];
    size_t width = costs->candidates.keys.count;
    return ct_input_refuse(input, CT_BAD_INPUT,
                           "'%s' has no cost on '%s'; leaving that out could bias the result, so "
                           "fill it in (inf for a failure) or remove the instance",
                           ct_names_text(&costs->candidates, (uint32_t)(cell % width), digits[0]),
                           ct_names_text(&costs->instances, (uint32_t)(cell / width), digits[1]));
}

ct_status ct_costs_lay_out(ct_costs *costs, ct_input *input) {
    size_t width = costs->candidates.keys.count, cells = costs->instances.keys.count * width;
    if (!cells)
        return ct_input_refuse(input, CT_BAD_INPUT, "there are no runs");
    if (cells > costs->runs.count + MOST_MISSING_CELLS)
        return ct_input_refuse(
            input, CT_BAD_INPUT,
            "every configuration needs a cost on every instance, and there are only %zu",
            costs->runs.count);
    ct_names_free(&costs->run_keys);
    uint32_t *counts = CT_ZEROED(uint32_t, cells);
    costs->cells = CT_ZEROED(double, cells);
    costs->endings = CT_ZEROED(ct_run_ending, cells);
    ct_status status = counts && costs->cells && costs->endings ? CT_OK : CT_NO_MEMORY;
    for (size_t i = 0; status == CT_OK && i < costs->runs.count; i++) {
        ct_recorded_run run = costs->runs.items[i];
        size_t cell = run.instance * width + run.candidate;
        add_to_cell(costs, cell, run, counts[cell]++ == 0);
    }
    for (size_t cell = 0; status == CT_OK && cell < cells; cell++) {
        if (counts[cell]) {
            costs->cells[cell] /= counts[cell];
        } else if (costs->allow_gaps) {
            costs->cells[cell] = costs->worst;
            costs->endings[cell] = CT_NEVER_RAN;
        } else {
            status = refuse_gap(costs, input, cell);
        }
    }
    free(counts);
    return status;
}

ct_status ct_costs_hand_over(ct_costs **costs, ct_status status, ct_error *error) {
    if (status == CT_OK && (*costs)->goal == CT_MAXIMISE && !isnan((*costs)->cutoff))
        status = ct_fail(error, CT_BAD_USAGE,
                         "here a cutoff is the greatest cost, so `cutoff` cannot go with "
                         "`maximise`; a race takes `cost_range`");
    if (status != CT_OK) {
        ct_costs_free(*costs);
        *costs = nullptr;
    }
    return status;
}
