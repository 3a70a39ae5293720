#include "io/process.h"

#include "base/memory.h"
#include "base/text.h"
#include "io/environment.h"
#include "io/keeper.h"
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { OUTPUT, ERRORS, KEEPER, WATCHED };

/* Returns whether there was anything. At the end of the pipe, it is no longer watched. */
static bool read_into(ct_process *p, ct_tail *tail, struct pollfd *pipe) {
    char chunk[1 << 16];
    ssize_t got = pipe->fd < 0 ? -1 : read(pipe->fd, chunk, sizeof chunk);
    if (got == 0) {
        close(pipe->fd);
        pipe->fd = -1;
    }
    if (got <= 0)
        return false;
    if (p->on_output && tail == &p->output)
        p->on_output(p->user, chunk, (size_t)got);
    size_t fresh = CT_MIN((size_t)got, CT_TAIL_BYTES),
           kept = CT_MIN(tail->length, CT_TAIL_BYTES - fresh);
    memmove(tail->text, tail->text + tail->length - kept, kept);
    for (size_t i = 0; i < fresh; i++)
        tail->text[kept + i] =
            (char)(chunk[(size_t)got - fresh + i] ? chunk[(size_t)got - fresh + i] : ' ');
    tail->text[tail->length = kept + fresh] = '\0';
    return true;
}

/* Until the keeper reports, or the run must be ended. */
static ct_status watch(ct_process *p, struct pollfd *watched) {
    for (double began = ct_now();;) {
        poll(watched, WATCHED, 5);
        read_into(p, &p->output, &watched[OUTPUT]);
        read_into(p, &p->errors, &watched[ERRORS]);
        if (watched[KEEPER].revents)
            return CT_OK;
        if (ct_should_stop(p->stop))
            return CT_STOPPED;
        double seconds = ct_now() - began;
        if (seconds >= p->wall_limit)
            p->ending = CT_OVER_LIMIT;
        else if (p->wall_guard && seconds >= *p->wall_guard)
            p->ending = CT_OVER_GUARD;
        if (p->ending != CT_EXITED)
            return CT_OK;
    }
}

static ct_status fail_to_run(const ct_process *p, int failure, ct_error *error) {
    return ct_fail(error, CT_SYSTEM, "cannot run %s: %s", p->words[0], strerror(failure));
}

static ct_status follow(ct_process *p, ct_keeper *keeper, struct pollfd *watched, ct_error *error) {
    int failure = ct_keeper_start(keeper);
    if (failure)
        return fail_to_run(p, failure, error);
    ct_status status = watch(p, watched);
    shutdown(watched[KEEPER].fd, SHUT_WR);
    ct_keeper_join(keeper);
    ct_keeper_report report;
    if (read(watched[KEEPER].fd, &report, sizeof report) != sizeof report)
        return ct_fail(error, CT_SYSTEM, "the process that watched %s was killed", p->words[0]);
    if (report.failure)
        return fail_to_run(p, report.failure, error);
    /* What is left in the pipes; a process of another user could write for ever. */
    for (int reads = 0; reads < 32 && read_into(p, &p->output, &watched[OUTPUT]) +
                                          read_into(p, &p->errors, &watched[ERRORS]);)
        reads++;
    int how = report.wait_status;
    p->cpu_seconds = report.cpu_seconds;
    p->wall_seconds = report.wall_seconds;
    p->code = WIFSIGNALED(how) ? WTERMSIG(how) : WEXITSTATUS(how);
    if (report.over_limit)
        p->ending = CT_OVER_LIMIT;
    else if (p->ending == CT_EXITED && WIFSIGNALED(how))
        p->ending = CT_SIGNALLED;
    /* A scheduler that ends the job signals the children too, and that is no crash. */
    return p->ending == CT_SIGNALLED && p->stop && p->stop->requested ? CT_STOPPED : status;
}

/* `far_ends` are those of the watched files. The program has no input. */
static ct_status start(ct_process *p, struct pollfd *watched, const int *far_ends,
                       ct_error *error) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    char **environment = ct_target_environment();
    bool ready =
        environment &&
        !posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0) &&
        !posix_spawn_file_actions_adddup2(&actions, far_ends[OUTPUT], STDOUT_FILENO) &&
        !posix_spawn_file_actions_adddup2(&actions, far_ends[ERRORS], STDERR_FILENO) &&
        (!p->folder || !posix_spawn_file_actions_addchdir_np(&actions, p->folder));
    ct_keeper keeper = {p->words, environment, &actions, p->cpu_limit, far_ends[KEEPER]};
    ct_status status = ready ? follow(p, &keeper, watched, error) : CT_NO_MEMORY;
    posix_spawn_file_actions_destroy(&actions);
    free(environment);
    return status;
}

ct_status ct_process_run(ct_process *p, ct_error *error) {
    struct pollfd watched[WATCHED] = {{-1, POLLIN}, {-1, POLLIN}, {-1, POLLIN}};
    int far_ends[WATCHED] = {-1, -1, -1}, failure = 0;
    p->ending = CT_EXITED;
    p->output = p->errors = (ct_tail){};
    for (int k = 0; k < WATCHED && !failure; k++) {
        int ends[2] = {-1, -1};
        int made = k == KEEPER ? socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends)
                               : pipe2(ends, O_CLOEXEC);
        if (made != 0 || fcntl(ends[0], F_SETFL, O_NONBLOCK) != 0)
            failure = errno;
        watched[k].fd = ends[0];
        far_ends[k] = ends[1];
    }
    ct_status status =
        failure ? fail_to_run(p, failure, error) : start(p, watched, far_ends, error);
    for (int k = 0; k < WATCHED; k++) {
        if (watched[k].fd >= 0)
            close(watched[k].fd);
        if (far_ends[k] >= 0)
            close(far_ends[k]);
    }
    return status;
}

char *ct_last_line(ct_tail *tail) {
    while (tail->length && (unsigned char)tail->text[tail->length - 1] <= ' ')
        tail->text[--tail->length] = '\0';
    char *start = tail->text + tail->length;
    while (start > tail->text && start[-1] != '\n' && start[-1] != '\r')
        start--;
    return ct_skip_blanks(start);
}

size_t ct_parse_numbers(const char *line, double *numbers, size_t most) {
    size_t count = 0;
    for (; *(line += strspn(line, " \t\r\n")); count++)
        if (count == most || !(line = ct_scan_number(line, &numbers[count])) ||
            (*line && !strchr(" \t\r\n", *line)))
            return 0;
    return count;
}

void ct_describe_ending(ct_process *p, char *text, size_t size) {
    static const char *const endings[] = {"exit status %d", "signal %d", "over the cutoff",
                                          "stalled"};
    char ending[40];
    ct_format(ending, sizeof ending, endings[p->ending], p->code);
    ct_format(text, size, "%s; its output ends '%.80s', and its errors '%.160s'", ending,
              ct_last_line(&p->output), ct_last_line(&p->errors));
}
