/* Filling in a race's outcome. */
#ifndef CT_RACE_OUTCOME_H
#define CT_RACE_OUTCOME_H

#include "race/policy.h"
#include "race/session.h"

/* Makes the entries, for these candidates or, if `chosen` is NULL, for the first `count`. Only
 * their names and switches are filled in. */
ct_status ct_make_entries(ct_session *session, const uint32_t *chosen, size_t count,
                          ct_race_entry **entries, ct_error *error);

/* The counts of the runs so far. */
void ct_put_counts(ct_session *session);

ct_status ct_fail_without_winner(ct_session *session, ct_error *error);

/* The entries, the winner, the certificate and the estimates. */
ct_status ct_put_race(ct_session *session, const ct_race_policy *race, ct_error *error);

/* Each of the later instances tests whoever led before it, and so played no part in that choice.
 * Returns the default's run there and sets `*chosen`, or returns NULL. */
const ct_run *ct_test_of_leader(const ct_race_policy *race, size_t position, const ct_run **chosen);

#endif
