/* A race's record as a table of costs. */
#ifndef CT_STORE_RECORD_COSTS_H
#define CT_STORE_RECORD_COSTS_H

#include "data/costs.h"

/* Whether the path is a regular file that begins as an SQLite database does. */
bool ct_is_database(const char *path);

/* As ct_costs_read. The record's own cutoff fills in for that of the options, if its costs are
 * times. A run that was cut short is a gap. The record is left as it is. */
ct_status ct_costs_read_record(const char *path, const ct_costs_options *options, ct_costs **costs,
                               ct_error *error);

#endif
