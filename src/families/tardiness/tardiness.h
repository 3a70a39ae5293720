/* Total weighted tardiness on one machine. */
#ifndef CT_TARDINESS_TARDINESS_H
#define CT_TARDINESS_TARDINESS_H

#include "families/items.h"
#include <math.h>

enum { CT_LENGTHS, CT_WEIGHTS, CT_DUES, CT_TARDINESS_COLUMNS };

/* Beyond any real logarithm: a job of no length comes first, and one of no weight last. */
constexpr int CT_EXTREME_LOG = 2000;

/* Lengths and costs are rounded to a grain, so that their sums do not depend on the order. */
typedef struct ct_due_facts {
    double *lengths, *log_ratios, *latest_starts; /* by job */
    double total_length, cost_grain;
} ct_due_facts;

/* `room` holds three numbers a job. */
ct_due_facts ct_describe_jobs(const ct_items *jobs, double *room);

static inline bool ct_needs_no_choice(const ct_due_facts *facts, uint32_t job) {
    return fabs(facts->log_ratios[job]) == CT_EXTREME_LOG;
}

/* Rounds to the last digit of `grain`, a power of two. Smaller sums of such numbers are exact. */
static inline double ct_to_grain(double number, double grain) {
    return (number + grain) - grain;
}

static inline double ct_cost_of_job(const ct_items *jobs, const ct_due_facts *facts, uint32_t job,
                                    double end) {
    /* Lengths of 0.1 and 0.2 meet a due date of 0.3. */
    double late = end - jobs->columns[CT_DUES].items[job];
    if (late <= 1e-13 * facts->total_length)
        return 0;
    return ct_to_grain(jobs->columns[CT_WEIGHTS].items[job] * late, facts->cost_grain);
}

/* The rise in the cost of a plan that starts at `time`, if the job at that place moves to its
 * front. */
double ct_cost_of_hastening(const ct_items *jobs, const uint32_t *plan, size_t place, double time);

/* A few passes that move single jobs a short way, in time linear in the jobs. */
void ct_improve_plan(const ct_items *jobs, uint32_t *plan);

double ct_tardiness_run(const void *instance, ct_tracer *tracer, ct_solution *solution);

extern const ct_feature ct_tardiness_features[];
double ct_tardiness_run_rule(const void *instance, ct_chooser *chooser, ct_solution *solution);

#endif
