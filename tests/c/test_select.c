#include "check.h"
#include "select/presolve.h"
#include "store/tree_text.h"
#include <math.h>

constexpr size_t ALGORITHMS = 3;
constexpr size_t WIDTH = 3;
constexpr double CUTOFF = 100;

/* Algorithm 0 is fast where the first feature is low, and 1 where it is high. With `noise` of 1,
 * that feature says nothing. */
static void draw_instance(ct_random *random, double noise, double *costs, double *features) {
    double kind = ct_random_unit(random);
    for (size_t f = 0; f < WIDTH; f++)
        features[f] = ct_random_unit(random);
    if (ct_random_unit(random) >= noise)
        features[0] = kind;
    double efforts[ALGORITHMS] = {kind, 1 - kind, 0.75};
    for (size_t a = 0; a < ALGORITHMS; a++)
        costs[a] = pow(10, 3 * efforts[a] - ct_random_unit(random) / 2);
}

static ct_select_data *data_of(size_t count, const double *costs, const double *features,
                               const double *feature_costs) {
    ct_select_arrays arrays = {count,
                               ALGORITHMS,
                               WIDTH,
                               (const char *[]){"low", "high", "steady"},
                               (const char *[]){"kind", "x", "y"},
                               costs,
                               features,
                               feature_costs};
    ct_costs_options options = ct_costs_defaults();
    options.cutoff = CUTOFF;
    ct_select_data *data;
    assert_ok(ct_select_data_from_arrays(&arrays, &options, &data, nullptr));
    return data;
}

static ct_select_outcome *select_on_sample(uint64_t seed, double noise) {
    constexpr size_t COUNT = 150;
    double costs[COUNT * ALGORITHMS], features[COUNT * WIDTH];
    ct_random random = ct_random_start(seed, 0);
    for (size_t i = 0; i < COUNT; i++)
        draw_instance(&random, noise, costs + i * ALGORITHMS, features + i * WIDTH);
    ct_select_data *data = data_of(COUNT, costs, features, nullptr);
    ct_select_options options = ct_select_defaults();
    ct_select_outcome *outcome;
    assert_ok(ct_select(data, &options, nullptr, &outcome, nullptr));
    ct_select_data_free(data);
    return outcome;
}

static double par10(double seconds) {
    return seconds < CUTOFF ? seconds : 10 * CUTOFF;
}

/* The obvious way, through the public calls alone. */
static double cost_of_using(const ct_selector *selector, const double *costs,
                            const double *features) {
    double spent = 0;
    const ct_presolver *p;
    for (size_t k = 0; (p = ct_selector_presolver(selector, k)); k++) {
        if (costs[p->algorithm] <= p->seconds)
            return spent + costs[p->algorithm];
        spent += p->seconds;
    }
    return par10(spent + costs[ct_selector_pick(selector, features)]);
}

static double true_capped_gain(const ct_select_outcome *outcome) {
    constexpr int FRESH = 1500;
    size_t baseline = 0;
    while (strcmp(ct_selector_algorithm(outcome->selector, baseline), outcome->baseline) != 0)
        baseline++;
    ct_random random = ct_random_start(99, 1);
    double total = 0, costs[ALGORITHMS], features[WIDTH];
    for (int i = 0; i < FRESH; i++) {
        draw_instance(&random, 0.1, costs, features);
        total += fmax(par10(costs[baseline]) - cost_of_using(outcome->selector, costs, features),
                      -outcome->verdict.loss_cap);
    }
    return total / FRESH;
}

TEST(a_proved_gain_holds_on_fresh_instances) {
    int proved = 0, wrong = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        ct_select_outcome *outcome = select_on_sample(seed, 0.1);
        assert_string_equal(outcome->features[0].name, "kind");
        if (outcome->verdict.status == CT_PROVED) {
            proved++;
            wrong += true_capped_gain(outcome) < outcome->verdict.gain_at_least;
            /* It is the selector that was tested, and no refit. */
            assert_int_equal(outcome->selector->forest.answers.count, 100 * ALGORITHMS);
        }
        ct_select_outcome_free(outcome);
    }
    assert_in_range(proved, 8, 20);
    assert_in_range(wrong, 0, 1);
}

TEST(features_that_say_nothing_prove_nothing) {
    for (uint64_t seed = 0; seed < 10; seed++) {
        ct_select_outcome *outcome = select_on_sample(seed, 1);
        assert_int_not_equal(outcome->verdict.status, CT_PROVED);
        ct_select_outcome_free(outcome);
    }
}

