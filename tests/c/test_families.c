/* Each family's curve against its plain one-run version, on small instances rich in ties. */
#include "base/text.h"
#include "check.h"
#include "drive.h"
#include "families/savings/savings.h"
#include "plain_families.h"

constexpr int MOST = 70;

typedef struct example {
    double columns[3][MOST], pairs[2 * MOST * MOST], capacity;
    size_t count, ends;
} example;

static void draw(example *e, uint64_t round, ct_random *random) {
    uint64_t spread = round % 3 ? 6 : 1000;
    e->count = 2 + ct_random_below(random, round % 8 ? 14 : MOST - 2);
    e->ends = 0;
    for (size_t i = 0; i < e->count; i++)
        for (int c = 0; c < 3; c++)
            e->columns[c][i] = (double)(ct_random_below(random, spread) + (round % 5 || c == 1));
    double density = 0.4 * ct_random_unit(random);
    for (size_t i = 0; i < e->count; i++) {
        for (size_t j = 0; j < e->count; j++) {
            e->pairs[e->ends] = (double)i;
            e->pairs[e->ends + 1] = (double)j;
            e->ends += i == j || ct_random_unit(random) < density ? 2 : 0;
        }
    }
    e->capacity = (double)(spread + ct_random_below(random, spread * e->count / 3));
}

static bool takes_array(const ct_family *family, const char *name) {
    static const char *const taken[][2] = {{"mwis", "weights|edges"},
                                           {"knapsack", "values|sizes|capacity"},
                                           {"setcover", "costs|members"},
                                           {"tardiness", "weights|durations|dues"},
                                           {"savings", "demands|x|y|capacity"}};
    for (size_t i = 0; i < CT_COUNT_OF(taken); i++)
        if (strstr(family->name, taken[i][0]))
            return ct_choice_index(taken[i][1], name, strlen(name)) >= 0;
    return false;
}

static void *build(driver *d, example *e, uint64_t round) {
    bool routes = !strcmp(d->family->name, "savings"), jobs = !strcmp(d->family->name, "tardiness");
    e->columns[0][0] *= !routes;
    for (size_t i = 0; jobs && i < e->count; i++)
        e->columns[2][i] *= (double)e->count / 2;
    const double *first = e->columns[0], *second = e->columns[1], *third = e->columns[2];
    ct_array arrays[] = {{"weights", e->count, first},   {"values", e->count, first},
                         {"costs", e->count, first},     {"demands", e->count, first},
                         {"sizes", e->count, second},    {"durations", e->count, second},
                         {"x", e->count, second},        {"y", e->count, third},
                         {"dues", e->count, third},      {"edges", e->ends, e->pairs},
                         {"members", e->ends, e->pairs}, {"capacity", 1, &e->capacity}};
    size_t kept = 0;
    for (size_t i = 0; i < CT_COUNT_OF(arrays); i++)
        if (takes_array(d->family, arrays[i].name))
            arrays[kept++] = arrays[i];
    void *instance = driver_build(d, arrays, kept);
    if (routes) {
        /* City-block distances: whole, full of ties, and metric. */
        ct_routing *r = instance;
        for (size_t i = 0; i < e->count; i++)
            for (size_t j = 0; j < i; j++)
                *ct_distance(r, i, j) = fabs(second[i] - second[j]) + fabs(third[i] - third[j]);
        r->service_time = 1;
        r->most_length = round % 2 ? INFINITY : round % 3 ? 25 : 4001;
    }
    return instance;
}

static void check_against_plain(driver *d, void *instance, const ct_curve *curve, double mu,
                                ct_random *random) {
    bool graph = !strncmp(d->family->name, "mwis", 4);
    plain_graph plain = graph ? plain_graph_of(instance) : (plain_graph){};
    const plain_rule *rule = plain_rule_for(d->family->name);
    for (size_t i = 0; i < curve->pieces.count; i++) {
        double from = curve->pieces.items[i].from,
               to = fmin(ct_curve_piece_end(curve, i), from + 2);
        double value = curve->pieces.items[i].value, margin = 1e-9 * (1 + to);
        assert_exactly(driver_run(d, instance, from), value);
        assert_exactly(driver_run(d, instance, nextafter(to, 0)), value);
        /* Above 100, plain powers underflow. */
        double inside[] = {from + margin, to - margin, from + (to - from) * ct_random_unit(random)};
        for (size_t k = 0; k < CT_COUNT_OF(inside) && to - from > 4 * margin && to < 100; k++)
            assert_exactly(rule->run(graph ? &plain : instance, inside[k], mu), value);
    }
    plain_graph_free(&plain);
}

