#include "io/process.h"

#include "base/memory.h"
#include "base/text.h"
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { OUTPUT, ERRORS, EXIT, WATCHED };

/* Returns an errno. The child leads a group of its own, with default signals and no input. */
static int spawn(const ct_process *p, const int *writers, pid_t *child) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK |
                                              POSIX_SPAWN_SETSIGDEF);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    bool ready =
        !posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0) &&
        !posix_spawn_file_actions_adddup2(&actions, writers[OUTPUT], STDOUT_FILENO) &&
        !posix_spawn_file_actions_adddup2(&actions, writers[ERRORS], STDERR_FILENO) &&
        (!p->folder || !posix_spawn_file_actions_addchdir_np(&actions, p->folder));
    int failure =
        ready ? posix_spawnp(child, p->words[0], &actions, &attributes, p->words, environ) : ENOMEM;
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return failure;
}

/* Returns whether there was anything. At the end of the pipe, it is no longer watched. */
static bool read_into(ct_tail *tail, struct pollfd *pipe) {
    char chunk[1 << 16];
    ssize_t got = pipe->fd < 0 ? -1 : read(pipe->fd, chunk, sizeof chunk);
    if (got == 0) {
        close(pipe->fd);
        pipe->fd = -1;
    }
    if (got <= 0)
        return false;
    size_t fresh = CT_MIN((size_t)got, CT_TAIL_BYTES),
           kept = CT_MIN(tail->length, CT_TAIL_BYTES - fresh);
    memmove(tail->text, tail->text + tail->length - kept, kept);
    for (size_t i = 0; i < fresh; i++)
        tail->text[kept + i] =
            (char)(chunk[(size_t)got - fresh + i] ? chunk[(size_t)got - fresh + i] : ' ');
    tail->text[tail->length = kept + fresh] = '\0';
    return true;
}

static double cpu_seconds_of(pid_t child) {
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(child, &clock) != 0 || clock_gettime(clock, &used) != 0)
        return 0;
    return (double)used.tv_sec + 1e-9 * (double)used.tv_nsec;
}

/* The child is not reaped here, so that its group's number cannot be given to another. */
static ct_status watch(ct_process *p, pid_t child, struct pollfd *watched, double began) {
    for (;;) {
        siginfo_t ended = {};
        poll(watched, WATCHED, watched[EXIT].fd < 0 ? 1 : 5);
        read_into(&p->output, &watched[OUTPUT]);
        read_into(&p->errors, &watched[ERRORS]);
        p->wall_seconds = ct_now() - began;
        if (waitid(P_PID, (id_t)child, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid)
            return CT_OK;
        if (ct_should_stop(p->stop))
            return CT_STOPPED;
        bool over = p->wall_seconds >= p->wall_limit ||
                    (isfinite(p->cpu_limit) && cpu_seconds_of(child) >= p->cpu_limit);
        if (over || (p->wall_guard && p->wall_seconds >= *p->wall_guard)) {
            p->ending = over ? CT_OVER_LIMIT : CT_OVER_GUARD;
            return CT_OK;
        }
    }
}

static ct_status follow(ct_process *p, pid_t child, struct pollfd *watched, double began,
                        ct_error *error) {
    watched[EXIT].fd = (int)syscall(SYS_pidfd_open, child, 0);
    if (isfinite(p->cpu_limit)) {
        /* This holds even if certune itself is killed. */
        rlim_t seconds = (rlim_t)p->cpu_limit + 2;
        prlimit(child, RLIMIT_CPU, &(struct rlimit){seconds, seconds}, nullptr);
    }
    ct_status status = watch(p, child, watched, began);
    kill(-child, SIGKILL);
    kill(child, SIGKILL);
    int how;
    struct rusage used;
    while (wait4(child, &how, 0, &used) < 0)
        if (errno != EINTR)
            return ct_fail(error, CT_SYSTEM, "cannot wait for %s: %s", p->words[0],
                           strerror(errno));
    /* What is left in the pipes; a process that escaped the group could write for ever. */
    for (int reads = 0; reads < 32 && read_into(&p->output, &watched[OUTPUT]) +
                                          read_into(&p->errors, &watched[ERRORS]);)
        reads++;
    p->cpu_seconds = (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
                     1e-6 * (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec);
    p->ending = p->ending == CT_EXITED && WIFSIGNALED(how) ? CT_SIGNALLED : p->ending;
    p->code = WIFSIGNALED(how) ? WTERMSIG(how) : WEXITSTATUS(how);
    /* A scheduler that ends the job signals the children too, and that is no crash. */
    return p->ending == CT_SIGNALLED && p->stop && p->stop->requested ? CT_STOPPED : status;
}

ct_status ct_process_run(ct_process *p, ct_error *error) {
    struct pollfd watched[WATCHED] = {{-1, POLLIN}, {-1, POLLIN}, {-1, POLLIN}};
    int writers[2] = {-1, -1}, failure = 0;
    p->ending = CT_EXITED;
    p->output = p->errors = (ct_tail){};
    for (int k = OUTPUT; k <= ERRORS && !failure; k++) {
        int ends[2] = {-1, -1};
        failure =
            pipe2(ends, O_CLOEXEC) == 0 && fcntl(ends[0], F_SETFL, O_NONBLOCK) == 0 ? 0 : errno;
        watched[k].fd = ends[0];
        writers[k] = ends[1];
    }
    pid_t child = 0;
    double began = ct_now();
    failure = failure ? failure : spawn(p, writers, &child);
    for (int k = OUTPUT; k <= ERRORS; k++)
        if (writers[k] >= 0)
            close(writers[k]);
    ct_status status =
        failure ? ct_fail(error, CT_SYSTEM, "cannot run %s: %s", p->words[0], strerror(failure))
                : follow(p, child, watched, began, error);
    for (int k = 0; k < WATCHED; k++)
        if (watched[k].fd >= 0)
            close(watched[k].fd);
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
    for (; *(line = ct_skip_blanks(line)); count++)
        if (count == most || !(line = ct_scan_number(line, &numbers[count])) ||
            (*line && !ct_is_blank(*line)))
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
