/* The library's messages name a setting as its member, `max_value`. A job's name the flag. */
#ifndef CT_COMMANDS_FLAG_NAMES_H
#define CT_COMMANDS_FLAG_NAMES_H

#include "commands/job.h"

ct_error ct_with_flag_names(const ct_job *job, const ct_error *error);

/* In its notes, warnings, and reasons for no proof. */
void ct_name_flags_in_result(const ct_job *job, ct_result *result);

#endif
