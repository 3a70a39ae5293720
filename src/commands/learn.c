/* `learn` and `export`. */
#include "base/options.h"
#include "commands/on_family.h"
#include "curve/score.h"
#include "io/output.h"
#include "report/text.h"
#include "report/verdict.h"
#include <certune/learn.h>
#include <math.h>
#include <string.h>

static void put_rules(ct_result *result, const ct_learn_outcome *out) {
    const ct_rules *rules = out->rules;
    for (size_t k = 0; k < rules->feature_count; k++) {
        ct_append(result, "features", ct_json_text(rules->features[k]));
        ct_append(result, "definitions", ct_json_text(rules->definitions[k]));
        ct_append(result, "decides", ct_json_number(out->features[k].decides));
        if (out->features[k].constant)
            ct_add_note(result,
                        "the feature %s was the same for all the candidates of each choice, so it "
                        "has no weight",
                        rules->features[k]);
    }
    for (size_t r = 0; r < rules->count; r++)
        ct_append(result, "rules",
                  ct_json_numbers(rules->weights + r * rules->feature_count, rules->feature_count));
    ct_put_number(result, "temperature", rules->temperature);
    ct_phrase choice = {"the learnt rule"};
    if (rules->count > 1)
        ct_format(choice.text, sizeof choice.text,
                  "the best of %zu learnt rules, which costs %zu runs an instance", rules->count,
                  rules->count);
    ct_put_verdict(result, &out->verdict,
                   (ct_verdict_words){choice.text, "the default rule", out->family.unit});
    if (!out->made_choices && !out->family.from_path)
        ct_add_warning(result, "the heuristic made no choice among candidates through the chooser");
}

static void put_curves(ct_result *result, const ct_learn_outcome *out) {
    for (size_t i = 0; i < out->step_count; i++)
        ct_append_figure(
            result, "learning",
            ct_json_numbers((double[]){(double)out->steps[i].runs, out->steps[i].gain}, 2));
    for (size_t k = 0; k < out->rules->feature_count; k++) {
        const ct_curve *curve = out->features[k].curve;
        if (!curve)
            continue;
        json_t *points = json_array();
        size_t count = ct_curve_count(curve);
        for (const ct_piece *piece = ct_curve_pieces(curve), *end = piece + count; piece < end;
             piece++)
            points =
                ct_json_with(points, ct_json_numbers((double[]){piece->from, piece->value}, 2));
        ct_append_figure(result, "along",
                         json_pack("{s:I, s:f, s:o}", "feature", (json_int_t)k, "to",
                                   ct_curve_piece_end(curve, count - 1), "points", points));
    }
}

static ct_status put_gains(ct_result *result, const ct_learn_outcome *out) {
    ct_named_gain *gains = CT_NEW(ct_named_gain, out->instance_count);
    if (!gains)
        return CT_NO_MEMORY;
    size_t count = 0;
    for (size_t i = 0; i < out->instance_count; i++) {
        const ct_learnt_instance *one = &out->instances[i];
        double gain = ct_goal_sign(out->family.goal) * (one->learnt_value - one->default_value);
        double size = fmax(fabs(one->learnt_value), fabs(one->default_value));
        if (!isnan(gain))
            gains[count++] = (ct_named_gain){gain == 0 ? 0 : gain / size, one->name};
    }
    ct_put_gains_figure(result, gains, count);
    ct_put_count(result, "judged", count);
    free(gains);
    return CT_OK;
}

