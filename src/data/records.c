#include "data/records.h"

#include "base/text.h"
#include "data/solution.h"
#include <string.h>

int ct_place_compare(ct_place a, ct_place b) {
    if (a.input != b.input)
        return a.input < b.input ? -1 : 1;
    if (a.entry != b.entry)
        return a.entry < b.entry ? -1 : 1;
    return (a.part > b.part) - (a.part < b.part);
}

void ct_record_free(ct_record *record) {
    free(record->name);
    for (ct_curve **curve = record->curves; curve && *curve; curve++)
        ct_curve_free(*curve);
    free(record->curves);
    ct_solution_free(record->solution);
}

void ct_records_free(ct_records *records) {
    for (size_t i = 0; i < records->count; i++)
        ct_record_free(&records->items[i]);
    free(records->items);
    for (int i = 0; i < CT_MOST_REMARKS; i++)
        free(records->notes[i]);
    *records = (ct_records){};
}

int ct_compare_records(const void *a, const void *b) {
    return ct_place_compare(((const ct_record *)a)->place, ((const ct_record *)b)->place);
}

void ct_records_sort(ct_records *records) {
    qsort(records->items, records->count, sizeof(ct_record), ct_compare_records);
}

ct_status ct_records_note(ct_records *records, ct_record *record, const char *note) {
    for (int i = 0; note && i < CT_MOST_REMARKS; i++) {
        if (!records->notes[i] && !(records->notes[i] = strdup(note)))
            return CT_NO_MEMORY;
        if (strcmp(records->notes[i], note) == 0) {
            record->notes |= (uint16_t)(1U << i);
            break;
        }
    }
    return CT_OK;
}

static int by_text(const void *a, const void *b) {
    return strcmp(((const ct_remark *)a)->text, ((const ct_remark *)b)->text);
}

void ct_account_for_reading(const ct_records *records, ct_reading_account *account) {
    static const char warning[] = "warning: ";
    *account = (ct_reading_account){.passed_over = records->passed.count};
    ct_format(account->passed_example, sizeof account->passed_example, "%s",
              records->passed.count ? records->passed.example : "");
    for (int k = 0; k < CT_MOST_REMARKS && records->notes[k]; k++) {
        ct_remark remark = {.is_warning = ct_starts_with(records->notes[k], warning)};
        ct_format(remark.text, sizeof remark.text, "%s",
                  records->notes[k] + (remark.is_warning ? sizeof warning - 1 : 0));
        for (size_t i = 0; i < records->count; i++)
            remark.instances += records->items[i].notes >> k & 1;
        if (remark.instances)
            account->remarks[account->remark_count++] = remark;
    }
    /* Threads meet them in any order. */
    qsort(account->remarks, account->remark_count, sizeof(ct_remark), by_text);
}

uint64_t *ct_fingerprints_of(const ct_records *first, const ct_records *second) {
    size_t more = second ? second->count : 0;
    uint64_t *fingerprints = CT_NEW(uint64_t, first->count + more);
    for (size_t i = 0; fingerprints && i < first->count; i++)
        fingerprints[i] = first->items[i].fingerprint;
    for (size_t i = 0; fingerprints && i < more; i++)
        fingerprints[first->count + i] = second->items[i].fingerprint;
    return fingerprints;
}
