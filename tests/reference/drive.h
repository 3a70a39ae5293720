/* Short ways to drive a family from a test or a benchmark. A failure ends the process. */
#ifndef DRIVE_H
#define DRIVE_H

#include "run/batch.h"
#include <certune/job.h>

typedef struct driver {
    const ct_family *family;
    ct_instances *instances; /* none, but they hold the options */
    ct_worker worker;
    ct_error error;
} driver;

void must(ct_status status, const ct_error *error);

void driver_start(driver *d, const ct_family *family);
void driver_set(driver *d, const char *option, const char *value);
void driver_free(driver *d);

void *driver_build(driver *d, const ct_array *arrays, size_t count);

/* Generates an instance as text and reads it back. `settings` holds names and values, then NULL. */
void *driver_generate(driver *d, size_t size, uint64_t seed, const char *const *settings);

/* All the instances under a path, then NULL. */
void **driver_load(driver *d, const char *path);
void driver_destroy(driver *d, void *instance);

/* The driver owns the curve, until the next call. */
const ct_curve *driver_curve(driver *d, const void *instance);
const ct_curve *driver_curve_on(driver *d, const void *instance, double low, double high);
double driver_run(driver *d, const void *instance, double theta);

#endif
