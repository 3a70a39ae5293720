/* The typed calls on a family: loading, sampling, and families of an earlier version. */
#include "check.h"
#include <certune/certune.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

constexpr size_t COUNT = 300;
constexpr size_t ITEMS = 12;

static ct_instances *knapsacks(const ct_family *family) {
    static double numbers[COUNT][2][ITEMS];
    static ct_array arrays[COUNT][3];
    static const double capacity = 200;
    ct_instances *instances;
    ct_random random = ct_random_start(4, 4);
    assert_ok(ct_instances_open(family, nullptr, 0, &instances, nullptr));
    for (size_t i = 0; i < COUNT; i++) {
        for (size_t k = 0; k < ITEMS; k++) {
            numbers[i][1][k] = 10 + (double)ct_random_below(&random, 90);
            numbers[i][0][k] = numbers[i][1][k] + (double)ct_random_below(&random, 10);
        }
        arrays[i][0] = (ct_array){"values", ITEMS, numbers[i][0]};
        arrays[i][1] = (ct_array){"sizes", ITEMS, numbers[i][1]};
        arrays[i][2] = (ct_array){"capacity", 1, &capacity};
        assert_ok(ct_instances_add_arrays(instances, "a knapsack", arrays[i], 3, nullptr));
    }
    return instances;
}

static ct_tune_outcome *tuned(ct_instances *instances, size_t sample_size) {
    ct_tune_options options = ct_tune_defaults();
    options.sample_size = sample_size;
    ct_tune_outcome *outcome;
    assert_ok(ct_tune(instances, &options, nullptr, &outcome, nullptr));
    return outcome;
}

static void assert_same_tuning(ct_tune_outcome *first, ct_tune_outcome *second) {
    assert_same_curve(first->curve, second->curve);
    assert_exactly(first->verdict.gain_at_least, second->verdict.gain_at_least);
    ct_tune_outcome_free(first);
    ct_tune_outcome_free(second);
}

TEST(loaded_instances_give_the_answer_of_streamed_ones) {
    ct_instances *instances = knapsacks(ct_family_find("knapsack"));
    ct_tune_outcome *streamed = tuned(instances, 0);
    assert_ok(ct_instances_load(instances, nullptr, nullptr));
    assert_int_equal(ct_instances_count(instances), COUNT);
    assert_same_tuning(streamed, tuned(instances, 0));
    assert_same_tuning(tuned(instances, 0), tuned(instances, 0));
    assert_int_equal(ct_instances_set_format(instances, "kplib", nullptr), CT_BAD_USAGE);
    ct_instances_free(instances);
}

TEST(beyond_the_sample_every_instance_is_held_out_and_counts_in_the_means) {
    ct_instances *instances = knapsacks(ct_family_find("knapsack"));
    ct_tune_outcome *whole = tuned(instances, COUNT / 2), *sampled = tuned(instances, 40);
    assert_int_equal(whole->with_curves, COUNT);
    assert_int_equal(sampled->with_curves, 40);
    assert_int_equal(sampled->instances, COUNT);
    assert_int_equal(sampled->available, COUNT);
    assert_int_equal(sampled->verdict.held_out, COUNT - 40);
    assert_near(sampled->at_default.mean, whole->at_default.mean, 1e-9);
    assert_near(sampled->best.mean, ct_curve_at(whole->curve, sampled->best.theta), 1e-9);
    assert_near(sampled->recommended.mean, ct_curve_at(whole->curve, sampled->recommended.theta),
                1e-9);
    ct_tune_outcome_free(whole);
    ct_tune_outcome_free(sampled);
    ct_instances_free(instances);
}

/* It ends where memory does, so that a look at a later member would crash. */
TEST(a_family_of_the_first_version_works) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE), size = offsetof(ct_family, features);
    char *pages =
        mmap(nullptr, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_int_equal(mprotect(pages + page, page, PROT_NONE), 0);
    ct_family *old = memcpy(pages + page - size, ct_family_find("knapsack"), size);
    old->abi = 1;
    ct_instances *first = knapsacks(old), *latest = knapsacks(ct_family_find("knapsack"));
    assert_same_tuning(tuned(first, 0), tuned(latest, 0));
    ct_instances_free(first);
    ct_instances_free(latest);
    old->abi = CT_FAMILY_ABI + 1;
    assert_int_equal(ct_instances_open(old, nullptr, 0, &first, nullptr), CT_BAD_USAGE);
    munmap(pages, 2 * page);
}

TEST(options_are_checked_without_the_command_line) {
    ct_instances *instances = knapsacks(ct_family_find("knapsack"));
    ct_tune_options options = ct_tune_defaults();
    options.confidence = 95;
    ct_tune_outcome *outcome;
    ct_error error;
    assert_int_equal(ct_tune(instances, &options, nullptr, &outcome, &error), CT_BAD_USAGE);
    assert_null(outcome);
    assert_non_null(strstr(error.message, "`confidence`"));
    ct_instances_free(instances);
}

RUN_TESTS(cmocka_unit_test(loaded_instances_give_the_answer_of_streamed_ones),
          cmocka_unit_test(beyond_the_sample_every_instance_is_held_out_and_counts_in_the_means),
          cmocka_unit_test(a_family_of_the_first_version_works),
          cmocka_unit_test(options_are_checked_without_the_command_line))
