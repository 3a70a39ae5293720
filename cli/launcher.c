/* Joins the other ranks, if an MPI launcher started several. */
#include "cli.h"
#include "mpi/module.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

static const mpi_module *mpi;

static bool is_several(const char *variable) {
    const char *count = getenv(variable);
    return count && strtol(count, nullptr, 10) > 1;
}

static bool wants_team(char **arguments) {
    const char *command = arguments[1] ? arguments[1] : "", *choice = getenv("CERTUNE_MPI");
    static const char *const sharing[] = {"tune", "learn", "solve", "race"};
    bool shares = false;
    for (size_t i = 0; i < sizeof sharing / sizeof *sharing; i++)
        shares |= strcmp(command, sharing[i]) == 0;
    for (char **word = arguments; *word; word++)
        shares &= strncmp(*word, "--shard", 7) != 0;
    return shares && !(choice && !strcmp(choice, "0")) &&
           (is_several("OMPI_COMM_WORLD_SIZE") || is_several("PMI_SIZE") ||
            (getenv("PMIX_RANK") && is_several("SLURM_STEP_NUM_TASKS")));
}

ct_status join_team(char **arguments, ct_team *team, ct_error *error) {
    *team = (ct_team){.size = 1};
    if (!wants_team(arguments))
        return CT_OK;
    /* Open MPI's own plug-ins need its symbols to be global. */
    void *module = dlopen("certune-mpi.so", RTLD_NOW | RTLD_GLOBAL);
    if (!module || !(mpi = dlsym(module, "certune_mpi")))
        return ct_fail(error, CT_SYSTEM,
                       "this certune has no MPI (%s); build it where MPI is installed, or use "
                       "--shard",
                       dlerror());
    mpi->join(team);

    return CT_OK;
}

bool team_is_done(double patience) {
    return mpi && mpi->all_are_done(patience);
}

void leave_team(int status) {
    if (mpi)
        mpi->leave(status);
}
