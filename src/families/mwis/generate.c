/* Seeded graphs, written as METIS with whole weights. */
#include "families/mwis/mwis.h"
#include <math.h>

static uint32_t any_of(ct_random *random, size_t count) {
    return (uint32_t)ct_random_below(random, count);
}

/* Each pair is an edge with the same chance; weights are uniform. */
static ct_status draw_random(ct_graph *graph, ct_edges *edges, double degree, ct_random *random) {
    for (uint32_t v = 0; v < graph->count; v++)
        graph->weights[v] = 1 + any_of(random, 1000000);
    double chance = fmin(1, degree / fmax(1, graph->count - 1.0)), lower = -1;
    for (uint32_t v = 1; chance > 0 && v < graph->count;) {
        lower += 1 + floor(log1p(-ct_random_unit(random)) / log1p(-chance));
        for (; v < graph->count && lower >= v; v++)
            lower -= v;
        if (v < graph->count)
            CT_TRY(ct_edges_add(edges, (uint32_t)lower, v));
    }
    return CT_OK;
}

typedef struct label {
    double left, bottom, width, height;
} label;

static int by_bottom(const void *a, const void *b) {
    double first = ((const label *)a)->bottom, second = ((const label *)b)->bottom;
    return (first > second) - (first < second);
}

/* Place names on a square map: a more important place has a larger label, and labels that overlap
 * cannot both be shown. */
static ct_status draw_labels(ct_graph *graph, ct_edges *edges, double degree, ct_random *random) {
    label *labels = CT_NEW(label, graph->count);
    if (!labels)
        return CT_NO_MEMORY;
    double side = sqrt(graph->count * 36 / fmax(degree, 1e-3));
    for (uint32_t v = 0; v < graph->count; v++) {
        double height = 1 + 2 * pow(ct_random_unit(random), 3), letters = 4 + any_of(random, 9);
        double left = side * ct_random_unit(random), bottom = side * ct_random_unit(random);
        labels[v] = (label){left, bottom, height * letters / 2, height};
    }
    qsort(labels, graph->count, sizeof *labels, by_bottom);
    ct_status status = CT_OK;
    for (uint32_t v = 0; v < graph->count; v++) {
        label a = labels[v];
        graph->weights[v] = ceil(100 * a.height * a.height * (0.5 + ct_random_unit(random)));
        for (uint32_t u = v + 1; u < graph->count && labels[u].bottom < a.bottom + a.height; u++)
            if (status == CT_OK && labels[u].left < a.left + a.width &&
                a.left < labels[u].left + labels[u].width)
                status = ct_edges_add(edges, v, u);
    }
    free(labels);
    return status;
}

/* Bids on bundles of goods: two bids that want the same good cannot both win. */
static ct_status draw_auction(ct_graph *graph, ct_edges *edges, double degree, ct_random *random) {
    enum { MOST_GOODS = 6 };
    size_t goods = (size_t)(graph->count * 12.25 / fmax(degree, 0.1)) + MOST_GOODS;
    /* Each good has a chain of the requests for it, counted from 1. */
    size_t *last = CT_ZEROED(size_t, goods);
    size_t *previous = CT_NEW(size_t, (size_t)graph->count *MOST_GOODS + 1);
    ct_status status = last && previous ? CT_OK : CT_NO_MEMORY;
    for (uint32_t bid = 0; status == CT_OK && bid < graph->count; bid++) {
        uint32_t wanted = 1 + any_of(random, MOST_GOODS);
        double worth = 0;
        for (uint32_t i = 0; i < wanted; i++) {
            size_t good = ct_random_below(random, goods),
                   request = (size_t)bid * MOST_GOODS + i + 1;
            worth += (double)(50 + good % 101);
            for (size_t other = last[good]; other && status == CT_OK; other = previous[other])
                status = ct_edges_add(edges, bid, (uint32_t)((other - 1) / MOST_GOODS));
            previous[request] = last[good];
            last[good] = request;
        }
        graph->weights[bid] = ceil(worth * (0.75 + 0.5 * ct_random_unit(random)));
    }
    free(last);
    free(previous);
    return status;
}

static void write_metis(FILE *file, const ct_graph *graph) {
    fprintf(file, "%u %zu 10\n", graph->count, graph->starts[graph->count] / 2);
    for (uint32_t v = 0; v < graph->count; v++) {
        fprintf(file, "%lld", (long long)graph->weights[v]);
        for (size_t at = graph->starts[v]; at < graph->starts[v + 1]; at++)
            fprintf(file, " %u", graph->lists[at] + 1);
        fputc('\n', file);
    }
}

ct_status ct_graph_generate(FILE *file, size_t size, const ct_value *options, ct_random *random) {
    ct_graph *graph = CT_ZEROED(ct_graph, 1);
    if (!graph)
        return CT_NO_MEMORY;
    graph->count = (uint32_t)size;
    graph->weights = CT_NEW(double, size);
    ct_edges edges = {};
    static ct_status (*const draw[])(ct_graph *, ct_edges *, double,
                                     ct_random *) = {[CT_MWIS_LABELS] = draw_labels,
                                                     [CT_MWIS_AUCTION] = draw_auction,
                                                     [CT_MWIS_RANDOM] = draw_random};
    int kind = (int)options[CT_MWIS_KIND].number;
    double degree = options[CT_MWIS_DEGREE].number;
    ct_status status = graph->weights ? draw[kind](graph, &edges, degree, random) : CT_NO_MEMORY;
    if (status == CT_OK)
        status = ct_graph_link(graph, &edges);
    if (status == CT_OK)
        write_metis(file, graph);
    free(edges.items);
    ct_graph_free(graph);
    return status;
}
