/* The values of an option table: defaults, parsing and range checks. */
#ifndef CT_BASE_OPTIONS_H
#define CT_BASE_OPTIONS_H

#include <certune/base.h>

/* `table` may be NULL. */
size_t ct_option_count(const ct_option *table);

/* The row of that name, or -1. */
int ct_option_find(const ct_option *table, const char *name);

/* Values at their defaults, or NULL. */
ct_value *ct_values_new(const ct_option *table);
void ct_values_free(ct_value *values, const ct_option *table);

ct_status ct_value_set(ct_value *value, const ct_option *option, const char *text, ct_error *error);

/* The values of a CT_LIST option, then NULL, in one block for the caller to free; or NULL. */
char **ct_value_items(const ct_value *value, size_t *count);

/* Reads `count` numbers with colons between them, as in "0:2:0.1". */
bool ct_parse_colon_numbers(const char *text, double *numbers, size_t count);

/* LO:HI:STEP, with both ends included. */
typedef struct ct_grid_axis {
    double low, high, step, count;
} ct_grid_axis;

bool ct_make_grid_axis(double low, double high, double step, ct_grid_axis *axis);
bool ct_parse_grid_axis(const char *text, ct_grid_axis *axis);

/* 0.3, as a user would type it, and not 3 times 0.1. */
double ct_grid_axis_point(ct_grid_axis axis, size_t index);

#endif
