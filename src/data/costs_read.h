/* The readers of a table of costs. Each adds the runs, and lays them out. */
#ifndef CT_DATA_COSTS_READ_H
#define CT_DATA_COSTS_READ_H

#include "data/costs.h"
#include "io/yaml.h"

ct_status ct_read_cost_table(ct_costs *costs, ct_input *input, const ct_costs_options *options);
/* ASlib's algorithm_runs.arff. `description` is the scenario's description.txt, or empty. */
ct_status ct_read_aslib_runs(ct_costs *costs, ct_input *input, ct_yaml *description,
                             const ct_costs_options *options);

#endif
