/* The families' rules of many weights. */
#include "check.h"
#include "drive.h"
#include "trace/chooser.h"
#include <math.h>

static double run_rule(const driver *d, const void *instance, const double *weights) {
    const ct_feature *features = d->family->features;
    double defaults[CT_MOST_FEATURES];
    ct_chooser chooser = {features, ct_feature_count(features),
                          .weights = weights ? weights : defaults};
    for (size_t k = 0; k < chooser.width; k++)
        defaults[k] = features[k].weight;
    ct_chooser_start(&chooser);
    double value = d->family->run_rule(instance, &chooser, nullptr);
    assert_ok(chooser.failure.status);
    ct_chooser_free(&chooser);
    return value;
}

TEST(default_weights_give_the_default_theta) {
    const ct_family *family;
    for (size_t place = 0; (family = ct_family_at(place)); place++) {
        if (!family->features || !family->generate)
            continue;
        driver d;
        driver_start(&d, family);
        for (size_t seed = 0; seed < 60; seed++) {
            void *instance = driver_generate(&d, 1 + seed * (1 + seed % 3), seed, nullptr);
            assert_exactly(run_rule(&d, instance, nullptr),
                           driver_run(&d, instance, family->theta_default));
            driver_destroy(&d, instance);
        }
        driver_free(&d);
    }
}

/* Weights and makespans of a separate implementation of the features. */
static const double shop_weights[] = {0.310, -0.836, -1.196, -0.153, 0.170, -0.181, -2.152, -0.672,
                                      0.670, -0.327, -0.528, -0.488, 4.555, 0.671,  0.211,  0.205};

/* The generator in Taillard (1993). */
static int64_t taillard_draw(int64_t *seed, int64_t low, int64_t high) {
    *seed = *seed * 16807 % 2147483647;
    return low + (int64_t)((double)*seed / 2147483647 * (double)(high - low + 1));
}

TEST(shop_features_give_the_known_makespan_of_ta01) {
    enum { N = 15, COUNT = N * N };
    int64_t jobs[COUNT], machines[COUNT], lengths[COUNT];
    int64_t time_seed = 840612802, machine_seed = 398197754;
    for (int i = 0; i < COUNT; i++) {
        jobs[i] = i / N;
        machines[i] = i % N;
        lengths[i] = taillard_draw(&time_seed, 1, 99);
    }
    for (int i = 0; i < COUNT; i++) {
        int64_t other = taillard_draw(&machine_seed, i, i / N * N + N - 1), own = machines[i];
        machines[i] = machines[other];
        machines[other] = own;
    }
    driver d;
    driver_start(&d, ct_family_find("jobshop"));
    void *shop = driver_build(&d,
                              (ct_array[]){{"jobs", COUNT, .integers = jobs},
                                           {"machines", COUNT, .integers = machines},
                                           {"durations", COUNT, .integers = lengths}},
                              3);
    assert_exactly(run_rule(&d, shop, shop_weights), 1403);
    driver_destroy(&d, shop);
    driver_free(&d);
}

TEST(shop_features_give_the_known_makespans_of_larger_shops) {
    if (!getenv("CERTUNE_DATA"))
        skip();
    driver d;
    driver_start(&d, ct_family_find("jobshop"));
    const struct {
        const char *name;
        double makespan;
    } known[] = {{"ta41", 2333}, {"ta80", 5291}};
    for (size_t i = 0; i < CT_COUNT_OF(known); i++) {
        char path[1024];
        snprintf(path, sizeof path, "%s/data/jobshop/taillard/%s", getenv("CERTUNE_DATA"),
                 known[i].name);
        void **shops = driver_load(&d, path);
        assert_exactly(run_rule(&d, shops[0], shop_weights), known[i].makespan);
        driver_destroy(&d, shops[0]);
        free(shops);
    }
    driver_free(&d);
}

RUN_TESTS(cmocka_unit_test(default_weights_give_the_default_theta),
          cmocka_unit_test(shop_features_give_the_known_makespan_of_ta01),
          cmocka_unit_test(shop_features_give_the_known_makespans_of_larger_shops))
