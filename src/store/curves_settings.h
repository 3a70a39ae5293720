/* The options of a tuning, as the texts of a saved file's header. */
#ifndef CT_STORE_CURVES_SETTINGS_H
#define CT_STORE_CURVES_SETTINGS_H

#include "io/json.h"
#include <certune/tune.h>

/* What a header that has no such text means. */
extern const ct_tune_options ct_usual_tune_options;

/* Returns false if memory runs out. */
bool ct_put_saved_settings(json_t *texts, const ct_tune_options *options);

/* The knobs' names then point into `table`, the family's. */
ct_status ct_read_saved_settings(const json_t *texts, const ct_option *table,
                                 ct_tune_options *options, ct_error *error);

/* Whether two texts of that setting mean the same, as "0:2" and "0:2.0" do. Either may be NULL. */
bool ct_same_saved_setting(const char *key, const char *first, const char *second);

/* Reads lines of NAME=LO:HI:STEP. */
ct_status ct_parse_knobs(const char *text, const ct_option *table, ct_sweep_options *sweep,
                         ct_error *error);

#endif
