/* The verdict on a table. Its cells cost nothing, so all are used, whatever the race has read. */
#ifndef CT_RACE_TABLE_VERDICT_H
#define CT_RACE_TABLE_VERDICT_H

#include "race/holdout.h"

/* Sets the outcome's verdict and its recommendation. */
ct_status ct_judge_table(ct_session *session, ct_race_holdout *holdout, ct_error *error);

#endif
