/* A forest's answers. */
#include "trees/forest.h"

#include <assert.h>
#include <float.h>
#include <math.h>

/* So many trees are walked in step, for their loads to overlap. */
constexpr size_t WALKERS = 8;
/* So many outputs are summed at a time, on the stack. */
constexpr size_t BLOCK = 256;

void ct_forest_free(ct_forest *forest) {
    free(forest->roots.items);
    free(forest->nodes.items);
    free(forest->leaf_rows.items);
    free(forest->answers.items);
    free(forest->fills.items);
    *forest = (ct_forest){};
}

float ct_as_feature(double value) {
    constexpr double most = FLT_MAX / 2;
    return (float)(fabs(value) > most ? copysign(most, value) : value);
}

static void add_leaf(const ct_forest *forest, const ct_tree_node *leaf, size_t from, size_t count,
                     float *restrict sums) {
    assert(leaf->count > 0);
    float weight = 1 / (float)leaf->count;
    for (size_t k = leaf->first; k < leaf->first + leaf->count; k++) {
        const float *answer =
            forest->answers.items + forest->leaf_rows.items[k] * forest->outputs + from;
#pragma omp simd
        for (size_t output = 0; output < count; output++)
            sums[output] += weight * answer[output];
    }
}

void ct_tree_add_answer(const ct_forest *forest, size_t tree, const float *features, float *sums) {
    const ct_tree_node *nodes = forest->nodes.items, *at = nodes + forest->roots.items[tree];
    while (at->feature != CT_LEAF)
        at = nodes + at->first + (features[at->feature] > at->threshold);
    add_leaf(forest, at, 0, forest->outputs, sums);
}

static void walk(const ct_forest *forest, const double *values, const uint32_t *columns,
                 const ct_tree_node **at, size_t count) {
    for (bool moved = true; moved;) {
        moved = false;
        for (size_t k = 0; k < count; k++) {
            int32_t feature = at[k]->feature;
            if (feature == CT_LEAF)
                continue;
            double given = values[columns ? columns[feature] : (uint32_t)feature];
            float value = isnan(given) ? forest->fills.items[feature] : ct_as_feature(given);
            at[k] = forest->nodes.items + at[k]->first + (value > at[k]->threshold);
            moved = true;
        }
    }
}

static void add_answers(const ct_forest *forest, const double *values, const uint32_t *columns,
                        size_t from, size_t outputs, float *sums) {
    for (size_t tree = 0; tree < forest->roots.count; tree += WALKERS) {
        const ct_tree_node *at[WALKERS];
        size_t count = CT_MIN(WALKERS, forest->roots.count - tree);
        for (size_t k = 0; k < count; k++)
            at[k] = forest->nodes.items + forest->roots.items[tree + k];
        walk(forest, values, columns, at, count);
        for (size_t k = 0; k < count; k++)
            add_leaf(forest, at[k], from, outputs, sums);
    }
}

size_t ct_forest_least(const ct_forest *forest, const double *values, const uint32_t *columns) {
    size_t best = 0;
    float least = INFINITY;
    for (size_t from = 0; from < forest->outputs; from += BLOCK) {
        float sums[BLOCK] = {};
        size_t count = CT_MIN(BLOCK, forest->outputs - from);
        add_answers(forest, values, columns, from, count, sums);
        for (size_t k = 0; k < count; k++)
            if (sums[k] < least) {
                least = sums[k];
                best = from + k;
            }
    }
    return best;
}
