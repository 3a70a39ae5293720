/* The adaptive greedy with many weights: what a vertex would block, and what it would leave free.
 */
#include "base/heap.h"
#include "families/mwis/mwis.h"
#include "families/mwis/vertex_set.h"
#include <math.h>
#include <string.h>

enum {
    LOG_RATE,
    LOG_DEGREE,
    LOG_BLOCKED_WEIGHT,
    LOG_BLOCKED_RATE,
    LOG_HEAVIEST_BLOCKED,
    OUTWEIGHS,
    WEIGHT,
    NET_RATE,
    LOG_FREE_COUNT,
    LOG_FREE_WEIGHT,
    LOG_FREE_RATE,
    WIDTH
};

const ct_feature ct_mwis_features[] = {
    [LOG_RATE] =
        {"log_rate", 1,
         "ln r: r = w / (1 + d), for weight w and d free neighbours. Candidates are the 32 "
         "free vertices of greatest r, best first; one with d = 0 is taken at once"},
    [LOG_DEGREE] = {"log_degree", 0, "ln(1 + d)"},
    [LOG_BLOCKED_WEIGHT] = {"log_blocked_weight", 0,
                            "ln of the sum of w over the vertex and its free neighbours"},
    [LOG_BLOCKED_RATE] = {"log_blocked_rate", 0, "ln of the sum of r over the same"},
    [LOG_HEAVIEST_BLOCKED] = {"log_heaviest_blocked", 0, "ln of the greatest w among the same"},
    [OUTWEIGHS] = {"outweighs", 0,
                   "1 if w is at least that of its free neighbours together, else 0"},
    [WEIGHT] = {"weight", 0, "w / W: W is the mean w of the free vertices"},
    [NET_RATE] = {"net_rate", 0, "(w - the sum of r over the vertex and its free neighbours) / W"},
    [LOG_FREE_COUNT] = {"log_free_count", 0, "ln(1 + the vertices that would stay free)"},
    [LOG_FREE_WEIGHT] = {"log_free_weight", 0, "ln(1 + (the sum of w over those) / W)"},
    [LOG_FREE_RATE] = {"log_free_rate", 0,
                       "ln(1 + (the sum of r over those) / (the mean r of the free vertices))"},
    [WIDTH] = {},
};

constexpr int MOST_CANDIDATES = 32;
/* Lighter vertices come last, with no choice, so that no quotient of weights can overflow. */
constexpr double LEAST_WEIGHT = 1e-100;

typedef struct greedy {
    const ct_graph *graph;
    ct_vertex_set free;
    uint64_t *taken;
    /* By vertex. A rate lags behind the degree while the vertex is among the `touched`. */
    double *rates;
    uint32_t *degrees, *rated_degrees, *places;
    uint32_t *heap, count; /* the free vertices, the greatest rate on top */
    double weight, rate;   /* their sums */
    uint32_t *blocked, *neighbours, *touched;
} greedy;

/* A tie goes to the lower degree, as it does just above θ = 1. */
static bool comes_before(const void *owner, size_t a, size_t b) {
    const greedy *g = owner;
    uint32_t u = g->heap[a], v = g->heap[b];
    if (g->rates[u] != g->rates[v])
        return g->rates[u] > g->rates[v];
    return g->rated_degrees[u] != g->rated_degrees[v] ? g->rated_degrees[u] < g->rated_degrees[v]
                                                      : u < v;
}

static void swap_vertices(void *owner, size_t a, size_t b) {
    greedy *g = owner;
    CT_SWAP(g->heap[a], g->heap[b]);
    g->places[g->heap[a]] = (uint32_t)a;
    g->places[g->heap[b]] = (uint32_t)b;
}

static const ct_heap_rules by_rate = {comes_before, swap_vertices};

static void put_out(greedy *g, uint32_t v) {
    ct_vertex_set_remove(&g->free, v);
    ct_heap_remove(by_rate, g, g->places[v], --g->count);
    g->weight -= g->graph->weights[v];
    g->rate -= g->rates[v];
}

static void mark_taken(greedy *g, uint32_t v) {
    g->taken[v / 64] |= (uint64_t)1 << v % 64;
    put_out(g, v);
}

static void update_rate(greedy *g, uint32_t v) {
    g->rate -= g->rates[v];
    g->rate += g->rates[v] = g->graph->weights[v] / (1.0 + g->degrees[v]);
    g->rated_degrees[v] = g->degrees[v];
    ct_heap_rise(by_rate, g, g->places[v]);
    if (!g->degrees[v])
        mark_taken(g, v);
}

