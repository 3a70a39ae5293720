/* Costs that are already known: a CSV table, long or wide; ASlib's algorithm_runs.arff; or a
 * matrix. */
#include "io/paths.h"
#include "io/table.h"
#include "race/contest.h"
#include <math.h>

typedef struct entry {
    uint32_t instance, candidate;
    double cost;
} entry;

typedef struct results {
    ct_contest *contest;
    ct_table table;
    ct_names instances;
    CT_VECTOR(entry) entries;
} results;

static ct_status add_entry(results *r, const char *instance, const char *candidate,
                           size_t cost_column, const char *status) {
    const char *cell = ct_table_cell(&r->table, cost_column);
    entry e = {.cost = INFINITY};
    if (!*instance || !*candidate)
        return ct_input_fail(r->table.input, "the instance or the configuration is missing");
    CT_TRY(ct_names_add(&r->instances, instance, &e.instance));
    CT_TRY(ct_candidates_name(&r->contest->candidates, candidate, &e.candidate,
                              r->table.input->error));
    /* A time-out keeps its recorded cost, such as the cutoff or a multiple of it. */
    bool failed =
        ct_choice_index("inf|+inf|infinity|nan|crash|crashed|timeout", cell, strlen(cell)) >= 0 ||
        (*status &&
         ct_choice_index("ok|done|success|timeout|sat|unsat", status, strlen(status)) < 0) ||
        (*cell == '?' && ct_same_word(status, "timeout"));
    if (!failed)
        CT_TRY(ct_table_number(&r->table, cost_column, "the cost", -1e100, 1e100, &e.cost));
    return CT_PUSH(r->entries, e);
}

static ct_status read_long(results *r, const int *columns, int status_column) {
    ct_table *t = &r->table;
    for (;;) {
        CT_TRY(ct_table_next(t));
        if (!t->cells.count)
            return CT_OK;
        CT_TRY(add_entry(r, ct_table_cell(t, (size_t)columns[0]),
                         ct_table_cell(t, (size_t)columns[1]), (size_t)columns[2],
                         status_column < 0 ? "" : ct_table_cell(t, (size_t)status_column)));
    }
}

static ct_status read_wide(results *r, int instance_column) {
    ct_table *t = &r->table;
    ct_candidates *candidates = &r->contest->candidates;
    ct_table_trim(t, 1);
    size_t width = t->cells.count;
    for (size_t column = 0; column < width; column++) {
        uint32_t index = 0;
        size_t before = candidates->list.count;
        if ((int)column != instance_column)
            CT_TRY(ct_candidates_name(candidates, t->cells.items[column], &index, t->input->error));
        if ((int)column != instance_column && (index < before || !*t->cells.items[column]))
            return ct_input_fail(t->input,
                                 "each configuration needs a name of its own in the header");
    }
    for (;;) {
        CT_TRY(ct_table_next_item(t));
        if (!t->cells.count)
            return CT_OK;
        ct_table_trim(t, width);
        if (t->cells.count > width)
            return ct_input_fail(t->input, "%zu cells, where the header has %zu", t->cells.count,
                                 width);
        for (size_t column = 0, c = 0; column < width; column++)
            if ((int)column != instance_column)
                CT_TRY(add_entry(r, ct_table_cell(t, (size_t)instance_column),
                                 candidates->list.items[c++].name, column, ""));
    }
}

static ct_status read_csv(results *r, ct_input *input) {
    static const char *const header[] = {"instance|instanceid|problem|dataset|file",
                                         "configuration|config|candidate|algorithm|solver",
                                         "cost|runtime|time|value|result|objective|loss"};
    int columns[3];
    bool found;
    CT_TRY(ct_table_open(&r->table, input, "#"));
    CT_TRY(ct_table_seek_header(&r->table, header, 3, columns, &found));
    if (found)
        return read_long(r, columns, ct_table_column(&r->table, "status|runstatus"));
    CT_TRY(ct_table_seek_header(&r->table, header, 1, columns, &found));
    if (!found)
        CT_TRY(ct_table_next(&r->table));
    if ((!found && (!r->table.cells.count || *r->table.cells.items[0])) ||
        ct_table_column(&r->table, header[1]) >= 0)
        return ct_input_refuse(input, CT_BAD_INPUT,
                               "expected the columns instance, configuration and cost; or "
                               "instance, and one for each configuration");
    return read_wide(r, found ? columns[0] : 0);
}

