/* A batch's solutions, as an outcome. */
#ifndef CT_RUN_SOLUTIONS_H
#define CT_RUN_SOLUTIONS_H

#include "data/known_optima.h"
#include "data/solution.h"
#include "run/batch.h"

/* Zeroed, it is empty. ct_solve_outcome_free frees it. */
typedef struct ct_solutions {
    ct_solve_outcome outcome; /* first, so that a pointer to it leads back here */
    ct_known_optima optima;
    ct_batch batch;
} ct_solutions;

/* Gives the record an empty solution. */
ct_status ct_start_solution(ct_record *record);

/* Fills in the outcome, but for the knobs and the default's mean. */
ct_status ct_sum_up_solutions(ct_solutions *solutions, const ct_family *family, ct_error *error);

/* The last step of a public method that solves. `solutions` may be NULL. */
ct_status ct_hand_over_solutions(ct_solutions *solutions, ct_runner *runner, ct_status status,
                                 const ct_error *cause, ct_solve_outcome **outcome,
                                 ct_error *error);

#endif