static void check_family(const char *name, const char *option, const char *value) {
    static example e;
    ct_family traced = *ct_family_find(name);
    traced.sweep = nullptr;
    driver d, on_tracer;
    driver_start(&d, ct_family_find(name));
    driver_start(&on_tracer, &traced);
    size_t pieces = 0;
    for (uint64_t round = 0; round < 1000; round++) {
        ct_random random = ct_random_start(21, round);
        bool varied = option && round % 4 == 3;
        if (option) {
            driver_set(&d, option, varied ? value : *option == 'm' ? "0" : "false");
            driver_set(&on_tracer, option, d.instances->heuristic.values[0].text);
        }
        draw(&e, round, &random);
        void *instance = build(&d, &e, round);
        ct_curve *curve = ct_curve_copy(driver_curve(&d, instance));
        pieces += curve->pieces.count;
        check_against_plain(&d, instance, curve, varied ? 0.5 : 0, &random);
        assert_same_curve(driver_curve(&on_tracer, instance), curve);
        ct_curve_free(curve);
        driver_destroy(&d, instance);
    }
    assert_true(pieces > 1500);
    driver_free(&d);
    driver_free(&on_tracer);
}

TEST(mwis) {
    check_family("mwis", "complement", "true");
}

TEST(mwis_adaptive) {
    check_family("mwis-adaptive", "complement", "true");
}

TEST(knapsack) {
    check_family("knapsack", nullptr, nullptr);
}

/* Hundreds of items that tie at one θ, or that come after one that does not fit. */
TEST(knapsack_in_bulk) {
    enum { COUNT = 260 };
    driver d;
    driver_start(&d, ct_family_find("knapsack"));
    for (uint64_t round = 0; round < 8; round++) {
        ct_random random = ct_random_start(23, round);
        double values[COUNT], sizes[COUNT], capacity = 0;
        for (size_t i = 0; i < COUNT; i++) {
            capacity += (sizes[i] = 1 + (double)ct_random_below(&random, round % 2 ? 9 : 500)) / 2;
            values[i] = round % 4 < 2 && i % 8 ? sizes[i] : 1 + (double)ct_random_below(&random, 9);
        }
        if (round >= 2) {
            values[0] = values[1] = 1e15;
            sizes[0] = sizes[1] = 2 * capacity;
            capacity *= 3;
        }
        ct_array arrays[] = {
            {"values", COUNT, values}, {"sizes", COUNT, sizes}, {"capacity", 1, &capacity}};
        void *instance = driver_build(&d, arrays, CT_COUNT_OF(arrays));
        ct_curve *curve = ct_curve_copy(driver_curve(&d, instance));
        assert_true(curve->pieces.count > 3);
        check_against_plain(&d, instance, curve, 0, &random);
        ct_curve_free(curve);
        driver_destroy(&d, instance);
    }
    driver_free(&d);
}

TEST(setcover) {
    check_family("setcover", nullptr, nullptr);
}

TEST(tardiness) {
    check_family("tardiness", nullptr, nullptr);
}

TEST(savings) {
    check_family("savings", "mu", "0.5");
}

TEST(generated_instances) {
    const ct_family *family;
    size_t pieces = 0;
    for (size_t i = 0; (family = ct_family_at(i)) && plain_rule_for(family->name); i++) {
        driver d;
        driver_start(&d, family);
        ct_random random = ct_random_start(22, i);
        void *instance = driver_generate(&d, family->group_name ? 90 : 400, i, nullptr);
        ct_curve *curve = ct_curve_copy(driver_curve(&d, instance));
        pieces += curve->pieces.count;
        check_against_plain(&d, instance, curve, 0, &random);
        ct_curve_free(curve);
        driver_destroy(&d, instance);
        driver_free(&d);
    }
    assert_true(pieces > 300);
}

RUN_TESTS(cmocka_unit_test(mwis), cmocka_unit_test(mwis_adaptive), cmocka_unit_test(knapsack),
          cmocka_unit_test(knapsack_in_bulk), cmocka_unit_test(setcover),
          cmocka_unit_test(tardiness), cmocka_unit_test(savings),
          cmocka_unit_test(generated_instances))
