/* Many scores of which few change, for a sweep that only moves up in θ. They are cut into blocks,
 * and each block's winner is kept until it is overtaken. So a question costs about √n looks. */
#ifndef CT_TRACE_TOURNAMENT_H
#define CT_TRACE_TOURNAMENT_H

#include "trace/tracer.h"

typedef struct ct_tournament {
    ct_scores scores; /* whose owner says when it changes one */
    int block_bits;
    /* By block. */
    double *a, *b, *x, *y, *until;
    uint32_t *winners;
} ct_tournament;

/* In scratch memory; false if there is none. */
bool ct_tournament_start(ct_tournament *tournament, const ct_scores *scores, ct_tracer *tracer);

static inline void ct_tournament_changed(ct_tournament *tournament, size_t item) {
    tournament->until[item >> tournament->block_bits] = -__builtin_inf();
}

/* As ct_scores_first, among the first `count`. */
size_t ct_tournament_first(ct_tournament *tournament, size_t count, double theta);

/* As ct_scores_overtaker, among the first `count`, but `*until` may also be lowered to a θ above
 * `theta` at which nothing crosses the leader. Any score ahead of the leader must be steeper. */
size_t ct_tournament_overtaker(ct_tournament *tournament, size_t count, double theta,
                               ct_item_score leader, double *until);

#endif
