/* Which steps of the features' computation are worth their time. */
#ifndef CT_SELECT_STEPS_H
#define CT_SELECT_STEPS_H

#include "select/replay.h"

ct_steps ct_affordable_steps(const ct_select_data *data, const ct_indices *rows,
                             size_t single_best);

#endif
