/* The keeper is made by vfork, as fork would copy the page tables of a large host for each run. A
 * thread of its own is suspended meanwhile, and lends it a stack. It shares the host's memory, so
 * it makes only system calls: it never allocates or takes a lock. */
#include "io/keeper.h"

#include "base/memory.h"
#include "base/stop.h"
#include "io/process_table.h"
#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

/* The program leads a group of its own, with default signals. */
static int spawn(const ct_keeper *k, pid_t *child) {
    posix_spawnattr_t attributes;
    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK |
                                              POSIX_SPAWN_SETSIGDEF);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    int failure =
        posix_spawnp(child, k->words[0], k->actions, &attributes, k->words, k->environment);
    posix_spawnattr_destroy(&attributes);
    return failure;
}

static double reaped_seconds(void) {
    struct rusage used = {};
    getrusage(RUSAGE_CHILDREN, &used);
    return (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
           1e-6 * (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec);
}

/* Reaps orphans, but not the program, so that its group's number cannot be given to another. */
static bool has_ended(pid_t child) {
    for (;;) {
        siginfo_t ended = {};
        if (waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid == child)
            return true;
        if (!ended.si_pid)
            return false;
        waitpid(ended.si_pid, nullptr, 0);
    }
}

/* Returns whether the run went over its CPU limit. */
static bool watch(const ct_keeper *k, pid_t child, pid_t host) {
    struct pollfd watched[] = {{k->socket, POLLIN},
                               {(int)syscall(SYS_pidfd_open, child, 0), POLLIN}};
    int pause = isfinite(k->cpu_limit) ? 5 : 100;
    double next_count = ct_now() + 0.005;
    for (;;) {
        poll(watched, CT_COUNT_OF(watched), watched[1].fd < 0 ? 1 : pause);
        if (has_ended(child) || watched[0].revents || getppid() != host)
            return false;
        double now = ct_now();
        if (isinf(k->cpu_limit) || now < next_count)
            continue;
        if (reaped_seconds() + ct_seconds_of_descendants(child) >= k->cpu_limit)
            return true;
        /* Counting may take a fiftieth of the time. */
        next_count = now + fmin(50 * (ct_now() - now), 0.25);
    }
}

/* Each child that dies leaves its own children to the keeper. Most runs leave none. */
static void end_descendants(void) {
    for (pid_t ended; (ended = waitpid(-1, nullptr, WNOHANG)) >= 0;) {
        if (ended)
            continue;
        if (!ct_kill_children())
            return;
        waitpid(-1, nullptr, 0);
    }
}

static void send_report(const ct_keeper *k, const ct_keeper_report *report) {
    send(k->socket, report, sizeof *report, MSG_NOSIGNAL);
}

[[gnu::noinline]] static void keep(const ct_keeper *k, pid_t host) {
    /* A signal to the host's group, or to its name, must not reach the keeper. */
    setpgid(0, 0);
    prctl(PR_SET_NAME, "run-keeper");
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, nullptr);
    pid_t child = 0;
    double began = ct_now();
    ct_keeper_report report = {spawn(k, &child)};
    if (!report.failure) {
        /* The host's files, and their locks, must go when it does. */
        if (k->socket > 0)
            close_range(0, (unsigned)k->socket - 1, 0);
        close_range((unsigned)k->socket + 1, ~0U, 0);
        report.over_limit = watch(k, child, host);
        report.wall_seconds = ct_now() - began;
        kill(-child, SIGKILL);
        kill(child, SIGKILL);
        waitpid(child, &report.wait_status, 0);
        end_descendants();
        report.cpu_seconds = reaped_seconds();
    }
    send_report(k, &report);
}

static void *lend_stack(void *user) {
    const ct_keeper *k = user;
    pid_t host = getpid();
    // NOLINTBEGIN(*vfork*,*Vfork*,*unsafe-functions): only this thread waits, and it is idle.
    pid_t keeper = vfork();
    if (keeper == 0) {
        keep(k, host);
        _exit(0);
    }
    // NOLINTEND(*vfork*,*Vfork*,*unsafe-functions)
    if (keeper < 0)
        send_report(k, &(ct_keeper_report){errno});
    else
        waitpid(keeper, nullptr, 0);
    shutdown(k->socket, SHUT_WR);
    return nullptr;
}

int ct_keeper_start(ct_keeper *k) {
    /* The thread and the keeper inherit the mask, so no handler of the host runs in them. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int failure = pthread_create(&k->thread, nullptr, lend_stack, k);
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    return failure;
}

void ct_keeper_join(ct_keeper *k) {
    pthread_join(k->thread, nullptr);
}
