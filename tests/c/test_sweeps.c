/* The sweeps that follow only what changes, against the tracer, which runs again for each change.
 */
#include "check.h"
#include "drive.h"
#include "families/mwis/inside_lists.h"
#include "families/mwis/mwis.h"
#include "families/savings/savings.h"

static ct_status follow_moments(const void *graph, ct_tracer *tracer, double end, ct_curve *curve) {
    return ct_follow_moments(graph, tracer, end, false, curve);
}

static ct_status follow_links(const void *routing, ct_tracer *tracer, double end, ct_curve *curve) {
    return ct_follow_links(routing, tracer, end, curve);
}

typedef struct rivals {
    ct_family swept, traced;
    driver sweep, tracer;
    size_t pieces;
} rivals;

/* With `sweep`, that is used whatever the size. */
static void start(rivals *r, const char *name,
                  ct_status (*sweep)(const void *, ct_tracer *, double, ct_curve *)) {
    *r = (rivals){*ct_family_find(name), *ct_family_find(name)};
    r->swept.sweep = sweep ? sweep : r->swept.sweep;
    r->traced.sweep = nullptr;
    driver_start(&r->sweep, &r->swept);
    driver_start(&r->tracer, &r->traced);
}

static void compare(rivals *r, void *instance, double low, double high) {
    const ct_curve *curve = driver_curve_on(&r->sweep, instance, low, high);
    assert_same_curve(curve, driver_curve_on(&r->tracer, instance, low, high));
    r->pieces += curve->pieces.count;
    driver_destroy(&r->sweep, instance);
}

static void finish(rivals *r, size_t fewest_pieces) {
    assert_true(r->pieces >= fewest_pieces);
    driver_free(&r->sweep);
    driver_free(&r->tracer);
}

TEST(adaptive_greedy) {
    rivals r;
    start(&r, "mwis-adaptive", follow_moments);
    for (uint64_t round = 0; round < 360; round++) {
        ct_random random = ct_random_start(31, round);
        const char *kind = (const char *[]){"labels", "random", "auction"}[round % 3];
        const char *degree = (const char *[]){"1.5", "3", "5", "8"}[round / 3 % 4];
        ct_graph *graph =
            driver_generate(&r.sweep, round % 29 ? 20 + round % 90 : 400, round,
                            (const char *[]){"kind", kind, "degree", degree, nullptr});
        /* Weights that tie, and some of 0. */
        for (uint32_t v = 0; round % 5 < 3 && v < graph->count; v++)
            graph->weights[v] =
                (double)(ct_random_below(&random, 1 + 4 * (round % 5)) + (round % 5 != 1));
        if (graph->lists)
            compare(&r, graph, round % 7 ? 0 : 1, INFINITY);
        else
            driver_destroy(&r.sweep, graph);
    }
    finish(&r, 1000);
}

/* Changes spread so far here that the sweep hands over to the tracer on the way. */
TEST(adaptive_greedy_on_a_random_graph) {
    rivals r;
    start(&r, "mwis-adaptive", nullptr);
    const char *settings[] = {"kind", "random", "degree", "8", nullptr};
    compare(&r, driver_generate(&r.sweep, 700, 1, settings), 0, INFINITY);
    assert_true(r.sweep.worker.tracer.runs > 0);
    assert_true(r.sweep.worker.tracer.runs < r.tracer.worker.tracer.runs);
    finish(&r, 100);
}

TEST(savings) {
    rivals r;
    start(&r, "savings", follow_links);
    for (uint64_t round = 0; round < 300; round++) {
        ct_random random = ct_random_start(32, round);
        const char *mu = (const char *[]){"0", "0", "0.5", "-0.123456"}[round % 4];
        driver_set(&r.sweep, "mu", mu);
        driver_set(&r.tracer, "mu", mu);
        ct_routing *routing =
            driver_generate(&r.sweep, round % 41 ? 1 + round % 37 : 110, round, nullptr);
        routing->capacity_units = (int64_t[]){19, 30, 100, 100, 100000}[round % 5];
        /* Distances that tie, or that break the triangle inequality. */
        for (size_t i = 0; round % 3 && i < routing->count; i++)
            for (size_t j = 0; j < i; j++) {
                double *distance = ct_distance(routing, i, j);
                *distance = round % 3 == 1 ? rint(*distance / 150)
                                           : 1 + ct_random_unit(&random) * *distance;
            }
        /* Scales that single precision cannot hold. */
        for (size_t at = 0; round % 13 < 2 && at < routing->count * (routing->count + 1) / 2; at++)
            routing->distances[at] = ldexp(routing->distances[at], round % 13 ? 140 : -160);
        compare(&r, routing, round % 7 ? 0.1 : 0, round % 11 ? 2 : 30);
    }
    finish(&r, 2000);
}

/* Large enough to be cut into blocks, and with so few that fit that single runs are quick. */
TEST(knapsack) {
    enum { COUNT = 1500 };
    rivals r;
    start(&r, "knapsack", nullptr);
    for (uint64_t round = 0; round < 8; round++) {
        ct_random random = ct_random_start(33, round);
        uint64_t spread = round % 2 ? 40 : 10000;
        double values[COUNT], sizes[COUNT], capacity = (double)(spread * (1 + 2 * round));
        for (size_t i = 0; i < COUNT; i++) {
            sizes[i] = 1 + (double)ct_random_below(&random, spread);
            values[i] =
                (round % 4 < 2 ? sizes[i] : 1) + (double)ct_random_below(&random, spread / 4);
        }
        ct_array arrays[] = {
            {"values", COUNT, values}, {"sizes", COUNT, sizes}, {"capacity", 1, &capacity}};
        compare(&r, driver_build(&r.sweep, arrays, CT_COUNT_OF(arrays)), 0, INFINITY);
    }
    finish(&r, 500);
}

/* Degrees high enough for lists of the neighbours inside. Those of the hubs overflow. */
TEST(middle_graphs) {
    enum { COUNT = 1600, ENDS = 50 * COUNT };
    static double weights[COUNT], ends[ENDS];
    rivals r;
    start(&r, "mwis", nullptr);
    for (uint64_t round = 0; round < 2; round++) {
        ct_random random = ct_random_start(34, round);
        for (size_t v = 0; v < COUNT; v++)
            weights[v] = 1 + (double)ct_random_below(&random, round ? 9 : 100000);
        for (size_t i = 0; i < ENDS; i++)
            ends[i] = (double)ct_random_below(&random, i % 8 ? COUNT : 100);
        ct_array arrays[] = {{"weights", COUNT, weights}, {"edges", ENDS, ends}};
        ct_graph *graph = driver_build(&r.sweep, arrays, CT_COUNT_OF(arrays));
        assert_true(ct_suits_inside_lists(graph));
        compare(&r, graph, 0, 1);
    }
    finish(&r, 30);
}

RUN_TESTS(cmocka_unit_test(adaptive_greedy), cmocka_unit_test(adaptive_greedy_on_a_random_graph),
          cmocka_unit_test(savings), cmocka_unit_test(knapsack), cmocka_unit_test(middle_graphs))
