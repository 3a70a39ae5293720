/* The estimates behind the verdict. */
#ifndef CT_SELECT_ACCOUNT_H
#define CT_SELECT_ACCOUNT_H

#include "base/arena.h"
#include "select/study.h"

/* Fills in all but the verdict, its baseline and the selector. Lists and names go into `arena`. */
ct_status ct_give_account(const ct_study *study, ct_arena *arena, ct_select_outcome *outcome);

#endif
