/* The rule of one θ: take the bin of least r/C·(1 + θ·Z(r)), where r is the room that the item
 * would leave, and Z(r) the chance that none of 16 items fits there. */
#include "families/binpacking/bins.h"
#include "trace/tracer.h"
#include <math.h>

static uint32_t choose(const ct_bins *bins, int64_t size, uint32_t *offered, size_t count,
                       ct_tracer *tracer) {
    double a[CT_MOST_BUCKETS + 1], b[CT_MOST_BUCKETS + 1], least_waste = INFINITY;
    size_t kept = 0;
    /* With more room left, only a lower waste can win. */
    for (size_t i = 0; i < count && least_waste > 0; i++) {
        int64_t left = bins->bins[offered[i]].room - size;
        uint32_t bucket = ct_bucket_of_room(bins, left);
        a[kept] = -(double)left / (double)bins->arrivals->capacity_units;
        double waste = -a[kept] * bins->buckets[bucket].unfilled;
        b[kept] = -waste;
        offered[kept] = offered[i];
        kept += waste < least_waste;
        least_waste = CT_MIN(least_waste, waste);
    }
    size_t best = kept > 1 ? ct_best(tracer, CT_LINE, a, b, kept) : 0;
    return offered[best == CT_NONE ? 0 : best];
}

double ct_binpacking_run(const void *instance, ct_tracer *tracer, ct_solution *solution) {
    const ct_arrivals *arrivals = instance;
    void *block = ct_scratch_unset(tracer, ct_bins_size(arrivals), 1);
    if (!block)
        return 0;
    ct_bins *bins = ct_bins_start(arrivals, block);
    for (size_t item = 0; item < arrivals->columns[0].count; item++) {
        uint32_t offered[CT_MOST_BUCKETS + 1];
        size_t count = ct_bins_offer(bins, item, offered);
        if (ct_tracer_halts(tracer, count + 16))
            return 0;
        if (count)
            ct_bins_put(bins, item, choose(bins, arrivals->units[item], offered, count, tracer));
    }
    return ct_bins_finish(bins, solution);
}
