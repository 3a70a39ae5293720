/* `plan`: how many instances an accuracy needs, in the worst case and judging by a pilot. */
#include "stats/shatter.h"
#include "stats/worst_case.h"
#include "tune/commands.h"
#include "tune/tuning.h"

constexpr double usual_epsilon = 0.05;

static ct_status find_richness(const ct_job *job, bool has_pilot, ct_richness *richness,
                               ct_error *error) {
    int sources = ct_job_given(job, CT_OPT_SIZE) + ct_job_given(job, CT_OPT_BREAKPOINTS) +
                  ct_job_given(job, CT_OPT_PDIM);
    if (sources > 1 || (sources == 0 && !has_pilot) ||
        (!job->family && (has_pilot || ct_job_given(job, CT_OPT_SIZE))))
        return ct_fail(
            error, CT_BAD_USAGE,
            "plan needs one of: a family with --size or pilot instances; --breakpoints; --pdim");
    if (ct_job_given(job, CT_OPT_COUNT) && ct_job_given(job, CT_OPT_EPSILON))
        return ct_fail(error, CT_BAD_USAGE, "give --count or --epsilon, and plan finds the other");
    *richness =
        (ct_richness){ct_job_number(job, CT_OPT_BREAKPOINTS), ct_job_number(job, CT_OPT_PDIM)};
    if (job->family && job->family->breakpoints && ct_job_given(job, CT_OPT_SIZE))
        richness->breakpoints = job->family->breakpoints(ct_job_number(job, CT_OPT_SIZE));
    return CT_OK;
}

static void put_whole(ct_result *result, const char *path, double number) {
    ct_put(result, path,
           number < 0x1p63 ? json_integer((json_int_t)number) : ct_json_number(number));
}

/* Returns ε. */
static double put_worst_case(const ct_job *job, ct_richness richness, ct_result *result) {
    bool proved = !isnan(richness.breakpoints) || !isnan(richness.pseudo_dimension);
    double count = ct_job_number(job, CT_OPT_COUNT), epsilon = ct_job_number(job, CT_OPT_EPSILON);
    if (isnan(count) && isnan(epsilon))
        epsilon = usual_epsilon;
    if (proved && isnan(count))
        count = ct_worst_case_count(richness, epsilon, ct_job_delta(job));
    else if (proved)
        epsilon = ct_round_up(ct_worst_case_epsilon(richness, count, ct_job_delta(job)), 1e-3);
    ct_put_text(result, "family", job->family ? job->family->name : nullptr);
    ct_put_number(result, "confidence", ct_job_number(job, CT_OPT_CONFIDENCE));
    put_whole(result, "breakpoints", richness.breakpoints);
    put_whole(result, "pseudo_dimension_at_most", ct_pseudo_dimension_at_most(richness));
    put_whole(result, "instances", count);
    ct_put_number(result, "epsilon", epsilon);
    ct_put_number(result, "regret", 2 * epsilon);
    return isnan(epsilon) ? usual_epsilon : epsilon;
}

static ct_status put_shattered(const ct_tuning *t, ct_result *result) {
    ct_shattering *found = CT_NEW(ct_shattering, 1);
    ct_status status = found ? ct_shatter(t->all.curves, t->all.sample.count, found) : CT_NO_MEMORY;
    if (status == CT_OK) {
        ct_put_count(result, "pseudo_dimension_at_least", (size_t)found->count);
        ct_put(result, "shattered.instances", json_array());
        ct_put(result, "shattered.targets", json_array());
        for (int k = 0; k < found->count; k++) {
            ct_append(result, "shattered.instances",
                      ct_json_text(t->batch.records.items[found->instances[k]].name));
            ct_append(result, "shattered.targets", json_real(found->targets[k]));
        }
        for (int pattern = 0; pattern < 1 << found->count; pattern++)
            ct_append(result, "shattered.thetas", json_real(found->thetas[pattern]));
    }
    free(found);
    return status;
}

static ct_status put_pilot(ct_tuning *t, double epsilon, ct_result *result, ct_error *error) {
    CT_TRY(ct_tuning_sweep(t, error));
    CT_TRY(ct_tuning_lay_out(t));
    CT_TRY(ct_tuning_find_best(t, error));
    if (t->batch.stopped)
        return CT_STOPPED;
    ct_interval range;
    ct_sample sample = t->all.sample;
    sample.scoring.kind = ct_certified_score(t, &range);
    double regret = 2 * epsilon * (range.high - range.low);
    ct_put_count(result, "pilot.instances", sample.count);
    ct_put_text(result, "pilot.score", ct_score_name(sample.scoring.kind));
    ct_put_number(result, "pilot.regret", regret);
    put_whole(result, "pilot.instances_needed",
              ct_obstacle_to_proof(t, &t->batch)
                  ? NAN
                  : ct_instances_for_regret(&sample, range, ct_job_delta(t->job), t->best, t->best,
                                            regret));
    ct_batch_put_notes(&t->batch, result);
    return put_shattered(t, result);
}

ct_status ct_plan(ct_job *job, ct_result *result, ct_error *error) {
    bool has_pilot = job->paths.count || job->in_memory.count;
    ct_richness richness = {};
    CT_TRY(find_richness(job, has_pilot, &richness, error));
    double epsilon = put_worst_case(job, richness, result);
    if (!has_pilot)
        return CT_OK;
    ct_tuning t;
    ct_status status = ct_tuning_start(&t, job, error);
    if (status == CT_OK)
        status = put_pilot(&t, epsilon, result, error);
    ct_tuning_free(&t);
    return status;
}
