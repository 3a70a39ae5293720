#include "run/messages.h"

#include <string.h>
#include <time.h>

constexpr int FIRST_NAP_NANOSECONDS = 20000;
constexpr int LONGEST_NAP_NANOSECONDS = 500000;

void ct_message_start(ct_bytes *message, ct_message_kind kind) {
    (void)ct_bytes_restart(message, 0);
    ct_add_word(message, kind);
}

ct_status ct_message_send(const ct_runner *runner, int to, const ct_bytes *message) {
    if (message->broken)
        return CT_NO_MEMORY;
    runner->team->send(to, message->items, message->count);
    return CT_OK;
}

ct_status ct_message_send_to_helpers(const ct_runner *runner, const ct_bytes *message) {
    for (int rank = 1; runner->team && rank < runner->team->size; rank++)
        CT_TRY(ct_message_send(runner, rank, message));
    return CT_OK;
}

ct_status ct_message_wait(const ct_runner *runner, ct_bytes *message, int *from,
                          ct_message_kind *kind, ct_error *error) {
    size_t size;
    for (long nap = FIRST_NAP_NANOSECONDS; !(size = runner->team->peek(from));
         nap = CT_MIN(2 * nap, LONGEST_NAP_NANOSECONDS))
        nanosleep(&(struct timespec){0, nap}, nullptr);
    CT_TRY(ct_bytes_restart(message, size));
    runner->team->receive(*from, message->items, size);
    *kind = (ct_message_kind)ct_take_word(message);
    return *kind == CT_FAILS ? ct_take_error(message, error) : CT_OK;
}

ct_status ct_broadcast(const ct_runner *runner, void *data, size_t size, ct_error *error) {
    ct_bytes message = {};
    ct_status status = CT_OK;
    if (ct_is_helper(runner)) {
        status = ct_message_wait(runner, &message, &(int){}, &(ct_message_kind){}, error);
        if (status == CT_OK)
            memcpy(data, message.items + message.taken, size);
    } else if (runner->team) {
        ct_message_start(&message, CT_ANSWERS);
        ct_add_bytes(&message, data, size);
        status = ct_message_send_to_helpers(runner, &message);
    }
    free(message.items);
    return status;
}

void ct_add_error(ct_bytes *message, ct_status status, const ct_error *error) {
    ct_add_word(message, status);
    ct_add_text(message, status == CT_OK ? "" : error->message);
}

ct_status ct_take_error(ct_bytes *message, ct_error *error) {
    ct_status status = (ct_status)ct_take_word(message);
    return ct_fail(error, status, "%s", ct_take_text(message));
}

static void send_failure(ct_runner *runner, ct_status status, const ct_error *error) {
    /* On the stack, as the failure may be a lack of memory. */
    unsigned char room[sizeof *error + 32];
    ct_bytes message = {room, .capacity = sizeof room};
    ct_message_start(&message, CT_FAILS);
    ct_add_error(&message, status, error);
    (void)ct_message_send(runner, 0, &message);
    runner->has_failed = true;
}

ct_status ct_runner_end(ct_runner *runner, ct_status status, const ct_error *cause,
                        ct_error *error) {
    if (status == CT_OK)
        return CT_OK;
    if (ct_is_helper(runner) && !runner->has_failed)
        send_failure(runner, status, cause);
    if (status == CT_NO_MEMORY)
        return ct_fail(error, status, "out of memory");
    if (status == CT_STOPPED && cause->status != CT_STOPPED)
        return ct_fail(error, status, "stopped before there was an answer");
    return ct_fail(error, status == CT_NOT_INSTANCE ? CT_BAD_INPUT : status, "%s", cause->message);
}
