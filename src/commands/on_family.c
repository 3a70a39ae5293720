#include "commands/on_family.h"

#include "base/options.h"
#include "base/text.h"
#include "store/curves_settings.h"
#include <math.h>
#include <string.h>

constexpr double seconds_a_written_piece = 2e-6;
constexpr int MOST_GAINS = 500;
constexpr int MOST_NAME_BYTES = 200;

static ct_status open_instances(const ct_job *job, const char *const *paths, size_t count,
                                ct_instances **instances, ct_error *error) {
    CT_TRY(ct_instances_open(job->family, paths, count, instances, error));
    for (size_t row = 0; row < ct_option_count(job->family_options); row++)
        if (job->family_values[row].given)
            CT_TRY(ct_instances_set(*instances, job->family_options[row].name,
                                    job->family_values[row].text, error));
    if (ct_job_given(job, CT_OPT_FORMAT))
        CT_TRY(ct_instances_set_format(*instances, ct_job_text(job, CT_OPT_FORMAT), error));
    return CT_OK;
}

ct_status ct_job_instances(const ct_job *job, ct_instances **instances, ct_error *error) {
    CT_TRY(open_instances(job, job->paths.items, job->paths.count, instances, error));
    for (size_t i = 0; i < job->in_memory.count; i++) {
        const ct_array_instance *given = &job->in_memory.items[i];
        CT_TRY(
            ct_instances_add_arrays(*instances, given->name, given->arrays, given->count, error));
    }
    return CT_OK;
}

ct_status ct_job_test_instances(const ct_job *job, ct_instances **instances, ct_error *error) {
    *instances = nullptr;
    if (!ct_job_given(job, CT_OPT_TEST) && !job->test_in_memory.count)
        return CT_OK;
    size_t count;
    char **paths = ct_value_items(&job->values[CT_OPT_TEST], &count);
    ct_status status =
        paths ? open_instances(job, (const char *const *)paths, count, instances, error)
              : CT_NO_MEMORY;
    free(paths);
    for (size_t i = 0; status == CT_OK && i < job->test_in_memory.count; i++) {
        const ct_array_instance *given = &job->test_in_memory.items[i];
        status =
            ct_instances_add_arrays(*instances, given->name, given->arrays, given->count, error);
    }
    return status;
}

ct_status ct_job_rules(const ct_job *job, ct_rules **rules, ct_error *error) {
    *rules = nullptr;
    if (ct_job_given(job, CT_OPT_RULE))
        return ct_rules_read(ct_job_text(job, CT_OPT_RULE), rules, error);
    return job->model_text ? ct_rules_parse(job->model_text, rules, error) : CT_OK;
}

ct_status ct_job_sweep_options(const ct_job *job, ct_sweep_options *sweep, ct_error *error) {
    const char *range = ct_job_text(job, CT_OPT_RANGE);
    if (range && !ct_parse_colon_numbers(range, sweep->range, 2))
        return ct_fail(error, CT_BAD_USAGE, "--range takes LO:HI with LO < HI, not '%s'", range);
    sweep->no_check = ct_job_number(job, CT_OPT_NO_CHECK) != 0;
    return ct_parse_knobs(ct_job_text(job, CT_OPT_OVER), job->family_options, sweep, error);
}

static ct_status parse_shard(const char *text, ct_shard *shard, ct_error *error) {
    double index = 0, count = 0;
    const char *slash = ct_scan_number(text, &index);
    const char *end = slash && *slash == '/' ? ct_scan_number(slash + 1, &count) : nullptr;
    bool whole = index == rint(index) && count == rint(count);
    if (!end || *end || !whole || !(index >= 1 && index <= count && count <= 1e9))
        return ct_fail(error, CT_BAD_USAGE, "--shard takes I/N with I from 1 to N, not '%s'", text);
    *shard = (ct_shard){(size_t)index - 1, (size_t)count};
    return CT_OK;
}

