/* The one protocol between the ranks of a team. Rank 0 leads, and only answers. A helper asks for
 * work, tells of results, and in the end signs off or is dismissed. */
#ifndef CT_RUN_MESSAGES_H
#define CT_RUN_MESSAGES_H

#include "base/bytes.h"
#include "run/runner.h"

/* A message's first word. */
typedef enum ct_message_kind : uint64_t {
    CT_FAILS, /* the helper cannot go on; its error follows */
    CT_ASKS,
    CT_TELLS,
    CT_SIGNS_OFF,
    CT_ANSWERS,
    CT_DISMISSES
} ct_message_kind;

void ct_message_start(ct_bytes *message, ct_message_kind kind);
ct_status ct_message_send(const ct_runner *runner, int to, const ct_bytes *message);
ct_status ct_message_send_to_helpers(const ct_runner *runner, const ct_bytes *message);

/* Waits for the next message from any rank, and fails with the error of one that fails. It sleeps,
 * as the core has other work. */
ct_status ct_message_wait(const ct_runner *runner, ct_bytes *message, int *from,
                          ct_message_kind *kind, ct_error *error);

/* Gives every helper the leader's plain data, as an answer that all of them wait for. */
ct_status ct_broadcast(const ct_runner *runner, void *data, size_t size, ct_error *error);

void ct_add_error(ct_bytes *message, ct_status status, const ct_error *error);
ct_status ct_take_error(ct_bytes *message, ct_error *error);

/* The last step of a public method. A helper that failed tells the leader, which would otherwise
 * wait for it. Returns `status`, and gives `error` a message if it has none. */
ct_status ct_runner_end(ct_runner *runner, ct_status status, const ct_error *cause,
                        ct_error *error);

#endif
