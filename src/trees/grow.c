/* Growing the trees. A node tries one random threshold on each of some features, and keeps the one
 * that removes most squared error. */
#include "base/random.h"
#include "base/simd.h"
#include "trees/ranks.h"
#include <assert.h>
#include <math.h>
#include <string.h>

/* Each tree sees this share of the rows, so that the others can judge it; but no more than so
 * many, which bounds its size and depth. */
constexpr double SAMPLE_SHARE = 0.8;
constexpr size_t MOST_SAMPLE = 4096;
/* Trees are grown in full, but leaves take one more row for each so many that the tree sees. */
constexpr size_t ROWS_PER_LEAF_SIZE = 1024;
constexpr double TRIED_SHARE = 0.33;

/* Outputs are summed side by side, so that any width of vector gives the same bits. */
constexpr size_t LANES = 16;
typedef float lanes __attribute__((vector_size(LANES * sizeof(float)), aligned(sizeof(float))));

typedef struct grower {
    const ct_forest_plan *plan;
    ct_forest *forest;
    ct_ranks ranks;
    ct_random random;
    size_t sample;              /* rows that a tree sees */
    size_t blocks, tries;       /* of lanes in a row of targets; of features at a node */
    lanes *targets;             /* for each block, a run of all rows */
    lanes *totals;              /* of the node, by block */
    uint32_t *rows, *features;  /* permutations */
    uint32_t *own_ranks, *side; /* of the node's rows; the rows on one side of a threshold */
} grower;

typedef struct split {
    int32_t feature;
    uint32_t rank; /* the greatest that goes to the first child */
    double gain;
} split;

static void swap(uint32_t *items, size_t a, size_t b) {
    uint32_t kept = items[a];
    items[a] = items[b];
    items[b] = kept;
}

/* The bias of this shortcut is below count / 2^32. */
static size_t draw(grower *g, size_t count) {
    return (ct_random_bits(&g->random) >> 32) * count >> 32;
}

[[gnu::always_inline]] static inline void sum_rows(const grower *g, size_t block,
                                                   const uint32_t *rows, size_t count, lanes *sum) {
    const lanes *targets = g->targets + block * g->plan->rows;
    lanes even = {}, odd = {};
    for (size_t k = 0; k + 1 < count; k += 2) {
        even += targets[rows[k]];
        odd += targets[rows[k + 1]];
    }
    if (count % 2)
        even += targets[rows[count - 1]];
    *sum = even + odd;
}

/* The squared error that goes if the first `taken` of `side` are parted from the other rows. */
[[gnu::always_inline]] static inline double gain_of(const grower *g, size_t taken, size_t count) {
    lanes squares = {}, sum;
    for (size_t block = 0; block < g->blocks; block++) {
        sum_rows(g, block, g->side, taken, &sum);
        sum -= g->totals[block] * ((float)taken / (float)count);
        squares += sum * sum;
    }
    float quarters[4];
    for (size_t k = 0; k < 4; k++)
        quarters[k] = (squares[k] + squares[k + 4]) + (squares[k + 8] + squares[k + 12]);
    double total = (quarters[0] + quarters[1]) + (quarters[2] + quarters[3]);
    return total * (double)count / ((double)taken * (double)(count - taken));
}

CT_WIDE static split best_split(grower *g, const uint32_t *rows, size_t count) {
    split best = {CT_LEAF, .gain = 1e-12};
    for (size_t block = 0; block < g->blocks; block++)
        sum_rows(g, block, rows, count, &g->totals[block]);
    size_t width = g->plan->width;
    for (size_t drawn = 0, tried = 0; drawn < width && tried < g->tries; drawn++) {
        swap(g->features, drawn, drawn + draw(g, width - drawn));
        const uint32_t *ranks = g->ranks.ranks + g->features[drawn] * g->plan->rows;
        uint32_t low = UINT32_MAX, high = 0, *restrict own = g->own_ranks, *restrict side = g->side;
        for (size_t k = 0; k < count; k++) {
            own[k] = ranks[rows[k]];
            low = CT_MIN(low, own[k]);
            high = CT_MAX(high, own[k]);
        }
        if (low == high)
            continue;
        tried++;
        uint32_t rank = low + (uint32_t)draw(g, high - low);
        size_t taken = 0;
        for (size_t k = 0; k < count; k++) {
            side[taken] = rows[k];
            taken += own[k] <= rank;
        }
        assert(taken > 0 && taken < count);
        double gain = gain_of(g, taken, count);
        if (gain > best.gain)
            best = (split){(int32_t)g->features[drawn], rank, gain};
    }
    return best;
}

