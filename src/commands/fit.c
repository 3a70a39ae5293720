/* `fit`. */
#include "commands/fit.h"

#include "base/options.h"
#include "data/rows/dataset.h"
#include "io/output.h"
#include "report/text.h"
#include <math.h>

static ct_status check_flags(const ct_job *job, ct_error *error) {
    static const ct_option_id for_descent[] = {CT_OPT_STEPS, CT_OPT_STEP_SIZE, CT_OPT_NORM,
                                               CT_OPT_ROW_NORM, CT_OPT_CHECK_STABILITY};
    bool descends = ct_job_number(job, CT_OPT_SOLVER) != CT_SOLVER_AUTO;
    for (size_t i = 0; i < CT_COUNT_OF(for_descent); i++)
        if (!descends && ct_job_given(job, for_descent[i]))
            return ct_fail(error, CT_BAD_USAGE, "--%s goes with --solver gd or sgd",
                           ct_options[for_descent[i]].name);
    if (ct_job_given(job, CT_OPT_L1_RATIO) &&
        !ct_same_word(ct_job_text(job, CT_OPT_PENALTY), "elastic"))
        return ct_fail(error, CT_BAD_USAGE, "--l1-ratio goes with --penalty elastic");
    return CT_OK;
}

static void put_solution(ct_result *result, const ct_fit_outcome *fit) {
    static const char *const limits[] = {"data", "time", "interrupt"};
    ct_put_count(result, "rows", fit->rows);
    ct_put_count(result, "features", fit->features);
    ct_put_count(result, "features_used", fit->features_used);
    ct_put_text(result, "loss", fit->loss);
    ct_put_classes(result, fit->model);
    ct_put_number(result, "lambda", fit->lambda);
    ct_put_text(result, "solver", fit->solver);
    ct_put_number(result, "passes", fit->passes);
    ct_put_number(result, "objective", fit->objective);
    ct_put_number(result, "gap", fit->gap);
    ct_put_text(result, "limit", limits[fit->limit]);
    if (fit->stalled)
        ct_add_note(
            result,
            "the solver could get no closer than the gap shown, which is above the tolerance");
}

static void put_descent(ct_result *result, const ct_fit_outcome *fit, double row_norm) {
    const ct_fit_stability *stability = &fit->stability;
    ct_put_count(result, "steps", stability->steps);
    ct_put_number(result, "step_size", stability->step_size);
    ct_put_number(result, "row_norm", row_norm);
    ct_add_note(result,
                "for stability the columns are not scaled, and %zu of the %zu rows were shrunk to "
                "the norm %g (--row-norm)",
                stability->shrunk_rows, fit->rows, row_norm);
    if (isnan(stability->measured))
        return;
    ct_put_number(result, "stability_check.measured", stability->measured);
    ct_put_number(result, "stability_check.bound", stability->bound_for_run);
}

static void put_account(ct_result *result, const ct_fit_outcome *fit) {
    static const char *const advice[] = {"more time", "more rows", "a richer model"};
    const ct_fit_certificate *certificate = &fit->certificate;
    for (size_t k = 0; k < fit->predict_alone_count; k++)
        ct_append(result, "predict_alone", ct_json_text(fit->predict_alone[k]));
    ct_put_model_score(result, "holdout", &fit->holdout, fit->model);
    ct_put_count(result, "holdout.repeats", fit->repeats);
    if (fit->held_groups)
        ct_put_count(result, "holdout.groups", fit->held_groups);
    ct_put_test_score(result, &fit->holdout, fit);
    ct_put_text(result, "test.source", "holdout");
    ct_put_text(result, "no_certificate", certificate->obstacle);
    ct_put_number(result, "certificate.confidence", certificate->confidence);
    ct_put_number(result, "certificate.loss_cap", certificate->loss_cap);
    ct_put_number(result, "certificate.loss_at_most", certificate->loss_at_most);
    ct_put_number(result, "certificate.error_at_most", certificate->error_at_most);
    ct_put_number(result, "certificate.gain_at_least", certificate->gain_at_least);
    ct_put_flag(result, "certificate.beats_baseline", certificate->gain_at_least > 0);
    ct_put_number(result, "certificate.weight_cap", certificate->weight_cap);
    ct_put_number(result, "certificate.stability", fit->stability.bound);
    ct_put_text(result, "no_stability", fit->stability.obstacle);
    ct_put_number(result, "estimate.training_loss", fit->training_loss);
    ct_put_number(result, "estimate.estimation", fit->estimation);
    ct_put_number(result, "estimate.approximation", fit->approximation);
    ct_put_text(result, "advice", advice[fit->advice]);
}

