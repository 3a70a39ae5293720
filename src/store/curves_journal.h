/* Saves curves in a FILE. They go into FILE.partial as they are found, and FILE appears when all
 * are. */
#ifndef CT_STORE_CURVES_JOURNAL_H
#define CT_STORE_CURVES_JOURNAL_H

#include "store/curves_file.h"
#include <stdatomic.h>

/* Zeroed, it saves nothing. */
typedef struct ct_save {
    const char *path;
    char *journal_path;
    json_t *header;
    ct_part_file journal;
    ct_records earlier; /* from both files; for a user's heuristic, from the journal alone */
    atomic_int
        unchecked; /* earlier curves to find again before any is reused; -1 if one differed */
} ct_save;

/* Loads the work of earlier runs, and refuses files that hold other work. Takes `header`. A
 * team's helper only reads. Free the save in any case. */
ct_status ct_save_open(ct_save *save, const char *path, json_t *header, const ct_family *family,
                       bool only_reads, ct_error *error);
void ct_save_free(ct_save *save);

/* Fills in the record from an earlier one of the same place and content, if there is one. */
bool ct_save_reuse(ct_save *save, ct_record *record);

/* Call it from one thread at a time. */
ct_status ct_save_add(ct_save *save, const ct_records *records, const ct_record *record,
                      ct_error *error);

ct_status ct_save_finish(ct_save *save, const ct_records *records, ct_error *error);

#endif
