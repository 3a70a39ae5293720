/* The weighted, grouped and multinomial certificates, through the typed calls, on a source that is
 * a pool of groups. */
#include "check.h"
#include "drive.h"
#include "stats/weighted_mean.h"
#include <certune/fit.h>

constexpr size_t WIDTH = 4;
constexpr size_t GROUPS = 1500;
constexpr size_t SIZE = 4;
constexpr size_t POOL = GROUPS * SIZE;
constexpr size_t DRAWS = 150;
constexpr int REPEATS = 100;

typedef struct rows {
    size_t count;
    double values[POOL * WIDTH], labels[POOL], weights[POOL];
    uint64_t groups[POOL];
} rows;

static rows pool, sample;

/* A group's rows are alike. The few heavy groups follow another rule, so they are the hard ones. */
static void fill_pool(int classes) {
    ct_random random = ct_random_start(43, 0);
    for (size_t group = 0; group < GROUPS; group++) {
        double signal = ct_random_unit(&random), luck = ct_random_unit(&random);
        bool heavy = ct_random_unit(&random) < 0.1;
        double label = floor(classes * ((heavy ? 1 - signal : signal) * 0.8 + luck * 0.2));
        for (size_t i = group * SIZE; i < (group + 1) * SIZE; i++) {
            for (size_t j = 0; j < WIDTH; j++)
                pool.values[i * WIDTH + j] = (j ? 0 : signal) + ct_random_unit(&random) / 100;
            pool.labels[i] = label;
            pool.weights[i] = heavy ? 4 : 1;
        }
    }
}

static ct_matrix draw(uint64_t seed, bool whole_groups) {
    ct_random random = ct_random_start(44, seed);
    sample.count = 0;
    for (size_t k = 0; k < DRAWS; k++) {
        size_t first =
            whole_groups ? SIZE * ct_random_below(&random, GROUPS) : ct_random_below(&random, POOL);
        for (size_t i = first; i < first + (whole_groups ? SIZE : 1); i++, sample.count++) {
            memcpy(&sample.values[sample.count * WIDTH], &pool.values[i * WIDTH],
                   WIDTH * sizeof(double));
            sample.labels[sample.count] = pool.labels[i];
            sample.weights[sample.count] = pool.weights[i];
            sample.groups[sample.count] = k;
        }
    }
    return (ct_matrix){sample.count, WIDTH, .doubles = sample.values, .labels = sample.labels};
}

typedef struct truth {
    double loss, error, gain;
} truth;

static truth on_the_pool(const ct_fit_outcome *fit, bool weighted) {
    ct_predict_options options = ct_predict_defaults();
    ct_predictions *found;
    ct_error error;
    must(ct_predict_matrix(fit->model, &(ct_matrix){POOL, WIDTH, .doubles = pool.values}, &options,
                           nullptr, &found, &error),
         &error);
    truth sums = {};
    double total = 0;
    for (size_t i = 0; i < POOL; i++) {
        const double *row = found->numbers + i * found->row_width;
        double chance = row[found->row_width - found->probability_count + (size_t)pool.labels[i]];
        double weight = weighted ? fmin(pool.weights[i], fit->certificate.weight_cap) : 1;
        total += weight;
        sums.loss += weight * fmin(-log(chance), fit->certificate.loss_cap);
        sums.error += weight * (row[0] != pool.labels[i]);
        sums.gain += weight * ((fit->guess != pool.labels[i]) - (row[0] != pool.labels[i]));
    }
    ct_predictions_free(found);
    return (truth){sums.loss / total, sums.error / total, sums.gain / total};
}

