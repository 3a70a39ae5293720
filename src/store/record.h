/* Finished runs in SQLite, so that a killed race resumes. */
#ifndef CT_STORE_RECORD_H
#define CT_STORE_RECORD_H

#include "data/run.h"

constexpr int CT_RECORD_APPLICATION = 0x63657274;
constexpr int CT_RECORD_VERSION = 1;

typedef struct ct_run_record ct_run_record;

/* What a run's outcome depends on, beside the record's settings. */
typedef struct ct_run_key {
    const char *candidate, *switches, *instance;
    uint32_t seed;
    uint64_t fingerprint; /* of the instance */
} ct_run_key;

/* `settings` holds names and values in turn. A record that was made with others is refused. Close
 * `*record` in any case. */
ct_status ct_record_open(ct_run_record **record, const char *path, const char *const *settings,
                         size_t count, ct_error *error);
void ct_record_close(ct_run_record *record);

/* Fills in the run if it is there; `*outdated` if only for an instance that has changed since. */
ct_status ct_record_find(ct_run_record *record, const ct_run_key *key, ct_run *run, bool *outdated,
                         ct_error *error);
ct_status ct_record_add(ct_run_record *record, const ct_run_key *key, const ct_run *run,
                        ct_error *error);

/* Whether, when it was opened, its last race had begun and not finished. */
bool ct_record_is_unfinished(const ct_run_record *record);

/* `afresh` forgets all runs. */
ct_status ct_record_begin(ct_run_record *record, bool afresh, ct_error *error);

/* If no run has ever succeeded, all are forgotten: a mended target must be run again. */
ct_status ct_record_finish(ct_run_record *record, ct_error *error);

#endif
