/* --test: the chosen θ on instances that played no part in choosing it. */
#include "base/options.h"
#include "report/gain.h"
#include "tune/assess.h"

static ct_status try_instance(void *context, ct_worker *worker, const void *instance,
                              ct_record *record, ct_error *error) {
    const ct_tuning *t = context;
    CT_TRY(ct_tuning_admit(t, instance, record, error));
    double thetas[] = {t->job->family->theta_default, t->best.theta, t->recommended.theta};
    const ct_value *options[] = {t->job->family_values, ct_setting(&t->knobs, t->best.setting),
                                 ct_setting(&t->knobs, t->recommended.setting)};
    double *values[] = {&record->default_value, &record->tried[0], &record->tried[1]};
    for (int k = 0; k < 3; k++) {
        CT_TRY(ct_evaluate_at(worker, instance, options[k], thetas[k], nullptr, values[k], error));
        CT_TRY(ct_tuning_check_value(t, *values[k], error));
    }
    return CT_OK;
}

static double score_of(const ct_tuning *t, ct_score_kind kind, const ct_record *record,
                       double value) {
    ct_scoring scoring = {kind, t->scoring.goal, t->scoring.cap, &record->scale,
                          &record->default_value};
    return ct_score(&scoring, 0, value);
}

static void put_means(const ct_tuning *t, const ct_batch *batch, ct_result *result) {
    static const char *const names[] = {"test.default.mean", "test.best.mean",
                                        "test.recommended.mean"};
    ct_sum sums[3] = {};
    ct_paired gains = {};
    for (size_t i = 0; i < batch->records.count; i++) {
        const ct_record *record = &batch->records.items[i];
        double scores[] = {record->default_value, record->tried[0], record->tried[1]};
        for (int k = 0; k < 3; k++)
            ct_sum_add(&sums[k], scores[k] = score_of(t, t->scoring.kind, record, scores[k]));
        ct_paired_add(&gains, ct_goal_sign(ct_score_goal(&t->scoring)) * (scores[2] - scores[0]));
    }
    ct_put_count(result, "test.instances", batch->records.count);
    for (int k = 0; k < 3; k++)
        ct_put_number(result, names[k], ct_sum_value(&sums[k]) / (double)batch->records.count);
    ct_put_gain(result, "test", &gains, ct_result_number(result, names[0]));
    ct_put_number(result, "test.sign_test_p", ct_sign_test(&gains));
}

static void put_interval(const ct_tuning *t, const ct_batch *batch, const bool *repeated,
                         ct_result *result) {
    ct_interval range;
    ct_score_kind kind = ct_certified_score(t, &range);
    ct_two_sided all = {.range = range}, fresh = all;
    for (size_t i = 0; i < batch->records.count; i++) {
        double score =
            score_of(t, kind, &batch->records.items[i], batch->records.items[i].tried[1]);
        ct_two_sided_add(&all, score, score);
        if (!repeated[i])
            ct_two_sided_add(&fresh, score, score);
    }
    double delta = ct_job_delta(t->job) / 2;
    ct_interval interval = ct_round_outward(
        ct_interval_hull(ct_two_sided_interval(&all, delta), ct_two_sided_interval(&fresh, delta)),
        range);
    ct_put_number(result, "test.confidence", ct_job_number(t->job, CT_OPT_CONFIDENCE));
    ct_put_text(result, "test.score", ct_score_name(kind));
    ct_put_number(result, "test.low", interval.low);
    ct_put_number(result, "test.high", interval.high);
}

static ct_status put_outcome(const ct_tuning *t, const ct_batch *batch, ct_result *result) {
    bool *repeated;
    size_t repeats;
    ct_status status = ct_find_repeats(batch, &t->batch, &repeated, &repeats);
    const char *obstacle = ct_obstacle_to_proof(t, batch);
    put_means(t, batch, result);
    ct_put_count(result, "test.repeats", repeats);
    if (status == CT_OK && !obstacle)
        put_interval(t, batch, repeated, result);
    free(repeated);
    if (obstacle)
        ct_add_note(result, "the test has no interval: %s", obstacle);
    if (repeats)
        ct_add_note(result,
                    "%zu of the test instances repeat a tuning or test instance, which flatters "
                    "the test's means and sign test; its interval holds with or without them",
                    repeats);
    return status;
}

ct_status ct_put_test(const ct_tuning *t, ct_result *result, ct_error *error) {
    ct_job *job = t->job;
    ct_inputs inputs = {};
    char **paths = ct_value_items(&job->values[CT_OPT_TEST], &inputs.path_count);
    if (!paths)
        return CT_NO_MEMORY;
    inputs.paths = (const char *const *)paths;
    if (ct_job_given(job, CT_OPT_BUDGET))
        job->runner.stop.deadline = ct_budget_end(&job->runner);
    ct_batch batch = {};
    ct_status status = ct_batch_run(&batch, job, inputs, try_instance, (void *)t, error);
    if (status == CT_OK)
        status = put_outcome(t, &batch, result);
    if (status == CT_STOPPED)
        ct_add_note(result, "the run was cut short before any test instance was done");
    ct_batch_free(&batch);
    free(paths);
    return status == CT_STOPPED ? CT_OK : status;
}
