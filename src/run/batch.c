#include "run/batch.h"

#include "base/text.h"
#include "run/sharing.h"
#include <math.h>
#include <omp.h>

typedef struct thread {
    ct_sharing *sharing;
    ct_worker worker;
    double covered, last_look; /* what has been counted of the instance at hand, and when */
} thread;

/* Call it with the lock held. */
static void count_progress(thread *t, double covered, double now) {
    ct_batch *batch = t->sharing->batch;
    batch->fraction = batch->fraction + t->worker.share * (covered - t->covered);
    batch->work_seconds = batch->work_seconds + (now - t->last_look);
    t->covered = covered;
    t->last_look = now;
    ct_report_progress(t->sharing->runner, batch->records.count, batch->fraction);
}

/* Counts the part of a long curve that is done, so that the time left shows early. */
static bool watch_curve(void *watcher, double theta) {
    thread *t = watcher;
    ct_sharing *s = t->sharing;
    double now = ct_now();
    if (now < t->last_look + 0.002)
        return false;
    double part = (double)t->worker.setting + ct_axis_place(t->worker.range, theta);
    pthread_mutex_lock(&s->lock);
    count_progress(t, part / (double)CT_MAX(t->worker.setting_count, 1), now);
    pthread_mutex_unlock(&s->lock);
    return s->batch->abandon && s->batch->abandon(s->context);
}

/* After success the record is the batch's. */
static ct_status keep(thread *t, const ct_item *item, ct_record *record, ct_error *error) {
    ct_sharing *s = t->sharing;
    ct_status status = CT_OK;
    pthread_mutex_lock(&s->lock);
    for (int i = 0; status == CT_OK && i < CT_MOST_NOTES; i++)
        status = ct_records_note(&s->batch->records, record, item->notes[i]);
    if (status == CT_OK && s->batch->kept)
        status = s->batch->kept(s->context, record, false, error);
    if (status == CT_OK)
        status = s->helps ? ct_sharing_send_record(s, record) : CT_PUSH(s->batch->records, *record);
    count_progress(t, 1, ct_now());
    pthread_mutex_unlock(&s->lock);
    if (status == CT_OK && s->helps)
        ct_record_free(record);
    return status;
}

static ct_status is_ours(ct_sharing *s, ct_place place, bool *ours) {
    *ours = !s->source.by_instance;
    if (*ours)
        return CT_OK;
    if (s->leads || s->helps)
        return ct_sharing_take_instance(s, place, ours);
    *ours = ((size_t)place.input + place.entry + place.part) % s->shard.count == s->shard.index;
    return CT_OK;
}

static ct_status process(thread *t, ct_item *item, ct_error *error) {
    ct_sharing *s = t->sharing;
    t->worker.share = item->share;
    t->covered = 0;
    t->last_look = ct_now();
    ct_record record = {item->name,
                        item->place,
                        .turn = item->turn,
                        .fingerprint = item->fingerprint,
                        .in_memory = item->in_memory,
                        .optimum = item->optimum,
                        .instance = s->batch->keeps_instances ? item->instance : nullptr};
    item->name = nullptr;
    ct_set_instance_at_hand(record.name);
    ct_status status = ct_should_stop(&s->runner->stop) ? CT_STOPPED : CT_OK;
    if (status == CT_OK && s->work)
        status = s->work(s->context, &t->worker, item->instance, &record, error);
    if (status != CT_OK) {
        ct_error cause = *error;
        (void)ct_fail(error, status, "%s: %s", record.name, cause.message);
    } else
        status = keep(t, item, &record, error);
    if (status != CT_OK)
        ct_record_free(&record);
    else if (s->batch->keeps_instances)
        item->instance = nullptr;
    return status;
}

