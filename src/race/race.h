/* What the public races share. */
#ifndef CT_RACE_RACE_H
#define CT_RACE_RACE_H

#include "race/session.h"

typedef struct ct_target_source {
    /* Fills in the target, which is zeroed. A table also gives the session its candidates. */
    ct_status (*open)(void *setup, ct_session *session, ct_target *target, ct_error *error);
    void (*close)(void *setup); /* may be NULL */
    void *setup;
} ct_target_source;

ct_status ct_hold_race(ct_target_source source, ct_candidates *candidates,
                       const ct_race_options *options, ct_runner *runner, ct_race_outcome **outcome,
                       ct_error *error);

#endif
