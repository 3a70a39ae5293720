/* The textbook bound, which knows only how rich the class of algorithms is. */
#ifndef CT_STATS_WORST_CASE_H
#define CT_STATS_WORST_CASE_H

/* At most `breakpoints` on any instance; or, if that is NaN, this pseudo-dimension. */
typedef struct ct_richness {
    double breakpoints, pseudo_dimension;
} ct_richness;

/* With probability 1 - δ, every θ has a sample mean within this share of the range of its true
 * mean. The count must be fixed beforehand. */
double ct_worst_case_epsilon(ct_richness richness, double count, double delta);

/* The least count that gives `epsilon`. */
double ct_worst_case_count(ct_richness richness, double epsilon, double delta);

double ct_pseudo_dimension_at_most(ct_richness richness);

#endif
