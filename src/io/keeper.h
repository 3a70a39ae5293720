/* A process that stands between certune and one run of a program. The program's orphans fall to it,
 * so it can count their time and end them all, and it outlives a certune that is killed. */
#ifndef CT_IO_KEEPER_H
#define CT_IO_KEEPER_H

#include <pthread.h>
#include <spawn.h>

typedef struct ct_keeper_report {
    int failure;     /* an errno, if the program could not be started */
    int wait_status; /* of the program */
    bool over_limit;
    double cpu_seconds, wall_seconds; /* the first is of all descendants */
} ct_keeper_report;

typedef struct ct_keeper {
    char *const *words, *const *environment;
    const posix_spawn_file_actions_t *actions;
    double cpu_limit; /* infinite for none */
    /* One end of a socket pair. The run is ended when the other end is shut or closed, and the
     * report is sent here once no descendant is left. It is shut when the keeper has gone. */
    int socket;
    pthread_t thread;
} ct_keeper;

/* Returns an errno. After 0, all that the keeper refers to must last until ct_keeper_join. */
int ct_keeper_start(ct_keeper *keeper);
void ct_keeper_join(ct_keeper *keeper);

#endif
