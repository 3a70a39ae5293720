/* `plan`, on a family or on none. */
#include "commands/on_family.h"
#include "curve/score.h"
#include <certune/plan.h>

static void put_whole(ct_result *result, const char *path, double number) {
    ct_put(result, path,
           number < 0x1p63 ? json_integer((json_int_t)number) : ct_json_number(number));
}

static void put_pilot(ct_result *result, const ct_plan_outcome *out) {
    ct_put_count(result, "pilot.instances", out->pilot_instances);
    ct_put_text(result, "pilot.score", ct_score_name(out->score));
    ct_put_number(result, "pilot.regret", out->regret);
    put_whole(result, "pilot.instances_needed", out->instances_for_regret);
    put_whole(result, "pilot.instances_for_verdict", out->instances_for_verdict);
    ct_put_remarks(result, &out->reading);
    ct_put_count(result, "pseudo_dimension_at_least", out->shattered);
    ct_put(result, "shattered.instances", json_array());
    for (size_t k = 0; k < out->shattered; k++)
        ct_append(result, "shattered.instances", ct_json_text(out->names[k]));
    ct_put(result, "shattered.targets", ct_json_numbers(out->targets, out->shattered));
    ct_put(result, "shattered.thetas", ct_json_numbers(out->thetas, (size_t)1 << out->shattered));
}

static void put_plan(ct_result *result, const ct_job *job, const ct_plan_outcome *out) {
    ct_put_text(result, "family", job->family ? job->family->name : nullptr);
    ct_put_number(result, "confidence", ct_job_number(job, CT_OPT_CONFIDENCE));
    put_whole(result, "breakpoints", out->breakpoints);
    put_whole(result, "pseudo_dimension_at_most", out->pseudo_dimension_at_most);
    put_whole(result, "instances", out->instances);
    ct_put_number(result, "epsilon", out->epsilon);
    ct_put_number(result, "regret", 2 * out->epsilon);
    if (out->pilot_instances)
        put_pilot(result, out);
}

ct_status ct_plan_command(ct_job *job, ct_result *result, ct_error *error) {
    if (!job->family && job->paths.count)
        return ct_fail(error, CT_BAD_USAGE, "plan needs a family before its pilot instances");
    ct_plan_options options = {ct_job_number(job, CT_OPT_SIZE),
                               ct_job_number(job, CT_OPT_BREAKPOINTS),
                               ct_job_number(job, CT_OPT_PDIM), ct_job_number(job, CT_OPT_EPSILON),
                               ct_job_number(job, CT_OPT_COUNT)};
    CT_TRY(ct_job_tune_options(job, &options.tune, error));
    ct_instances *pilot = nullptr;
    ct_plan_outcome *outcome = nullptr;
    ct_status status = job->family ? ct_job_instances(job, &pilot, error) : CT_OK;
    if (status == CT_OK)
        status = ct_plan(pilot, &options, &job->runner, &outcome, error);
    if (outcome)
        put_plan(result, job, outcome);
    ct_plan_outcome_free(outcome);
    ct_instances_free(pilot);
    return status;
}
