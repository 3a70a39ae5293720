/* The environment that a target program is given. */
#ifndef CT_IO_ENVIRONMENT_H
#define CT_IO_ENVIRONMENT_H

/* This process's, less what an MPI launcher put there: with that, a target that uses MPI would take
 * itself for one of certune's ranks. Free the list, but not its texts. NULL if memory runs out. */
char **ct_target_environment(void);

#endif