/* ASlib says in description.txt, beside the runs, whether the first measure is to be maximised. */
static ct_status read_direction(results *r, ct_input *runs, bool sounds_like_a_reward) {
    const char *path = ct_input_path(runs);
    char *beside = ct_format_new("%.*sdescription.txt", (int)(ct_base_name(path) - path), path);
    ct_input input = {};
    ct_status status = beside ? ct_input_open(&input, beside, nullptr, nullptr) : CT_NO_MEMORY;
    const char *key = status == CT_OK ? strstr(input.stream->buffer, "maximize:") : nullptr;
    if (key && ct_starts_with(key + 9 + strspn(key + 9, " \t\r\n-['\""), "true"))
        r->contest->sign = -1;
    ct_input_close(&input);
    free(beside);
    if (!key && sounds_like_a_reward && !ct_job_given(r->contest->job, CT_OPT_MAXIMISE))
        return ct_input_refuse(
            runs, CT_BAD_INPUT,
            "its measure sounds like one to maximise; say --maximise, or --maximise=false");
    return status == CT_NO_MEMORY ? status : CT_OK;
}

static ct_status read_arff(results *r, ct_input *input) {
    int columns[3] = {-1, -1, -1}, status_column = -1, count = 0;
    bool reward = false;
    for (char *line;;) {
        CT_TRY(ct_input_content_line(input, "%", &line));
        if (!line || ct_starts_with(line, "@data"))
            break;
        if (!ct_starts_with(line, "@attribute"))
            continue;
        line += 10 + strspn(line + 10, " \t'\"");
        line[strcspn(line, " \t'\"")] = '\0';
        int role =
            ct_choice_index("instance_id|algorithm|runstatus|repetition", line, strlen(line));
        int *column = role == 2                                    ? &status_column
                      : role == 3 || (role < 0 && columns[2] >= 0) ? &(int){}
                                                                   : &columns[role < 0 ? 2 : role];
        reward |=
            column == &columns[2] && (ct_contains(line, "accuracy") || ct_contains(line, "score"));
        *column = count++;
    }
    if (columns[0] < 0 || columns[1] < 0 || columns[2] < 0)
        return ct_input_fail(input,
                             "expected the attributes instance_id and algorithm, and a measure");
    CT_TRY(read_direction(r, input, reward));
    CT_TRY(ct_table_open(&r->table, input, "%"));
    return read_long(r, columns, status_column);
}

/* Repeated runs of a configuration on an instance are averaged: they are not new instances. */
static ct_status lay_out(results *r, ct_input *input) {
    ct_contest *c = r->contest;
    size_t width = c->candidates.list.count, cells = r->instances.keys.count * width;
    if (!cells || cells > r->entries.count + 1000000)
        return ct_input_refuse(
            input, CT_BAD_INPUT,
            "every configuration needs a cost on every instance, and there are only %zu",
            r->entries.count);
    uint32_t *counts = CT_ZEROED(uint32_t, cells);
    ct_status status = counts && (c->costs.items = CT_ZEROED(double, cells)) ? CT_OK : CT_NO_MEMORY;
    for (size_t i = 0; status == CT_OK && i < r->entries.count; i++) {
        size_t cell = r->entries.items[i].instance * width + r->entries.items[i].candidate;
        c->costs.items[cell] += r->entries.items[i].cost;
        counts[cell]++;
    }
    char digits[24];
    for (size_t cell = 0; status == CT_OK && cell < cells; cell++) {
        if (counts[cell])
            c->costs.items[cell] /= counts[cell];
        else
            status =
                ct_input_refuse(input, CT_BAD_INPUT,
                                "'%s' has no cost on '%s'; leaving that out could bias the result, "
                                "so fill it in (inf for a failure) or remove the instance",
                                c->candidates.list.items[cell % width].name,
                                ct_names_text(&r->instances, (uint32_t)(cell / width), digits));
    }
    c->costs.count = cells;
    free(counts);
    return status;
}

