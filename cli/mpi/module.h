/* The part of the command that links MPI. It is a module, so that a plain start does not load it.
 */
#ifndef CT_CLI_MPI_MODULE_H
#define CT_CLI_MPI_MODULE_H

#include <certune/job.h>

typedef struct mpi_module {
    void (*join)(ct_team *team);
    /* Says that this rank is done, and waits that many seconds for the others. */
    bool (*all_are_done)(double patience);
    /* With a status other than 0, ends every rank. */
    void (*leave)(int status);
} mpi_module;

CT_API const mpi_module certune_mpi;

#endif
