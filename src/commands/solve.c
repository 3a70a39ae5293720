/* `solve`. */
#include "commands/on_family.h"
#include "io/names.h"
#include "io/output.h"
#include "io/paths.h"
#include "report/text.h"
#include <certune/solve.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

constexpr size_t MOST_BARS = 10000;

static json_t *item_json(const ct_solution_entry *entry) {
    return entry->name ? ct_json_text(entry->name) : json_integer(entry->item);
}

/* A list of items, or of groups of them. NULL if memory runs out. */
static json_t *solution_json(const ct_solved *solved) {
    json_t *all = json_array(), *list = all;
    for (size_t i = 0; all && i < solved->entry_count; i++) {
        const ct_solution_entry *entry = &solved->entries[i];
        int failed;
        if (entry->kind == CT_NEW_GROUP)
            failed = json_array_append_new(all, list = json_array());
        else
            failed = json_array_append_new(list, item_json(entry));
        if (failed) {
            json_decref(all);
            return nullptr;
        }
    }
    return all;
}

/* Each timed item as group, item, start and end, for the page. Returns how many there are. */
static size_t put_schedule(ct_result *result, const ct_solved *solved, size_t instance) {
    const ct_solution_entry *entries = solved->entries, *end = entries + solved->entry_count;
    size_t count = 0, shown = 0;
    double first = INFINITY, last = -INFINITY;
    for (const ct_solution_entry *entry = entries; entry < end; entry++)
        if (entry->is_timed) {
            count++;
            first = fmin(first, entry->start);
            last = fmax(last, entry->end);
        }
    if (!count)
        return 0;
    /* Of a very long schedule, the beginning. */
    double horizon = first + (last - first) * MOST_BARS / (double)count;
    json_t *bars = json_array();
    json_int_t group = 0;
    for (const ct_solution_entry *entry = entries; entry < end && shown < 2 * MOST_BARS; entry++) {
        group += entry->kind == CT_NEW_GROUP;
        if (!entry->is_timed || (count > MOST_BARS && entry->start > horizon))
            continue;
        bars = ct_json_with(
            bars, json_pack("[I, o, f, f]", group, item_json(entry), entry->start, entry->end));
        shown++;
    }
    ct_append_figure(result, "schedules",
                     json_pack("{s:I, s:I, s:o}", "instance", (json_int_t)instance, "items",
                               (json_int_t)count, "bars", bars));
    return count;
}

static void put_instance(ct_result *result, const ct_solve_outcome *out, const ct_solved *solved) {
    ct_result entry = {.root = json_object()};
    ct_put_text(&entry, "name", solved->name);
    ct_put_number(&entry, "theta", solved->theta);
    ct_put_number(&entry, "value", solved->value);
    if (!isnan(solved->optimum))
        ct_put_number(&entry, "optimum", solved->optimum);
    if (solved->runs)
        ct_put_count(&entry, "runs", solved->runs);
    ct_put(&entry, "solution", solution_json(solved));
    if (out->knob_count)
        ct_put(&entry, "options", ct_knobs_json(out->knob_names, solved->knobs, out->knob_count));
    result->incomplete |= entry.incomplete;
    ct_append(result, "instances", entry.root);
}

static void put_solutions(ct_result *result, const ct_job *job, const ct_solve_outcome *out) {
    ct_put_text(result, "family", out->family.name);
    ct_put_goal(result, out->family.goal);
    ct_put_text(result, "group_name", out->family.group_name);
    ct_put_number(result, "mean", out->mean);
    if (!isnan(out->default_mean)) {
        ct_put_number(result, "default.theta", out->family.theta_default);
        ct_put_number(result, "default.mean", out->default_mean);
    }
    if (out->optima.known) {
        ct_put_count(result, "optima.instances", out->optima.known);
        ct_put_number(result, "optima.mean", out->mean_optimum);
        ct_put_number(result, "optima.gap", out->mean_gap);
    }
    for (size_t i = 0; i < out->instance_count; i++)
        put_instance(result, out, &out->instances[i]);
    for (size_t i = 0, bars = 0; i < out->instance_count && bars < MOST_BARS; i++)
        bars += put_schedule(result, &out->instances[i], i);
    ct_note_optima(result, job, &out->optima);
    ct_put_remarks(result, &out->reading);
}

typedef struct solution_files {
    const char *folder, *group_name;
    ct_names stems;
    CT_VECTOR(size_t) copies; /* by stem: the numbers that have been tried */
} solution_files;

