/* This process's descendants, as /proc shows them. Nothing here allocates or takes a lock. */
#ifndef CT_IO_PROCESS_TABLE_H
#define CT_IO_PROCESS_TABLE_H

#include <sys/types.h>

/* The CPU time of the descendants that it has not reaped, `child` among them. It may be too low. */
double ct_seconds_of_descendants(pid_t child);

/* Sends SIGKILL to each direct child. Returns whether any could be sent. */
bool ct_kill_children(void);

#endif
