#include "base/random.h"
#include "base/sum.h"
#include "families/ladder.h"
#include "families/setcover/setcover.h"
#include <math.h>

/* A set's count on the ladder is the number of its elements that are not covered yet. */
typedef struct greedy {
    ct_ladder ladder;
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
        ranks[set] =
            (uint32_t)(cover->elements_of.starts[set + 1] - cover->elements_of.starts[set]);
    size_t own = sizeof(state) + 8 * words_for(cover) + 4 * (size_t)cover->element_count;
    state *s = ct_ladder_start(&g->ladder, tracer, CT_NEGATED_POWER, cover->costs.items, ranks,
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
    s->chosen[g->ranks[set] / 64] |= (uint64_t)1 << g->ranks[set] % 64;
    for (size_t at = cover->elements_of.starts[set]; at < cover->elements_of.starts[set + 1];
         at++) {
        uint32_t element = cover->elements_of.items[at];
        if (g->covers[element]++)
            continue;
        const uint32_t *end = cover->sets_of.items + cover->sets_of.starts[element + 1];
        for (const uint32_t *other = cover->sets_of.items + cover->sets_of.starts[element];
             other < end; other++)
            ct_ladder_lower(&g->ladder, *other, g->ladder.counts[*other] - 1);
    }
}

static bool drop_if_redundant(const ct_cover *cover, uint32_t *covers, uint32_t set) {
    const uint32_t *first = cover->elements_of.items + cover->elements_of.starts[set];
    const uint32_t *end = cover->elements_of.items + cover->elements_of.starts[set + 1];
    for (const uint32_t *element = first; element < end; element++)
        if (covers[*element] == 1)
            return false;
    for (const uint32_t *element = first; element < end; element++)
        covers[*element]--;
    return true;
}

static double run(const void *instance, ct_tracer *tracer, ct_solution *solution) {
    const ct_cover *cover = instance;
    state *s = ct_resume(tracer);
    if (!s && !(s = set_up(cover, tracer)))
        return 0;
    const greedy *g = s->fixed;
    for (;;) {
        ct_checkpoint(tracer, s, g->state_size);
        size_t set = ct_ladder_best(&g->ladder, tracer);
        if (set == CT_NONE)
            break;
        choose(cover, s, set);
    }
    ct_sum total = {};
    for (size_t word = 0; word < words_for(cover); word++) {
        for (uint64_t bits = s->chosen[word]; bits; bits &= bits - 1) {
            uint32_t set = g->costliest_first[64 * word + (size_t)__builtin_ctzll(bits)];
            if (drop_if_redundant(cover, g->covers, set))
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

static void destroy(void *instance) {
    ct_cover *cover = instance;
    free(cover->costs.items);
    free(cover->elements_of.starts);
    free(cover->elements_of.items);
    free(cover->sets_of.starts);
    free(cover->sets_of.items);
    free(cover);
}

static size_t set_count(const void *instance) {
    return ((const ct_cover *)instance)->costs.count;
}

static uint64_t fingerprint(const void *instance) {
    const ct_cover *cover = instance;
    const ct_lists *lists = &cover->elements_of;
    uint64_t hash = ct_hash(lists->starts, (cover->costs.count + 1) * sizeof(size_t), 0);
    return ct_hash_numbers(
        &cover->costs,
        ct_hash(lists->items, lists->starts[cover->costs.count] * sizeof(uint32_t), hash));
}

/* `size` sets with costs up to 100, and a fifth as many elements, each in about 20 of them. */
static ct_status generate(FILE *file, size_t size, const ct_value *options, ct_random *random) {
    (void)options;
    size_t elements = size / 5 + 1, parts = CT_MIN(size / 2 + 1, 20);
    fprintf(file, "%zu %zu\n", elements, size);
    for (size_t set = 0; set < size; set++)
        fprintf(file, "%d%c", 1 + (int)ct_random_below(random, 100),
                set % 20 == 19 || set + 1 == size ? '\n' : ' ');
    for (size_t element = 0; element < elements; element++) {
        fprintf(file, "%zu", parts);
        for (size_t part = 0; part < parts; part++) {
            size_t first = size * part / parts, next = size * (part + 1) / parts;
            fprintf(file, " %zu", 1 + first + (size_t)ct_random_below(random, next - first));
        }
        fputc('\n', file);
    }
    return CT_OK;
}

const ct_family ct_setcover_family = {
    .abi = CT_FAMILY_ABI,
    .name = "setcover",
    .summary = "take the set of least cost / (newly covered)^θ; drop redundant ones",
    .goal = CT_MINIMISE,
    .theta_high = INFINITY,
    .theta_default = 1,
    .formats = "orlib|rail",
    .read = ct_cover_read,
    .from_arrays = ct_cover_from_arrays,
    .destroy = destroy,
    .run = run,
    .size = set_count,
    .fingerprint = fingerprint,
    .generate = generate,
    .extension = "scp",
};
