/* What saved curves, and the answer from them, depend on: the header of their file. */
#ifndef CT_TUNE_SETTINGS_H
#define CT_TUNE_SETTINGS_H

#include "report/result.h"
#include "tune/source.h"

/* Whether it is the user's, and so may read files that the header knows nothing of. */
bool ct_heuristic_may_change(const ct_family *family);

/* `inputs` is a fingerprint of their names. NULL if memory runs out. */
json_t *ct_header_new(const ct_job *job, uint64_t inputs, ct_shard shard);

/* Gives the job the header's options. */
ct_status ct_apply_header(ct_job *job, const json_t *header, ct_error *error);

/* Fails, naming the first setting that differs. Inputs and shards may. */
ct_status ct_check_same_settings(const json_t *header, const char *path, const json_t *expected,
                                 const char *expected_name, ct_error *error);

#endif