static void check_coverage(int classes, bool weighted, bool grouped) {
    int misses = 0, naive_misses = 0;
    double slack = 0;
    fill_pool(classes);
    for (uint64_t seed = 0; seed < REPEATS; seed++) {
        ct_matrix matrix = draw(seed, grouped);
        ct_dataset_options reading = ct_dataset_defaults();
        reading.holdout = 0.6;
        reading.weights = weighted ? sample.weights : nullptr;
        reading.groups = grouped ? sample.groups : nullptr;
        ct_fit_options options = ct_fit_defaults();
        options.lambda = 0.01;
        options.confidence = 0.8;
        ct_dataset *data;
        ct_fit_outcome *fit;
        ct_error error;
        must(ct_dataset_from_matrix(&matrix, &reading, nullptr, &data, &error), &error);
        must(ct_fit(data, &options, nullptr, &fit, &error), &error);
        truth real = on_the_pool(fit, weighted);
        misses += !(real.loss <= fit->certificate.loss_at_most &&
                    real.error <= fit->certificate.error_at_most &&
                    real.gain >= fit->certificate.gain_at_least);
        naive_misses += real.error > fit->holdout.error;
        slack += (fit->certificate.error_at_most - real.error) / REPEATS;
        assert_int_equal(fit->held_groups, grouped ? 90 : 0);
        ct_fit_outcome_free(fit);
        ct_dataset_free(data);
    }
    assert_in_range(misses, 0, REPEATS / 10);
    assert_in_range(naive_misses, REPEATS / 5, REPEATS);
    assert_true(slack < 0.35);
}

TEST(the_multinomial_bounds_cover) {
    check_coverage(4, false, false);
}

TEST(the_weighted_bounds_cover) {
    check_coverage(2, true, false);
}

TEST(the_grouped_bounds_cover) {
    check_coverage(2, false, true);
    check_coverage(3, true, true);
}

/* Rare heavy draws hold the high values, so most samples look too good. */
TEST(a_weighted_mean_is_bounded_where_the_weight_is_rare) {
    enum { COUNT = 100, TRIALS = 500 };
    double mean = 0.02 / (0.02 + 0.98 * 0.05);
    ct_random random = ct_random_start(45, 0);
    int misses = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        ct_weighted_draw draws[COUNT];
        for (int i = 0; i < COUNT; i++)
            draws[i] = ct_random_unit(&random) < 0.02 ? (ct_weighted_draw){1, 1}
                                                      : (ct_weighted_draw){0.05, 0};
        misses += ct_weighted_mean_at_most(draws, COUNT, 0.1) < mean;
    }
    assert_in_range(misses, 0, TRIALS / 10);
}

TEST(rows_are_loaded_once_and_fitted_in_several_ways) {
    fill_pool(3);
    ct_matrix matrix = draw(0, false);
    ct_dataset_options reading = ct_dataset_defaults();
    ct_dataset *data;
    ct_fit_outcome *fits[3];
    ct_error error;
    must(ct_dataset_from_matrix(&matrix, &reading, nullptr, &data, &error), &error);
    ct_fit_options options = ct_fit_defaults();
    for (int k = 0; k < 3; k++) {
        options.l1_ratio = k % 2;
        options.balance = k % 2;
        must(ct_fit(data, &options, nullptr, &fits[k], &error), &error);
    }
    assert_true(fits[0]->objective == fits[2]->objective &&
                fits[0]->objective != fits[1]->objective);
    assert_true(ct_model_coefficient(fits[1]->model, 0, 2) >
                ct_model_coefficient(fits[1]->model, 0, 0));
    for (int k = 0; k < 3; k++)
        ct_fit_outcome_free(fits[k]);
    options.l1_ratio = 2;
    assert_int_equal(ct_fit(data, &options, nullptr, &fits[0], &error), CT_BAD_USAGE);
    ct_dataset_free(data);
}

RUN_TESTS(cmocka_unit_test(the_multinomial_bounds_cover),
          cmocka_unit_test(the_weighted_bounds_cover), cmocka_unit_test(the_grouped_bounds_cover),
          cmocka_unit_test(a_weighted_mean_is_bounded_where_the_weight_is_rare),
          cmocka_unit_test(rows_are_loaded_once_and_fitted_in_several_ways))
