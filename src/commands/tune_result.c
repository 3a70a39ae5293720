/* A tuning's outcome, as a result. */
#include "commands/on_family.h"
#include "curve/score.h"
#include "report/gain.h"
#include "report/text.h"
#include "report/verdict.h"
#include <string.h>

static json_t *choice_json(const ct_tune_outcome *out, const ct_tune_choice *choice) {
    json_t *knobs =
        out->knob_count ? ct_knobs_json(out->knob_names, choice->knobs, out->knob_count) : nullptr;
    if (out->knob_count && !knobs)
        return nullptr;
    return json_pack("{s:f, s:o*, s:o}", "theta", choice->theta, "options", knobs, "mean",
                     ct_json_number(choice->mean));
}

static ct_phrase name_portfolio(const json_t *portfolio) {
    ct_phrase phrase;
    size_t count = json_array_size(portfolio);
    int length = ct_format(phrase.text, sizeof phrase.text, "the best of %zu runs (", count);
    for (size_t k = 0; k < count && length < 200; k++)
        length += ct_format(phrase.text + length, sizeof phrase.text - (size_t)length, "%.80s%s",
                            ct_choice_text(json_array_get(portfolio, k)).text,
                            k + 1 < count ? "; " : ")");
    if (phrase.text[length - 1] != ')')
        ct_format(phrase.text + length, sizeof phrase.text - (size_t)length, "…)");
    return phrase;
}

static void put_choices(ct_result *result, const ct_tune_outcome *out) {
    ct_put(result, "default", choice_json(out, &out->at_default));
    ct_put(result, "best", choice_json(out, &out->best));
    ct_put_number(result, "best.from", out->best_from);
    ct_put_number(result, "best.to", out->best_to);
    ct_put(result, "recommended", choice_json(out, &out->recommended));
    for (size_t k = 0; k < out->portfolio_count; k++)
        ct_append(result, "portfolio", choice_json(out, &out->portfolio[k]));
    if (result->incomplete)
        return;
    ct_phrase choice = out->portfolio_count > 1
                           ? name_portfolio(ct_get(result->root, "portfolio"))
                           : ct_choice_text(ct_get(result->root, "recommended"));
    const char *unit = out->score == CT_SCORE_VALUE ? out->family.unit : ct_score_name(out->score);
    ct_put_verdict(result, &out->verdict, (ct_verdict_words){choice.text, "the default", unit});
}

static void put_run(ct_result *result, const ct_job *job, const ct_tune_outcome *out) {
    ct_put_text(result, "family", out->family.name);
    ct_put_count(result, "instances", out->instances);
    ct_put_count(result, "repeats", out->repeats);
    if (out->with_curves < out->instances)
        ct_put_count(result, "with_curves", out->with_curves);
    ct_put_limit(result, out->limit);
    ct_put(result, "available",
           out->available ? json_integer((json_int_t)out->available) : json_null());
    ct_put_number(result, "budget", ct_job_number(job, CT_OPT_BUDGET));
    ct_put_flag(result, "exact", !out->grid_count);
    if (out->grid_count)
        ct_put(result, "grid", ct_json_numbers(out->grid, out->grid_count));
    ct_put_count(result, "settings", out->setting_count);
    ct_put_count(result, "pieces", ct_curve_count(out->curve));
    ct_put_text(result, "score", ct_score_name(out->score));
    ct_put_goal(result, out->goal);
    ct_put_number(result, "range.from", out->range[0]);
    ct_put_number(result, "range.to", out->range[1]);
}

static void put_gaps(ct_result *result, const char *parent, ct_tune_gaps gaps) {
    ct_put_number(result, ct_path(parent, "default").text, gaps.at_default);
    ct_put_number(result, ct_path(parent, "recommended").text, gaps.recommended);
    ct_put_number(result, ct_path(parent, "best").text, gaps.best);
    ct_put_number(result, ct_path(parent, "own_best").text, gaps.own_best);
}

static void put_estimates(ct_result *result, const ct_tune_outcome *out) {
    ct_put_text(result, "estimate.score", ct_score_name(out->score));
    ct_put_gain_estimate(result, "estimate", out->gain, out->at_default.mean);
    ct_put_count(result, "estimate.folds", out->folds);
    ct_put_number(result, "estimate.instances_to_prove", out->instances_for_certificate);
    ct_put_number(result, "estimate.own_best.mean", out->own_best_mean);
    ct_put_number(result, "estimate.own_best.gain", fabs(out->own_best_mean - out->best.mean));
    if (!out->optima.known)
        return;
    ct_put_count(result, "estimate.optima.instances", out->optima.known);
    ct_put_number(result, "estimate.optima.mean.optimum", out->mean_optimum);
    put_gaps(result, "estimate.optima.mean", out->means_where_known);
    put_gaps(result, "estimate.optima.gap", out->gaps);
}

