/* The one message for a file that the system refuses. */
#ifndef CT_IO_SYSTEM_ERROR_H
#define CT_IO_SYSTEM_ERROR_H

#include <certune/base.h>
#include <errno.h>
#include <string.h>

/* Call it while `errno` still holds the cause. */
static inline ct_status ct_fail_on_path(ct_error *error, const char *path) {
    return ct_fail(error, errno == ENOMEM ? CT_NO_MEMORY : CT_SYSTEM, "%s: %s", path,
                   strerror(errno));
}

#endif
