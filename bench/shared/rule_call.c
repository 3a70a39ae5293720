/* One plain run of a family's rule, for the benchmark's peers to call through ctypes. */
#include "drive.h"

static driver d;

/* The instances under a path, then NULL. */
CT_API void **load(const char *family, const char *path) {
    if (!d.family)
        driver_start(&d, ct_family_find(family));
    return driver_load(&d, path);
}

CT_API void run_rule(void *const *instances, size_t count, const double *weights, double *values) {
    for (size_t i = 0; i < count; i++)
        must(ct_evaluate_rule(&d.worker, instances[i], (ct_rule_call){weights}, nullptr, &values[i],
                              &d.error),
             &d.error);
}
