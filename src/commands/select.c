#include "commands/select.h"

#include "base/options.h"
#include "data/select_data.h"
#include "report/text.h"
#include "report/verdict.h"
#include <assert.h>
#include <math.h>

/* These keep a page small, and a note short. */
constexpr size_t MOST_PLOTTED = 3000;
constexpr size_t MOST_NAMED = 3;

static ct_status read_data(const ct_job *job, ct_select_data **data, ct_error *error) {
    ct_costs_options options = ct_costs_defaults();
    options.cost_column = ct_job_text(job, CT_OPT_COST_COLUMN);
    options.cutoff = ct_job_number(job, CT_OPT_CUTOFF);
    options.has_goal = ct_job_given(job, CT_OPT_MAXIMISE);
    options.maximise = ct_job_number(job, CT_OPT_MAXIMISE) != 0;
    const char *table = ct_job_text(job, CT_OPT_TABLE),
               *features = ct_job_text(job, CT_OPT_FEATURES);
    if (job->paths.count == 1 && !table && !features)
        return ct_select_data_read_scenario(job->paths.items[0], &options, data, error);
    if (job->paths.count || !table || !features)
        return ct_fail(error, CT_BAD_USAGE,
                       "name one ASlib scenario; or give the runs as --table, and --features");
    return ct_select_data_read_tables(table, features, &options, data, error);
}

/* A name may have a comma in it. */
static ct_status ignore_features(const ct_job *job, ct_select_data *data, ct_error *error) {
    size_t count;
    char **lists = ct_value_items(&job->values[CT_OPT_IGNORE], &count);
    ct_status status = lists ? CT_OK : CT_NO_MEMORY;
    for (size_t k = 0; status == CT_OK && k < count; k++) {
        const char *marks = ct_place_of(&data->feature_names, lists[k]) < 0 ? "," : "";
        for (char *rest = lists[k]; status == CT_OK && rest;)
            status = ct_select_data_ignore(data, ct_skip_blanks(strsep(&rest, marks)), error);
    }
    free(lists);
    return status;
}

static void note_constants(ct_result *result, const ct_select_data *data) {
    char names[256] = "";
    size_t count = 0;
    for (size_t column = 0; column < data->feature_names.count; column++) {
        const char *name = data->feature_names.items[column];
        if (!data->columns[column].is_constant || data->columns[column].is_ignored)
            continue;
        ct_append(result, "constant_features", ct_json_text(name));
        size_t length = strlen(names);
        if (count++ < MOST_NAMED)
            ct_format(names + length, sizeof names - length, "%s'%.60s'", length ? ", " : "", name);
    }
    if (count)
        ct_add_note(result, "%zu constant feature%s left out: %s%s", count,
                    count == 1 ? " was" : "s were", names, count > MOST_NAMED ? " and more" : "");
}

static void note_data(ct_result *result, const ct_select_data *data) {
    const ct_unmatched *lone = &data->without_features;
    if (lone->count)
        ct_add_warning(result,
                       "%zu of the instances with runs, such as '%s', have no row of features; "
                       "they go to the single best",
                       lone->count, lone->example);
    lone = &data->without_runs;
    if (lone->count)
        ct_add_warning(result,
                       "%zu of the instances with features, such as '%s', have no runs; they were "
                       "left out",
                       lone->count, lone->example);
    if (data->missing_runs)
        ct_add_note(result,
                    "%zu of %zu runs are missing; they count as failures, but the proof counts no "
                    "gain where the single best's run is missing",
                    data->missing_runs, data->rows * data->algorithms);
    if (data->missing_runs + data->failed_runs && isnan(data->costs->cutoff))
        ct_add_note(result, "with no --cutoff, a failure counts as the worst run on its instance");
    for (size_t k = 0; k < data->costs->unused_columns.count; k++)
        ct_add_note(result, "the column '%s' was not used", data->costs->unused_columns.items[k]);
    note_constants(result, data);
}

static void put_score(ct_result *result, const char *key, ct_select_score score) {
    ct_put_number(result, ct_path(key, "mean").text, score.mean);
    ct_put_count(result, ct_path(key, "solved").text, score.solved);
}

