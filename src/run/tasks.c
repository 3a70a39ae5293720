#include "run/tasks.h"

#include "run/messages.h"
#include <assert.h>
#include <math.h>
#include <omp.h>
#include <pthread.h>
#include <string.h>

typedef struct queue {
    ct_runner *runner;
    const ct_task_kind *kind;
    char *tasks;
    size_t count;
    atomic_size_t next;
    atomic_bool ended;
    pthread_mutex_t lock;
    ct_status status;
    size_t failed; /* the task that `status` is from */
    ct_error *error;
} queue;

static void *task_at(const queue *q, size_t index) {
    assert(index < q->count);
    return q->tasks + index * q->kind->size;
}

/* Whatever the threads' timing, a failure goes before a stop, and an earlier task before a later.
 */
static bool goes_first(const queue *q, size_t index, ct_status status) {
    if (q->status == CT_OK)
        return true;
    if ((q->status == CT_STOPPED) != (status == CT_STOPPED))
        return q->status == CT_STOPPED;
    return index < q->failed;
}

static void conclude(queue *q, size_t index, ct_status status, ct_error *error) {
    if (status == CT_OK && !q->kind->finished)
        return;
    pthread_mutex_lock(&q->lock);
    if (status == CT_OK)
        status = q->kind->finished(q->kind->context, task_at(q, index), error);
    if (status != CT_OK && goes_first(q, index, status)) {
        q->ended = true;
        q->status = status;
        q->failed = index;
        *q->error = *error;
    }
    pthread_mutex_unlock(&q->lock);
}

static bool claim(queue *q, size_t *index) {
    if (q->ended || (*index = q->next++) >= q->count)
        return false;
    if (!ct_should_stop(&q->runner->stop))
        return true;
    conclude(q, *index, CT_STOPPED, &(ct_error){});
    return false;
}

static void work_here(queue *q, int thread) {
    ct_error error = {};
    for (size_t index; claim(q, &index);) {
        ct_status status = q->kind->work(q->kind->context, thread, task_at(q, index), &error);
        conclude(q, index, status, &error);
    }
}

/* Returns whether that rank now has a task. */
static bool hand_out(queue *q, int rank, ct_bytes *message) {
    size_t index;
    if (!claim(q, &index))
        return false;
    double deadline = q->runner->stop.deadline;
    ct_message_start(message, CT_ANSWERS);
    ct_add_word(message, index);
    ct_add_real(message, deadline > 0 ? deadline - ct_now() : INFINITY);
    ct_add_bytes(message, task_at(q, index), q->kind->size);
    ct_status status = ct_message_send(q->runner, rank, message);
    if (status != CT_OK)
        conclude(q, index, status, &(ct_error){});
    return status == CT_OK;
}

static void take_result(queue *q, ct_bytes *message) {
    ct_error error;
    size_t index = ct_take_word(message);
    ct_status status = ct_take_error(message, &error);
    assert(message->count - message->taken == q->kind->size);
    memcpy(task_at(q, index), message->items + message->taken, q->kind->size);
    conclude(q, index, status, &error);
}

/* Between calls, every helper waits for an answer. */
static void lead(queue *q) {
    ct_bytes message = {};
    int busy = 0;
    for (int rank = 1; rank < q->runner->team->size; rank++)
        busy += hand_out(q, rank, &message);
    while (busy > 0) {
        int from;
        ct_error error = {};
        ct_status status =
            ct_message_wait(q->runner, &message, &from, &(ct_message_kind){}, &error);
        if (status != CT_OK) {
            conclude(q, 0, status, &error);
            break;
        }
        take_result(q, &message);
        busy -= !hand_out(q, from, &message);
    }
    free(message.items);
}

ct_status ct_run_tasks(ct_runner *runner, const ct_task_kind *kind, void *tasks, size_t count,
                       ct_error *error) {
    queue q = {runner, kind, tasks, count, .lock = PTHREAD_MUTEX_INITIALIZER, .error = error};
    int threads = ct_runner_threads(runner);
#pragma omp parallel num_threads(threads + ct_leads_team(runner))
    if (omp_get_thread_num() == threads)
        lead(&q);
    else
        work_here(&q, omp_get_thread_num());
    pthread_mutex_destroy(&q.lock);
    return q.status;
}

static ct_status work_for_leader(ct_runner *runner, const ct_task_kind *kind, void *task,
                                 ct_bytes *message) {
    size_t index = ct_take_word(message);
    double seconds_left = ct_take_real(message);
    runner->stop.deadline = isinf(seconds_left) ? 0 : ct_now() + seconds_left;
    assert(message->count - message->taken == kind->size);
    memcpy(task, message->items + message->taken, kind->size);
    ct_error error = {};
    ct_status status = kind->work(kind->context, 0, task, &error);
    ct_message_start(message, CT_ASKS);
    ct_add_word(message, index);
    ct_add_error(message, status, &error);
    ct_add_bytes(message, task, kind->size);
    return ct_message_send(runner, 0, message);
}

ct_status ct_serve_tasks(ct_runner *runner, const ct_task_kind *kind, ct_error *error) {
    ct_bytes message = {};
    void *task = ct_allocate(1, kind->size);
    ct_status status = task ? CT_OK : CT_NO_MEMORY;
    while (status == CT_OK) {
        ct_message_kind said;
        status = ct_message_wait(runner, &message, &(int){}, &said, error);
        if (status != CT_OK || said == CT_DISMISSES)
            break;
        status = work_for_leader(runner, kind, task, &message);
    }
    free(task);
    free(message.items);
    return status;
}

ct_status ct_dismiss_helpers(const ct_runner *runner) {
    ct_bytes message = {};
    ct_message_start(&message, CT_DISMISSES);
    ct_status status = ct_message_send_to_helpers(runner, &message);
    free(message.items);
    return status;
}
