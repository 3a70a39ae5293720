#include "plain_mwis.h"

#include "families/mwis/vertex_set.h"
#include "trace/tracer.h"
#include <math.h>
#include <mpfr.h>
#include <string.h>

constexpr int BITS = 256;

static int by_rank(const void *first, const void *second) {
    const ranked *a = first, *b = second;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

void sort_ranked(ranked *items, size_t count) {
    qsort(items, count, sizeof *items, by_rank);
}

plain_graph plain_graph_of(const ct_graph *graph) {
    uint32_t count = graph->count;
    plain_graph plain = {count, .starts = CT_ZEROED(size_t, count + 1),
                         .weights = CT_NEW(double, count), .order = CT_NEW(ranked, count),
                         .blocked = CT_NEW(bool, count)};
    for (uint32_t v = 0; v < count; v++)
        plain.starts[v + 1] = plain.starts[v] + graph->degrees[v];
    plain.lists = CT_NEW(uint32_t, plain.starts[count] + count);
    memcpy(plain.weights, graph->weights, count * sizeof(double));
    ct_tracer tracer = {};
    ct_vertex_set all;
    ct_vertex_set_in_scratch(&all, graph, true, &tracer);
    for (uint32_t v = 0; v < count; v++)
        ct_neighbours_in(&all, v, plain.lists + plain.starts[v]);
    ct_tracer_free(&tracer);
    return plain;
}

void plain_graph_free(plain_graph *graph) {
    free(graph->lists);
    free(graph->starts);
    free(graph->weights);
    free(graph->order);
    free(graph->blocked);
}

double plain_scan(plain_graph *graph) {
    long double total = 0;
    memset(graph->blocked, 0, graph->count);
    for (uint32_t i = 0; i < graph->count; i++) {
        uint32_t v = graph->order[i].index;
        if (graph->blocked[v])
            continue;
        total += graph->weights[v];
        for (size_t at = graph->starts[v]; at < graph->starts[v + 1]; at++)
            graph->blocked[graph->lists[at]] = true;
    }
    return (double)total;
}

double plain_mwis(plain_graph *graph, double theta) {
    for (uint32_t v = 0; v < graph->count; v++)
        graph->order[v] = (ranked){graph->weights[v] / pow(1 + plain_degree(graph, v), theta), v};
    sort_ranked(graph->order, graph->count);
    return plain_scan(graph);
}

double plain_mwis_by_logs(plain_graph *graph, double theta) {
    for (uint32_t v = 0; v < graph->count; v++)
        graph->order[v] =
            (ranked){log(graph->weights[v]) - theta * log(1 + plain_degree(graph, v)), v};
    sort_ranked(graph->order, graph->count);
    return plain_scan(graph);
}

static mpfr_t *precise_array(size_t count) {
    mpfr_t *numbers = CT_NEW(mpfr_t, count);
    for (size_t i = 0; i < count; i++)
        mpfr_init2(numbers[i], BITS);
    return numbers;
}

static void free_precise(mpfr_t *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        mpfr_clear(numbers[i]);
    free(numbers);
}

static int ascending(const void *a, const void *b) {
    return mpfr_cmp(*(const mpfr_t *)a, *(const mpfr_t *)b);
}

/* `logs` holds each vertex's ln w and ln(1 + degree). */
static double precise_run(plain_graph *graph, mpfr_t *logs, mpfr_t *scores, const mpfr_t theta) {
    for (size_t v = 0; v < graph->count; v++) {
        mpfr_mul(scores[v], logs[2 * v + 1], theta, MPFR_RNDN);
        mpfr_sub(scores[v], logs[2 * v], scores[v], MPFR_RNDN);
        size_t at = v;
        for (; at > 0 && mpfr_greater_p(scores[v], scores[graph->order[at - 1].index]); at--)
            graph->order[at] = graph->order[at - 1];
        graph->order[at].index = (uint32_t)v;
    }
    plain_scan(graph);
    /* What was never blocked was taken. */
    MPFR_DECL_INIT(total, 2200);
    mpfr_set_zero(total, 1);
    for (uint32_t v = 0; v < graph->count; v++)
        mpfr_add_d(total, total, graph->blocked[v] ? 0 : graph->weights[v], MPFR_RNDN);
    return mpfr_get_d(total, MPFR_RNDN);
}

static size_t list_thresholds(size_t count, mpfr_t *logs, mpfr_t *thresholds) {
    MPFR_DECL_INIT(below, BITS);
    size_t listed = 1;
    mpfr_set_zero(thresholds[0], 1);
    for (size_t u = 0; u < count; u++) {
        for (size_t v = 0; v < u; v++) {
            mpfr_sub(thresholds[listed], logs[2 * u], logs[2 * v], MPFR_RNDN);
            mpfr_sub(below, logs[2 * u + 1], logs[2 * v + 1], MPFR_RNDN);
            mpfr_div(thresholds[listed], thresholds[listed], below, MPFR_RNDN);
            listed += mpfr_number_p(thresholds[listed]) && mpfr_sgn(thresholds[listed]) > 0;
        }
    }
    qsort(thresholds, listed, sizeof *thresholds, ascending);
    mpfr_add_ui(thresholds[listed], thresholds[listed - 1], 2, MPFR_RNDN);
    return listed;
}

static double to_twelve_digits(const mpfr_t number) {
    char text[40];
    mpfr_snprintf(text, sizeof text, "%.11Re", number);
    return strtod(text, nullptr);
}

ct_curve *precise_all_pairs(plain_graph *graph) {
    size_t count = graph->count, room = count * count / 2 + 3;
    mpfr_t *logs = precise_array(2 * count), *scores = precise_array(count);
    mpfr_t *thresholds = precise_array(room);
    for (uint32_t v = 0; v < count; v++) {
        mpfr_set_d(logs[2 * (size_t)v], graph->weights[v], MPFR_RNDN);
        mpfr_log(logs[2 * (size_t)v], logs[2 * (size_t)v], MPFR_RNDN);
        mpfr_log_ui(logs[2 * (size_t)v + 1], 1 + plain_degree(graph, v), MPFR_RNDN);
    }
    size_t listed = list_thresholds(count, logs, thresholds);
    ct_curve *curve = ct_curve_new(INFINITY);
    MPFR_DECL_INIT(middle, BITS);
    for (size_t i = 0; i < listed; i++) {
        double from = to_twelve_digits(thresholds[i]);
        if (i + 1 < listed && from == to_twelve_digits(thresholds[i + 1]))
            continue;
        mpfr_add(middle, thresholds[i], thresholds[i + 1], MPFR_RNDN);
        mpfr_div_ui(middle, middle, 2, MPFR_RNDN);
        if (ct_curve_append(curve, from, precise_run(graph, logs, scores, middle)) != CT_OK)
            abort();
    }
    free_precise(logs, 2 * count);
    free_precise(scores, count);
    free_precise(thresholds, room);
    mpfr_free_cache();
    return curve;
}