static void put_statement(ct_result *result, const char *parent, ct_statement statement) {
    ct_put_number(result, ct_path(parent, "low").text, statement.low);
    ct_put_number(result, ct_path(parent, "high").text, statement.high);
    ct_put_number(result, ct_path(parent, "regret").text, statement.regret);
}

static void put_certificate(ct_result *result, const ct_tune_certificate *certificate) {
    if (certificate->obstacle) {
        ct_put(result, "certificate", json_null());
        ct_put_text(result, "no_certificate", certificate->obstacle);
        return;
    }
    ct_put_number(result, "certificate.confidence", certificate->confidence);
    ct_put_text(result, "certificate.score", ct_score_name(certificate->score));
    ct_put_number(result, "certificate.range.low", certificate->range[0]);
    ct_put_number(result, "certificate.range.high", certificate->range[1]);
    ct_put_number(result, "certificate.worst_case_regret", certificate->worst_case_regret);
    put_statement(result, "certificate.best", certificate->best);
    put_statement(result, "certificate.recommended", certificate->recommended);
    for (const ct_band *cell = certificate->band; cell < certificate->band + CT_BAND_CELLS; cell++)
        ct_append_figure(
            result, "band",
            ct_json_numbers((double[]){cell->from, cell->low, cell->high, cell->mean}, 4));
}

static void put_test(ct_result *result, const ct_tune_outcome *out) {
    const ct_tune_test *test = &out->test;
    if (!test->instances) {
        ct_add_note(result, "the run was cut short before any test instance was done");
        return;
    }
    ct_put_count(result, "test.instances", test->instances);
    ct_put_number(result, "test.default.mean", test->default_mean);
    ct_put_number(result, "test.best.mean", test->best_mean);
    ct_put(result, "test.recommended", choice_json(out, &test->tested));
    ct_put_gain_estimate(result, "test", test->gain, test->default_mean);
    ct_put_number(result, "test.sign_test_p", test->sign_test_p);
    ct_put_count(result, "test.repeats", test->repeats);
    if (test->obstacle) {
        ct_add_note(result, "the test has no interval: %s", test->obstacle);
    } else {
        ct_put_number(result, "test.confidence", out->certificate.confidence);
        ct_put_text(result, "test.score", ct_score_name(out->certificate.score));
        ct_put_number(result, "test.low", test->low);
        ct_put_number(result, "test.high", test->high);
    }
    if (test->repeats)
        ct_add_note(result,
                    "%zu of the test instances repeat a tuning or test instance, which flatters "
                    "the test's means and sign test; its interval holds with or without them",
                    test->repeats);
}

static ct_status put_gains(ct_result *result, const ct_tune_outcome *out) {
    ct_named_gain *gains = CT_NEW(ct_named_gain, out->with_curves);
    if (!gains)
        return CT_NO_MEMORY;
    for (size_t i = 0; i < out->with_curves; i++) {
        ct_tuned_instance one = ct_tune_instance(out, i);
        gains[i] = (ct_named_gain){
            ct_gain(out->family.goal, one.default_value, one.recommended_value), one.name};
    }
    ct_put_gains_figure(result, gains, out->with_curves);
    free(gains);
    return CT_OK;
}

ct_status ct_put_tuning(ct_result *result, const ct_job *job, ct_tune_outcome *out) {
    put_run(result, job, out);
    put_choices(result, out);
    put_estimates(result, out);
    ct_note_optima(result, job, &out->optima);
    put_certificate(result, &out->certificate);
    ct_put_number(result, "timings.curves", out->curve_seconds);
    ct_put_number(result, "timings.statistics", out->statistics_seconds);
    ct_put_number(result, "timings.verdict", out->verdict_seconds);
    ct_put_remarks(result, &out->reading);
    if (!out->theta_matters)
        ct_add_warning(result, "θ had no effect on any instance%s",
                       ct_family_find(out->family.name)
                           ? ""
                           : "; does the heuristic make its choices through the tracer?");
    if (out->save_unfinished)
        ct_add_note(result, "%s is unfinished; the same command resumes it",
                    ct_job_text(job, CT_OPT_SAVE));
    if (ct_job_given(job, CT_OPT_TEST) || job->test_in_memory.count)
        put_test(result, out);
    result->curve = out->curve;
    out->curve = nullptr;
    return put_gains(result, out);
}
