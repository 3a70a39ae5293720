#include "drive.h"

#include "base/options.h"
#include <math.h>

void must(ct_status status, const ct_error *error) {
    if (status == CT_OK)
        return;
    fprintf(stderr, "failed with status %d: %s\n", status, error ? error->message : "");
    abort();
}

void driver_start(driver *d, const ct_family *family) {
    *d = (driver){.family = family};
    must(ct_instances_open(family, nullptr, 0, &d->instances, &d->error), &d->error);
    must(ct_worker_start(&d->worker, &d->instances->heuristic, nullptr), nullptr);
}

void driver_set(driver *d, const char *option, const char *value) {
    must(ct_instances_set(d->instances, option, value, &d->error), &d->error);
}

void driver_free(driver *d) {
    ct_worker_free(&d->worker);
    ct_instances_free(d->instances);
}

void *driver_build(driver *d, const ct_array *arrays, size_t count) {
    void *instance = nullptr;
    must(
        d->family->from_arrays(arrays, count, d->instances->heuristic.values, &instance, &d->error),
        &d->error);
    return instance;
}

void *driver_generate(driver *d, size_t size, uint64_t seed, const char *const *settings) {
    const ct_option *table = d->family->generator_options;
    ct_value *values = ct_values_new(table);
    for (; settings && *settings; settings += 2) {
        int row = ct_option_find(table, settings[0]);
        must(ct_value_set(&values[row], &table[row], settings[1], &d->error), &d->error);
    }
    char *text, name[32];
    size_t length;
    FILE *file = open_memstream(&text, &length);
    ct_random random = ct_random_start(seed, size);
    must(d->family->generate(file, size, values, &random), nullptr);
    fclose(file);
    ct_input input;
    void *instance = nullptr;
    ct_format(name, sizeof name, "generated.%s", d->family->extension);
    must(ct_input_start(&input, ct_stream_of_memory(name, text, length), &d->error), &d->error);
    must(d->family->read(&input, d->instances->heuristic.values, &instance), &d->error);
    ct_input_close(&input);
    ct_values_free(values, table);
    free(text);
    return instance;
}

void **driver_load(driver *d, const char *path) {
    CT_VECTOR(void *) instances = {};
    ct_source source;
    d->instances->paths.count = 0;
    must(CT_PUSH(d->instances->paths, path), nullptr);
    must(ct_source_open(&source, (ct_inputs){d->instances, 1}, nullptr, &d->error), &d->error);
    ct_item item;
    do {
        must(ct_source_next(&source, &item, &d->error), &d->error);
        must(CT_PUSH(instances, item.instance), nullptr);
        free(item.name);
    } while (item.instance);
    ct_source_close(&source);
    return instances.items;
}

void driver_destroy(driver *d, void *instance) {
    ct_item_free(&(ct_item){.instance = instance}, d->family);
}

const ct_curve *driver_curve_on(driver *d, const void *instance, double low, double high) {

    must(ct_evaluate_curve(&d->worker, instance, d->instances->heuristic.values,
                           (ct_axis){low, high}, &d->error),
         &d->error);
    return d->worker.curve;
}

const ct_curve *driver_curve(driver *d, const void *instance) {
    return driver_curve_on(d, instance, d->family->theta_low, d->family->theta_high);
}

double driver_run(driver *d, const void *instance, double theta) {
    double value = NAN;
    must(ct_evaluate_at(&d->worker, instance, d->instances->heuristic.values, theta, nullptr,
                        &value, &d->error),
         &d->error);
    return value;
}
