#include "stats/weighted_mean.h"

#include "stats/evidence.h"

constexpr int BISECTIONS = 20;

static bool is_too_high(const ct_weighted_draw *draws, size_t count, double mean, double delta) {
    ct_evidence evidence = {};
    for (size_t i = 0; i < count; i++)
        if (draws[i].weight > 0)
            ct_evidence_add(&evidence, 1 + draws[i].weight * (mean - draws[i].value));
    return ct_mean_at_least(&evidence, delta) > 1;
}

double ct_weighted_mean_at_most(const ct_weighted_draw *draws, size_t count, double delta) {
    double low = 0, high = 1;
    for (int step = 0; step < BISECTIONS; step++) {
        double middle = (low + high) / 2;
        *(is_too_high(draws, count, middle, delta) ? &high : &low) = middle;
    }
    return high;
}
