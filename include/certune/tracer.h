/* The tracer makes a heuristic's choices for it. Each call answers for the current θ, and notes the
 * next θ at which the answer would change. So one function serves for one run and for the whole
 * exact curve.
 *
 * The greatest score wins. Ties go as they would for a θ infinitesimally larger, then to the lower
 * index. A bad score or a lack of memory fails the job; the calls then return CT_NONE. So do those
 * of an order once the job is asked to stop. */
#ifndef CERTUNE_TRACER_H
#define CERTUNE_TRACER_H

#include <certune/base.h>

typedef struct ct_tracer ct_tracer;

/* How two numbers a and b make a score. For the powers, a >= 0 and b > 0, and both are below 1e250.
 * In any form, an `a` of -INFINITY leaves the item out. */
typedef enum ct_form {
    CT_LINE,         /* a + θ·b */
    CT_POWER,        /* a / b^θ */
    CT_NEGATED_POWER /* -a / b^θ: the least a / b^θ wins */
} ct_form;

#define CT_NONE SIZE_MAX

/* Whether the second score is strictly greater than the first. */
CT_API bool ct_less(ct_tracer *tracer, ct_form form, double a1, double b1, double a2, double b2);

/* The index of the greatest score, or CT_NONE if there is none. Vectorised. */
CT_API size_t ct_best(ct_tracer *tracer, ct_form form, const double *a, const double *b,
                      size_t count);

/* A priority queue of the items 0 .. count - 1, empty at first; NULL after a failure, which the
 * other calls accept. It lasts for the run. Updates cost O(log n). So does a pop in a single run;
 * in a curve it also looks at all items, for the next change. */
typedef struct ct_queue ct_queue;
CT_API ct_queue *ct_queue_new(ct_tracer *tracer, ct_form form, size_t count);
/* Adds an item, or changes its score. */
CT_API void ct_queue_set(ct_queue *queue, size_t item, double a, double b);
/* Does nothing if the item is not there. */
CT_API void ct_queue_remove(ct_queue *queue, size_t item);
/* Removes the best item and returns it; CT_NONE if the queue is empty. */
CT_API size_t ct_queue_pop(ct_queue *queue);

/* Goes through items with fixed scores, best first. The arrays must stay as they are while it is in
 * use. NULL after a failure, which ct_order_next accepts. */
typedef struct ct_order ct_order;
CT_API ct_order *ct_order_new(ct_tracer *tracer, ct_form form, const double *a, const double *b,
                              size_t count);

/* The best item not yet returned that is `usable`, or CT_NONE. `usable` may be NULL; it must change
 * nothing, and an item that it has refused must stay refused for the rest of the run. Refusing an
 * item there, not afterwards, saves most runs: the order among refused items does not matter. */
typedef bool (*ct_usable)(size_t item, const void *user);
CT_API size_t ct_order_next(ct_order *order, ct_usable usable, const void *user);

/* Zeroed memory that the caller never frees. It lasts until the run or sweep returns, and on into
 * resumed runs. NULL if there is none: return at once, and the job fails with CT_NO_MEMORY. */
CT_API void *ct_scratch(ct_tracer *tracer, size_t count, size_t size);
/* The same, not zeroed. */
CT_API void *ct_scratch_unset(ct_tracer *tracer, size_t count, size_t size);

/* The indices in order of their finite keys, equals by index, in scratch memory; NULL if the run
 * has failed. For an order that does not depend on θ. */
CT_API uint32_t *ct_rank(ct_tracer *tracer, const double *keys, size_t count, bool descending);

/* Optional, for speed: lets a run skip all that it shares with the run before.
 *
 *     state *s = ct_resume(tracer);
 *     if (!s) s = set_up(...);
 *     for (;;) { ct_checkpoint(tracer, s, size); if (done) break; ... }
 *
 * The `size` bytes at `state` are scratch memory, and hold all that the run changes after its first
 * checkpoint. ct_resume returns them as they were at some checkpoint, or NULL for a fresh start.
 * Where they have become what they were in the run before, ct_checkpoint replaces them by those of
 * a later checkpoint, and returns true. So keep nothing in local variables across it.
 * Make any order before the first checkpoint. Runs with a queue always start afresh. */
CT_API bool ct_checkpoint(ct_tracer *tracer, void *state, size_t size);
CT_API void *ct_resume(ct_tracer *tracer);

/* The values of the family's options, in the order of its table. */
CT_API const ct_value *ct_tracer_options(const ct_tracer *tracer);

/* In a family's own sweep, the low end of the range. A run that asks for θ has no exact curve, and
 * is refused unless the family has such a sweep. */
CT_API double ct_tracer_theta(ct_tracer *tracer);

/* A sweep calls this now and then with the θ that it has reached. If it is true, the sweep returns
 * CT_STOPPED. A run that can take long may do the same, with any θ, and return any value. */
CT_API bool ct_tracer_stopped(ct_tracer *tracer, double theta);

/* Fails the job with this message, once the run returns. */
CT_API void ct_tracer_fail(ct_tracer *tracer, const char *format, ...) CT_PRINTF(2);

#endif