static void take(greedy *g, uint32_t v) {
    uint32_t blocked = ct_neighbours_in(&g->free, v, g->blocked), touched = 0;
    mark_taken(g, v);
    for (uint32_t i = 0; i < blocked; i++)
        put_out(g, g->blocked[i]);
    for (uint32_t i = 0; i < blocked; i++) {
        for (uint32_t j = ct_neighbours_in(&g->free, g->blocked[i], g->neighbours); j-- > 0;) {
            uint32_t u = g->touched[touched] = g->neighbours[j];
            touched += g->degrees[u]-- == g->rated_degrees[u];
        }
    }
    for (uint32_t i = 0; i < touched; i++)
        update_rate(g, g->touched[i]);
}

static bool set_up(greedy *g, const ct_graph *graph, ct_chooser *chooser) {
    size_t count = graph->count, taken_size = graph->row_words * sizeof(uint64_t);
    uint32_t *room = ct_chooser_scratch(chooser, count, 7 * sizeof(uint32_t));
    void *set_room = ct_chooser_scratch(chooser, ct_vertex_set_size(graph), 1);
    *g = (greedy){graph, .taken = ct_chooser_scratch(chooser, taken_size, 1),
                  .rates = ct_chooser_scratch(chooser, count, sizeof(double))};
    if (!room || !set_room || !g->taken || !g->rates)
        return false;
    uint32_t **arrays[] = {&g->degrees, &g->rated_degrees, &g->places, &g->heap,
                           &g->blocked, &g->neighbours,    &g->touched};
    for (size_t i = 0; i < CT_COUNT_OF(arrays); i++)
        *arrays[i] = room + i * count;
    memset(g->taken, 0, taken_size);
    ct_vertex_set_start(&g->free, graph, true, set_room);
    for (uint32_t v = 0; v < count; v++) {
        g->heap[g->places[v] = g->count++] = v;
        g->degrees[v] = graph->degrees[v];
        g->rates[v] = 0;
        g->weight += graph->weights[v];
        update_rate(g, v);
    }
    return true;
}

/* Walks down from the top of the heap, always on from the best place reached. */
static size_t list_candidates(const greedy *g, uint32_t *candidates) {
    size_t reached[MOST_CANDIDATES + 1] = {0}, reached_count = 1, found = 0;
    while (reached_count && found < MOST_CANDIDATES) {
        size_t place = reached[--reached_count];
        if (found && g->graph->weights[g->heap[place]] < LEAST_WEIGHT)
            break;
        candidates[found++] = g->heap[place];
        for (size_t child = 2 * place + 1; child <= 2 * place + 2 && child < g->count; child++) {
            size_t at = reached_count++;
            for (; at > 0 && comes_before(g, reached[at - 1], child); at--)
                reached[at] = reached[at - 1];
            reached[at] = child;
        }
    }
    return found;
}

static void describe(const greedy *g, uint32_t v, double *row) {
    const double *weights = g->graph->weights;
    double own = weights[v], weight = own, rate = g->rates[v], heaviest = own;
    for (uint32_t i = ct_neighbours_in(&g->free, v, g->neighbours); i-- > 0;) {
        uint32_t u = g->neighbours[i];
        weight += weights[u];
        rate += g->rates[u];
        heaviest = CT_MAX(heaviest, weights[u]);
    }
    /* The running sums may have lost a little. */
    double all_weight = CT_MAX(g->weight, weight), all_rate = CT_MAX(g->rate, rate);
    double per_weight = g->count / all_weight, per_rate = g->count / all_rate;
    row[LOG_RATE] = log(g->rates[v]);
    row[LOG_DEGREE] = log(1.0 + g->degrees[v]);
    row[LOG_BLOCKED_WEIGHT] = log(weight);
    row[LOG_BLOCKED_RATE] = log(rate);
    row[LOG_HEAVIEST_BLOCKED] = log(heaviest);
    row[OUTWEIGHS] = 2 * own >= weight;
    row[WEIGHT] = own * per_weight;
    row[NET_RATE] = (own - rate) * per_weight;
    row[LOG_FREE_COUNT] = log(g->count - g->degrees[v]);
    row[LOG_FREE_WEIGHT] = log(1 + (all_weight - weight) * per_weight);
    row[LOG_FREE_RATE] = log(1 + (all_rate - rate) * per_rate);
}

double ct_mwis_run_rule(const void *instance, ct_chooser *chooser, ct_solution *solution) {
    const ct_graph *graph = instance;
    greedy g;
    if (!set_up(&g, graph, chooser))
        return 0;
    for (size_t step = 0; g.count; step++) {
        if (ct_rule_halts_at(chooser, step))
            return 0;
        uint32_t candidates[MOST_CANDIDATES];
        double rows[MOST_CANDIDATES * WIDTH];
        size_t count =
            graph->weights[g.heap[0]] < LEAST_WEIGHT ? 0 : list_candidates(&g, candidates);
        for (size_t i = 0; count > 1 && i < count; i++)
            describe(&g, candidates[i], rows + i * WIDTH);
        take(&g, count > 1 ? candidates[ct_chooser_best(chooser, rows, count)] : g.heap[0]);
    }
    return ct_total_of_taken(graph, g.taken, solution);
}
