#include "io/process_table.h"

#include "base/memory.h"
#include "base/text.h"
#include <dirent.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* The fields of /proc/PID/stat, counted from 1. */
enum { PARENT = 4, FIRST_TIME = 14, LAST_TIME = 17 };

typedef struct entry {
    pid_t id, parent;
    long ticks; /* its own, and those of the children that it has reaped */
} entry;

static long whole_number(const char *at) {
    long number = 0;
    for (; ct_is_digit(*at); at++)
        number = 10 * number + (*at - '0');
    return number;
}

static bool read_entry(int folder, const char *name, entry *e) {
    char path[32], text[512];
    strcpy(stpcpy(path, name), "/stat"); // NOLINT(*strcpy): the name is a process's number
    int file = openat(folder, path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    ssize_t got = read(file, text, sizeof text - 1);
    close(file);
    text[CT_MAX(got, 0)] = '\0';
    const char *at = strrchr(text, ')');
    for (int field = 3; at && field <= LAST_TIME && (at = strchr(at + 1, ' ')); field++) {
        if (field == PARENT)
            e->parent = (pid_t)whole_number(at + 1);
        else if (field >= FIRST_TIME)
            e->ticks += whole_number(at + 1);
    }
    return at;
}

/* In the order of their numbers, from `first`. */
static void visit_processes(pid_t first, void (*visit)(void *, const entry *), void *user) {
    int folder = open("/proc", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return;
    alignas(struct dirent64) char names[8192];
    for (ssize_t got; (got = getdents64(folder, names, sizeof names)) > 0;) {
        for (ssize_t at = 0; at < got;) {
            const struct dirent64 *file = (const struct dirent64 *)(names + at);
            entry e = {(pid_t)whole_number(file->d_name)};
            if (e.id >= first && read_entry(folder, file->d_name, &e))
                visit(user, &e);
            at += file->d_reclen;
        }
    }
    close(folder);
}

typedef struct tree {
    pid_t members[1024];
    size_t count;
    long ticks;
} tree;

static void add_if_descendant(void *user, const entry *e) {
    tree *t = user;
    for (size_t i = 0; i < t->count; i++) {
        if (t->members[i] != e->parent)
            continue;
        t->ticks += e->ticks;
        if (t->count < CT_COUNT_OF(t->members))
            t->members[t->count++] = e->id;
        return;
    }
}

/* A parent is read before its children, so one that is reaped meanwhile is not counted twice. Those
 * that were born after the numbers wrapped round are missed. */
double ct_seconds_of_descendants(pid_t child) {
    tree t = {{getpid()}, 1};
    visit_processes(child, add_if_descendant, &t);
    /* The child's own clock is finer than the ticks. */
    clockid_t clock;
    struct timespec own = {};
    if (clock_getcpuclockid(child, &clock) == 0)
        clock_gettime(clock, &own);
    return fmax((double)t.ticks / (double)sysconf(_SC_CLK_TCK),
                (double)own.tv_sec + 1e-9 * (double)own.tv_nsec);
}

static void kill_if_child(void *any, const entry *e) {
    if (e->parent == getpid() && kill(e->id, SIGKILL) == 0)
        *(bool *)any = true;
}

bool ct_kill_children(void) {
    bool any = false;
    visit_processes(1, kill_if_child, &any);
    return any;
}