TEST(a_replay_counts_every_second) {
    const double costs[] = {1, 50, NAN, 30, 95, 200}, features[] = {0, 0, 0, 1, 1, 1};
    ct_select_data *data = data_of(2, costs, features, (double[]){3, 4});
    ct_schedule none = {}, two = {2, {{2, 1}, {0, 2}}};
    assert_exactly(ct_replay_all(data, 0, &none, 0, 1).cost, 50);
    assert_exactly(ct_replay_all(data, 0, &none, 1, 1).cost, 53);
    assert_exactly(ct_replay_all(data, 0, &none, 1, 2).cost, 1000);
    assert_exactly(ct_replay_all(data, 0, &two, 1, 2).cost, 1 + 1);
    assert_exactly(ct_replay_all(data, 1, &two, 1, 0).cost, 1 + 2 + 4 + 30);
    assert_true(ct_replay_all(data, 1, &none, 1, 1).solved);
    assert_false(ct_replay_all(data, 1, &two, 1, 1).solved);
    ct_select_data_free(data);
}

TEST(a_presolver_catches_what_the_pick_misses) {
    constexpr size_t COUNT = 40;
    double costs[COUNT * ALGORITHMS], features[COUNT * WIDTH] = {};
    uint32_t rows[COUNT], picks[COUNT] = {};
    for (uint32_t i = 0; i < COUNT; i++) {
        rows[i] = i;
        memcpy(costs + i * ALGORITHMS, i % 4 ? (double[]){20, 90, 90} : (double[]){NAN, 90, 1.5},
               ALGORITHMS * sizeof(double));
    }
    ct_select_data *data = data_of(COUNT, costs, features, nullptr);
    ct_schedule schedule;
    assert_ok(ct_choose_presolvers(data, &(ct_indices){rows, COUNT}, 0, picks, &schedule));
    assert_int_equal(schedule.count, 1);
    assert_int_equal(schedule.items[0].algorithm, 2);
    assert_exactly(schedule.items[0].seconds, 2);
    ct_select_data_free(data);
}

/* Thresholds are found on ranks, and used on values. Their text must keep them too. */
TEST(each_training_row_reaches_the_leaf_that_lists_it) {
    constexpr size_t COUNT = 60;
    constexpr size_t OUTPUTS = 20;
    constexpr size_t TREES = 5;
    const double values[] = {NAN, -INFINITY, -1e-3, -0.0, 0, 1.0 / 3, 7, 1e300};
    float features[COUNT * WIDTH], targets[COUNT * OUTPUTS], unseen[COUNT * OUTPUTS] = {};
    ct_random random = ct_random_start(1, 2);
    for (size_t k = 0; k < COUNT * WIDTH; k++)
        features[k] = ct_as_feature(values[ct_random_below(&random, CT_COUNT_OF(values))]);
    for (size_t k = 0; k < COUNT * OUTPUTS; k++)
        targets[k] = (float)ct_random_unit(&random);
    ct_forest grown;
    assert_ok(ct_forest_grow(&grown, &(ct_forest_plan){COUNT, WIDTH, OUTPUTS, TREES, features,
                                                       targets, targets, .unseen = unseen,
                                                       .importance = (double[WIDTH]){}}));
    ct_forest read = {WIDTH, OUTPUTS, .answers.count = COUNT * OUTPUTS};
    for (size_t tree = 0; tree < TREES; tree++) {
        char *text = ct_tree_text(&grown, tree);
        assert_ok(ct_add_tree_of_text(&read, text));
        free(text);
    }
    size_t reached = 0;
    for (size_t k = 0; k < TREES * COUNT; k++) {
        const ct_tree_node *at = read.nodes.items + read.roots.items[k / COUNT];
        const float *own = features + k % COUNT * WIDTH;
        while (at->feature != CT_LEAF)
            at = read.nodes.items + at->first + (own[at->feature] > at->threshold);
        for (size_t place = at->first; place < at->first + at->count; place++)
            reached += read.leaf_rows.items[place] == k % COUNT;
    }
    assert_int_equal(reached, grown.leaf_rows.count);
    assert_true(grown.nodes.count > 10 * TREES);
    ct_forest_free(&grown);
    ct_forest_free(&read);
}

TEST(options_are_checked_and_a_stop_is_heard) {
    const double costs[] = {1, 2, 3, 3, 2, 1, 2, 1, 3}, features[] = {0, 0, 0, 1, 1, 1, 2, 2, 2};
    ct_select_data *data = data_of(3, costs, features, nullptr);
    ct_select_options options = ct_select_defaults();
    ct_select_outcome *outcome;
    ct_runner *runner = ct_runner_new();
    ct_runner_stop(runner);
    assert_int_equal(ct_select(data, &options, runner, &outcome, nullptr), CT_STOPPED);
    options.holdout = 1;
    assert_int_equal(ct_select(data, &options, nullptr, &outcome, nullptr), CT_BAD_USAGE);
    assert_null(outcome);
    ct_runner_free(runner);
    ct_select_data_free(data);
}

RUN_TESTS(cmocka_unit_test(a_proved_gain_holds_on_fresh_instances),
          cmocka_unit_test(features_that_say_nothing_prove_nothing),
          cmocka_unit_test(a_replay_counts_every_second),
          cmocka_unit_test(a_presolver_catches_what_the_pick_misses),
          cmocka_unit_test(each_training_row_reaches_the_leaf_that_lists_it),
          cmocka_unit_test(options_are_checked_and_a_stop_is_heard))
