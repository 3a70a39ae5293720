/* Costs that need no program: from a table, or from a caller's function. */
#include "data/costs.h"
#include "io/hash_set.h"
#include "race/contest.h"
#include <assert.h>
#include <math.h>

static const ct_run_status statuses[] = {[CT_RAN_WELL] = CT_RUN_DONE,
                                         [CT_RAN_OUT_OF_TIME] = CT_RUN_TIMED_OUT,
                                         [CT_RAN_BADLY] = CT_RUN_CRASHED};

/* `costs` holds a negative infinity for a time-out, and NaN for any other failure. */
static ct_status look_up(void *user, ct_run *runs, size_t count, ct_error *error) {
    ct_contest *c = user;
    for (ct_run *run = runs; run < runs + count; run++) {
        size_t instance = c->order[run->position % c->rules.instances];
        run->cost = c->costs.items[instance * c->rules.candidates + run->candidate];
        run->status =
            statuses[isinf(run->cost) ? CT_RAN_OUT_OF_TIME : ct_ending_of_cost(run->cost, NAN)];
        ct_count_run(c, run);
        CT_TRY(ct_settle_cost(c, run, error));
    }
    return CT_OK;
}

static ct_status find_repeat(ct_contest *c, ct_run *run, size_t instance) {
    /* An instance is known by its fingerprint, and then by the first place at which that stood. */
    uint32_t first;
    if (!c->job->fingerprints)
        return CT_OK;
    size_t known = c->seen_instances.keys.count;
    CT_TRY(ct_names_add_number(&c->seen_instances, c->job->fingerprints[instance] >> 1, &first));
    if (first == known)
        CT_TRY(CT_PUSH(c->costs, (double)instance));
    run->repeated = c->costs.items[first] != (double)instance;
    return CT_OK;
}

static ct_status call_target(void *user, ct_run *runs, size_t count, ct_error *error) {
    ct_contest *c = user;
    const ct_job *job = c->job;
    for (ct_run *run = runs; run < runs + count; run++) {
        size_t instance = c->order[run->position % c->rules.instances];
        if (ct_should_stop(&job->runner.stop))
            return CT_STOPPED;
        CT_TRY(find_repeat(c, run, instance));
        run->cost =
            job->target(job->target_user, run->candidate, instance, ct_seed_at(c, run->position));
        if (job->runner.stop.requested)
            return CT_STOPPED;
        run->status = statuses[ct_ending_of_cost(run->cost, ct_job_number(job, CT_OPT_CUTOFF))];
        ct_count_run(c, run);
        CT_TRY(ct_settle_cost(c, run, error));
    }
    return CT_OK;
}

static ct_status load_costs(const ct_job *job, ct_costs **costs, ct_error *error) {
    const ct_matrix *matrix = job->matrix;
    ct_costs_options options = {
        ct_job_text(job, CT_OPT_COST_COLUMN), ct_job_number(job, CT_OPT_CUTOFF),
        ct_job_given(job, CT_OPT_MAXIMISE), ct_job_number(job, CT_OPT_MAXIMISE) != 0};
    if (ct_job_given(job, CT_OPT_TABLE))
        return ct_costs_read(ct_job_text(job, CT_OPT_TABLE), &options, costs, error);
    if (matrix &&
        (!matrix->doubles || matrix->starts || matrix->width != job->candidate_names.count))
        return ct_fail(error, CT_BAD_USAGE,
                       "a table needs a dense column of doubles for each candidate");
    return ct_costs_from_matrix(matrix ? matrix->doubles : nullptr, matrix ? matrix->rows : 0,
                                job->candidate_names.items, job->candidate_names.count, &options,
                                costs, error);
}

static ct_status take_costs(ct_contest *c, const ct_costs *costs, ct_error *error) {
    char digits[24];
    assert(costs);
    for (uint32_t k = 0; k < costs->candidates.keys.count; k++)
        CT_TRY(ct_candidates_name(&c->candidates, ct_names_text(&costs->candidates, k, digits),
                                  &(uint32_t){}, error));
    for (size_t cell = 0; cell < costs->instances.keys.count * c->candidates.list.count; cell++) {
        const double by_ending[] = {costs->cells[cell], -INFINITY, NAN};
        CT_TRY(CT_PUSH(c->costs, by_ending[costs->endings[cell]]));
    }
    for (size_t k = 0; k < costs->unused_columns.count; k++)
        ct_add_note(c->result, "the column '%s' was not used", costs->unused_columns.items[k]);
    if (costs->worst > costs->cutoff)
        ct_add_note(c->result, "costs are PAR10: a run that failed or reached %g counts as %g",
                    costs->cutoff, costs->worst);
    c->sign = costs->goal == CT_MAXIMISE ? -1 : 1;
    c->rules.instances = c->job->target ? c->job->target_instances : costs->instances.keys.count;
    if (!isnan(costs->worst))
        c->rules.range = (ct_interval){0, costs->worst};
    return CT_OK;
}

ct_status ct_prepare_table(ct_contest *c, ct_error *error) {
    ct_costs *costs = nullptr;
    CT_TRY(load_costs(c->job, &costs, error));
    ct_status status = take_costs(c, costs, error);
    ct_costs_free(costs);
    c->rules.exhaustive = !c->job->target && !ct_job_given(c->job, CT_OPT_RUNS);
    c->rules.evaluate = c->job->target ? call_target : look_up;
    return status;
}
