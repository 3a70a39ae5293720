#include "io/environment.h"

#include "base/memory.h"
#include "base/text.h"
#include <unistd.h>

/* Not all of OMPI_ and PMIX_MCA_: users set those too, to choose a network for example. */
static const char *const launcher_prefixes[] = {"OMPI_COMM_WORLD_",
                                                "OMPI_UNIVERSE_SIZE",
                                                "OMPI_WORLD_",
                                                "OMPI_APP_CTX_",
                                                "OMPI_NUM_APP_CTX",
                                                "OMPI_FIRST_RANKS",
                                                "OMPI_ARGV",
                                                "OMPI_COMMAND",
                                                "OMPI_FILE_LOCATION",
                                                "OMPI_VERSION",
                                                "OMPI_TOOL_NAME",
                                                "OMPI_MCA_ess",
                                                "OMPI_MCA_orte_",
                                                "OMPI_MCA_pmix",
                                                "OMPI_MCA_initial_wdir",
                                                "OMPI_MCA_num_procs",
                                                "OMPI_MCA_cpu_type",
                                                "OMPI_MCA_shmem_RUNTIME",
                                                "OPAL_USER_PARAMS_GIVEN",
                                                "PRTE_LAUNCHED",
                                                "PRTE_SHARED_FS",
                                                "PMIX_",
                                                "PMI_",
                                                "MPI_LOCAL",
                                                "MPIR_CVAR_CH3_INTERFACE_"};

static bool is_from_launcher(const char *variable) {
    for (size_t i = 0; i < CT_COUNT_OF(launcher_prefixes); i++)
        if (ct_starts_with(variable, launcher_prefixes[i]))
            return !ct_starts_with(variable, "PMIX_MCA_");
    return false;
}

char **ct_target_environment(void) {
    bool launched = getenv("OMPI_COMM_WORLD_SIZE") || getenv("PMIX_RANK") || getenv("PMI_RANK") ||
                    getenv("PMI_SIZE");
    size_t count = 0, kept = 0;
    while (environ && environ[count])
        count++;
    char **variables = CT_ZEROED(char *, count + 1);
    for (size_t i = 0; variables && i < count; i++)
        if (!launched || !is_from_launcher(environ[i]))
            variables[kept++] = environ[i];
    return variables;
}
