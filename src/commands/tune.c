/* `tune` and `merge`. */
#include "commands/on_family.h"
#include "report/text.h"
#include <math.h>

static ct_status refuse_outputs_of_shard(const ct_job *job, ct_error *error) {
    static const ct_option_id unusable[] = {CT_OPT_CURVE,  CT_OPT_INSTANCE_CURVES,
                                            CT_OPT_REPORT, CT_OPT_OPTIMA,
                                            CT_OPT_TEST,   CT_OPT_PORTFOLIO};
    for (size_t i = 0; i < CT_COUNT_OF(unusable); i++)
        if (ct_job_given(job, unusable[i]))
            return ct_fail(error, CT_BAD_USAGE,
                           "a shard has no answer of its own, so it takes no --%s",
                           ct_options[unusable[i]].name);
    return CT_OK;
}

static void put_shard(ct_result *result, const ct_tune_options *options, size_t instances) {
    ct_put_count(result, "shard", options->shard.index + 1);
    ct_put_count(result, "shards", options->shard.count);
    ct_put_count(result, "instances", instances);
    ct_put_text(result, "saved", options->save);
    result->write_text = ct_write_shard_text;
}

static ct_status answer(const ct_job *job, ct_tune_outcome *outcome, ct_result *result,
                        ct_error *error) {
    CT_TRY(ct_write_curve_files(job, outcome, error));
    return ct_put_tuning(result, job, outcome);
}

static ct_status follow_weight(const ct_job *job, ct_instances *instances, ct_error *error) {
    ct_rules *rules;
    CT_TRY(ct_job_rules(job, &rules, error));
    const char *feature = ct_job_text(job, CT_OPT_ALONG);
    ct_status status = CT_OK;
    if (rules && feature)
        status = ct_instances_vary_weight(instances, rules, feature, error);
    else if (rules || feature)
        status = ct_fail(error, CT_BAD_USAGE, "in `tune`, --model and --along go together");
    ct_rules_free(rules);
    return status;
}

ct_status ct_tune_command(ct_job *job, ct_result *result, ct_error *error) {
    ct_tune_options options;
    CT_TRY(ct_job_tune_options(job, &options, error));
    if (options.shard.count)
        CT_TRY(refuse_outputs_of_shard(job, error));
    ct_instances *instances = nullptr;
    ct_tune_outcome *outcome = nullptr;
    ct_status status = ct_job_instances(job, &instances, error);
    if (status == CT_OK)
        status = follow_weight(job, instances, error);
    if (status == CT_OK)
        status = ct_job_test_instances(job, &options.test, error);
    if (status == CT_OK)
        status = ct_tune(instances, &options, &job->runner, &outcome, error);
    if (outcome && options.shard.count)
        put_shard(result, &options, outcome->instances);
    else if (outcome)
        status = answer(job, outcome, result, error);
    ct_tune_outcome_free(outcome);
    ct_instances_free(instances);
    ct_instances_free(options.test);
    return status;
}

ct_status ct_merge_command(ct_job *job, ct_result *result, ct_error *error) {
    ct_merge_options options = ct_merge_defaults();
    if (ct_job_given(job, CT_OPT_FAMILY))
        CT_TRY(ct_family_load(ct_job_text(job, CT_OPT_FAMILY), &options.family, error));
    if (ct_job_given(job, CT_OPT_CONFIDENCE))
        options.confidence = ct_job_number(job, CT_OPT_CONFIDENCE);
    options.holdout = ct_job_number(job, CT_OPT_HOLDOUT);
    options.portfolio = (size_t)ct_job_number(job, CT_OPT_PORTFOLIO);
    options.optima = ct_job_text(job, CT_OPT_OPTIMA);
    options.save = ct_job_text(job, CT_OPT_SAVE);
    ct_tune_outcome *outcome;
    CT_TRY(ct_merge(job->paths.items, job->paths.count, &options, &job->runner, &outcome, error));
    ct_put_text(result, "command", "tune");
    ct_status status = outcome ? answer(job, outcome, result, error) : CT_OK;
    ct_tune_outcome_free(outcome);
    return status;
}
