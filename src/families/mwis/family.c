#include "base/sum.h"
#include "families/mwis/mwis.h"
#include <math.h>

static const ct_option options[] = {
    [CT_MWIS_COMPLEMENT] = {"complement", CT_FLAG,
                            .help = "use the complement of each graph, as "
                                    "clique instances need"},
    [CT_MWIS_WEIGHTS] = {"weights", CT_INPUT, "FILE",
                         .help = "vertex weights; by default GRAPH.weights, if it exists"},
    {0},
};

static const ct_option generator_options[] = {
    [CT_MWIS_KIND] = {"kind", CT_CHOICE, "labels|auction|random", "labels",
                      .help = "what to generate: map labels, auction bids or a random graph"},
    [CT_MWIS_DEGREE] = {"degree", CT_NUMBER, "D", "10", 0, 1e6,
                        "roughly the mean degree of generated graphs"},
    {0},
};

static double total_weight(const void *instance) {
    const ct_graph *graph = instance;
    ct_sum total = {};
    for (uint32_t v = 0; v < graph->count; v++)
        ct_sum_add(&total, graph->weights[v]);
    return ct_sum_value(&total);
}

static size_t vertex_count(const void *instance) {
    return ((const ct_graph *)instance)->count;
}

#define ON_GRAPHS                                                                                  \
    .abi = CT_FAMILY_ABI, .goal = CT_MAXIMISE, .theta_high = INFINITY, .theta_default = 1,         \
    .options = options, .formats = "metis|dimacs|mtx|edges|matrix", .read = ct_graph_read,         \
    .from_arrays = ct_graph_from_arrays, .destroy = ct_graph_free, .scale = total_weight,          \
    .size = vertex_count, .fingerprint = ct_graph_fingerprint, .generate = ct_graph_generate,      \
    .generator_options = generator_options, .extension = "graph"

const ct_family ct_mwis_family = {
    ON_GRAPHS,
    .name = "mwis",
    .summary = "independent set: take vertices in decreasing w / (1 + degree)^θ",
    .run = ct_mwis_run,
    .sweep = ct_mwis_sweep,
    .breakpoints = ct_pair_breakpoints,
};

const ct_family ct_mwis_adaptive_family = {
    ON_GRAPHS,
    .name = "mwis-adaptive",
    .summary = "the same, with the degree counted among the vertices still free",
    .run = ct_mwis_adaptive_run,
    .sweep = ct_mwis_adaptive_sweep,
    .features = ct_mwis_features,
    .run_rule = ct_mwis_run_rule,
};