static void put_figures(ct_result *result, const ct_fit_outcome *fit, double budget) {
    for (const ct_fit_moment *at = fit->history; at && at < fit->history + fit->history_count; at++)
        ct_append_figure(result, "history",
                         ct_json_numbers((double[]){at->seconds, at->objective}, 2));
    for (const ct_learning_point *at = fit->learning_curve;
         at < fit->learning_curve + fit->learning_count; at++)
        ct_append_figure(
            result, "learning_curve",
            ct_json_numbers((double[]){(double)at->rows, at->training_loss, at->validation_loss},
                            3));
    for (size_t k = 0; k < fit->by_capacity.count; k++)
        ct_append_figure(result, "by_capacity",
                         ct_forecast_json(&fit->by_capacity.items[k], budget));
    for (size_t k = 0; k < fit->by_rows.count; k++)
        ct_append_figure(result, "by_rows", ct_forecast_json(&fit->by_rows.items[k], budget));
}

static void put_test(ct_result *result, const ct_predictions *test, const ct_fit_outcome *fit) {
    ct_put_test_score(result, &test->fresh, fit);
    ct_put_text(result, "test.source", "test");
    ct_put_count(result, "test.repeats", test->all.rows - test->fresh.rows);
    ct_put_model_score(result, "test.with_repeats", &test->all, fit->model);
    for (size_t c = 0; c < test->unused_count; c++)
        ct_add_note(result, "in the test, the column '%s' was not used", test->unused_columns[c]);
    if (test->unknown_categories)
        ct_add_note(result, "in the test, %s",
                    ct_describe_unknown((double)test->unknown_categories).text);
}

static ct_status run_test(ct_job *job, const ct_dataset *data, const ct_fit_outcome *fit,
                          ct_result *result, ct_error *error) {
    size_t count;
    char **paths = ct_value_items(&job->values[CT_OPT_TEST], &count);
    if (!paths)
        return CT_NO_MEMORY;
    ct_predict_options options = {.trained_on = data, .only_scores = true};
    ct_predictions *test;
    ct_status status = ct_predict_files(fit->model, (const char *const *)paths, count, &options,
                                        &job->runner, &test, error);
    if (status == CT_OK)
        put_test(result, test, fit);
    ct_predictions_free(test);
    free(paths);
    return status == CT_STOPPED ? CT_OK : status;
}

static ct_status finish(ct_job *job, const ct_dataset *data, ct_fit_outcome *fit, ct_result *result,
                        ct_error *error) {
    double budget = ct_job_number(job, CT_OPT_BUDGET);
    put_solution(result, fit);
    if (ct_job_number(job, CT_OPT_SOLVER) == CT_SOLVER_AUTO)
        ct_put_number(result, "tolerance", fit->tolerance);
    else
        put_descent(result, fit, ct_job_number(job, CT_OPT_ROW_NORM));
    ct_put_number(result, "available", rint(data->available));
    ct_put_number(result, "budget", budget);
    ct_put_number(result, "timings.reading", data->read_seconds);
    ct_put_reading(result, data);
    ct_put_text(result, "penalty", ct_job_text(job, CT_OPT_PENALTY));
    ct_put_flag(result, "balanced", ct_job_number(job, CT_OPT_BALANCE) != 0);
    put_account(result, fit);
    CT_TRY(ct_put_coefficients(result, fit));
    put_figures(result, fit, budget);
    if (ct_job_given(job, CT_OPT_TEST))
        CT_TRY(run_test(job, data, fit, result, error));
    result->model = fit->model;
    result->free_model = ct_model_free;
    fit->model = nullptr;
    return ct_write_model(job, result, fit->limit == CT_LIMIT_INTERRUPT, error);
}

ct_status ct_fit_command(ct_job *job, ct_result *result, ct_error *error) {
    ct_fit_options options = ct_job_fit_options(job);
    ct_dataset *data;
    ct_fit_outcome *fit;
    CT_TRY(check_flags(job, error));
    CT_TRY(ct_fit_check_options(&options, error));
    CT_TRY(ct_job_dataset(job, ct_dataset_defaults().budget_share, &data, error));
    ct_status status = ct_fit(data, &options, &job->runner, &fit, error);
    if (status == CT_OK)
        status = finish(job, data, fit, result, error);
    ct_fit_outcome_free(fit);
    ct_dataset_free(data);
    return status;
}
