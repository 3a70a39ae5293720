#include "check.h"
#include "drive.h"
#include "plain_mwis.h"

constexpr int MOST_VERTICES = 150;
constexpr int WEIGHT_KINDS = 7;
constexpr int NEAR_EQUAL = 5;
constexpr int FAR_APART = 6;

typedef struct example {
    double weights[MOST_VERTICES];
    int64_t edges[MOST_VERTICES * MOST_VERTICES];
    size_t count, ends;
} example;

static double draw_weight(int kind, ct_random *random) {
    double small = (double)ct_random_below(random, 7);
    switch (kind) {
    case 0:
        return 1;
    case 1:
        return small; /* zeros and ties */
    case 2:
        return small * small;
    case 3:
        return pow(2, small) * pow(3, (double)ct_random_below(random, 3));
    case 4:
        return ct_random_unit(random);
    case NEAR_EQUAL:
        return 68769808387 + small;
    default:
        return small < 3 ? 0.02 * small : small * 1e21;
    }
}

static void draw(example *e, size_t count, double density, int kind, ct_random *random) {
    e->count = count;
    e->ends = 0;
    for (size_t v = 0; v < count; v++) {
        e->weights[v] = draw_weight(kind, random);
        for (size_t u = 0; u < v; u++) {
            if (ct_random_unit(random) >= density)
                continue;
            e->edges[e->ends++] = (int64_t)u;
            e->edges[e->ends++] = (int64_t)v;
        }
    }
}

static ct_graph *build(driver *d, const example *e) {
    ct_array arrays[] = {{"weights", e->count, .reals = e->weights},
                         {"edges", e->ends, .integers = e->edges}};
    return driver_build(d, arrays, 2);
}

/* Runs `check` on many small graphs and complements, rich in ties, twins and isolated vertices. */
static void for_small_graphs(int rounds, void (*check)(driver *, ct_graph *, plain_graph *, int)) {
    static example e;
    driver d;
    driver_start(&d, ct_family_find("mwis"));
    for (int round = 0; round < rounds; round++) {
        ct_random random = ct_random_start(6, (uint64_t)round);
        driver_set(&d, "complement", round % 3 ? "false" : "true");
        size_t count = ct_random_below(&random, round % 50 ? 16 : 40);
        draw(&e, count, pow(ct_random_unit(&random), 1.5), round % WEIGHT_KINDS, &random);
        ct_graph *graph = build(&d, &e);
        plain_graph plain = plain_graph_of(graph);
        check(&d, graph, &plain, round % WEIGHT_KINDS);
        plain_graph_free(&plain);
        ct_graph_free(graph);
    }
    driver_free(&d);
}

/* The reference rounds exact thresholds to 12 digits, so equality shows the precision of each
 * breakpoint, that coinciding crossings are one, and that no piece is an artefact. */
static void check_all_pairs(driver *d, ct_graph *graph, plain_graph *plain, int kind) {
    ct_curve *expected = precise_all_pairs(plain);
    const ct_curve *found = driver_curve(d, graph);
    ct_curve *rounded =
        ct_curve_new(INFINITY); /* the reference has no steps below a double's last digit */
    for (size_t i = 0; i < found->pieces.count; i++)
        assert_ok(
            ct_curve_append(rounded, found->pieces.items[i].from, found->pieces.items[i].value));
    assert_same_curve(kind == FAR_APART ? rounded : found, expected);
    ct_curve_free(rounded);
    ct_curve_free(expected);
}

TEST(the_sweep_is_the_all_pairs_curve) {
    for_small_graphs(6000, check_all_pairs);
}

static void check_single_runs(driver *d, ct_graph *graph, plain_graph *plain, int kind) {
    (void)plain;
    ct_curve *curve = ct_curve_copy(driver_curve(d, graph));
    for (size_t i = 0; i < curve->pieces.count; i++) {
        double from = curve->pieces.items[i].from;
        double thetas[] = {from, nextafter(from, 0), nextafter(from, 9), 0.5, 1, 2, 1e9, 1e15};
        for (size_t j = 0; j < CT_COUNT_OF(thetas); j++)
            assert_exactly(driver_run(d, graph, thetas[j]), ct_curve_at(curve, thetas[j]));
    }
    const ct_curve *part = driver_curve_on(d, graph, 1, 2);
    for (size_t i = 0; i < part->pieces.count; i++)
        assert_exactly(part->pieces.items[i].value, ct_curve_at(curve, part->pieces.items[i].from));
    assert_true(kind == FAR_APART || part->pieces.count == ct_curve_find(curve, nextafter(2, 0)) -
                                                               ct_curve_find(curve, 1) + 1);
    ct_curve_free(curve);
}

