#include "base/random.h"
#include "families/jobshop/jobshop.h"
#include <math.h>

static void destroy(void *instance) {
    ct_shop *shop = instance;
    free(shop->operations);
    free(shop->job_starts);
    free(shop->machine_starts);
    ct_names_free(&shop->job_names);
    free(shop);
}

static size_t job_count(const void *instance) {
    return ((const ct_shop *)instance)->job_count;
}

static uint64_t fingerprint(const void *instance) {
    const ct_shop *shop = instance;
    uint64_t hash = 0;
    for (size_t i = 0; i < shop->operation_count; i++)
        hash = ct_hash(&shop->operations[i], offsetof(ct_operation, work), hash);
    return hash;
}

enum { MACHINES };
constexpr int MOST_GENERATED_MACHINES = 1000;

static const ct_option generator_options[] = {
    [MACHINES] =
        {"machines", CT_INTEGER, "N", nullptr, 1, MOST_GENERATED_MACHINES,
         "the machines of each shop; without it, shapes are mixed, up to the size in jobs"},
    {0},
};

static size_t between(ct_random *random, size_t least, size_t most) {
    return least + (size_t)ct_random_below(random, most - least + 1);
}

/* Taillard's recipe: each job visits each machine once, in a random order, for 1 to 99. */
static ct_status generate(FILE *file, size_t size, const ct_value *options, ct_random *random) {
    size_t jobs = size, machines;
    if (options[MACHINES].given) {
        machines = (size_t)options[MACHINES].number;
    } else {
        jobs = between(random, (size + 3) / 4, size);
        size_t most = CT_MIN(jobs, 20);
        machines = between(random, (most + 1) / 2, most);
    }
    fprintf(file, "%zu %zu\n", jobs, machines);
    for (size_t job = 0; job < jobs; job++) {
        uint32_t route[MOST_GENERATED_MACHINES];
        ct_random_order(random, route, machines);
        for (size_t step = 0; step < machines; step++)
            fprintf(file, "%u %zu%c", route[step], between(random, 1, 99),
                    step + 1 < machines ? ' ' : '\n');
    }
    return CT_OK;
}

const ct_family ct_jobshop_family = {
    .abi = CT_FAMILY_ABI,
    .name = "jobshop",
    .summary = "dispatch the operation of greatest ln(work left) - θ·(idle time)",
    .group_name = "Machine",
    .goal = CT_MINIMISE,
    .theta_high = INFINITY,
    .theta_default = 1,
    .read = ct_shop_read,
    .from_arrays = ct_shop_from_arrays,
    .destroy = destroy,
    .run = ct_shop_run,
    .size = job_count,
    .fingerprint = fingerprint,
    .generate = generate,
    .generator_options = generator_options,
    .extension = "txt",
    .features = ct_shop_features,
    .run_rule = ct_shop_run_rule,
    .unit = "time units",
    .generated_size = 40,
};
