/* The part of the command that links MPI. It is a module, so that a plain start does not load it.
 */
#ifndef CT_CLI_MPI_MODULE_H
#define CT_CLI_MPI_MODULE_H

#include <certune/job.h>

typedef struct mpi_module {
    void (*join)(ct_team *team);
    /* With a status other than 0, ends every rank. */
    bool (*all_are_done)(
        double patience); /* says that this rank is, and waits that many seconds for the rest */
    void (*leave)(int status);
} mpi_module;

CT_API const mpi_module certune_mpi;

#endif
