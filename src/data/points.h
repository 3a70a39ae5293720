/* Settings as numbers, for a search. A point has a value for each parameter: the number itself, the
 * index of a choice, or NaN where it is inactive. After those come their places: from -0.5 to 0.5
 * along a scale, 1 + the index of a category, and 0 where inactive. */
#ifndef CT_DATA_POINTS_H
#define CT_DATA_POINTS_H

#include "data/space.h"

/* Room to work on the points of a space. */
typedef struct ct_points {
    const ct_space *space;
    size_t width;    /* the number of parameters; a point has twice as many doubles */
    bool *mentioned; /* by an expression, so that its value is needed as text */
    const char **texts;
    ct_decimal *room;
} ct_points;

/* Free it in any case. */
ct_status ct_points_start(ct_points *points, const ct_space *space);
void ct_points_free(ct_points *points);

/* Switches parameters on and off, keeps dependent ones in range, and sets the places. One that
 * becomes active takes its value from `fallback`, which may be NULL, or else a random one. Returns
 * whether the setting is allowed. */
bool ct_point_settle(ct_points *points, double *point, const double *fallback, ct_random *random);

bool ct_point_draw(ct_points *points, double *point, ct_random *random);

/* Changes one active parameter, and each other with that chance. */
bool ct_point_mutate(ct_points *points, const double *parent, double chance, double *point,
                     ct_random *random);

/* Sets only the values, from a candidate's. */
void ct_point_read(const ct_space *space, const char *const *texts, double *point);

/* The values as a candidate's, valid until the next call on `points`. */
const char **ct_point_spell(ct_points *points, const double *point);

#endif
