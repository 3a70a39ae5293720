/* Extremely randomised regression trees with many outputs (Geurts, Ernst and Wehenkel, 2006). */
#ifndef CT_TREES_FOREST_H
#define CT_TREES_FOREST_H

#include "base/memory.h"
#include "base/stop.h"

constexpr int32_t CT_LEAF = -1;

/* A value goes to the first child unless it is above the threshold, as a missing one never is. */
typedef struct ct_tree_node {
    float threshold;
    int32_t feature; /* or CT_LEAF */
    uint32_t first;  /* of the two children, which are neighbours; or of the leaf's rows */
    uint32_t count;  /* of the leaf's rows */
} ct_tree_node;

/* A leaf lists its training rows, which is far less to keep than a mean for each output. Zeroed,
 * the forest is empty. */
typedef struct ct_forest {
    size_t width, outputs;
    CT_VECTOR(uint32_t) roots;
    CT_VECTOR(ct_tree_node) nodes; /* children come after their parent */
    CT_VECTOR(uint32_t) leaf_rows;
    CT_VECTOR(float) answers; /* the outputs of each training row */
    CT_VECTOR(float) fills;   /* by feature: what stands for a missing value; NaN for itself */
} ct_forest;

typedef struct ct_forest_plan {
    size_t rows, width, outputs, trees;
    const float *features; /* a row each; NaN where one is missing */
    const float *targets;  /* a row each: what the splits should explain */
    const float *answers;  /* a row each: what the leaves average */
    uint64_t seed;
    const ct_stop *stop; /* may be NULL */

    /* These are added to. */
    float *unseen;      /* a row each: the sum of the answers of the trees that did not see it */
    double *importance; /* by feature: the squared error that its splits remove */
} ct_forest_plan;

/* Free the forest in any case. */
ct_status ct_forest_grow(ct_forest *forest, const ct_forest_plan *plan);
void ct_forest_free(ct_forest *forest);

/* A double as the trees see it: finite, or NaN. */
float ct_as_feature(double value);

/* The output whose mean over the trees is least. `columns` gives the place in `values` of each
 * feature, or is NULL. */
size_t ct_forest_least(const ct_forest *forest, const double *values, const uint32_t *columns);

/* Adds one tree's answer for a row that is already as the trees see it. */
void ct_tree_add_answer(const ct_forest *forest, size_t tree, const float *features, float *sums);

#endif
