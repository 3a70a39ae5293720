/* The search of a space: Thompson sampling on a surrogate, among mutants of the best settings. It
 * is asked for runs and told their costs. What it asks depends only on its seed and on what it was
 * told. */
#ifndef CT_RACE_SEARCHER_H
#define CT_RACE_SEARCHER_H

#include "data/candidates.h"
#include "data/points.h"
#include "race/surrogate.h"

typedef struct ct_search_rules {
    size_t instances; /* they are in a random order */
    bool repeats;     /* a second run of a candidate on an instance could tell something new */
    bool cuts;        /* the cost is a time, so that hopeless runs can be cut short */
    ct_interval range;
    uint64_t seed;
} ct_search_rules;

/* With one instance, no seed and no clock, a run tells all. */
static inline bool ct_costs_are_exact(const ct_search_rules *rules) {
    return rules->instances == 1 && !rules->repeats && !rules->cuts;
}

/* What is known of a candidate. */
typedef struct ct_site {
    double *point;
    double level; /* its mean response, as last predicted */
    size_t asked, done, failed;
    bool rejected;
} ct_site;

/* Costs are modelled by their logs where they all have one sign, and else by asinh(cost / unit). */
typedef struct ct_response_scale {
    bool logarithmic;
    double sign, shift, unit;
    double factor;          /* from a level to a mean cost */
    double failure;         /* its response, above the mean on its instance */
    double greatest_excess; /* over the least response on an instance; more counts as a failure */
} ct_response_scale;

/* Of the responses on one instance. */
typedef struct ct_centre {
    double least, mean, count;
} ct_centre;

typedef struct ct_milestone {
    size_t runs, best;
} ct_milestone;

typedef struct ct_searcher {
    ct_search_rules rules;
    ct_candidates *candidates; /* it adds those that it tries */
    ct_points points;
    ct_random random;
    ct_arena memory;

    CT_VECTOR(ct_site) sites; /* by candidate */
    ct_names settings;        /* hashes of points */
    CT_VECTOR(uint32_t) candidate_of_setting;
    ct_names visits;          /* of candidates to instances, where there are no repeats */
    CT_VECTOR(ct_run) runs;   /* by position */
    CT_VECTOR(size_t) starts; /* of the runs of each proposal, which are observed as one */
    size_t listed, rounds, told, failed;
    ct_interval seen;

    /* What it has learnt, from the first `learnt` runs that were told. */
    ct_surrogate model;
    ct_response_scale scale;
    ct_centre *centres;
    double *offsets;           /* of the instances, as the model has them */
    double *row;               /* room for the model */
    CT_VECTOR(double) scratch; /* room for a number a run */
    size_t learnt, adapted;
    CT_VECTOR(uint32_t) ranking; /* of the candidates that have ended well, the best first */
    CT_VECTOR(ct_milestone) history;
} ct_searcher;

constexpr size_t CT_MOST_OBSERVATIONS = 1000;

/* The first candidate is the default. Free the searcher in any case. */
ct_status ct_searcher_start(ct_searcher *searcher, ct_candidates *candidates,
                            const ct_search_rules *rules);
void ct_searcher_free(ct_searcher *searcher);

/* Appends a round of up to `most` runs to `runs`; none if nothing is left to try. They may be done
 * at once, and need not all be told before the next round. */
ct_status ct_searcher_ask(ct_searcher *searcher, size_t most, ct_error *error);

void ct_searcher_tell(ct_searcher *searcher, size_t position, ct_run_status status, double cost);

/* Brings the model, the levels and the ranking up to date. */
ct_status ct_searcher_learn(ct_searcher *searcher);

/* Learns, and then settles on a best that is also well known. */
ct_status ct_searcher_choose(ct_searcher *searcher);

/* The default, if no run has ended well. */
static inline size_t ct_searcher_best(const ct_searcher *searcher) {
    return searcher->history.count ? searcher->history.items[searcher->history.count - 1].best : 0;
}

/* How many runs of the default would show its distance from the best clearly, as the model has it.
 */
double ct_runs_to_tell_gain(const ct_searcher *searcher);

static inline double ct_level_at(const ct_searcher *searcher, const double *point) {
    return ct_surrogate_mean(&searcher->model, point + searcher->points.width, searcher->row);
}

/* The steps of learning. The first returns whether levels from before have lost their meaning, and
 * the last needs the new levels. */
bool ct_choose_scale(ct_searcher *searcher);
void ct_measure_spreads(ct_searcher *searcher);
double ct_run_response(const ct_searcher *searcher, const ct_run *run);
void ct_find_factor(ct_searcher *searcher);

double ct_response_of(const ct_searcher *searcher, double cost);

/* An estimate of the mean cost at a level. */
double ct_cost_at_level(const ct_searcher *searcher, double level);

/* The points among which a round chooses. */
typedef struct ct_pool {
    double *points;
    size_t count;
} ct_pool;

/* The caller frees `pool->points` in any case. Before there is a model, the pool has mutants of the
 * default and uniform draws. */
ct_status ct_fill_pool(ct_searcher *searcher, ct_pool *pool);

#endif
