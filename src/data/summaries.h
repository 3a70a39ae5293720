/* The means, totals and minima that people add to a table of costs. */
#ifndef CT_DATA_SUMMARIES_H
#define CT_DATA_SUMMARIES_H

#include "data/costs.h"

ct_status ct_refuse_summary_row(ct_input *input, const char *name);
/* A candidate may really be called "best" or "mean", so a column goes only if its numbers are the
 * least, greatest, mean or sum of the others. It is then listed among the unused ones. */
ct_status ct_drop_summary_columns(ct_costs *costs);

#endif