static void put_lists(ct_result *result, const ct_select_outcome *o) {
    for (const ct_select_algorithm *a = o->algorithms; a < o->algorithms + o->algorithm_count;
         a++) {
        ct_append(result, "algorithms",
                  json_pack("{so sf sI sI sf}", "name", ct_json_text(a->name), "mean",
                            a->alone.mean, "solved", (json_int_t)a->alone.solved, "picked",
                            (json_int_t)a->picked, "oracle_so_far", a->oracle_so_far));
        if (a < o->algorithms + o->shortlist)
            ct_append(result, "shortlist", ct_json_text(a->name));
    }
    ct_put(result, "features", json_array());
    for (const ct_select_feature *f = o->features; f < o->features + o->feature_count; f++)
        ct_append(result, "features",
                  json_pack("{so sf}", "name", ct_json_text(f->name), "importance", f->importance));
    size_t plotted = CT_MIN(o->instance_count, MOST_PLOTTED);
    for (size_t k = 0; k < plotted; k++) {
        const ct_select_instance *one = &o->instances[k * o->instance_count / plotted];
        ct_append_figure(result, "by_instance",
                         json_pack("[o I f f]", ct_json_text(one->name), (json_int_t)one->pick,
                                   one->single_best, one->selector));
    }
}

static void put_outcome(ct_result *result, const ct_select_data *data, const ct_select_outcome *o) {
    assert(data && o);
    bool is_timed = !isnan(data->costs->cutoff);
    char choice[200], baseline[120];
    ct_format(choice, sizeof choice, "the selector%s%.100s",
              o->verdict.status == CT_PROVED ? ", in place of " : "",
              o->verdict.status == CT_PROVED ? o->baseline : "");
    ct_format(baseline, sizeof baseline, "%s%.80s",
              o->verdict.status == CT_KEEP_DEFAULT ? "the single best, " : "the single best",
              o->verdict.status == CT_KEEP_DEFAULT ? o->baseline : "");
    ct_put_verdict(result, &o->verdict,
                   (ct_verdict_words){choice, baseline, is_timed ? "s" : nullptr});
    ct_put_text(result, "verdict.against", o->baseline);
    ct_put_count(result, "instances", o->instance_count);
    ct_put_text(result, "goal", data->costs->goal == CT_MAXIMISE ? "maximise" : "minimise");
    ct_put_number(result, "cutoff", data->costs->cutoff);
    ct_put_count(result, "folds", o->folds);
    ct_put_flag(result, "feature_costs_counted", data->has_feature_costs);
    ct_put_text(result, "single_best.name", o->algorithms[0].name);
    put_score(result, "single_best", o->single_best);
    put_score(result, "selector", o->selected);
    put_score(result, "oracle", o->oracle);
    put_score(result, "without_features", o->without_features);
    ct_put_flag(result, "features_help", o->features_help);
    ct_put_number(result, "gap_closed", o->gap_closed);
    ct_put_selector_plan(result, o->selector);
    put_lists(result, o);
    note_data(result, data);
}

ct_status ct_select_command(ct_job *job, ct_result *result, ct_error *error) {
    if (ct_is_helper(&job->runner))
        return CT_OK;
    ct_select_options options = ct_select_defaults();
    options.confidence = ct_job_number(job, CT_OPT_CONFIDENCE);
    options.seed = (uint64_t)ct_job_number(job, CT_OPT_SEED);
    if (ct_job_given(job, CT_OPT_HOLDOUT))
        options.holdout = ct_job_number(job, CT_OPT_HOLDOUT);
    ct_select_data *data = nullptr;
    ct_select_outcome *outcome = nullptr;
    ct_status status = read_data(job, &data, error);
    if (status == CT_OK)
        status = ignore_features(job, data, error);
    if (status == CT_OK)
        status = ct_select(data, &options, &job->runner, &outcome, error);
    if (status == CT_OK)
        put_outcome(result, data, outcome);
    if (status == CT_OK && ct_job_given(job, CT_OPT_MODEL))
        status = ct_selector_save(outcome->selector, ct_job_text(job, CT_OPT_MODEL), error);
    ct_select_outcome_free(outcome);
    ct_select_data_free(data);
    return status;
}
