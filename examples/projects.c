/* Projects that compete for one budget. Fund them in decreasing benefit / cost^θ, each that the
 * budget still allows. An instance is a spreadsheet, or arrays. */
#include <certune/certune.h>
#include <math.h>

enum { BENEFIT, COST, QUANTITIES };

static const ct_quantity quantities[] = {
    {"benefit|return", "benefits", "a project's benefit", 0, false},
    {"cost|price", "costs", "a project's cost", 1e-9, true},
};

static ct_status read_projects(ct_input *input, const ct_value *options, void **instance) {
    (void)options;
    return ct_items_read(input, quantities, QUANTITIES, NULL, instance);
}

static ct_status from_arrays(const ct_array *arrays, size_t count, const ct_value *options,
                             void **instance, ct_error *error) {
    (void)options;
    return ct_items_from_arrays(arrays, count, quantities, QUANTITIES, NULL, instance, error);
}

static double fund(const void *projects, ct_tracer *tracer, ct_solution *solution) {
    const double *benefits = ct_items_column(projects, BENEFIT);
    ct_order *order = ct_order_new(tracer, CT_POWER, benefits, ct_items_column(projects, COST),
                                   ct_items_count(projects));
    int64_t budget;
    const int64_t *costs = ct_items_units(projects, &budget);
    double total = 0;
    for (size_t next; (next = ct_order_next(order, NULL, NULL)) != CT_NONE;) {
        if (costs[next] > budget)
            continue;
        budget -= costs[next];
        total += benefits[next];
        ct_items_add_to_solution(projects, next, solution);
    }
    return total;
}

const ct_family certune_family = {
    .abi = CT_FAMILY_ABI,
    .name = "projects",
    .goal = CT_MAXIMISE,
    .theta_high = INFINITY,
    .theta_default = 1,
    .read = read_projects,
    .run = fund,
    .destroy = ct_items_free,
    .from_arrays = from_arrays,
    .size = ct_items_count,
    .fingerprint = ct_items_fingerprint,
};
