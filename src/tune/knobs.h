/* --over: a grid on a family's other numeric options. Each point of it is a setting. */
#ifndef CT_TUNE_KNOBS_H
#define CT_TUNE_KNOBS_H

#include "commands/job.h"
#include "report/result.h"

constexpr int CT_MOST_KNOBS = 8;

typedef struct ct_knobs {
    const ct_option *table;
    size_t option_count, knob_count, setting_count;
    int rows[CT_MOST_KNOBS];
    ct_value *values; /* all the family's options, for each setting in turn */
} ct_knobs;

/* With no --over there is one setting. Free `knobs->values` in any case. */
ct_status ct_knobs_start(ct_knobs *knobs, const ct_job *job, ct_error *error);

static inline const ct_value *ct_setting(const ct_knobs *knobs, size_t setting) {
    return knobs->values + setting * knobs->option_count;
}

/* An object of each knob's name and value; NULL if memory runs out. */
json_t *ct_knobs_json(const ct_knobs *knobs, const ct_value *setting);

#endif
