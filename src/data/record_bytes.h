/* A record as bytes, for a saved file or another rank. */
#ifndef CT_DATA_RECORD_BYTES_H
#define CT_DATA_RECORD_BYTES_H

#include "base/bytes.h"
#include "data/records.h"

void ct_add_place(ct_bytes *bytes, ct_place place);
ct_place ct_take_place(ct_bytes *bytes);

void ct_add_passed(ct_bytes *bytes, const ct_passed_over *passed);
/* Adds to what `passed` holds. */
void ct_take_passed(ct_bytes *bytes, ct_passed_over *passed);

void ct_add_record(ct_bytes *bytes, const ct_records *records, const ct_record *record);

/* Appends it to the records. CT_BAD_INPUT if the bytes are no record. */
ct_status ct_take_record(ct_bytes *bytes, ct_records *records);

#endif
