#include "base/random.h"
#include "families/savings/savings.h"
#include "trace/tracer.h"

static const ct_option options[] = {
    [CT_SAVINGS_MU] = {"mu", CT_NUMBER, "M", "0", -1e6, 1e6,
                       "adds M·|d(0,i) - d(0,j)| to each pair's score"},
    [CT_SAVINGS_UNROUNDED] =
        {"unrounded", CT_FLAG,
         .help = "do not round VRPLIB's distances, as in the published costs of CMT and Golden"},
    [CT_SAVINGS_CAPACITY] = {"capacity", CT_NUMBER, "C", nullptr, 0, CT_MOST_QUANTITY,
                             "the vehicles' capacity, for a table that states none"},
    {0},
};

static void destroy(void *instance) {
    ct_routing *routing = instance;
    free(routing->distances);
    free(routing->demands.items);
    free(routing->units);
    ct_names_free(&routing->names);
    free(routing);
}

static ct_status sweep(const void *instance, ct_tracer *tracer, double end, ct_curve *curve) {
    /* Below this, running again for each change is quicker. */
    constexpr size_t FEWEST_NODES = 40;
    const ct_routing *routing = instance;
    bool moderate = tracer->theta >= -100 && end <= 100;
    if (routing->count >= FEWEST_NODES && isinf(routing->most_length) && moderate)
        return ct_follow_links(routing, tracer, end, curve);
    return ct_trace_curve(&(ct_family){.run = ct_savings_run}, instance, tracer, end, curve);
}

static size_t customer_count(const void *instance) {
    return ((const ct_routing *)instance)->count - 1;
}

/* The pairs of customers have one fixed order at each θ. */
static double breakpoints(double size) {
    return ct_pair_breakpoints(ct_pair_breakpoints(size));
}

static uint64_t fingerprint(const void *instance) {
    const ct_routing *r = instance;
    double limits[] = {(double)r->depot, r->capacity, r->most_length, r->service_time};
    uint64_t hash = ct_hash(r->distances, r->count * (r->count + 1) / 2 * sizeof(double),
                            ct_hash(limits, sizeof limits, 0));
    return ct_hash_numbers(&r->demands, hash);
}

/* Customers all over a square, the depot in its middle, and about ten stops a route. */
static ct_status generate(FILE *file, size_t size, const ct_value *given, ct_random *random) {
    (void)given;
    fprintf(file,
            "NAME : generated\nTYPE : CVRP\nDIMENSION : %zu\nEDGE_WEIGHT_TYPE : EUC_2D\nCAPACITY : "
            "100\nNODE_COORD_SECTION\n1 500 500\n",
            size + 1);
    for (size_t node = 2; node <= size + 1; node++) {
        int x = (int)ct_random_below(random, 1001), y = (int)ct_random_below(random, 1001);
        fprintf(file, "%zu %d %d\n", node, x, y);
    }
    fputs("DEMAND_SECTION\n1 0\n", file);
    for (size_t node = 2; node <= size + 1; node++)
        fprintf(file, "%zu %d\n", node, 1 + (int)ct_random_below(random, 19));
    fputs("DEPOT_SECTION\n1\n-1\nEOF\n", file);
    return CT_OK;
}

const ct_family ct_savings_family = {
    .abi = CT_FAMILY_ABI,
    .name = "savings",
    .summary = "vehicle routing: Clarke-Wright with route shape θ",
    .goal = CT_MINIMISE,
    .theta_low = 0.1,
    .theta_high = 2,
    .theta_default = 1,
    .options = options,
    .read = ct_routing_read,
    .from_arrays = ct_routing_from_arrays,
    .destroy = destroy,
    .run = ct_savings_run,
    .sweep = sweep,
    .group_name = "Route",
    .size = customer_count,
    .breakpoints = breakpoints,
    .fingerprint = fingerprint,
    .generate = generate,
    .extension = "vrp",
    .unit = "distance units",
};
