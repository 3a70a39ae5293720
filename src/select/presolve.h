/* Short runs before any feature is computed. They catch what is easy for some algorithm, and so
 * save the features' time and cover the selector's mistakes. */
#ifndef CT_SELECT_PRESOLVE_H
#define CT_SELECT_PRESOLVE_H

#include "select/replay.h"

/* `picks` has an algorithm for each of `rows`, from trees that did not see it. */
ct_status ct_choose_presolvers(const ct_select_data *data, const ct_indices *rows, ct_steps steps,
                               const uint32_t *picks, ct_schedule *schedule);

#endif
