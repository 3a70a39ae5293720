/* The readers of a table of costs. Each adds the runs, and lays them out. */
#ifndef CT_DATA_COSTS_READ_H
#define CT_DATA_COSTS_READ_H

#include "data/aslib_files.h"
#include "data/costs.h"

ct_status ct_read_cost_table(ct_costs *costs, ct_input *input, const ct_costs_options *options);
ct_status ct_read_aslib_runs(ct_costs *costs, ct_aslib_files *files,
                             const ct_costs_options *options);
/* As ct_costs_read, from files that are open. */
ct_status ct_costs_of_files(ct_aslib_files *files, const ct_costs_options *options,
                            ct_costs **costs, ct_error *error);

#endif
