/* The chosen θ on instances that played no part in choosing it. */
#include "base/sum.h"
#include "run/messages.h"
#include "stats/paired.h"
#include "tune/steps.h"

/* What the leader tells its helpers. */
typedef struct test_plan {
    ct_choice best;
    ct_portfolio tested; /* none if there is no time for a test */
} test_plan;

typedef struct testing {
    const ct_tuning *tuning;
    test_plan plan;
} testing;

static ct_status try_choice(const ct_tuning *t, ct_worker *worker, const void *instance,
                            ct_choice choice, double *value, ct_error *error) {
    CT_TRY(ct_evaluate_at(worker, instance, ct_setting(&t->knobs, choice.setting), choice.theta,
                          nullptr, value, error));
    return ct_tuning_check_value(t, *value, error);
}

static ct_status try_instance(void *context, ct_worker *worker, const void *instance,
                              ct_record *record, ct_error *error) {
    const testing *test = context;
    const ct_tuning *t = test->tuning;
    CT_TRY(ct_tuning_admit(t, instance, record, error));
    CT_TRY(ct_evaluate_default(worker, instance, &record->default_value, error));
    CT_TRY(ct_tuning_check_value(t, record->default_value, error));
    CT_TRY(try_choice(t, worker, instance, test->plan.best, &record->at_best, error));
    double sign = ct_goal_sign(t->scoring.goal), best = -INFINITY, value;
    for (size_t k = 0; k < test->plan.tested.count; k++) {
        CT_TRY(try_choice(t, worker, instance, test->plan.tested.choices[k], &value, error));
        best = fmax(best, sign * value);
    }
    record->at_tested = sign * best;
    /* Of a million instances, the names would be most of the memory. */
    char *no_name = strdup("");
    if (!no_name)
        return CT_NO_MEMORY;
    free(record->name);
    record->name = no_name;
    return CT_OK;
}

static void take_means(const ct_tuning *t, const ct_records *records, ct_tune_test *test) {
    ct_sum usual = {}, best = {}, tested = {};
    ct_paired gains = {};
    ct_score_kind kind = t->scoring.kind;
    for (const ct_record *r = records->items; r < records->items + records->count; r++) {
        ct_sum_add(&usual, ct_record_score(t, kind, r, r->default_value));
        ct_sum_add(&best, ct_record_score(t, kind, r, r->at_best));
        ct_sum_add(&tested, ct_record_score(t, kind, r, r->at_tested));
        ct_paired_add(&gains, ct_record_gain(t, r, r->at_tested));
    }
    test->instances = records->count;
    test->default_mean = ct_sum_value(&usual) / (double)records->count;
    test->best_mean = ct_sum_value(&best) / (double)records->count;
    test->tested.mean = ct_sum_value(&tested) / (double)records->count;
    test->gain = ct_estimate_of(&gains);
    test->sign_test_p = ct_sign_test(&gains);
}

static void find_interval(const ct_tuning *t, const ct_records *records, const bool *repeated,
                          ct_tune_test *test) {
    ct_interval range;
    ct_score_kind kind = ct_certified_score(t, &range);
    ct_two_sided all = {.range = range}, fresh = all;
    for (size_t i = 0; i < records->count; i++) {
        const ct_record *record = &records->items[i];
        double score = ct_record_score(t, kind, record, record->at_tested);
        ct_two_sided_add(&all, score, score);
        if (!repeated[i])
            ct_two_sided_add(&fresh, score, score);
        test->repeats += repeated[i];
    }
    double delta = (1 - t->options.confidence) / 2;
    ct_interval interval = ct_round_outward(
        ct_interval_hull(ct_two_sided_interval(&all, delta), ct_two_sided_interval(&fresh, delta)),
        range);
    test->low = test->obstacle ? NAN : interval.low;
    test->high = test->obstacle ? NAN : interval.high;
}

static ct_status assess(ct_tuning *t, const ct_batch *batch) {
    ct_tune_test *test = &t->outcome.test;
    size_t tuned = t->batch.records.count;
    take_means(t, &batch->records, test);
    test->obstacle = ct_obstacle_to_certificate(t, batch);
    uint64_t *fingerprints = ct_fingerprints_of(&t->batch.records, &batch->records);
    if (!fingerprints)
        return CT_NO_MEMORY;
    bool *repeated;
    ct_status status =
        ct_mark_repeats(fingerprints, tuned + batch->records.count, &repeated, &(size_t){});
    if (status == CT_OK)
        find_interval(t, &batch->records, repeated + tuned, test);
    free(fingerprints);
    free(repeated);
    return status;
}

static ct_status run_test(testing *test, ct_batch *batch, ct_error *error) {
    const ct_tuning *t = test->tuning;
    CT_TRY(ct_broadcast(t->runner, &test->plan, sizeof test->plan, error));
    if (!test->plan.tested.count)
        return CT_STOPPED;
    if (ct_has_budget(t->runner))
        t->runner->stop.deadline = ct_budget_end(t->runner);
    ct_inputs inputs = {t->options.test ? t->options.test : t->given, t->options.seed,
                        t->runner->team, .sample_size = t->options.sample_size,
                        .skips_sample = true};
    return ct_batch_run(batch, t->runner, inputs, try_instance, test, error);
}

ct_status ct_run_test(ct_tuning *t, const ct_portfolio *tested, ct_batch *batch, ct_error *error) {
    t->outcome.test.tested = ct_public_choice(t, tested->choices[0]);
    ct_status status = run_test(&(testing){t, {t->best, *tested}}, batch, error);
    if (status == CT_STOPPED)
        return CT_OK;
    return status == CT_OK ? assess(t, batch) : status;
}

ct_status ct_skip_test(const ct_tuning *t, ct_error *error) {
    return ct_broadcast(t->runner, &(test_plan){}, sizeof(test_plan), error);
}

ct_status ct_help_with_test(const ct_tuning *t, ct_error *error) {
    ct_batch batch = {};
    ct_status status = run_test(&(testing){t}, &batch, error);
    ct_records_free(&batch.records);
    return status == CT_STOPPED ? CT_OK : status;
}