/* Turns a leaf into a split with two new leaves, if that helps. */
static ct_status split_leaf(grower *g, size_t at) {
    ct_forest *forest = g->forest;
    ct_tree_node leaf = forest->nodes.items[at];
    uint32_t *rows = forest->leaf_rows.items + leaf.first, taken = 0;
    if (leaf.count <= 1 + g->sample / ROWS_PER_LEAF_SIZE)
        return CT_OK;
    split best = best_split(g, rows, leaf.count);
    if (best.feature == CT_LEAF)
        return CT_OK;
    size_t column = (size_t)best.feature * g->plan->rows;
    for (size_t k = 0; k < leaf.count; k++) {
        bool goes_first = g->ranks.ranks[column + rows[k]] <= best.rank;
        swap(rows, k, taken);
        taken += goes_first;
    }
    g->plan->importance[best.feature] += best.gain;
    forest->nodes.items[at] = (ct_tree_node){g->ranks.cuts[column + best.rank], best.feature,
                                             (uint32_t)forest->nodes.count};
    CT_TRY(CT_PUSH(forest->nodes, (ct_tree_node){0, CT_LEAF, leaf.first, taken}));
    return CT_PUSH(forest->nodes,
                   (ct_tree_node){0, CT_LEAF, leaf.first + taken, leaf.count - taken});
}

static ct_status grow_tree(grower *g, size_t tree) {
    const ct_forest_plan *plan = g->plan;
    ct_forest *forest = g->forest;
    size_t sample = g->sample, root = forest->nodes.count;
    CT_TRY(CT_PUSH(forest->roots, (uint32_t)root));
    CT_TRY(CT_PUSH(forest->nodes, (ct_tree_node){0, CT_LEAF, (uint32_t)forest->leaf_rows.count,
                                                 (uint32_t)sample}));
    for (size_t k = 0; k < sample; k++) {
        swap(g->rows, k, k + draw(g, plan->rows - k));
        CT_TRY(CT_PUSH(forest->leaf_rows, g->rows[k]));
    }
    for (size_t at = root; at < forest->nodes.count; at++)
        CT_TRY(split_leaf(g, at));
    for (const uint32_t *row = g->rows + sample; row < g->rows + plan->rows; row++)
        ct_tree_add_answer(forest, tree, plan->features + *row * plan->width,
                           plan->unseen + *row * plan->outputs);
    return CT_OK;
}

static ct_status grow_all(grower *g) {
    const ct_forest_plan *plan = g->plan;
    ct_forest *forest = g->forest;
    CT_TRY(CT_RESERVE(forest->answers, plan->rows * plan->outputs));
    CT_TRY(CT_RESERVE(forest->fills, plan->width));
    forest->answers.count = plan->rows * plan->outputs;
    forest->fills.count = plan->width;
    memcpy(forest->answers.items, plan->answers, forest->answers.count * sizeof(float));
    CT_TRY(ct_rank_features(plan, &g->ranks, forest->fills.items));
    for (uint32_t row = 0; row < plan->rows; row++) {
        g->rows[row] = row;
        for (size_t output = 0; output < plan->outputs; output++)
            g->targets[output / LANES * plan->rows + row][output % LANES] =
                plan->targets[row * plan->outputs + output];
    }
    for (uint32_t feature = 0; feature < plan->width; feature++)
        g->features[feature] = feature;
    for (size_t tree = 0; tree < plan->trees; tree++)
        CT_TRY(ct_should_stop(plan->stop) ? CT_STOPPED : grow_tree(g, tree));
    return CT_OK;
}

ct_status ct_forest_grow(ct_forest *forest, const ct_forest_plan *plan) {
    assert(plan->rows && plan->width && plan->outputs);
    *forest = (ct_forest){plan->width, plan->outputs};
    grower g = {plan,
                forest,
                .random = ct_random_start(plan->seed, 0),
                .sample = CT_MIN((size_t)ceil(SAMPLE_SHARE * (double)plan->rows), MOST_SAMPLE),
                .blocks = (plan->outputs + LANES - 1) / LANES,
                .tries = (size_t)ceil(TRIED_SHARE * (double)plan->width)};
    g.targets = CT_ZEROED(lanes, g.blocks * (plan->rows + 1));
    g.rows = CT_NEW(uint32_t, 3 * plan->rows + plan->width);
    ct_status status = CT_NO_MEMORY;
    if (g.targets && g.rows) {
        g.totals = g.targets + g.blocks * plan->rows;
        g.own_ranks = g.rows + plan->rows;
        g.side = g.own_ranks + plan->rows;
        g.features = g.side + plan->rows;
        status = grow_all(&g);
    }
    ct_ranks_free(&g.ranks);
    free(g.targets);
    free(g.rows);
    return status;
}
