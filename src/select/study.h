/* All the fits of one call: on every instance, on the search part, and on all but each fold. */
#ifndef CT_SELECT_STUDY_H
#define CT_SELECT_STUDY_H

#include "run/runner.h"
#include "select/train.h"

/* What a selector that never saw an instance did on it. */
typedef struct ct_unseen {
    uint32_t pick;
    ct_replay selected;
} ct_unseen;

/* What a fold's selector does before it picks. */
typedef struct ct_prelude {
    ct_schedule schedule;
    ct_steps steps;
} ct_prelude;

typedef struct ct_study {
    const ct_select_data *data;
    ct_indices rows; /* all, shuffled */
    ct_split split;
    size_t single_best, fold_count;
    uint32_t *folds;      /* by instance */
    ct_unseen *tried;     /* by instance */
    ct_prelude *preludes; /* by fold */
    ct_trained on_all, on_search_part;
} ct_study;

/* Free the study in any case. */
ct_status ct_run_study(ct_study *study, const ct_select_data *data,
                       const ct_select_options *options, ct_runner *runner, ct_error *error);
void ct_study_free(ct_study *study);

#endif
