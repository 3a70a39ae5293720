/* Messages between the ranks of a team. Rank 0 leads, and the helpers talk only to it. */
#ifndef CT_COMMANDS_TEAM_H
#define CT_COMMANDS_TEAM_H

#include "base/bytes.h"
#include "commands/job.h"

/* A message's first word. */
typedef enum ct_message_kind : uint64_t {
    CT_SAYS_FAILED, /* the helper could not start; its error follows */
    CT_SAYS_DONE,
    CT_SAYS_RESULT,
    CT_ASKS_TURNS,
    CT_ASKS_INSTANCE,
    CT_ASKS_RUN,
    CT_ANSWERS
} ct_message_kind;

static inline bool ct_is_helper(const ct_job *job) {
    return job->team && job->team->rank > 0;
}

void ct_message_start(ct_bytes *message, ct_message_kind kind);
ct_status ct_message_send(const ct_job *job, int to, const ct_bytes *message);

/* Waits for the next message from any rank. It sleeps, as the core has other work. */
ct_status ct_message_wait(const ct_job *job, ct_bytes *message, int *from, ct_message_kind *kind);

void ct_add_error(ct_bytes *message, ct_status status, const ct_error *error);
ct_status ct_take_error(ct_bytes *message, ct_error *error);

/* Tells the leader, which would otherwise wait for this helper. */
void ct_send_failure(const ct_job *job, ct_status status, const ct_error *error);

#endif
