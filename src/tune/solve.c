/* `solve`: a solution for each instance. */
#include "families/solution.h"
#include "io/names.h"
#include "io/output.h"
#include "report/text.h"
#include "run/messages.h"
#include "tune/batch.h"
#include "tune/commands.h"
#include "tune/knobs.h"
#include <unistd.h>

typedef struct solving {
    ct_job *job;
    ct_axis range;
    ct_knobs knobs;
    ct_batch batch;
    ct_names stems;
    CT_VECTOR(size_t) copies; /* by stem: the numbers that have been tried */
} solving;

static ct_status find_own_best(const solving *s, ct_worker *worker, const void *instance,
                               ct_choice *best, ct_error *error) {
    ct_goal goal = s->job->family->goal;
    double best_merit = -INFINITY;
    worker->setting_count = s->knobs.setting_count;
    for (worker->setting = 0; worker->setting < worker->setting_count; worker->setting++) {
        const ct_value *options = ct_setting(&s->knobs, worker->setting);
        double theta = ct_job_number(s->job, CT_OPT_THETA), value = 0;
        if (isnan(theta)) {
            CT_TRY(ct_evaluate_curve(worker, instance, options, s->range, error));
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
    double value = 0;
    CT_TRY(find_own_best(s, worker, instance, &best, error));
    if (!ct_job_given(s->job, CT_OPT_THETA))
        CT_TRY(ct_evaluate_default(worker, instance, &record->default_value, error));
    const ct_value *options = ct_setting(&s->knobs, best.setting);
    ct_solution solution = {.items = json_array(), .of_arrays = record->in_memory};
    ct_status status =
        ct_evaluate_at(worker, instance, options, best.theta, &solution, &value, error);
    record->solution = json_pack("{s:o, s:f, s:f, s:o}", "name", ct_json_text(record->name),
                                 "theta", best.theta, "value", value, "solution", solution.items);
    CT_TRY(status);
    if (s->knobs.knob_count &&
        json_object_set_new(record->solution, "options", ct_knobs_json(&s->knobs, options)) != 0)
        return CT_NO_MEMORY;
    return record->solution && !solution.incomplete ? CT_OK : CT_NO_MEMORY;
}

static void put_solutions(const solving *s, ct_result *result) {
    const ct_batch *batch = &s->batch;
    ct_sum total = {}, usual = {};
    for (size_t i = 0; i < batch->records.count; i++) {
        ct_sum_add(&total, ct_get_number(batch->records.items[i].solution, "value"));
        ct_sum_add(&usual, batch->records.items[i].default_value);
    }
    ct_put_text(result, "family", s->job->family->name);
    ct_put_text(result, "goal", s->job->family->goal == CT_MAXIMISE ? "maximise" : "minimise");
    ct_put_text(result, "group_name", s->job->family->group_name);
    ct_put_number(result, "mean", ct_sum_value(&total) / (double)batch->records.count);
    if (!ct_job_given(s->job, CT_OPT_THETA)) {
        ct_put_number(result, "default.theta", s->job->family->theta_default);
        ct_put_number(result, "default.mean", ct_sum_value(&usual) / (double)batch->records.count);
    }
    for (size_t i = 0; i < batch->records.count; i++)
        ct_append(result, "instances", json_incref(batch->records.items[i].solution));
    ct_batch_put_notes(batch, result);
}

/* FOLDER/NAME.sol, or NAME-2.sol and so on: a published solution may lie there, and must stay. */
static ct_status write_solution_file(solving *s, const ct_record *record, ct_error *error) {
    ct_stem stem = ct_stem_of(record->name, strlen(record->name));
    const char *folder = ct_job_text(s->job, CT_OPT_SOLUTIONS);
    uint32_t known;
    CT_TRY(ct_names_add(&s->stems, stem.text, &known));
    if (known == s->copies.count)
        CT_TRY(CT_PUSH(s->copies, 0));
    char *path = nullptr;
    do {
        size_t copy = ++s->copies.items[known];
        free(path);
        path = ct_format_new(copy == 1 ? "%s/%s.sol" : "%s/%s-%zu.sol", folder, stem.text, copy);
    } while (path && access(path, F_OK) == 0);
    ct_output output;
    ct_status status = path ? ct_output_open(&output, path, error) : CT_NO_MEMORY;
    free(path);
    CT_TRY(status);
    ct_write_solution(output.file, record->solution, s->job->family->group_name);
    return ct_output_finish(&output, CT_OK, error);
}

static ct_status solve(solving *s, ct_result *result, ct_error *error) {
    ct_job *job = s->job;
    CT_TRY(ct_job_range(job, &s->range, error));
    CT_TRY(ct_knobs_start(&s->knobs, job, error));
    double least = fmin(job->family->theta_low, 0);
    if (ct_job_number(job, CT_OPT_THETA) < least)
        return ct_fail(error, CT_BAD_USAGE, "--theta must be at least %g", least);
    if (ct_job_given(job, CT_OPT_THETA) && ct_job_given(job, CT_OPT_RANGE))
        return ct_fail(error, CT_BAD_USAGE, "give --theta or --range, not both");
    if (ct_job_given(job, CT_OPT_SOLUTIONS))
        CT_TRY(ct_make_folder(ct_job_text(job, CT_OPT_SOLUTIONS), error));
    CT_TRY(ct_batch_run(&s->batch, job, ct_job_inputs(job), solve_instance, s, error));
    if (ct_is_helper(&job->runner))
        return CT_OK;
    if (s->batch.stopped)
        return CT_STOPPED;
    put_solutions(s, result);
    for (size_t i = 0; ct_job_given(job, CT_OPT_SOLUTIONS) && i < s->batch.records.count; i++)
        CT_TRY(write_solution_file(s, &s->batch.records.items[i], error));
    return CT_OK;
}

ct_status ct_solve(ct_job *job, ct_result *result, ct_error *error) {
    solving s = {.job = job};
    ct_status status = solve(&s, result, error);
    ct_batch_free(&s.batch);
    free(s.knobs.values);
    ct_names_free(&s.stems);
    free(s.copies.items);
    return status;
}
