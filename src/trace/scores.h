/* A list of scores: which is first, and which will overtake it. Rough lines settle nearly every
 * question, in vector code; close calls go to the exact comparison. */
#ifndef CT_TRACE_SCORES_H
#define CT_TRACE_SCORES_H

#include <certune/tracer.h>

/* Score i is exactly what a[i] and b[i] make, and in its order roughly x[i] + θ·y[i]. An x of
 * -INFINITY leaves it out. */
typedef struct ct_scores {
    ct_form form;
    size_t count;
    const double *a, *b, *x, *y;
    double x_error, y_error; /* on a difference of two */
    const uint32_t *ids;     /* break ties; NULL for the places themselves */
} ct_scores;

typedef struct ct_item_score {
    double a, b, x, y;
} ct_item_score;

static inline ct_item_score ct_scores_at(const ct_scores *scores, size_t i) {
    return (ct_item_score){scores->a[i], scores->b[i], scores->x[i], scores->y[i]};
}

/* Sets them up, with the rough lines of powers in `x` and `y`; lines need no such room. Returns
 * false if some score is not valid. */
bool ct_scores_start(ct_scores *scores, ct_form form, const double *a, const double *b,
                     size_t count, double *x, double *y);

/* Whether p comes before q just above θ, if they do not tie for ever; else `on_tie`. */
bool ct_scores_before(const ct_scores *scores, ct_item_score p, ct_item_score q, double theta,
                      bool on_tie);

/* The place of the first score just above θ, or CT_NONE. */
size_t ct_scores_first(const ct_scores *scores, double theta);

/* Of the scores that rise faster than the leader's, the one that crosses it first, if that is
 * before `*until`, which is then lowered. Otherwise CT_NONE. */
size_t ct_scores_overtaker(const ct_scores *scores, ct_item_score leader, double *until);

#endif
