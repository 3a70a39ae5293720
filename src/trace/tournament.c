#include "trace/tournament.h"

#include <math.h>

/* Up to here, one vector pass over all is quicker. */
constexpr size_t MOST_AT_ONCE = 512;

bool ct_tournament_start(ct_tournament *t, const ct_scores *scores, ct_tracer *tracer) {
    *t = (ct_tournament){*scores, .block_bits = 6};
    while (scores->count >> t->block_bits > (size_t)2 << t->block_bits)
        t->block_bits++;
    size_t blocks = (scores->count >> t->block_bits) + 1;
    double **columns[] = {&t->a, &t->b, &t->x, &t->y, &t->until};
    for (size_t i = 0; i < CT_COUNT_OF(columns); i++)
        *columns[i] = CT_SCRATCH(tracer, double, blocks);
    t->winners = CT_SCRATCH(tracer, uint32_t, blocks);
    for (size_t block = 0; block < blocks && !ct_tracer_failed(tracer); block++)
        t->until[block] = -INFINITY;
    return !ct_tracer_failed(tracer);
}

static ct_scores stretch(const ct_scores *all, size_t first, size_t end) {
    return (ct_scores){all->form,      end - first,    all->a + first, all->b + first,
                       all->x + first, all->y + first, all->x_error,   all->y_error};
}

static void replay_block(ct_tournament *t, size_t block, double theta) {
    size_t first = block << t->block_bits;
    ct_scores own = stretch(&t->scores, first, (block + 1) << t->block_bits);
    size_t place = ct_scores_first(&own, theta);
    ct_item_score winner = ct_scores_at(&own, place == CT_NONE ? 0 : place);
    t->a[block] = winner.a, t->b[block] = winner.b, t->x[block] = winner.x, t->y[block] = winner.y;
    t->winners[block] = (uint32_t)(first + place);
    t->until[block] = INFINITY;
    if (place != CT_NONE)
        ct_scores_overtaker(&own, winner, &t->until[block]);
}

/* Those of the whole blocks among the first `count`. Lowers `*until` to their first change. */
static ct_scores winners_at(ct_tournament *t, size_t count, double theta, double *until) {
    size_t blocks = count > MOST_AT_ONCE ? count >> t->block_bits : 0;
    double soonest = *until;
    for (size_t block = 0; block < blocks; block++) {
        if (t->until[block] <= theta)
            replay_block(t, block, theta);
        soonest = CT_MIN(soonest, t->until[block]);
    }
    *until = soonest;
    return (ct_scores){t->scores.form,    blocks,           t->a, t->b, t->x, t->y,
                       t->scores.x_error, t->scores.y_error};
}

size_t ct_tournament_first(ct_tournament *t, size_t count, double theta) {
    ct_scores winners = winners_at(t, count, theta, &(double){});
    size_t start = winners.count << t->block_bits;
    ct_scores rest = stretch(&t->scores, start, count);
    size_t block = winners.count ? ct_scores_first(&winners, theta) : CT_NONE;
    size_t place = ct_scores_first(&rest, theta);
    if (place == CT_NONE)
        return block == CT_NONE ? CT_NONE : t->winners[block];
    if (block != CT_NONE && ct_scores_before(&rest, ct_scores_at(&winners, block),
                                             ct_scores_at(&rest, place), theta, true))
        return t->winners[block];
    return start + place;
}

size_t ct_tournament_overtaker(ct_tournament *t, size_t count, double theta, ct_item_score leader,
                               double *until) {
    ct_scores winners = winners_at(t, count, theta, until);
    size_t start = winners.count << t->block_bits;
    ct_scores rest = stretch(&t->scores, start, count);
    size_t block = winners.count ? ct_scores_overtaker(&winners, leader, until) : CT_NONE;
    size_t place = ct_scores_overtaker(&rest, leader, until);
    if (place != CT_NONE)
        return start + place;
    return block == CT_NONE ? CT_NONE : t->winners[block];
}