TEST(one_run_at_any_theta_gives_the_curves_value) {
    for_small_graphs(2000, check_single_runs);
}

static void check_printed_thetas(driver *d, ct_graph *graph, plain_graph *plain, int kind) {
    const ct_curve *curve = driver_curve(d, graph);
    for (size_t i = 0; i < curve->pieces.count; i++) {
        double theta = strtod(ct_shortest(ct_curve_inner_theta(curve, i)).text, nullptr);
        double value = curve->pieces.items[i].value;
        if (ct_curve_is_sliver(curve, i)) {
            assert_int_equal(kind, NEAR_EQUAL);
            assert_int_not_equal(ct_curve_best(curve, CT_MAXIMISE), i);
            continue;
        }
        assert_int_equal(ct_curve_find(curve, theta), i);
        assert_near(plain_mwis_by_logs(plain, theta), value, kind < 4 ? 0 : 1e-15 * value);
    }
}

TEST(the_printed_theta_works_in_plain_doubles) {
    for_small_graphs(6000, check_printed_thetas);
}

TEST(an_implied_complement_equals_a_listed_one) {
    static example sparse, dense;
    driver implied, listed;
    driver_start(&implied, ct_family_find("mwis"));
    driver_start(&listed, ct_family_find("mwis"));
    driver_set(&implied, "complement", nullptr);
    for (int round = 0; round < 60; round++) {
        static bool joined[MOST_VERTICES][MOST_VERTICES];
        ct_random random = ct_random_start(7, (uint64_t)round);
        draw(&sparse, MOST_VERTICES - (size_t)round, round % 2 ? 0.02 : 0.3, round % WEIGHT_KINDS,
             &random);
        memset(joined, 0, sizeof joined);
        for (size_t i = 0; i < sparse.ends; i += 2)
            joined[sparse.edges[i]][sparse.edges[i + 1]] = true;
        dense = sparse;
        dense.ends = 0;
        for (size_t v = 0; v < dense.count; v++) {
            for (size_t u = 0; u < v; u++) {
                dense.edges[dense.ends] = (int64_t)u;
                dense.edges[dense.ends + 1] = (int64_t)v;
                dense.ends += joined[u][v] ? 0 : 2;
            }
        }
        ct_graph *first = build(&implied, &sparse), *second = build(&listed, &dense);
        assert_int_equal(first->lists_are_complement, round % 2);
        assert_same_curve(driver_curve(&implied, first), driver_curve(&listed, second));
        ct_graph_free(first);
        ct_graph_free(second);
    }
    driver_free(&implied);
    driver_free(&listed);
}

TEST(larger_graphs_agree_with_the_plain_greedy) {
    const char *kinds[] = {"labels", "auction", "random"};
    driver d;
    driver_start(&d, ct_family_find("mwis"));
    for (uint64_t k = 0; k < CT_COUNT_OF(kinds); k++) {
        ct_graph *graph = driver_generate(&d, 2000, k, (const char *[]){"kind", kinds[k], nullptr});
        plain_graph plain = plain_graph_of(graph);
        assert_in_range(plain.starts[plain.count] / plain.count, 7, 13);
        assert_true(driver_curve(&d, graph)->pieces.count > 100);
        check_printed_thetas(&d, graph, &plain, 0);
        plain_graph_free(&plain);
        ct_graph_free(graph);
    }
    driver_free(&d);
}

RUN_TESTS(cmocka_unit_test(the_sweep_is_the_all_pairs_curve),
          cmocka_unit_test(one_run_at_any_theta_gives_the_curves_value),
          cmocka_unit_test(the_printed_theta_works_in_plain_doubles),
          cmocka_unit_test(an_implied_complement_equals_a_listed_one),
          cmocka_unit_test(larger_graphs_agree_with_the_plain_greedy))
