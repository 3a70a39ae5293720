/* The losses. Solvers know one only through this interface. */
#ifndef CT_LINEAR_LOSS_H
#define CT_LINEAR_LOSS_H

#include <stddef.h>

#define CT_LOSS_NAMES "logistic|hinge|huber|squared|multinomial"

/* Derivatives are in the margin. A class's target is 1 or -1. */
typedef struct ct_loss {
    const char *name;
    bool classifies, gives_probabilities;
    bool joint;        /* the outputs share the loss of ct_softmax; of the functions it has only
                          `curvature` */
    double most_slope; /* infinite if there is no bound */
    double most_curvature;
    double (*value)(double margin, double target, double *slope);
    double (*slope)(double margin, double target);
    /* The greatest curvature between the margins that have these two slopes. */
    double (*curvature)(double slope, double other_slope);
    /* The convex conjugate, at a slope that the loss can have. */
    double (*conjugate)(double slope, double target);
} ct_loss;

/* In the order of CT_LOSS_NAMES. */
extern const ct_loss ct_losses[];

constexpr size_t CT_LOSS_TILE = 32;

/* Some rows, whose losses are found together. */
typedef struct ct_loss_tile {
    size_t count;
    double margins[CT_LOSS_TILE], targets[CT_LOSS_TILE];
    double values[CT_LOSS_TILE], slopes[CT_LOSS_TILE];
} ct_loss_tile;

/* Sets the values and slopes. */
void ct_find_losses(const ct_loss *loss, ct_loss_tile *tile);

/* Writes each class's probability, and returns the logarithm of the sum of exp(margin). */
double ct_softmax(const double *margins, size_t count, double *probabilities);

#endif
