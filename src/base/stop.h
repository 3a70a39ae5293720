/* The clock, and the request to stop that long loops poll. */
#ifndef CT_BASE_STOP_H
#define CT_BASE_STOP_H

#include <stdatomic.h>

typedef struct ct_stop {
    atomic_bool requested;
    _Atomic double deadline; /* on the clock of ct_now; 0 for none */
} ct_stop;

/* Seconds on a clock that never goes back. */
double ct_now(void);

/* `stop` may be NULL. */
bool ct_should_stop(const ct_stop *stop);

#endif