/* FOLDER/NAME.sol, or NAME-2.sol and so on: a published solution may lie there, and must stay. */
static ct_status write_solution_file(solution_files *s, const char *name, const json_t *entry,
                                     ct_error *error) {
    ct_stem stem = ct_stem_of(name, strlen(name));
    uint32_t known;
    CT_TRY(ct_names_add(&s->stems, stem.text, &known));
    if (known == s->copies.count)
        CT_TRY(CT_PUSH(s->copies, 0));
    char *path = nullptr;
    do {
        size_t copy = ++s->copies.items[known];
        free(path);
        path = ct_format_new(copy == 1 ? "%s/%s.sol" : "%s/%s-%zu.sol", s->folder, stem.text, copy);
    } while (path && access(path, F_OK) == 0);
    ct_output output;
    ct_status status = path ? ct_output_open(&output, path, error) : CT_NO_MEMORY;
    free(path);
    CT_TRY(status);
    ct_write_solution(output.file, entry, s->group_name);
    return ct_output_finish(&output, CT_OK, error);
}

static ct_status write_solution_files(const char *folder, const ct_solve_outcome *out,
                                      const ct_result *result, ct_error *error) {
    solution_files files = {folder, out->family.group_name};
    const json_t *entries = ct_get(result->root, "instances");
    ct_status status = result->incomplete ? CT_NO_MEMORY : CT_OK;
    for (size_t i = 0; status == CT_OK && i < out->instance_count; i++)
        status =
            write_solution_file(&files, out->instances[i].name, json_array_get(entries, i), error);
    ct_names_free(&files.stems);
    free(files.copies.items);
    return status;
}

static ct_status solve_at_theta(ct_job *job, ct_instances *instances, ct_solve_outcome **outcome,
                                ct_error *error) {
    ct_solve_options options = ct_solve_defaults();
    options.theta = ct_job_number(job, CT_OPT_THETA);
    options.optima = ct_job_text(job, CT_OPT_OPTIMA);
    options.seed = (uint64_t)ct_job_number(job, CT_OPT_SEED);
    CT_TRY(ct_job_sweep_options(job, &options.sweep, error));
    return ct_solve(instances, &options, &job->runner, outcome, error);
}

static ct_status solve_by_rules(ct_job *job, ct_instances *instances, const ct_rules *rules,
                                ct_solve_outcome **outcome, ct_error *error) {
    if (ct_job_given(job, CT_OPT_THETA) || ct_job_given(job, CT_OPT_RANGE) ||
        ct_job_given(job, CT_OPT_OVER))
        return ct_fail(error, CT_BAD_USAGE,
                       "a rule has no θ, so --model takes no --theta, --range or --over");
    ct_apply_options options = ct_apply_defaults();
    if (ct_job_given(job, CT_OPT_TRIES))
        options.tries = (size_t)ct_job_number(job, CT_OPT_TRIES);
    options.optima = ct_job_text(job, CT_OPT_OPTIMA);
    options.seed = (uint64_t)ct_job_number(job, CT_OPT_SEED);
    return ct_apply_rules(instances, rules, &options, &job->runner, outcome, error);
}

static ct_status solve(ct_job *job, ct_instances *instances, ct_solve_outcome **outcome,
                       ct_error *error) {
    ct_rules *rules;
    CT_TRY(ct_job_rules(job, &rules, error));
    if (!rules && (ct_job_given(job, CT_OPT_TRIES) || ct_job_given(job, CT_OPT_BUDGET)))
        return ct_fail(error, CT_BAD_USAGE,
                       "--tries and --budget perturb a learnt rule; give it with --model");
    ct_status status = rules ? solve_by_rules(job, instances, rules, outcome, error)
                             : solve_at_theta(job, instances, outcome, error);
    ct_rules_free(rules);
    return status;
}

ct_status ct_solve_command(ct_job *job, ct_result *result, ct_error *error) {
    const char *folder = ct_job_text(job, CT_OPT_SOLUTIONS);
    if (folder)
        CT_TRY(ct_make_folder(folder, error));
    ct_instances *instances = nullptr;
    ct_solve_outcome *outcome = nullptr;
    ct_status status = ct_job_instances(job, &instances, error);
    if (status == CT_OK)
        status = solve(job, instances, &outcome, error);
    if (outcome)
        put_solutions(result, job, outcome);
    if (outcome && folder)
        status = write_solution_files(folder, outcome, result, error);
    ct_solve_outcome_free(outcome);
    ct_instances_free(instances);
    return status;
}
