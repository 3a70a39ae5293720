/* Hands a program's runs to threads, and to other ranks, as they come free. */
#include "run/messages.h"
#include "race/contest.h"
#include <math.h>
#include <omp.h>

typedef struct queue {
    ct_contest *contest;
    ct_run *runs;
    size_t count;
    atomic_size_t next;
    atomic_int status;
    ct_error *error;
} queue;

static void conclude(queue *q, ct_run *run, const ct_run_report *report, ct_status outcome,
                     ct_error *own) {
#pragma omp critical(ct_race_runs)
    {
        outcome = outcome == CT_OK ? ct_finish_run(q->contest, run, report, own) : outcome;
        if (outcome != CT_OK && (q->status == CT_OK || q->status == CT_STOPPED)) {
            q->status = (int)outcome;
            *q->error = *own;
        }
    }
}

static ct_run *next_run(queue *q) {
    for (size_t i; q->status == CT_OK && (i = q->next++) < q->count;) {
        if (q->runs[i].status != CT_RUN_PENDING)
            continue;
        if (!ct_should_stop(&q->contest->job->stop))
            return &q->runs[i];
        conclude(q, nullptr, nullptr, CT_STOPPED, &(ct_error){});
    }
    return nullptr;
}

static void run_here(queue *q) {
    for (ct_run *run; (run = next_run(q));) {
        ct_error own = {};
        ct_run_report report = {};
        conclude(q, run, &report, ct_execute_run(q->contest, run, &report, &own), &own);
    }
}

/* Returns whether there was a run for that rank. */
static bool send_run(queue *q, int rank, ct_bytes *message) {
    const ct_contest *c = q->contest;
    ct_run *run = next_run(q);
    if (!run)
        return false;
    ct_message_start(message, CT_ASKS_RUN);
    ct_add_word(message, (size_t)(run - q->runs));
    ct_add_word(message, run->candidate);
    ct_add_word(message, run->position);
    ct_add_real(message, run->cap);
    ct_add_word(message, c->testing);
    ct_add_real(message, c->program.patience);
    ct_add_real(message, c->job->stop.deadline > 0 ? c->job->stop.deadline - ct_now() : INFINITY);
    ct_status status = ct_message_send(c->job, rank, message);
    if (status != CT_OK)
        conclude(q, nullptr, nullptr, status, &(ct_error){});
    return status == CT_OK;
}

static ct_status run_for_leader(ct_contest *c, ct_bytes *message) {
    ct_run run = {};
    ct_run_report report = {};
    ct_error error = {};
    size_t index = ct_take_word(message);
    run.candidate = (uint32_t)ct_take_word(message);
    run.position = (uint32_t)ct_take_word(message);
    run.cap = ct_take_real(message);
    c->testing = ct_take_word(message);
    c->program.patience = ct_take_real(message);
    double seconds_left = ct_take_real(message);
    c->job->stop.deadline = isinf(seconds_left) ? 0 : ct_now() + seconds_left;
    ct_status status = ct_execute_run(c, &run, &report, &error);
    ct_message_start(message, CT_SAYS_RESULT);
    ct_add_error(message, status, &error);
    ct_add_word(message, index);
    ct_add_word(message, run.status);
    ct_add_real(message, run.cost);
    ct_add_real(message, run.effort);
    ct_add_real(message, report.wall_seconds);
    ct_add_text(message, report.ending);
    return ct_message_send(c->job, 0, message);
}

static void take_result(queue *q, ct_bytes *message) {
    ct_error own;
    ct_run_report report = {};
    ct_run *run = nullptr;
    if (ct_take_error(message, &own) == CT_OK) {
        run = &q->runs[ct_take_word(message)];
        run->status = (ct_run_status)ct_take_word(message);
        run->cost = ct_take_real(message);
        run->effort = ct_take_real(message);
        report.wall_seconds = ct_take_real(message);
        ct_format(report.ending, sizeof report.ending, "%s", ct_take_text(message));
    }
    conclude(q, run, &report, own.status, &own);
}

static void run_elsewhere(queue *q) {
    const ct_job *job = q->contest->job;
    ct_bytes message = {};
    int busy = 0;
    for (int rank = 1; rank < job->team->size; rank++)
        busy += send_run(q, rank, &message);
    for (int from; busy > 0; busy += send_run(q, from, &message) - 1) {
        ct_message_kind kind;
        if (ct_message_wait(job, &message, &from, &kind) != CT_OK) {
            conclude(q, nullptr, nullptr, CT_NO_MEMORY, &(ct_error){});
            break;
        }
        take_result(q, &message);
    }
    free(message.items);
}

ct_status ct_dispatch_runs(ct_contest *c, ct_run *runs, size_t count, ct_error *error) {
    queue q = {c, runs, count, .error = error};
    bool leads = c->job->team != nullptr;
#pragma omp parallel num_threads(ct_job_threads(c->job) + leads)
    (leads && omp_get_thread_num() == 0 ? run_elsewhere : run_here)(&q);
    return (ct_status)q.status;
}

ct_status ct_serve_runs(ct_contest *c) {
    ct_bytes message = {};
    ct_message_kind kind;
    ct_status status;
    while ((status = ct_message_wait(c->job, &message, &(int){}, &kind)) == CT_OK &&
           kind == CT_ASKS_RUN && (status = run_for_leader(c, &message)) == CT_OK)
        continue;
    free(message.items);
    return status;
}

ct_status ct_dismiss_helpers(const ct_job *job) {
    ct_bytes message = {};
    ct_status status = CT_OK;
    ct_message_start(&message, CT_SAYS_DONE);
    for (int rank = 1; status == CT_OK && job->team && rank < job->team->size; rank++)
        status = ct_message_send(job, rank, &message);
    free(message.items);
    return status;
}
