#include "base/blas.h"

#include "base/memory.h"
#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void ct_lock_blas(void) {
    pthread_mutex_lock(&lock);
}

void ct_unlock_blas(void) {
    pthread_mutex_unlock(&lock);
}

ct_status ct_check_room_for_blas(void) {
    static bool has_buffer;
    if (!has_buffer) {
        void *trial = CT_NEW(char, (size_t)129 << 20);
        has_buffer = trial != nullptr;
        free(trial);
    }
    return has_buffer ? CT_OK : CT_NO_MEMORY;
}
