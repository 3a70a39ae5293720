/* When the adaptive greedy takes a vertex, in terms that do not depend on far parts of the graph.
 *
 * Taking a vertex raises scores nearby, so the scores taken do not simply fall. A choice's parent
 * is the last earlier choice with a lower score. The greedy goes through that forest depth first,
 * and through siblings by falling score. So a choice and its ancestors fix its place in the run. */
#ifndef CT_MWIS_MOMENTS_H
#define CT_MWIS_MOMENTS_H

#include "families/mwis/graph.h"

/* The choice of a vertex with `count` - 1 free neighbours. It has weight. A null pointer means
 * never. */
typedef struct ct_moment {
    const struct ct_moment *parent;
    double log_weight, log_count;
    double root_log_weight,
        root_log_count; /* of its first ancestor, which settles most comparisons */
    uint32_t vertex, count, depth;
} ct_moment;

constexpr int CT_KNOWN_CROSSINGS = 1024;

typedef struct ct_known_crossing {
    uint64_t low, high; /* each a vertex and a count */
    double theta;
} ct_known_crossing;

typedef struct ct_moment_order {
    const double *weights;
    ct_known_crossing *known; /* zeroed at first */
    double theta, doubt;      /* as from ct_score_doubt */
    /* If above θ, it is lowered to where the answer to any comparison would change. */
    double until;
} ct_moment_order;

bool ct_scores_higher_exactly(const ct_moment_order *order, const ct_moment *a, const ct_moment *b);
void ct_note_overtaking(ct_moment_order *order, const ct_moment *ahead, const ct_moment *behind);

/* More than the error of a difference of two scores, with that of rounding their crossing. */
static inline double ct_score_doubt(double theta) {
    return 1e-9 * (1 + theta);
}

static inline double ct_score_lead(const ct_moment *a, const ct_moment *b, double theta) {
    return (a->log_weight - b->log_weight) - theta * (a->log_count - b->log_count);
}

/* Just above θ, whatever their parents. */
static inline bool ct_scores_higher(ct_moment_order *order, const ct_moment *a,
                                    const ct_moment *b) {
    double lead = ct_score_lead(a, b, order->theta);
    bool higher =
        __builtin_fabs(lead) > order->doubt ? lead > 0 : ct_scores_higher_exactly(order, a, b);
    if (order->until > order->theta)
        ct_note_overtaking(order, higher ? a : b, higher ? b : a);
    return higher;
}

static inline bool ct_same_moment(const ct_moment *a, const ct_moment *b) {
    return a == b ||
           (a && b && a->vertex == b->vertex && a->count == b->count && a->parent == b->parent);
}

bool ct_comes_sooner_by_ancestors(ct_moment_order *order, const ct_moment *a, const ct_moment *b);

static inline double ct_root_lead(const ct_moment *a, const ct_moment *b, double theta) {
    return (a->root_log_weight - b->root_log_weight) -
           theta * (a->root_log_count - b->root_log_count);
}

static inline bool ct_comes_sooner(ct_moment_order *order, const ct_moment *a, const ct_moment *b) {
    if (!a || !b || a == b)
        return a && !b;
    double lead = ct_root_lead(a, b, order->theta);
    bool settled = __builtin_fabs(lead) > order->doubt;
    if (order->until > order->theta)
        settled &= __builtin_copysign(1, lead) * ct_root_lead(a, b, order->until) >
                   ct_score_doubt(order->until);
    return settled ? lead > 0 : ct_comes_sooner_by_ancestors(order, a, b);
}

/* Sets the parent of a choice whose score has stood since that moment, or since the start. */
static inline void ct_place_after(ct_moment_order *order, ct_moment *choice,
                                  const ct_moment *since) {
    while (since && since->vertex != choice->vertex && ct_scores_higher(order, since, choice))
        since = since->parent;
    choice->parent = since;
    choice->depth = since ? since->depth + 1 : 0;
    choice->root_log_weight = since ? since->root_log_weight : choice->log_weight;
    choice->root_log_count = since ? since->root_log_count : choice->log_count;
}

#endif
