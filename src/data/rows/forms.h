/* The ways in which a whole column may write its numbers. */
#ifndef CT_DATA_ROWS_FORMS_H
#define CT_DATA_ROWS_FORMS_H

#include "io/table.h"

typedef enum ct_cell_form {
    CT_FORM_NUMBER,
    CT_FORM_TRUTH,
    CT_FORM_DATE, /* with the year first, or the month's name */
    CT_FORM_DAY_FIRST,
    CT_FORM_MONTH_FIRST,
    CT_FORM_PERCENT, /* 5% is 5 */
    CT_FORM_DOLLARS,
    CT_FORM_POUNDS,
    CT_FORM_YEN,
    CT_FORM_EUROS,
    CT_FORM_COUNT
} ct_cell_form;

/* As a model's file and the output call them. */
extern const char *const ct_form_names[CT_FORM_COUNT];

static inline bool ct_is_date_form(ct_cell_form form) {
    return form >= CT_FORM_DATE && form <= CT_FORM_MONTH_FIRST;
}

/* Whether the cell has that form. A date is in seconds since 1970. */
bool ct_parse_form(const ct_table *table, const char *cell, ct_cell_form form, double *number);

/* `form` is one of the three for dates. */
bool ct_parse_date(const char *cell, ct_cell_form form, double *seconds);

#endif
