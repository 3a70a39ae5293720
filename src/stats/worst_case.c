#include "stats/worst_case.h"

#include <math.h>

/* The logarithm of the number of behaviours that `count` instances can show. */
static double log_behaviours(ct_richness richness, double count) {
    if (!isnan(richness.breakpoints))
        return log1p(count * richness.breakpoints);
    double dimension = fmin(richness.pseudo_dimension, count);
    return dimension * (1 + log(count / dimension));
}

double ct_worst_case_epsilon(ct_richness richness, double count, double delta) {
    return sqrt(2 * log_behaviours(richness, count) / count) + sqrt(log(2 / delta) / (2 * count));
}

double ct_worst_case_count(ct_richness richness, double epsilon, double delta) {
    double too_few = 0, enough = 1;
    while (ct_worst_case_epsilon(richness, enough, delta) > epsilon) {
        too_few = enough;
        enough *= 2;
    }
    for (;;) {
        double middle = floor(too_few + (enough - too_few) / 2);
        if (middle <= too_few || middle >= enough)
            return enough;
        *(ct_worst_case_epsilon(richness, middle, delta) > epsilon ? &too_few : &enough) = middle;
    }
}

double ct_pseudo_dimension_at_most(ct_richness richness) {
    if (isnan(richness.breakpoints))
        return richness.pseudo_dimension;
    int count = 0;
    while (ldexp(1, count + 1) <= (count + 1) * richness.breakpoints + 1)
        count++;
    return count;
}