static ct_status read_results(ct_contest *c, const char *path, ct_error *error) {
    results r = {c};
    ct_input input;
    ct_status status = ct_input_open(&input, path, &c->job->stop, error);
    if (status == CT_OK)
        status = ct_contains(input.stream->buffer, "@attribute") ? read_arff(&r, &input)
                                                                 : read_csv(&r, &input);
    if (status == CT_OK)
        status = lay_out(&r, &input);
    ct_table_close(&r.table);
    ct_input_close(&input);
    ct_names_free(&r.instances);
    free(r.entries.items);
    return status;
}

static ct_status evaluate(void *user, ct_run *runs, size_t count, ct_error *error) {
    ct_contest *c = user;
    const ct_job *job = c->job;
    for (ct_run *run = runs; run < runs + count; run++) {
        size_t instance = c->order[run->position % c->rules.instances];
        if (job->target && ct_should_stop(&job->stop))
            return CT_STOPPED;
        run->cost = job->target ? job->target(job->target_user, run->candidate, instance,
                                              ct_seed_at(c, run->position))
                                : c->costs.items[instance * c->rules.candidates + run->candidate];
        if (job->target && job->stop.requested)
            return CT_STOPPED;
        run->status = !isfinite(run->cost)                             ? CT_RUN_CRASHED
                      : run->cost >= ct_job_number(job, CT_OPT_CUTOFF) ? CT_RUN_TIMED_OUT
                                                                       : CT_RUN_DONE;
        ct_count_run(c, run);
        CT_TRY(ct_settle_cost(c, run, error));
    }
    return CT_OK;
}

ct_status ct_prepare_table(ct_contest *c, ct_error *error) {
    const ct_job *job = c->job;
    const ct_matrix *matrix = job->matrix;
    for (size_t i = 0; i < job->candidate_names.count; i++)
        CT_TRY(ct_candidates_name(&c->candidates, job->candidate_names.items[i], &(uint32_t){},
                                  error));
    if (ct_job_given(job, CT_OPT_TABLE))
        CT_TRY(read_results(c, ct_job_text(job, CT_OPT_TABLE), error));
    else if (!c->candidates.list.count || c->candidates.list.count != job->candidate_names.count ||
             (matrix &&
              (!matrix->doubles || matrix->starts || matrix->width != c->candidates.list.count)))
        return ct_fail(error, CT_BAD_USAGE,
                       "each candidate needs a name of its own, and a table a dense column of "
                       "doubles for each");
    for (size_t cell = 0; matrix && cell < matrix->rows * matrix->width; cell++)
        CT_TRY(CT_PUSH(c->costs, matrix->doubles[cell]));
    c->rules.instances =
        job->target ? job->target_instances : c->costs.count / c->candidates.list.count;
    c->rules.exhaustive = !job->target && !ct_job_given(job, CT_OPT_RUNS);
    c->rules.evaluate = evaluate;
    if (ct_job_given(job, CT_OPT_CUTOFF) && c->sign < 0)
        return ct_fail(
            error, CT_BAD_USAGE,
            "here --cutoff is the greatest cost; for values to maximise, give --cost-range");
    if (ct_job_given(job, CT_OPT_CUTOFF))
        c->rules.range = (ct_interval){0, ct_job_number(job, CT_OPT_CUTOFF)};
    return CT_OK;
}
