/* The loops that ask a policy for runs, have them done, and fill in the session's outcome. */
#ifndef CT_RACE_DRIVERS_H
#define CT_RACE_DRIVERS_H

#include "race/searcher.h"
#include "race/session.h"

ct_status ct_drive_race(ct_session *session, ct_error *error);
ct_status ct_drive_search(ct_session *session, ct_error *error);

/* The effects, the fewest changes and the progress, once the searcher has learnt all. */
ct_status ct_explain_search(ct_session *session, ct_searcher *searcher, ct_search_account *account,
                            ct_error *error);

#endif
