/* `race`: from a job's options to the typed race, and from its outcome to a result. */
#ifndef CT_COMMANDS_RACE_H
#define CT_COMMANDS_RACE_H

#include "commands/job.h"
#include <certune/race.h>

ct_status ct_race_command(ct_job *job, ct_result *result, ct_error *error);

/* `candidates` is NULL for a table. */
void ct_put_race_outcome(ct_result *result, const ct_race_outcome *outcome,
                         const ct_candidates *candidates, bool is_program);

/* "search", for an outcome that has one. */
void ct_put_search(ct_result *result, const ct_race_outcome *outcome,
                   const ct_candidates *candidates);

#endif
