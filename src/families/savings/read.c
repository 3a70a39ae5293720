/* Routing instances from VRPLIB files, tables and arrays. */
#include "families/savings/savings.h"
#include "families/unused.h"
#include <math.h>

static ct_routing *new_routing(void) {
    ct_routing *routing = CT_NEW(ct_routing, 1);
    if (routing)
        *routing = (ct_routing){.capacity = NAN, .most_length = INFINITY};
    return routing;
}

/* The message does not name the instance. */
static ct_status finish(ct_routing *r, ct_error *error) {
    if (r->demands.items[r->depot] != 0)
        return ct_fail(error, CT_BAD_INPUT, "the depot, node %zu, must have no demand",
                       r->depot + 1);
    CT_TRY(ct_whole_units(r->demands.items, r->count, r->capacity, &r->units, &r->capacity_units));
    for (size_t node = 0; node < r->count; node++)
        if (r->units[node] > r->capacity_units ||
            (node != r->depot &&
             2 * *ct_distance(r, r->depot, node) + r->service_time > r->most_length))
            return ct_fail(error, CT_BAD_INPUT,
                           "no route can serve node %zu within the capacity and length limit",
                           node + 1);
    return CT_OK;
}

static ct_status measure_points(ct_routing *r, const ct_numbers *x, const ct_numbers *y,
                                const ct_stop *stop, ct_error *error) {
    r->count = r->demands.count;
    if (r->count == 0 || r->count > CT_MOST_NODES)
        return ct_fail(error, CT_BAD_INPUT,
                       "there must be a depot, and at most the limit of %d customers",
                       CT_MOST_NODES - 1);
    return ct_routing_measure(r, x->items, y->items, nullptr, stop);
}

static ct_status read_table(ct_input *input, ct_routing *r, ct_error *cause) {
    ct_numbers x = {}, y = {};
    const ct_item_column columns[] = {
        {"demand|load|quantity", "the demand", 0, &r->demands, .limited = true},
        {"x|xcoord|easting", "x", -CT_MOST_QUANTITY, &x},
        {"y|ycoord|northing", "y", -CT_MOST_QUANTITY, &y}};
    bool found;
    ct_status status =
        ct_read_item_table(input, columns, 3, &r->names, &r->capacity, &r->unused, &found);
    if (status == CT_OK)
        status =
            found ? measure_points(r, &x, &y, input->stream->stop, cause)
                  : ct_refuse_layout(
                        input, "a VRPLIB file, or a table with the columns 'x', 'y' and 'demand'");
    free(x.items);
    free(y.items);
    return status;
}

ct_status ct_routing_read(ct_input *input, const ct_value *options, void **instance) {
    ct_routing *r = *instance = new_routing();
    if (!r)
        return CT_NO_MEMORY;
    const char *text = input->stream->buffer + input->stream->begin;
    ct_error cause = {};
    ct_status status = ct_contains(text, "DIMENSION") || ct_contains(text, "_SECTION")
                           ? ct_read_vrplib(input, options[CT_SAVINGS_UNROUNDED].number != 0, r)
                           : read_table(input, r, &cause);
    if (status == CT_OK)
        status = ct_settle_capacity(input, &options[CT_SAVINGS_CAPACITY], &r->capacity);
    if (status == CT_OK)
        status = finish(r, &cause);
    return cause.status == CT_OK ? status : ct_input_refuse(input, status, "%s", cause.message);
}

ct_status ct_routing_from_arrays(const ct_array *arrays, size_t count, const ct_value *options,
                                 void **instance, ct_error *error) {
    ct_routing *r = *instance = new_routing();
    if (!r)
        return CT_NO_MEMORY;
    ct_numbers x = {}, y = {};
    CT_TRY(ct_check_array_names(arrays, count, "x|y|demands|capacity", error));
    CT_TRY(ct_array_numbers(arrays, count, "demands", SIZE_MAX, 0, &r->demands, error));
    CT_TRY(ct_array_capacity(arrays, count, &options[CT_SAVINGS_CAPACITY], &r->capacity, error));
    ct_status status =
        ct_array_numbers(arrays, count, "x", r->demands.count, -CT_MOST_QUANTITY, &x, error);
    if (status == CT_OK)
        status =
            ct_array_numbers(arrays, count, "y", r->demands.count, -CT_MOST_QUANTITY, &y, error);
    if (status == CT_OK)
        status = measure_points(r, &x, &y, nullptr, error);
    free(x.items);
    free(y.items);
    return status == CT_OK ? finish(r, error) : status;
}
