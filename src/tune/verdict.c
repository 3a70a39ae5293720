/* The verdict of a tuning: a choice from some instances, tried on the others. */
#include "base/sum.h"
#include "run/trial.h"
#include "tune/steps.h"

typedef struct judging {
    ct_tuning *tuning;
    ct_portfolio tested; /* of one θ, unless more are asked for */
    ct_split split;
    bool has_test;
    ct_batch test;
    double *gains; /* of the tuning's instances, then of the test's */
} judging;

static ct_status choose_on_all(const ct_tuning *t, ct_portfolio *chosen) {
    *chosen = (ct_portfolio){{t->recommended}, 1};
    return ct_pick_portfolio(t, &t->all.sample, chosen);
}

static ct_status choose_on_part(judging *j) {
    const ct_tuning *t = j->tuning;
    CT_TRY(ct_split_batch(&t->batch, t->options.holdout, t->options.seed, &j->split));
    if (!j->split.held_out.count)
        return choose_on_all(t, &j->tested);
    ct_owned_sample searched;
    j->tested.count = 1;
    ct_status status = ct_tuning_sample(t, &j->split.searched, &searched);
    if (status == CT_OK)
        status = ct_recommend_from(t, &searched.sample, &j->tested.choices[0]);
    if (status == CT_OK)
        status = ct_pick_portfolio(t, &searched.sample, &j->tested);
    ct_sample_free(&searched);
    return status;
}

static ct_status choose_and_test(judging *j, ct_error *error) {
    ct_tuning *t = j->tuning;
    CT_TRY(choose_on_all(t, &j->tested));
    CT_TRY(ct_run_test(t, &j->tested, &j->test, error));
    return ct_split_by_test(&t->batch.records, &j->test, t->options.seed, &j->split);
}

static ct_status hold_trial(judging *j) {
    ct_tuning *t = j->tuning;
    const ct_records *tuned = &t->batch.records, *test = &j->test.records;
    if (!(j->gains = CT_NEW(double, tuned->count + test->count)))
        return CT_NO_MEMORY;
    for (size_t i = 0; i < tuned->count; i++) {
        const ct_record *record = &tuned->items[i];
        double value = ct_portfolio_value(t, &j->tested, j->tested.count, record);
        j->gains[i] = ct_record_gain(t, record, value);
    }
    for (size_t i = 0; i < test->count; i++)
        j->gains[tuned->count + i] = ct_record_gain(t, &test->items[i], test->items[i].at_tested);
    ct_trial trial = {&j->split, j->gains, t->options.confidence, t->outcome.at_default.mean};
    if (j->has_test) {
        trial.cut_by_clock = j->test.stopped;
        trial.obstacle = test->count ? ct_unfairness(&j->test) : "no test instance was done";
    } else {
        trial.cut_by_clock = t->batch.stopped || t->grid.point_count;
        trial.obstacle = ct_obstacle_to_proof(t, &t->batch);
    }
    return ct_judge(&trial, &t->outcome.verdict);
}

static double mean_of_first(const ct_tuning *t, const ct_portfolio *portfolio, size_t count) {
    const ct_records *records = &t->batch.records;
    ct_sum sum = {};
    for (const ct_record *r = records->items; r < records->items + records->count; r++)
        ct_sum_add(&sum, ct_record_score(t, t->scoring.kind, r,
                                         ct_portfolio_value(t, portfolio, count, r)));
    return ct_sum_value(&sum) / (double)records->count;
}

static void recommend(ct_tuning *t, const ct_portfolio *chosen) {
    ct_tune_outcome *out = &t->outcome;
    double sign = ct_goal_sign(ct_score_goal(&t->scoring));
    if (out->verdict.status == CT_UNPROVED &&
        sign * mean_of_first(t, chosen, chosen->count) <= sign * out->at_default.mean)
        out->verdict.status = CT_KEEP_DEFAULT;
    t->keeps_default = out->verdict.status == CT_KEEP_DEFAULT;
    t->recommended = chosen->choices[0];
    out->recommended = t->keeps_default ? out->at_default : ct_public_choice(t, t->recommended);
    if (t->options.portfolio < 2 || t->keeps_default)
        return;
    out->portfolio_count = chosen->count;
    for (size_t k = 0; k < chosen->count; k++) {
        out->portfolio[k] = ct_public_choice(t, chosen->choices[k]);
        out->portfolio[k].mean = mean_of_first(t, chosen, k + 1);
    }
}

/* The instances outside a sample count in the totals and means, though they have no curves. */
static void count_the_rest(ct_tuning *t, const ct_batch *rest) {
    ct_tune_outcome *out = &t->outcome;
    const ct_tune_test *test = &out->test;
    out->instances += rest->records.count;
    out->repeats += test->repeats;
    out->available = rest->available ? out->available + rest->available : 0;
    out->reading.passed_over += rest->records.passed.count;
    if (rest->stopped)
        out->limit = t->runner->stop.requested ? CT_LIMIT_INTERRUPT : CT_LIMIT_TIME;
    double share = (double)test->instances / (double)out->instances;
    out->at_default.mean += share * (test->default_mean - out->at_default.mean);
    out->best.mean += share * (test->best_mean - out->best.mean);
    if (t->keeps_default)
        out->recommended = out->at_default;
    else if (out->portfolio_count < 2)
        out->recommended.mean += share * (test->tested.mean - out->recommended.mean);
}

static ct_status judge(judging *j, ct_error *error) {
    ct_tuning *t = j->tuning;
    ct_verdict *verdict = &t->outcome.verdict;
    /* A sample that a clock cut short is judged as any run that was, and so at the same price. */
    j->has_test = t->options.test || (t->batch.is_sample && !t->batch.stopped);
    if (ct_has_test(t) && !j->has_test)
        CT_TRY(ct_skip_test(t, error));
    CT_TRY(j->has_test ? choose_and_test(j, error) : choose_on_part(j));
    CT_TRY(hold_trial(j));
    /* A refit would void a proof. Without one, all the instances may choose, and folds judge. */
    bool was_tested = j->has_test && verdict->held_out;
    if (verdict->status != CT_PROVED && !was_tested) {
        CT_TRY(choose_on_all(t, &j->tested));
        double holdout = t->options.holdout > 0 ? t->options.holdout : 2.0 / 3;
        if (t->fold_gains && t->options.portfolio < 2)
            ct_judge_by_estimate(verdict, t->fold_gains, t->batch.records.count, holdout);
    }
    recommend(t, &j->tested);
    if (j->has_test && t->batch.is_sample)
        count_the_rest(t, &j->test);
    return CT_OK;
}

ct_status ct_give_verdict(ct_tuning *t, ct_error *error) {
    judging j = {t};
    ct_status status = judge(&j, error);
    ct_split_free(&j.split);
    ct_records_free(&j.test.records);
    free(j.gains);
    return status;
}
