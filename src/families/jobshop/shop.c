/* From rows of operations to a shop. */
#include "families/jobshop/jobshop.h"
#include "families/unused.h"
#include <assert.h>
#include <math.h>

/* An operation may have no length, and its logarithm must still be finite. */
static double log_of_share(double length, double mean) {
    return log(fmax(length / mean, 0.001));
}

static void describe_job(ct_shop *shop, uint32_t job) {
    double rest = 0;
    uint32_t later = 0;
    for (uint32_t at = shop->job_starts[job + 1]; at-- > shop->job_starts[job]; later++) {
        ct_operation *operation = &shop->operations[at];
        operation->later = later;
        operation->log_rest = log(1 + rest / shop->mean_length);
        operation->work = rest += operation->length;
        operation->log_work = log_of_share(operation->work, shop->mean_length);
        operation->log_length = log_of_share(operation->length, shop->mean_length);
        operation->log_count = log(later + 1.0);
    }
}

/* For each key, how many are lower, at the place after its own: filling in moves it to its own. */
static uint32_t *count_lower(const ct_numbers *keys, uint32_t *key_count) {
    *key_count = 0;
    for (size_t i = 0; i < keys->count; i++)
        *key_count = CT_MAX(*key_count, (uint32_t)keys->items[i] + 1);
    uint32_t *starts = CT_ZEROED(uint32_t, (size_t)*key_count + 2);
    for (size_t i = 0; starts && i < keys->count; i++)
        starts[(size_t)keys->items[i] + 2]++;
    for (size_t key = 2; starts && key < (size_t)*key_count + 2; key++)
        starts[key] += starts[key - 1];
    return starts;
}

ct_status ct_shop_build(ct_shop *shop, const ct_shop_rows *rows) {
    size_t count = rows->lengths.count;
    assert(rows->jobs.count == count && rows->machines.count == count);
    shop->operation_count = (uint32_t)count;
    shop->operations = CT_NEW(ct_operation, count);
    shop->job_starts = count_lower(&rows->jobs, &shop->job_count);
    shop->machine_starts = count_lower(&rows->machines, &shop->machine_count);
    if (!shop->operations || !shop->job_starts || !shop->machine_starts)
        return CT_NO_MEMORY;
    for (size_t i = 0; i < count; i++) {
        uint32_t machine = (uint32_t)rows->machines.items[i];
        shop->operations[shop->job_starts[(size_t)rows->jobs.items[i] + 1]++] =
            (ct_operation){machine, .length = rows->lengths.items[i]};
        shop->machine_starts[machine + 1]++;
    }
    double total = 0;
    for (size_t i = 0; i < count; i++)
        total += shop->operations[i].length;
    shop->mean_length = total > 1e-200 ? total / (double)count : 1;
    for (uint32_t job = 0; job < shop->job_count; job++)
        describe_job(shop, job);
    return CT_OK;
}

void ct_shop_rows_free(ct_shop_rows *rows) {
    free(rows->jobs.items);
    free(rows->machines.items);
    free(rows->lengths.items);
}

/* Numbers may be left out, but not so many that a stray one takes all the memory. */
static ct_status copy_indices(const ct_array *arrays, size_t count, const char *name, size_t length,
                              ct_numbers *copy, ct_error *error) {
    CT_TRY(ct_array_numbers(arrays, count, name, length, 0, copy, error));
    const ct_array *array = ct_array_find(arrays, count, name);
    for (size_t at = 0, index; at < length; at++)
        CT_TRY(ct_array_index(array, at, length + 10000, &index, error));
    return CT_OK;
}

static ct_status copy_rows(const ct_array *arrays, size_t count, ct_shop_rows *rows,
                           ct_error *error) {
    CT_TRY(ct_check_array_names(arrays, count, "jobs|machines|durations", error));
    CT_TRY(ct_array_numbers(arrays, count, "durations", SIZE_MAX, 0, &rows->lengths, error));
    CT_TRY(copy_indices(arrays, count, "jobs", rows->lengths.count, &rows->jobs, error));
    return copy_indices(arrays, count, "machines", rows->lengths.count, &rows->machines, error);
}

ct_status ct_shop_from_arrays(const ct_array *arrays, size_t count, const ct_value *options,
                              void **instance, ct_error *error) {
    (void)options;
    ct_shop *shop = *instance = CT_ZEROED(ct_shop, 1);
    if (!shop)
        return CT_NO_MEMORY;
    ct_shop_rows rows = {};
    ct_status status = copy_rows(arrays, count, &rows, error);
    if (status == CT_OK)
        status = ct_shop_build(shop, &rows);
    ct_shop_rows_free(&rows);
    return status;
}
