/* Runs one child process, and leaves none of its descendants behind. */
#ifndef CT_IO_PROCESS_H
#define CT_IO_PROCESS_H

#include "base/stop.h"
#include <certune/base.h>

constexpr int CT_TAIL_BYTES = 2048;

/* The end of what a process wrote, however much that was. */
typedef struct ct_tail {
    size_t length;
    char text[CT_TAIL_BYTES + 1];
} ct_tail;

typedef struct ct_process {
    char *const *words;
    const char *folder;               /* to run in; may be NULL */
    double cpu_limit, wall_limit;     /* infinite for none */
    const _Atomic double *wall_guard; /* a further limit that may change meanwhile; may be NULL */
    const ct_stop *stop;
    /* If set, it is shown all the standard output, piece by piece. */
    void (*on_output)(void *user, const char *bytes, size_t count);
    void *user;

    enum { CT_EXITED, CT_SIGNALLED, CT_OVER_LIMIT, CT_OVER_GUARD } ending;
    int code;                         /* the exit status or signal */
    double cpu_seconds, wall_seconds; /* the first, like its limit, is of all descendants */
    ct_tail output, errors;
} ct_process;

/* An error only if it could not be started, or CT_STOPPED. */
ct_status ct_process_run(ct_process *process, ct_error *error);

/* The last line that has something on it, trimmed in place. */
char *ct_last_line(ct_tail *tail);

/* Reads up to `most` numbers from a text of nothing else. Returns their count, or 0. */
size_t ct_parse_numbers(const char *line, double *numbers, size_t most);

/* How it ended and what it last said, for a message. */
void ct_describe_ending(ct_process *process, char *text, size_t size);

#endif
