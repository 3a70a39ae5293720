/* The inside of a tracer. One thread owns it, and reuses it from instance to instance. */
#ifndef CT_TRACE_TRACER_H
#define CT_TRACE_TRACER_H

#include "base/arena.h"
#include "base/memory.h"
#include "base/sort.h"
#include "base/stop.h"
#include "trace/scores.h"
#include <certune/family.h>

typedef struct ct_logged_choice {
    size_t answer, among;
    double until; /* given the same state, the answer holds below this θ */
} ct_logged_choice;

struct ct_tracer {
    double theta;
    double end; /* of the curve being traced; θ itself in a single run */
    const ct_value *options;
    const ct_stop *stop;
    /* Told how far a curve has come. It may return true to give the curve up. May be NULL. */
    bool (*watch)(void *watcher, double theta);
    void *watcher;
    ct_arena scratch;
    CT_VECTOR(double) rough; /* room for the rough lines of ct_best */
    ct_error failure;        /* the first of this run */
    bool asked_for_theta;
    size_t unpolled; /* steps since the last look at `stop` */

    /* The choices of the run before, which this run writes over. Those below `trusted` still hold.
     */
    CT_VECTOR(ct_logged_choice) log;
    size_t choices, trusted, runs;
    double window, window_end; /* how far ahead orders are sorted for, and up to which θ */
    size_t window_run;         /* the run that set the window */
    size_t order_looks;        /* the work that it cost */

    /* Copies of the run's state, each with the number of choices made before it. */
    void *state;
    size_t state_size;
    CT_VECTOR(char) saved_states;
    CT_VECTOR(size_t) saved_choices;
    size_t saved;       /* how many of them this run has passed; the others are of the run before */
    bool unsaved_state; /* in a queue or an order, so that no later checkpoint would be whole */
};

/* Prepares for a single run or a sweep at `theta`. */
void ct_tracer_start(ct_tracer *tracer, double theta);
void ct_tracer_free(ct_tracer *tracer);

/* Runs the heuristic once for each change of its choices, from the tracer's θ to `end`. */
ct_status ct_trace_curve(const ct_family *family, const void *instance, ct_tracer *tracer,
                         double end, ct_curve *curve);

static inline bool ct_tracing(const ct_tracer *tracer) {
    return tracer->end > tracer->theta;
}

/* If the next choice is in the log, gives its answer. `among` must match too. */
bool ct_replay(ct_tracer *tracer, size_t among, size_t *answer);

/* Logs a choice that holds up to `until`, and returns its answer. */
size_t ct_log_choice(ct_tracer *tracer, size_t among, size_t answer, double until);

/* The first of the scores, logged with the θ at which it is overtaken, or `until` if that is
 * sooner.
 */
size_t ct_choose(ct_tracer *tracer, const ct_scores *scores, size_t among, double until);

/* Records the failure, and returns CT_NONE. */
size_t ct_fail_on_score(ct_tracer *tracer);

#define CT_SCRATCH(tracer, type, count) ((type *)ct_scratch_unset(tracer, count, sizeof(type)))

static inline bool ct_tracer_failed(const ct_tracer *tracer) {
    return tracer->failure.status != CT_OK;
}

/* Counts steps of work, of a few nanoseconds each, and now and then looks at the stop request,
 * which then fails the run. Returns whether the run has failed, and so should end. */
static inline bool ct_tracer_halts(ct_tracer *tracer, size_t steps) {
    constexpr size_t STEPS_A_POLL = 1 << 15;
    if ((tracer->unpolled += steps) >= STEPS_A_POLL) {
        tracer->unpolled = 0;
        if (!ct_tracer_failed(tracer) && ct_should_stop(tracer->stop))
            tracer->failure.status = CT_STOPPED;
    }
    return ct_tracer_failed(tracer);
}

/* The same in a tight loop, given the number of its turn. */
static inline bool ct_tracer_halts_at(ct_tracer *tracer, size_t turn) {
    constexpr size_t TURNS = 4096;
    return turn % TURNS == TURNS - 1 && ct_tracer_halts(tracer, TURNS);
}

/* ct_sort_by_key in pieces, between which the run may halt. Then `order` is not set. */
void ct_tracer_sort(ct_tracer *tracer, const ct_sorting *sorting, uint32_t *order, size_t count,
                    uint64_t *work);

#endif
