/* Where two scores cross, and which comes first: the one place that decides close calls.
 *
 * A crossing is the exact one, correctly rounded to 12 significant decimal digits. So crossings
 * that coincide in exact arithmetic are the same double, and the order at any θ is the exact order
 * at a rounding boundary next to it: a true order, with no cycles and no impossible slivers. */
#ifndef CT_TRACE_CROSSING_H
#define CT_TRACE_CROSSING_H

/* Rounding moves a crossing by less than this share of itself. */
constexpr double CT_CROSSING_SLACK = 1e-11;

/* The θ at which w1 / k1^θ = w2 / k2^θ. All four are positive, and k1 != k2. */
double ct_power_crossing(double w1, double k1, double w2, double k2);

/* The θ at which a1 + θ·b1 = a2 + θ·b2, for b1 != b2. */
double ct_line_crossing(double a1, double b1, double a2, double b2);

/* 1 if the first score is the greater just above θ, -1 if the second, 0 if they are the same for
 * ever. Weights may be 0; all of those tie, below the rest. */
int ct_power_compare(double w1, double k1, double w2, double k2, double theta);
int ct_line_compare(double a1, double b1, double a2, double b2, double theta);

#endif
