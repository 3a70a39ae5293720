/* Where curves are found: a range of θ, at each setting of a grid on the family's other knobs. */
#ifndef CT_TUNE_KNOBS_H
#define CT_TUNE_KNOBS_H

#include "data/heuristic.h"
#include "stats/sample.h"

typedef struct ct_knobs {
    ct_axis range;
    size_t option_count, knob_count, setting_count;
    int rows[CT_MOST_KNOBS];
    const char *names[CT_MOST_KNOBS];
    ct_value *values; /* all the family's options, for each setting in turn */
} ct_knobs;

/* With no grid there is one setting. Free `knobs->values` in any case. */
ct_status ct_knobs_start(ct_knobs *knobs, const ct_heuristic *heuristic,
                         const ct_sweep_options *sweep, ct_error *error);

static inline const ct_value *ct_setting(const ct_knobs *knobs, size_t setting) {
    return knobs->values + setting * knobs->option_count;
}

void ct_get_knobs(const ct_knobs *knobs, const ct_value *setting, double *numbers);

/* A range or a θ that the user gives may begin here. */
double ct_least_theta(const ct_heuristic *heuristic);

#endif