static ct_status put_learning(ct_result *result, const ct_job *job, const ct_learn_outcome *out) {
    ct_put_text(result, "family", out->family.name);
    ct_put_goal(result, out->family.goal);
    ct_put_count(result, "instances", out->instance_count);
    ct_put_count(result, "runs", out->runs);
    ct_put_count(result, "runs_in_all", out->runs_in_all);
    ct_put_limit(result, out->limit);
    put_rules(result, out);
    ct_put_number(result, "default.mean", out->default_mean);
    ct_put_number(result, "learnt.mean", out->learnt_mean);
    if (out->optima.known) {
        ct_put_count(result, "optima.instances", out->optima.known);
        ct_put_number(result, "default.gap", out->default_gap);
        ct_put_number(result, "learnt.gap", out->learnt_gap);
    }
    ct_note_optima(result, job, &out->optima);
    ct_put_remarks(result, &out->reading);
    put_curves(result, out);
    CT_TRY(put_gains(result, out));
    return (result->model_text = ct_rules_text(out->rules)) ? CT_OK : CT_NO_MEMORY;
}

static ct_status learn(ct_job *job, ct_learn_options *options, ct_result *result, ct_error *error) {
    ct_instances *instances = nullptr;
    ct_learn_outcome *outcome = nullptr;
    ct_status status = ct_job_instances(job, &instances, error);
    if (status == CT_OK)
        status = ct_job_test_instances(job, &options->test, error);
    if (status == CT_OK)
        status = ct_learn(instances, options, &job->runner, &outcome, error);
    if (outcome)
        status = put_learning(result, job, outcome);
    if (outcome && status == CT_OK)
        status = ct_write_model(job, result, outcome->limit == CT_LIMIT_INTERRUPT, error);
    ct_learn_outcome_free(outcome);
    ct_instances_free(instances);
    ct_instances_free(options->test);
    return status;
}

/* The names of a list that may be given many times, each with commas. NULL if memory runs out. */
static char **split_names(const char *text, size_t *count) {
    char *lines = text ? strdup(text) : nullptr;
    if (text && !lines)
        return nullptr;
    for (char *comma = lines; comma && (comma = strchr(comma, ','));)
        *comma = '\n';
    char **names = ct_value_items(&(ct_value){.text = lines}, count);
    for (size_t i = 0; names && i < *count; i++) {
        names[i] = ct_skip_blanks(names[i]);
        names[i][strcspn(names[i], " \t")] = '\0';
    }
    free(lines);
    return names;
}

ct_status ct_learn_command(ct_job *job, ct_result *result, ct_error *error) {
    ct_learn_options options = ct_learn_defaults();
    if (ct_job_given(job, CT_OPT_RUNS))
        options.runs = (size_t)ct_job_number(job, CT_OPT_RUNS);
    if (ct_job_given(job, CT_OPT_HOLDOUT))
        options.holdout = ct_job_number(job, CT_OPT_HOLDOUT);
    options.portfolio = (size_t)ct_job_number(job, CT_OPT_PORTFOLIO);
    options.confidence = ct_job_number(job, CT_OPT_CONFIDENCE);
    options.seed = (uint64_t)ct_job_number(job, CT_OPT_SEED);
    options.optima = ct_job_text(job, CT_OPT_OPTIMA);
    options.traces_weights = ct_job_given(job, CT_OPT_REPORT);
    char **only = split_names(ct_job_text(job, CT_OPT_ONLY), &options.only_count);
    options.only = (const char *const *)only;
    ct_status status = only ? learn(job, &options, result, error) : CT_NO_MEMORY;
    free(only);
    return status;
}

ct_status ct_export_command(ct_job *job, ct_result *result, ct_error *error) {
    if (job->paths.count + (job->model_text != nullptr) != 1)
        return ct_fail(error, CT_BAD_USAGE, "name one rule that `learn --model` wrote");
    ct_rules *rules;
    CT_TRY(job->model_text ? ct_rules_parse(job->model_text, &rules, error)
                           : ct_rules_read(job->paths.items[0], &rules, error));
    char *source = ct_rules_source(rules, (ct_language)ct_job_number(job, CT_OPT_LANGUAGE));
    ct_rules_free(rules);
    if (!source)
        return CT_NO_MEMORY;
    ct_put_text(result, "language", ct_job_text(job, CT_OPT_LANGUAGE));
    ct_put_text(result, "source", source);
    free(source);
    return CT_OK;
}
