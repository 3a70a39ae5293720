#include "base/random.h"
#include "families/binpacking/binpacking.h"
#include <math.h>

static const ct_option options[] = {
    [CT_BINPACKING_CAPACITY] = {"capacity", CT_NUMBER, "C", nullptr, 0, CT_MOST_QUANTITY,
                                "a bin's capacity, for a table that states none"},
    {0},
};

enum { KIND, CAPACITY };
enum { WEIBULL, UNIFORM };

static const ct_option generator_options[] = {
    [KIND] = {"kind", CT_CHOICE, "weibull|uniform", "weibull",
              .help = "the sizes: Weibull(45, 3) in bins of 100, or 20 to 100 in bins of 150"},
    [CAPACITY] = {"capacity", CT_INTEGER, "C", nullptr, 1, 1e15,
                  "another capacity, to which the sizes are scaled"},
    {0},
};

static double weibull_size(double capacity, ct_random *random) {
    double size = rint(0.45 * capacity * cbrt(-log1p(-ct_random_unit(random))));
    return fmin(fmax(size, 1), capacity);
}

static double uniform_size(double capacity, ct_random *random) {
    double least = ceil(capacity * 2 / 15), most = ceil(capacity * 2 / 3);
    return least + (double)ct_random_below(random, (uint64_t)(most - least) + 1);
}

static ct_status generate(FILE *file, size_t size, const ct_value *given, ct_random *random) {
    bool weibull = given[KIND].number == WEIBULL;
    double capacity = weibull ? 100 : 150;
    if (given[CAPACITY].given)
        capacity = given[CAPACITY].number;
    fprintf(file, "%zu\n%lld\n", size, (long long)capacity);
    for (size_t item = 0; item < size; item++)
        fprintf(file, "%lld\n",
                (long long)(weibull ? weibull_size : uniform_size)(capacity, random));
    return CT_OK;
}

const ct_family ct_binpacking_family = {
    .abi = CT_FAMILY_ABI,
    .name = "binpacking",
    .summary = "online best fit, with θ against leaving room that no item fits",
    .group_name = "Bin",
    .goal = CT_MINIMISE,
    .theta_high = 100,
    .needs_theta_from_0 = true,
    .options = options,
    .read = ct_arrivals_read,
    .from_arrays = ct_arrivals_from_arrays,
    .destroy = ct_items_free,
    .run = ct_binpacking_run,
    .size = ct_items_count,
    .fingerprint = ct_items_fingerprint,
    .generate = generate,
    .generator_options = generator_options,
    .extension = "txt",
    .features = ct_binpacking_features,
    .run_rule = ct_binpacking_run_rule,
    .unit = "bins",
    .generated_size = 1000,
};
