/* The instances that prove a gain half the time, drawn with replacement from a real set.
 *
 *     verdict_needs FAMILY [--FLAG] PATH...    by ct_tune
 *     verdict_needs table PATH                 by ct_race_on_table, against the first algorithm */
#include "curve/curve.h"
#include "data/costs.h"
#include "drive.h"
#include <certune/certune.h>
#include <string.h>

constexpr uint64_t SEEDS = 400;
constexpr size_t MOST_INSTANCES = 4096;

static CT_VECTOR(ct_curve *) pool;
static ct_family replay;
static ct_costs *table;

/* An instance is a number of its own, which also picks its curve. */
static const ct_curve *curve_of(const void *instance) {
    return pool.items[*(const uint64_t *)instance % pool.count];
}

static ct_status build(const ct_array *arrays, size_t, const ct_value *, void **instance,
                       ct_error *) {
    *instance = (void *)arrays->integers;
    return CT_OK;
}

static double run(const void *instance, ct_tracer *tracer, ct_solution *) {
    return ct_curve_at(curve_of(instance), ct_tracer_theta(tracer));
}

static ct_status sweep(const void *instance, ct_tracer *, double, ct_curve *curve) {
    const ct_curve *known = curve_of(instance);
    for (size_t i = 0; i < known->pieces.count; i++)
        CT_TRY(ct_curve_append(curve, known->pieces.items[i].from, known->pieces.items[i].value));
    return CT_OK;
}

static void keep(void *) {
}

static void load_curves(char **words) {
    driver d;
    driver_start(&d, ct_family_find(words[0]));
    for (char **word = words + 1; *word; word++) {
        if (**word == '-') {
            driver_set(&d, *word + 2, nullptr);
            continue;
        }
        void **instances = driver_load(&d, *word);
        for (void **instance = instances; *instance; instance++) {
            must(CT_PUSH(pool, ct_curve_copy(driver_curve(&d, *instance))), nullptr);
            driver_destroy(&d, *instance);
        }
        free((void *)instances);
    }
    replay = (ct_family){CT_FAMILY_ABI,        "replay",
                         d.family->goal,       d.family->theta_low,
                         d.family->theta_high, d.family->theta_default,
                         .run = run,           .destroy = keep,
                         .from_arrays = build, .sweep = sweep};
    driver_free(&d);
}

static bool tune_proves(size_t count, uint64_t seed) {
    static int64_t draws[MOST_INSTANCES];
    static ct_array arrays[MOST_INSTANCES];
    ct_error error;
    ct_instances *instances;
    ct_random random = ct_random_start(seed, 9);
    must(ct_instances_open(&replay, nullptr, 0, &instances, &error), &error);
    for (size_t i = 0; i < count; i++) {
        draws[i] = (int64_t)(ct_random_bits(&random) >> 1);
        arrays[i] = (ct_array){"draw", 1, .integers = &draws[i]};
        must(ct_instances_add_arrays(instances, "draw", &arrays[i], 1, &error), &error);
    }
    ct_tune_options options = ct_tune_defaults();
    options.sweep.no_check = true;
    ct_tune_outcome *outcome;
    must(ct_tune(instances, &options, nullptr, &outcome, &error), &error);
    bool proved = outcome->verdict.status == CT_PROVED;
    ct_tune_outcome_free(outcome);
    ct_instances_free(instances);
    return proved;
}

static bool race_proves(size_t count, uint64_t seed) {
    size_t width = table->candidates.keys.count;
    double *cells = CT_NEW(double, count *width);
    const char **names = CT_NEW(const char *, width);
    must(cells && names ? CT_OK : CT_NO_MEMORY, nullptr);
    ct_random random = ct_random_start(seed, 9);
    for (size_t i = 0; i < count; i++) {
        size_t row = ct_random_below(&random, table->instances.keys.count) * width;
        for (size_t k = 0; k < width; k++)
            cells[i * width + k] =
                table->endings[row + k] == CT_RAN_WELL ? table->cells[row + k] : table->worst;
    }
    for (uint32_t k = 0; k < width; k++)
        names[k] = ct_names_text(&table->candidates, k, (char[24]){});
    ct_error error;
    ct_costs *drawn;
    ct_costs_options reading = ct_costs_defaults();
    reading.has_goal = true;
    reading.maximise = table->goal == CT_MAXIMISE;
    must(ct_costs_from_matrix(cells, count, names, width, &reading, &drawn, &error), &error);
    ct_race_options options = ct_race_defaults();
    ct_race_outcome *outcome;
    must(ct_race_on_table(drawn, &options, nullptr, &outcome, &error), &error);
    bool proved = outcome->verdict.status == CT_PROVED;
    ct_race_outcome_free(outcome);
    ct_costs_free(drawn);
    free(cells);
    free((void *)names);
    return proved;
}

static bool proves_half_the_time(size_t count) {
    uint64_t proofs = 0, failures = 0;
    for (uint64_t seed = 0; 2 * proofs < SEEDS && 2 * failures <= SEEDS; seed++) {
        bool proved = (table ? race_proves : tune_proves)(count, seed);
        proofs += proved;
        failures += !proved;
    }
    return 2 * proofs >= SEEDS;
}

int main(int, char **words) {
    ct_error error;
    ct_costs_options reading = ct_costs_defaults();
    if (strcmp(words[1], "table") == 0)
        must(ct_costs_read(words[2], &reading, &table, &error), &error);
    else
        load_curves(words + 1);
    size_t low = 8, high = 16;
    for (; !proves_half_the_time(high); high *= 2) {
        low = high;
        if (high == MOST_INSTANCES)
            return puts("Infinity") < 0;
    }
    while (high - low > 1 + high / 40) {
        size_t middle = (low + high) / 2;
        if (proves_half_the_time(middle))
            high = middle;
        else
            low = middle;
    }
    return printf("%zu\n", high) < 0;
}
