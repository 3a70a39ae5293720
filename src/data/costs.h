/* The inside of a table of costs, and what its readers share. */
#ifndef CT_DATA_COSTS_H
#define CT_DATA_COSTS_H

#include "io/input.h"
#include "io/names.h"
#include "io/words.h"
#include <certune/costs.h>

#define CT_INSTANCE_COLUMNS "instance|instanceid|instancename|problem|dataset|file"

typedef enum ct_run_ending : uint8_t {
    CT_RAN_WELL,
    CT_RAN_OUT_OF_TIME,
    CT_RAN_BADLY,
    CT_NEVER_RAN /* only where gaps are allowed */
} ct_run_ending;

typedef struct ct_recorded_run {
    uint32_t instance, candidate;
    double cost; /* of a run that ended well */
    ct_run_ending ending;
} ct_recorded_run;

struct ct_costs {
    ct_names instances, candidates;
    ct_goal goal;
    bool is_quality, allow_gaps; /* the first, if a scenario says that it is no time */
    double cutoff;               /* NaN for none */
    double worst; /* what a failure costs: the cutoff, ten times that under PAR10, or NaN */
    /* A row for each instance. Repeated runs are averaged, as they are no new instances. */
    double *cells;
    ct_run_ending *endings;
    ct_words unused_columns;

    /* While it is read. */
    CT_VECTOR(ct_recorded_run) runs;
    ct_names run_keys;
    CT_VECTOR(uint64_t) unlisted_keys; /* of runs that are not yet in `run_keys` */
    uint64_t next_cell; /* no run so far has this instance and candidate, or later ones */
};

ct_run_ending ct_ending_of_cost(double cost, double cutoff);
/* Sets `*ending` if the word is a known status, such as "ok" or "Time limit". */
bool ct_parse_status(const char *word, ct_run_ending *ending);
/* The same for a cell of a status column, where an unknown word is an error. */
ct_status ct_read_status(ct_input *input, const char *word, ct_run_ending *ending);

/* Sets `*ending` if a cell that should hold a cost names a failure instead. */
bool ct_names_a_failure(const char *cell, ct_run_ending *ending);

/* Whether such a cell stands for no run at all, where the table may have gaps. */
bool ct_is_gap(const ct_costs *costs, const char *cell);

/* Settles the goal and the cost of a failure, for the measure of that name. */
ct_status ct_costs_set_measure(ct_costs *costs, ct_input *input, const char *name,
                               const ct_costs_options *options, bool is_par10);
/* `repetition` tells repeated runs apart; it is 0 where the table has nothing that does. */
ct_status ct_costs_add(ct_costs *costs, ct_input *input, const char *instance,
                       const char *candidate, uint64_t repetition, double cost,
                       ct_run_ending ending);
/* Turns the runs into the cells. */
ct_status ct_costs_lay_out(ct_costs *costs, ct_input *input);
/* The last step of a reader: frees `*costs` after a failure. */
ct_status ct_costs_hand_over(ct_costs **costs, ct_status status, ct_error *error);

#endif
