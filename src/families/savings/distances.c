/* Distances between points in the plane. */
#include "base/stop.h"
#include "families/savings/savings.h"
#include <math.h>

ct_status ct_routing_measure(ct_routing *routing, const double *x, const double *y,
                             double (*rounding)(double), const ct_stop *stop) {
    if (!(routing->distances = CT_NEW(double, routing->count *(routing->count + 1) / 2)))
        return CT_NO_MEMORY;
    for (size_t i = 0; i < routing->count; i++) {
        if (i % 64 == 63 && ct_should_stop(stop))
            return CT_STOPPED;
        for (size_t j = 0; j <= i; j++) {
            double distance = sqrt((x[i] - x[j]) * (x[i] - x[j]) + (y[i] - y[j]) * (y[i] - y[j]));
            *ct_distance(routing, i, j) = rounding ? rounding(distance) : distance;
        }
    }
    return CT_OK;
}
