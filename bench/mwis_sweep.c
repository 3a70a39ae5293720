/* Times the witness sweep, one plain run, a 100-point grid and the all-pairs method on the graphs
 * under a path, in memory. Prints seconds for each graph, as JSON.
 * Usage: mwis_sweep PATH [complement] */
#include "drive.h"
#include "plain_mwis.h"
#include "timing.h"

static volatile double sink;

static void run_grid(plain_graph *graph) {
    for (int point = 0; point < 100; point++)
        sink = plain_mwis(graph, 0.03 * point);
}

static void run_all_pairs(plain_graph *graph) {
    ranked *thresholds = CT_NEW(ranked, (size_t)graph->count * graph->count / 2);
    size_t count = 0;
    for (uint32_t u = 0; u < graph->count; u++) {
        for (uint32_t v = 0; v < u; v++) {
            double theta = log(graph->weights[u] / graph->weights[v]) /
                           log((1.0 + plain_degree(graph, u)) / (1.0 + plain_degree(graph, v)));
            if (theta > 0 && isfinite(theta))
                thresholds[count++] = (ranked){theta, 0};
        }
    }
    sort_ranked(thresholds, count);
    for (size_t i = 1; i < count; i++)
        sink = plain_mwis(graph, (thresholds[i - 1].score + thresholds[i].score) / 2);
    free(thresholds);
}

int main(int argument_count, char **arguments) {
    driver d;
    driver_start(&d, ct_family_find("mwis"));
    if (argument_count > 2)
        driver_set(&d, "complement", nullptr);
    void **graphs = driver_load(&d, arguments[1]);
    size_t count = 0, pieces = 0;
    while (graphs[count])
        pieces += ct_curve_count(driver_curve(&d, graphs[count++]));
    plain_graph *plain = CT_NEW(plain_graph, count);
    for (size_t i = 0; i < count; i++)
        plain[i] = plain_graph_of(graphs[i]);
    double sweep, run, grid = 0, all_pairs = 0, each = 1.0 / (double)count;
    LEAST_TIME(sweep, for (size_t i = 0; i < count; i++) driver_curve(&d, graphs[i]));
    LEAST_TIME(run, for (size_t i = 0; i < count; i++) sink = plain_mwis(&plain[i], 1));
    if (plain[0].count <= 100000)
        LEAST_TIME(grid, run_grid(&plain[0]));
    if (plain[0].count <= 200)
        LEAST_TIME(all_pairs, run_all_pairs(&plain[0]));
    printf("{\"pieces\": %g, \"sweep\": %g, \"run\": %g, \"grid\": %g, \"all_pairs\": %g}\n",
           (double)pieces * each, sweep * each, run * each, grid, all_pairs);
    for (size_t i = 0; i < count; i++) {
        plain_graph_free(&plain[i]);
        ct_graph_free(graphs[i]);
    }
    free(plain);
    free(graphs);
    driver_free(&d);
    return 0;
}
