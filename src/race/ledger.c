/* Finished runs: counted, put into the record, and found there again. */
#include "race/session.h"
#include <math.h>
#include <string.h>

ct_status ct_keep_text(ct_session *s, const char *text, const char **kept) {
    return (*kept = ct_arena_copy(s->kept, text, strlen(text))) ? CT_OK : CT_NO_MEMORY;
}

void ct_count_run(ct_session *s, const ct_run *run, double seconds) {
    ct_usage *usage = run->candidate ? &s->of_others : &s->of_default;
    *usage = (ct_usage){usage->runs + 1, usage->seconds + seconds, usage->effort + run->effort};
    s->counts[run->status] += run->instance < s->target->instances;
    s->outcome->runs_replayed += run->replayed;
    s->runs_done++;
    /* A look at the clock takes longer than one at a table. */
    if (s->target->table && s->runs_done % 1024)
        return;
    double fraction = (double)s->runs_done / s->planned_runs;
    if (ct_has_budget(s->runner))
        fraction = fmax(fraction, (ct_now() - s->runner->started) / s->runner->budget);
    ct_report_progress(s->runner, s->runs_done, fraction);
}

static const ct_words *words_of(const ct_session *s, const ct_run *run) {
    const ct_target *target = s->target;
    return target->instance_words ? target->instance_words(target->self, run->instance) : nullptr;
}

/* The first by candidate and instance, as threads end their runs in any order. */
static void note_crash(ct_session *s, const ct_run *run, const char *ending) {
    const ct_words *words = words_of(s, run);
    uint64_t place = (uint64_t)run->candidate << 32 | run->instance;
    if (run->status != CT_RUN_CRASHED || !words || s->checking ||
        (*s->first_crash && place >= s->first_crash_place))
        return;
    s->first_crash_place = place;
    ct_format(s->first_crash, sizeof s->first_crash, "'%s' on %s: %s",
              ct_candidate_name(s->candidates, run->candidate), words->items[0], ending);
}

/* Looks a pending run up, or adds a finished one. */
static ct_status use_record(ct_session *s, ct_run *run, ct_error *error) {
    const ct_candidate *candidate = &s->candidates->list.items[run->candidate];
    const ct_words *words = words_of(s, run);
    const uint64_t *fingerprints = s->target->fingerprints;
    char *switches;
    CT_TRY(ct_candidate_line(&s->candidates->space, candidate, &switches, error));
    char *instance = words ? ct_words_join(words) : ct_format_new("%u", run->instance);
    ct_run_key key = {candidate->name, switches, instance, run->seed,
                      fingerprints ? fingerprints[run->instance] : 0};
    bool outdated = false;
    ct_status status = CT_NO_MEMORY;
    if (instance && run->status == CT_RUN_PENDING)
        status = ct_record_find(s->record, &key, run, &outdated, error);
    else if (instance)
        status = ct_record_add(s->record, &key, run, error);
    s->outcome->runs_outdated += outdated && !s->checking;
    free(switches);
    free(instance);
    return status;
}

ct_status ct_find_runs(ct_session *s, ct_run *runs, size_t count, ct_error *error) {
    for (ct_run *run = runs; s->record && run < runs + count; run++) {
        CT_TRY(use_record(s, run, error));
        note_crash(s, run, "as recorded");
        /* A run that was cut sooner than it would be now tells too little. */
        if (run->status == CT_RUN_CUT && isinf(run->cap))
            *run = ct_run_anew(run);
    }
    return CT_OK;
}

ct_status ct_enter_run(ct_session *s, ct_run *run, const ct_run_report *report, ct_error *error) {
    if (s->checking)
        return CT_OK;
    if (s->record)
        CT_TRY(use_record(s, run, error));
    note_crash(s, run, report->ending);
    s->bad_exits[report->bad_exit] += run->status == CT_RUN_CRASHED;
    ct_count_run(s, run, report->wall_seconds);
    return CT_OK;
}
