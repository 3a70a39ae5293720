/* A program's runs in a contest: taken from the record, or done and put into it. */
#include "race/contest.h"
#include "race/record.h"
#include <math.h>

/* With no cutoff, a run is taken to hang once it is this much longer than any that has ended. */
constexpr double least_patience = 60;
constexpr double patience_factor = 100;

static size_t instance_number(const ct_contest *c, const ct_run *run) {
    return c->testing ? run->position : c->order[run->position % c->training.count];
}

static ct_race_instance *instance_of(const ct_contest *c, const ct_run *run) {
    return &(c->testing ? c->test : c->training).items[instance_number(c, run)];
}

ct_call ct_call_of(const ct_contest *c, const ct_run *run) {
    ct_call call = {&c->candidates, run->candidate, &c->switches[run->candidate],
                    &instance_of(c, run)->words, .seed = ct_seed_at(c, run->position)};
    /* irace numbers its test instances 1t, 2t and so on. */
    ct_format(call.instance_id.text, sizeof call.instance_id.text, "%zu%s",
              instance_number(c, run) + 1, c->testing && c->program.is_runner ? "t" : "");
    return call;
}

ct_status ct_execute_run(ct_contest *c, ct_run *run, ct_run_report *report, ct_error *error) {
    ct_call call = ct_call_of(c, run);
    return ct_program_run(&c->program, &call, run, report, error);
}

/* With `fresh` NULL, looks the run up; else records it. */
static ct_status use_record(ct_contest *c, ct_run *run, const ct_run_report *fresh,
                            ct_error *error) {
    const ct_race_instance *instance = instance_of(c, run);
    char *switches = ct_words_join(&c->switches[run->candidate]),
         *path = ct_words_join(&instance->words);
    ct_run_key key = {c->candidates.list.items[run->candidate].name, switches, path,
                      ct_seed_at(c, run->position), instance->fingerprint};
    bool outdated = false;
    ct_status status = CT_NO_MEMORY;
    if (switches && path)
        status = fresh ? ct_record_add(c->record, &key, run, error)
                       : ct_record_find(c->record, &key, run, &outdated, error);
    c->runs_outdated += outdated && !c->checking;
    if (run->status == CT_RUN_CRASHED && !*c->first_failure && !c->checking)
        ct_format(c->first_failure, sizeof c->first_failure, "'%s' on %s: %s", key.candidate,
                  instance->words.items[0], fresh ? fresh->ending : "as recorded");
    free(switches);
    free(path);
    return status;
}

static ct_status record_run(ct_contest *c, ct_run *run, const ct_run_report *report,
                            ct_error *error) {
    if (c->checking)
        return CT_OK;
    CT_TRY(use_record(c, run, report, error));
    ct_count_run(c, run);
    return CT_OK;
}

static bool awaits_evaluator(const ct_contest *c, const ct_run *run) {
    return c->program.call.evaluator && run->status == CT_RUN_DONE && !run->replayed;
}

ct_status ct_finish_run(ct_contest *c, ct_run *run, const ct_run_report *report, ct_error *error) {
    if (run->status == CT_RUN_DONE && report->wall_seconds > c->longest) {
        c->longest = report->wall_seconds;
        c->program.patience = fmax(least_patience, patience_factor * c->longest);
    }
    return awaits_evaluator(c, run) ? CT_OK : record_run(c, run, report, error);
}

static void forget(ct_run *run) {
    *run = (ct_run){run->candidate, run->position, run->cap, .repeated = run->repeated};
}

ct_status ct_find_runs(void *contest, ct_run *runs, size_t count, ct_error *error) {
    ct_contest *c = contest;
    for (ct_run *run = runs; run < runs + count; run++) {
        ct_race_instance *instance = instance_of(c, run);
        bool is_new = !instance->repeated;
        if (!instance->met)
            CT_TRY(ct_race_instance_meet(instance, c->program.folder, &c->seen_instances, &is_new));
        instance->met = true;
        run->repeated = instance->repeated = !is_new;
        CT_TRY(use_record(c, run, nullptr, error));
        /* A run that was cut sooner than it would be now tells too little. */
        if (run->status == CT_RUN_CUT && isinf(run->cap))
            forget(run);
    }
    return CT_OK;
}

/* The evaluator is called for each run on an instance, once all of them have ended. */
static ct_status run_and_evaluate(ct_contest *c, ct_run *runs, size_t count, ct_error *error) {
    ct_status status = ct_dispatch_runs(c, runs, count, error);
    for (ct_run *run = runs; run < runs + count; run++) {
        if (!awaits_evaluator(c, run))
            continue;
        ct_call call = ct_call_of(c, run);
        ct_run_report report = {};
        if (status == CT_OK)
            status = ct_program_evaluate(&c->program, &call, runs, count, run, &report, error);
        if (status == CT_OK)
            status = record_run(c, run, &report, error);
        else
            forget(run);
    }
    return status;
}

ct_status ct_do_runs(void *contest, ct_run *runs, size_t count, ct_error *error) {
    ct_contest *c = contest;
    if (!c->program.call.evaluator)
        return ct_dispatch_runs(c, runs, count, error);
    ct_run *group = CT_NEW(ct_run, count);
    ct_status status = group ? CT_OK : CT_NO_MEMORY;
    for (size_t first = 0; status == CT_OK && first < count; first++) {
        if (runs[first].status != CT_RUN_PENDING)
            continue;
        size_t size = 0, position = runs[first].position;
        for (size_t i = 0; i < count; i++)
            if (runs[i].position == position)
                group[size++] = runs[i];
        status = run_and_evaluate(c, group, size, error);
        for (size_t i = count; i-- > 0;)
            if (runs[i].position == position)
                runs[i] = group[--size];
    }
    free(group);
    return status;
}

ct_status ct_get_program_costs(void *contest, ct_run *runs, size_t count, ct_error *error) {
    ct_contest *c = contest;
    CT_TRY(ct_find_runs(c, runs, count, error));
    for (size_t i = 0; i < count; i++)
        if (runs[i].status != CT_RUN_PENDING)
            ct_count_run(c, &runs[i]);
    ct_status status = ct_do_runs(c, runs, count, error);
    for (size_t i = 0; i < count && (status == CT_OK || status == CT_STOPPED); i++)
        CT_TRY(ct_settle_cost(c, &runs[i], error));
    return status;
}
