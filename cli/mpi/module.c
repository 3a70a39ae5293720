/* MPI's default handler ends the job on any error, so no call here is checked. */
#include "module.h"

#include <limits.h>
#include <math.h>
#include <mpi.h>
#include <time.h>

static void send_bytes(int to, const void *bytes, size_t size) {
    /* MPI refuses a negative count. */
    MPI_Send(bytes, size <= INT_MAX ? (int)size : -1, MPI_BYTE, to, 0, MPI_COMM_WORLD);
}

static size_t peek(int *from) {
    MPI_Status status;
    int waiting = 0, size = 0;
    /* A probe may only fetch what the next one sees. */
    for (int look = 0; look < 2 && !waiting; look++)
        MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &waiting, &status);
    if (waiting) {
        MPI_Get_count(&status, MPI_BYTE, &size);
        *from = status.MPI_SOURCE;
    }
    return (size_t)size;
}

static void receive_bytes(int from, void *bytes, size_t size) {
    MPI_Recv(bytes, (int)size, MPI_BYTE, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void join(ct_team *team) {
    int provided;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
    *team = (ct_team){.send = send_bytes, .peek = peek, .receive = receive_bytes};
    MPI_Comm_rank(MPI_COMM_WORLD, &team->rank);
    MPI_Comm_size(MPI_COMM_WORLD, &team->size);
}

static bool all_are_done(double patience) {
    static MPI_Request barrier;
    static int begun, passed;
    if (!begun++)
        MPI_Ibarrier(MPI_COMM_WORLD, &barrier);
    for (double end = MPI_Wtime() + patience; !passed && MPI_Wtime() < end;) {
        MPI_Test(&barrier, &passed, MPI_STATUS_IGNORE);
        if (!passed)
            nanosleep(&(struct timespec){0, 1000000}, nullptr);
    }
    return passed;
}

/* An abort while other ranks are in MPI_Finalize can crash mpirun, so none enters it before all do.
 */
static void leave(int status) {
    if (!all_are_done(status == 0 ? INFINITY : 1))
        MPI_Abort(MPI_COMM_WORLD, status);
    MPI_Finalize();
}

const mpi_module certune_mpi = {join, all_are_done, leave};