static void work_through(ct_sharing *s) {
    thread t = {s};
    ct_error error = {};
    ct_item item = {};
    ct_status status =
        ct_worker_start(&t.worker, &s->source.instances->heuristic, &s->runner->stop);
    t.worker.checks_curves &= !s->batch->trusts_curves;
    t.worker.tracer.watch = watch_curve;
    t.worker.tracer.watcher = &t;
    while (status == CT_OK && (status = ct_source_next(&s->source, &item, &error)) == CT_OK &&
           item.instance) {
        bool ours;
        if ((status = is_ours(s, item.place, &ours)) == CT_OK && ours)
            status = process(&t, &item, &error);
        ct_item_free(&item, s->source.family);
    }
    if (status != CT_OK)
        ct_sharing_fail(s, item.turn, item.place, status, &error);
    ct_worker_free(&t.worker);
    ct_set_instance_at_hand("");
}

/* Returns false, and keeps all, if there is no prefix. */
static bool keep_prefix(ct_batch *batch, size_t first_undone) {
    size_t kept = 0;
    ct_record *records = batch->records.items;
    for (size_t i = 0; i < batch->records.count; i++) {
        ct_record record = records[i];
        if (record.turn < first_undone) {
            records[i] = records[kept];
            records[kept++] = record;
        }
    }
    while (kept && batch->records.count > kept)
        ct_record_free(&records[--batch->records.count]);
    return kept > 0;
}

static ct_status conclude(ct_sharing *s, ct_error *error) {
    ct_batch *batch = s->batch;
    const char *why_stopped = s->runner->stop.requested ? "stopped" : "the budget ran out";
    batch->records.passed = s->source.list.passed;
    if (s->source.by_instance && (s->helps || s->shard.index > 0))
        batch->records.passed.count = 0;
    ct_passed_over_merge(&batch->records.passed, &s->passed_elsewhere);
    s->source.streamed |= s->streamed_elsewhere;
    batch->is_sample = s->source.is_sample;
    CT_TRY(s->source.asked);
    if (s->helps)
        return ct_sharing_sign_off(s);
    if (s->failure.status != CT_OK)
        return ct_fail(error, s->failure.status, "%s", s->failure.message);
    if (batch->keeps_instances && batch->stopped)
        return ct_fail(error, CT_STOPPED, "%s before the instances were read", why_stopped);
    if (batch->records.count) {
        batch->fair =
            !batch->stopped || (!s->source.streamed && keep_prefix(batch, s->first_undone));
        if (!batch->stopped)
            batch->available = batch->records.count;
        else if (!s->source.streamed)
            batch->available = s->source.input_count;
        ct_records_sort(&batch->records);
        return CT_OK;
    }
    if (batch->stopped)
        return ct_fail(error, CT_STOPPED, "%s before any instance was done", why_stopped);
    if (s->shard.count > 1)
        return CT_OK;
    if (!batch->records.passed.count)
        return ct_fail(error, CT_BAD_INPUT, "found no files to read");
    return ct_fail(error, CT_BAD_INPUT, "found no %s instance; passed over %zu file%s, such as %s",
                   s->source.family->name, batch->records.passed.count,
                   ct_plural((double)batch->records.passed.count), batch->records.passed.example);
}

ct_status ct_batch_run(ct_batch *batch, ct_runner *runner, ct_inputs inputs, ct_work work,
                       void *context, ct_error *error) {
    ct_sharing s = {.batch = batch,
                    .runner = runner,
                    .work = work,
                    .context = context,
                    .first_undone = SIZE_MAX,
                    .shard = inputs.shard,
                    .leads = inputs.team && inputs.team->rank == 0,
                    .helps = inputs.team && inputs.team->rank > 0};
    ct_status status = ct_source_open(&s.source, inputs, &runner->stop, error);
    if (status == CT_OK && batch->listed)
        status = batch->listed(context, s.source.names_hash, error);
    if (status == CT_OK) {
        s.source.ask_turns = s.helps && !s.source.by_instance ? ct_sharing_ask_turns : nullptr;
        s.source.asker = &s;
        pthread_mutex_init(&s.lock, nullptr);
#pragma omp parallel num_threads(ct_runner_threads(runner) + s.leads)
        (s.leads && omp_get_thread_num() == 0 ? ct_sharing_lead : work_through)(&s);
        pthread_mutex_destroy(&s.lock);
        status = conclude(&s, error);
    }
    ct_source_close(&s.source);
    ct_names_free(&s.taken);
    free(s.message.items);
    free(s.outbox.items);
    return status;
}
