/* Whether a target is still the one that a record was made with. No fingerprint can tell, as a
 * target may read any file; so a few recorded runs are done again. */
#ifndef CT_RACE_RESUME_H
#define CT_RACE_RESUME_H

#include "race/policy.h"

typedef struct ct_resumption {
    size_t candidates, positions;
    bool timed;            /* costs are measured times, which never repeat exactly */
    bool together;         /* a cost depends on which others ran on the instance */
    ct_evaluate_runs find; /* fills in the runs that are recorded */
    ct_evaluate_runs repeat;
    void *user;
} ct_resumption;

typedef struct ct_target_check {
    size_t repeated; /* 0 if none of this race's first runs is recorded */
    bool changed;
    bool broken; /* it has changed, and every repeated run crashed */
} ct_target_check;

ct_status ct_check_target(const ct_resumption *resumption, ct_target_check *check, ct_error *error);

#endif
