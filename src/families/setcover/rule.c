/* The rule of one θ: take the set of least cost / (newly covered)^θ. */
#include "base/sum.h"
#include "families/count_queue.h"
#include "families/setcover/setcover.h"
#include <assert.h>

/* A set's count in the queue is the number of its elements that are not covered yet. */
typedef struct greedy {
    ct_count_queue queue;
    uint32_t *costliest_first, *ranks; /* ranks[set] is its place there */
    uint32_t *covers;                  /* in the state: how many chosen sets hold each element */
    size_t state_size;
} greedy;

typedef struct state {
    greedy *fixed;
    uint64_t chosen[]; /* by rank */
} state;

static size_t words_for(const ct_cover *cover) {
    return (cover->costs.count + 63) / 64;
}

static state *set_up(const ct_cover *cover, ct_tracer *tracer) {
    uint32_t count = (uint32_t)cover->costs.count;
    greedy *g = CT_SCRATCH(tracer, greedy, 1);
    uint32_t *ranks = CT_SCRATCH(tracer, uint32_t, count),
             *order = ct_rank(tracer, cover->costs.items, count, true);
    if (ct_tracer_failed(tracer))
        return nullptr;
    for (uint32_t set = 0; set < count; set++)
        ranks[set] = ct_list_length(&cover->elements_of, set);
    size_t own = sizeof(state) + 8 * words_for(cover) + 4 * (size_t)cover->element_count;
    state *s = ct_count_queue_start(&g->queue, tracer, CT_NEGATED_POWER, cover->costs.items, ranks,
                                    count, own, &g->state_size);
    if (!s)
        return nullptr;
    for (uint32_t rank = 0; rank < count; rank++)
        ranks[order[rank]] = rank;
    g->ranks = ranks;
    g->costliest_first = order;
    g->covers = (uint32_t *)(s->chosen + words_for(cover));
    s->fixed = g;
    return s;
}

static void choose(const ct_cover *cover, state *s, size_t set) {
    const greedy *g = s->fixed;
    assert(g->queue.counts[set] > 0);
    s->chosen[g->ranks[set] / 64] |= (uint64_t)1 << g->ranks[set] % 64;
    CT_FOR_LIST (element, &cover->elements_of, set) {
        if (g->covers[*element]++)
            continue;
        CT_FOR_LIST (other, &cover->sets_of, *element)
            ct_count_queue_lower(&g->queue, *other, g->queue.counts[*other] - 1);
    }
}

bool ct_drop_if_redundant(const ct_cover *cover, uint32_t *covers, uint32_t set) {
    CT_FOR_LIST (element, &cover->elements_of, set)
        if (covers[*element] == 1)
            return false;
    CT_FOR_LIST (element, &cover->elements_of, set)
        covers[*element]--;
    return true;
}

double ct_cover_run(const void *instance, ct_tracer *tracer, ct_solution *solution) {
    const ct_cover *cover = instance;
    state *s = ct_resume(tracer);
    if (!s && !(s = set_up(cover, tracer)))
        return 0;
    const greedy *g = s->fixed;
    for (;;) {
        ct_checkpoint(tracer, s, g->state_size);
        size_t set = ct_count_queue_best(&g->queue, tracer);
        if (set == CT_NONE)
            break;
        choose(cover, s, set);
    }
    ct_sum total = {};
    for (size_t word = 0; word < words_for(cover); word++) {
        for (uint64_t bits = s->chosen[word]; bits; bits &= bits - 1) {
            uint32_t set = g->costliest_first[64 * word + (size_t)__builtin_ctzll(bits)];
            if (ct_drop_if_redundant(cover, g->covers, set))
                s->chosen[word] ^= bits & -bits;
            else
                ct_sum_add(&total, cover->costs.items[set]);
        }
    }
    for (size_t set = 0; solution && set < cover->costs.count; set++)
        if (s->chosen[g->ranks[set] / 64] >> g->ranks[set] % 64 & 1)
            ct_solution_add_item(solution, &(ct_names){}, (uint32_t)set, 1);
    return ct_sum_value(&total);
}
