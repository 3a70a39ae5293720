/* What a selector's decisions would have cost, by the recorded runs. Here less is always better. */
#ifndef CT_SELECT_REPLAY_H
#define CT_SELECT_REPLAY_H

#include "data/select_data.h"
#include "stats/split.h"
#include "store/selector.h"
#include <math.h>

typedef struct ct_replay {
    double cost;
    bool solved;
} ct_replay;

static inline bool ct_is_timed(const ct_select_data *data) {
    return !isnan(data->costs->cutoff);
}

/* Turns a value in the user's terms into a cost, and back. */
static inline double ct_signed(const ct_select_data *data, double value) {
    return data->costs->goal == CT_MAXIMISE ? -value : value;
}

static inline double ct_run_cost(const ct_select_data *data, size_t row, size_t algorithm) {
    return ct_signed(data, data->costs->cells[row * data->algorithms + algorithm]);
}

/* One run, which starts after `spent` seconds. */
ct_replay ct_replay_run(const ct_select_data *data, size_t row, size_t algorithm, double spent);

double ct_steps_cost(const ct_select_data *data, size_t row, ct_steps steps);

/* The presolvers, then the steps, then the algorithm from its start, all within one cutoff. */
ct_replay ct_replay_all(const ct_select_data *data, size_t row, const ct_schedule *schedule,
                        ct_steps steps, size_t algorithm);

/* The algorithm of least mean cost; the first of equals. */
size_t ct_single_best(const ct_select_data *data, const ct_indices *rows);

/* The instance's own best algorithm. */
size_t ct_oracle_pick(const ct_select_data *data, size_t row);

#endif
