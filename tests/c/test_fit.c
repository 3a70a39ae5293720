/* Simulations of the hold-out and stability bounds, on a source that is a pool of rows. */
#include "base/random.h"
#include "check.h"
#include "drive.h"
#include "linear/loss.h"

constexpr int WIDTH = 30;
constexpr int POOL = 4000;
constexpr int MOST_ROWS = 800;
static double pool[POOL * WIDTH], pool_labels[POOL];

static void fill_pool(bool regression) {
    ct_random random = ct_random_start(41, 0);
    for (size_t i = 0; i < POOL; i++) {
        double *row = &pool[i * WIDTH], luck = ct_random_unit(&random);
        for (int j = 0; j < WIDTH; j++)
            row[j] = ct_random_unit(&random) - 0.5;
        /* One label in a hundred is far off. */
        pool_labels[i] =
            regression ? row[0] + (luck < 0.01 ? 30 : luck) : (double)(luck < 0.5 + row[0]);
    }
}

static ct_result *run(const char *command, const ct_matrix *matrix, const char *model,
                      const char *const *options) {
    ct_job *job;
    ct_result *result;
    ct_error error;
    must(ct_job_new(command, nullptr, &job, &error), &error);
    must(ct_job_set(job, "threads", "1", &error), &error);
    for (; options && *options; options += 2)
        must(ct_job_set(job, options[0], options[1], &error), &error);
    ct_job_set_matrix(job, matrix);
    ct_job_set_model(job, model);
    must(ct_job_run(job, &result, &error), &error);
    ct_job_free(job);
    return result;
}

/* Fits on rows drawn from the pool, and gives the model's result on the whole pool too. */
static ct_result *fit_on_draws(size_t count, uint64_t seed, const char *const *options,
                               ct_result **truth) {
    static double rows[MOST_ROWS * WIDTH], labels[MOST_ROWS];
    ct_random random = ct_random_start(42, seed);
    for (size_t i = 0; i < count; i++) {
        size_t drawn = ct_random_below(&random, POOL);
        memcpy(&rows[i * WIDTH], &pool[drawn * WIDTH], WIDTH * sizeof(double));
        labels[i] = pool_labels[drawn];
    }
    ct_result *fitted =
        run("fit", &(ct_matrix){count, WIDTH, .doubles = rows, .labels = labels}, nullptr, options);
    char *model = ct_result_model(fitted);
    *truth = run("predict", &(ct_matrix){POOL, WIDTH, .doubles = pool, .labels = pool_labels},
                 model, nullptr);
    free(model);
    return fitted;
}

static double capped_squared_loss(const ct_result *truth, double cap) {
    size_t count;
    const double *numbers = ct_result_numbers(truth, &count);
    double total = 0;
    for (size_t i = 0; i < POOL; i++)
        total += fmin(pow(numbers[2 * i] - pool_labels[i], 2) / 2, cap);
    return total / POOL;
}

TEST(the_holdout_bounds_cover) {
    enum { REPEATS = 200 };
    for (int regression = 0; regression < 2; regression++) {
        int misses = 0, naive_misses = 0;
        fill_pool(regression);
        for (uint64_t seed = 0; seed < REPEATS; seed++) {
            ct_result *truth,
                *fitted = fit_on_draws(seed % 2 ? 60 : 600, seed,
                                       (const char *[]){"holdout", "0.4", nullptr}, &truth);
            double loss =
                regression
                    ? capped_squared_loss(truth, ct_result_number(fitted, "certificate.loss_cap"))
                    : ct_result_number(truth, "test.loss");
            misses += !(loss <= ct_result_number(fitted, "certificate.loss_at_most")) ||
                      ct_result_number(truth, "test.error") >
                          ct_result_number(fitted, "certificate.error_at_most");
            naive_misses += loss > ct_result_number(fitted, "holdout.loss");
            ct_result_free(fitted);
            ct_result_free(truth);
        }
        assert_in_range(misses, 0, REPEATS / 20);
        assert_in_range(naive_misses, REPEATS / 10, REPEATS);
    }
}

typedef struct stability {
    double change, gap;
} stability;

static stability measure(const char *solver, size_t count, const char *steps) {
    enum { REPEATS = 40 };
    stability mean = {};
    double bound = 0;
    for (uint64_t seed = 0; seed < REPEATS; seed++) {
        const char *options[] = {"solver",    solver, "classes",         "0,1",  "steps",   steps,
                                 "step-size", "1",    "check-stability", "true", "holdout", "0.02",
                                 nullptr};
        ct_result *truth, *fitted = fit_on_draws(count, seed, options, &truth);
        assert_true(ct_result_number(fitted, "stability_check.measured") <=
                    ct_result_number(fitted, "stability_check.bound"));
        mean.change += ct_result_number(fitted, "stability_check.measured") / REPEATS;
        mean.gap += (ct_result_number(truth, "test.loss") -
                     ct_result_number(fitted, "estimate.training_loss")) /
                    REPEATS;
        bound = ct_result_number(fitted, "certificate.stability");
        ct_result_free(fitted);
        ct_result_free(truth);
    }
    assert_true(mean.change <= bound && mean.gap <= bound);
    return mean;
}

TEST(stability_grows_with_steps_and_shrinks_with_rows) {
    fill_pool(false);
    const char *solvers[] = {"gd", "sgd"};
    for (int k = 0; k < 2; k++) {
        stability brief = measure(solvers[k], 100, "20"), longer = measure(solvers[k], 100, "200"),
                  larger = measure(solvers[k], 800, "200");
        assert_true(brief.change < longer.change && larger.change < longer.change);
        assert_true(brief.gap < longer.gap && larger.gap < longer.gap);
    }
}

TEST(a_tile_has_the_losses_of_its_rows) {
    ct_random random = ct_random_start(77, 0);
    for (int round = 0; round < 4000; round++) {
        const ct_loss *loss = &ct_losses[round % 2 ? 0 : round / 2 % 4];
        ct_loss_tile tile = {1 + (size_t)round % CT_LOSS_TILE};
        for (size_t k = 0; k < tile.count; k++) {
            tile.margins[k] = ldexp(ct_random_normal(&random), round % 23 - 11);
            tile.targets[k] = k % 2 ? 1 : -1;
        }
        tile.margins[0] = (double[]){0, 1e300, -1e300, 699.9, -700.1}[round % 5];
        ct_find_losses(loss, &tile);
        for (size_t k = 0; k < tile.count; k++) {
            double slope, value = loss->value(tile.margins[k], tile.targets[k], &slope);
            assert_near(tile.values[k], value, 1e-15 * value + 1e-304);
            assert_near(tile.slopes[k], slope, 1e-15 * fabs(slope) + 1e-304);
        }
    }
}

RUN_TESTS(cmocka_unit_test(a_tile_has_the_losses_of_its_rows),
          cmocka_unit_test(the_holdout_bounds_cover),
          cmocka_unit_test(stability_grows_with_steps_and_shrinks_with_rows))
