/* The loops that ask a policy for runs, have them done, and fill in the session's outcome. */
#ifndef CT_RACE_DRIVERS_H
#define CT_RACE_DRIVERS_H

#include "race/session.h"

ct_status ct_drive_race(ct_session *session, ct_error *error);

#endif
