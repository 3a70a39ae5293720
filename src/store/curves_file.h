/* The file of saved curves, whose format is in docs/formats.md. */
#ifndef CT_STORE_CURVES_FILE_H
#define CT_STORE_CURVES_FILE_H

#include "data/record_bytes.h"
#include "io/json.h"

/* A file that is being read or written. Zeroed but for `file` and `path`, it is at its start. */
typedef struct ct_part_file {
    FILE *file;
    const char *path;
    uint64_t checksum; /* of all the sound frames so far */
    uint64_t sound_bytes;
    ct_bytes frame;
} ct_part_file;

void ct_part_close(ct_part_file *part);

/* CT_BAD_INPUT if the file is damaged or cut off; the records then has the records before that. */
ct_status ct_part_read_header(ct_part_file *part, json_t **header, ct_error *error);
ct_status ct_part_read_records(ct_part_file *part, ct_records *records, ct_error *error);

ct_status ct_part_write_header(ct_part_file *part, const json_t *header, ct_error *error);
ct_status ct_part_write_record(ct_part_file *part, const ct_records *records,
                               const ct_record *record, ct_error *error);

/* A whole file, which appears at once or not at all. */
ct_status ct_part_write(const char *path, const json_t *header, const ct_records *records,
                        ct_error *error);

#endif
