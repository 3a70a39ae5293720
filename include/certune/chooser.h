/* A rule of many weights takes the candidate with the greatest weights · features. A heuristic
 * works out the features, and leaves each choice to a chooser. */
#ifndef CERTUNE_CHOOSER_H
#define CERTUNE_CHOOSER_H

#include <certune/base.h>

#define CT_MOST_FEATURES 64

/* One row of a table of features. A row with no name ends the table. */
typedef struct ct_feature {
    const char *name;       /* letters, digits and underscores */
    double weight;          /* in the default rule */
    const char *definition; /* one line, enough to work it out in other code; may be NULL */
} ct_feature;

typedef struct ct_chooser ct_chooser;

/* The index of the best of `count` candidates, which is at least 1; the lower index on a tie.
 * `features` has a row for each candidate, in the order of the family's table. A feature that is
 * not finite fails the call that started the run, so a run need not check. */
CT_API size_t ct_chooser_best(ct_chooser *chooser, const double *features, size_t count);

/* The rule's weights, for a heuristic that hands them to other code. */
CT_API const double *ct_chooser_weights(const ct_chooser *chooser);

/* The values of the family's options. */
CT_API const ct_value *ct_chooser_options(const ct_chooser *chooser);

/* Room for `count` items that lasts until the run ends, and is not zeroed. NULL if memory runs out:
 * the run should then return at once, with any value. */
CT_API void *ct_chooser_scratch(ct_chooser *chooser, size_t count, size_t size);

/* Fails the run with a message. Returns NaN, for the run to return. */
CT_API double ct_chooser_fail(ct_chooser *chooser, const char *format, ...) CT_PRINTF(2);

/* Whether the run has failed or should stop. A long run may then return at once, with any value. */
CT_API bool ct_chooser_stopped(ct_chooser *chooser);

#endif