ct_status ct_job_tune_options(const ct_job *job, ct_tune_options *options, ct_error *error) {
    *options = ct_tune_defaults();
    options->score = (ct_score_kind)ct_job_number(job, CT_OPT_SCORE);
    options->cap = ct_job_number(job, CT_OPT_CAP);
    options->max_value = ct_job_number(job, CT_OPT_MAX_VALUE);
    options->max_size = ct_job_number(job, CT_OPT_MAX_SIZE);
    options->confidence = ct_job_number(job, CT_OPT_CONFIDENCE);
    if (ct_job_given(job, CT_OPT_HOLDOUT))
        options->holdout = ct_job_number(job, CT_OPT_HOLDOUT);
    options->portfolio = (size_t)ct_job_number(job, CT_OPT_PORTFOLIO);
    options->seed = (uint64_t)ct_job_number(job, CT_OPT_SEED);
    options->optima = ct_job_text(job, CT_OPT_OPTIMA);
    options->save = ct_job_text(job, CT_OPT_SAVE);
    int files = ct_job_given(job, CT_OPT_CURVE) + ct_job_given(job, CT_OPT_INSTANCE_CURVES);
    if (ct_job_given(job, CT_OPT_INSTANCE_CURVES))
        options->sample_size = 0;
    options->seconds_kept_a_piece = files * seconds_a_written_piece;
    if (ct_job_given(job, CT_OPT_SHARD))
        CT_TRY(parse_shard(ct_job_text(job, CT_OPT_SHARD), &options->shard, error));
    return ct_job_sweep_options(job, &options->sweep, error);
}

void ct_put_remarks(ct_result *result, const ct_reading_account *reading) {
    for (size_t k = 0; k < reading->remark_count; k++) {
        const ct_remark *remark = &reading->remarks[k];
        (remark->is_warning ? ct_add_warning
                            : ct_add_note)(result, "in %zu instance%s, %s", remark->instances,
                                           ct_plural((double)remark->instances), remark->text);
    }
    ct_put_count(result, "passed_over", reading->passed_over);
    if (reading->passed_over)
        ct_add_note(result, "passed over %zu file%s with no instance, such as %s",
                    reading->passed_over, ct_plural((double)reading->passed_over),
                    reading->passed_example);
}

void ct_note_optima(ct_result *result, const ct_job *job, const ct_optima_account *optima) {
    if (optima->unmatched)
        ct_add_note(
            result,
            "the optima have no names, so they cannot be matched to a run that was cut short");
    else if (!optima->known && ct_job_given(job, CT_OPT_OPTIMA))
        ct_add_note(result, "no name in %s matches an instance", ct_job_text(job, CT_OPT_OPTIMA));
    if (optima->beaten)
        ct_add_note(result,
                    "the heuristic beats the stated optimum on %zu instance%s; do the optima "
                    "belong to these instances and rules?",
                    optima->beaten, ct_plural((double)optima->beaten));
}

void ct_put_goal(ct_result *result, ct_goal goal) {
    ct_put_text(result, "goal", goal == CT_MAXIMISE ? "maximise" : "minimise");
}

void ct_put_limit(ct_result *result, ct_limit limit) {
    static const char *const names[] = {
        [CT_LIMIT_DATA] = "data", [CT_LIMIT_TIME] = "time", [CT_LIMIT_INTERRUPT] = "interrupt"};
    ct_put_text(result, "limit", names[limit]);
}

json_t *ct_knobs_json(const char *const *names, const double *values, size_t count) {
    json_t *object = json_object();
    for (size_t k = 0; k < count; k++)
        if (json_object_set_new(object, names[k], json_real(values[k])) != 0) {
            json_decref(object);
            return nullptr;
        }
    return object;
}

static int by_gain(const void *first, const void *second) {
    const ct_named_gain *a = first, *b = second;
    if (a->gain == b->gain)
        return strcmp(a->name, b->name);
    return a->gain > b->gain ? 1 : -1;
}

void ct_put_gains_figure(ct_result *result, ct_named_gain *gains, size_t count) {
    size_t shown = CT_MIN(count, MOST_GAINS);
    qsort(gains, count, sizeof *gains, by_gain);
    for (size_t k = 0; k < shown; k++) {
        size_t rank = shown > 1 ? k * (count - 1) / (shown - 1) : 0;
        size_t length = strlen(gains[rank].name);
        const char *name = gains[rank].name + length - CT_MIN(length, MOST_NAME_BYTES);
        ct_append_figure(result, "gains",
                         json_pack("{s:I, s:o, s:o}", "rank", (json_int_t)rank + 1, "gain",
                                   ct_json_number(gains[rank].gain), "name", ct_json_text(name)));
    }
}
