/* What is kept of each instance after the work on it. */
#ifndef CT_DATA_RECORDS_H
#define CT_DATA_RECORDS_H

#include "io/paths.h"
#include <certune/instances.h>

/* Where an instance stands in the input. Inputs in memory come after all files. */
typedef struct ct_place {
    uint32_t input, entry, part;
} ct_place;

int ct_place_compare(ct_place a, ct_place b);

typedef struct ct_record {
    char *name;
    ct_place place;
    bool in_memory;
    bool reused;    /* from a saved file */
    uint16_t notes; /* a bit for each of the list's that is about this instance */
    size_t turn;    /* of its input, in the order of reading */
    uint64_t fingerprint;
    double scale, default_value, optimum;
    ct_curve **curves;         /* of the objective: one for each setting, then NULL */
    double at_best, at_tested; /* in a test, the objective at the best θ and at the tested one */
    ct_solution *solution;     /* in `solve` */
    void *instance;            /* if it is loaded; the ct_instances destroy it */
} ct_record;

/* Zeroed, it is empty. */
typedef struct ct_records {
    ct_record *items;
    size_t count, capacity;
    char *notes[CT_MOST_REMARKS];
    ct_passed_over passed;
} ct_records;

void ct_record_free(ct_record *record);
void ct_records_free(ct_records *records);

/* By their places, for qsort and bsearch. */
int ct_compare_records(const void *a, const void *b);

/* Puts them in the order of the input. */
void ct_records_sort(ct_records *records);

/* `note` may be NULL. */
ct_status ct_records_note(ct_records *records, ct_record *record, const char *note);

void ct_account_for_reading(const ct_records *records, ct_reading_account *account);

/* Those of `first`, then those of `second`, which may be NULL. NULL if memory runs out. */
uint64_t *ct_fingerprints_of(const ct_records *first, const ct_records *second);

#endif
