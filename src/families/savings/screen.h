/* Rules out most of a customer's pairs for the rest of a window of θ, in single precision and in
 * vector code. Scores fall with θ, so a pair below a link's floor, which is its score at the end
 * of the window, stays behind it. */
#ifndef CT_SAVINGS_SCREEN_H
#define CT_SAVINGS_SCREEN_H

#include "families/savings/routes.h"

/* The capacity is cut into so many parts. */
constexpr int CT_LOAD_PARTS = 16;

typedef struct ct_screen {
    const ct_routes *routes;
    size_t count;
    double window_end;
    double unit;   /* of the scores here; no term of a score is greater */
    float *slopes; /* a row of each pair's b for each customer; NaN if they can never be linked */
    /* By customer. */
    float *outs, *loads; /* the latter as shares of the capacity */
    /* A pair below a floor... */
    float *inner;                  /* comes after both of the customer's links; */
    float *heavy;                  /* finds it on a route that is over half full; */
    float *whole;                  /* finds it at the end of its whole route, with that load. */
    float (*parts)[CT_LOAD_PARTS]; /* as `heavy`, for over 1, 2, 3... parts */
    /* Left by ct_screen_pairs. */
    float *scores;
    uint8_t *marks;
    uint32_t *open;
} ct_screen;

/* In scratch memory, for θ up to `end`; false if the run has failed. Sets the routes' `doubt`. */
bool ct_screen_start(ct_screen *screen, ct_routes *routes, ct_tracer *tracer, double end);

/* Renews a customer's floors, for a new window or a changed route. */
void ct_screen_describe(ct_screen *screen, uint32_t customer);

/* False only if both its links come before any pair with that score, to the end of the window. */
bool ct_screen_may_be_end(const ct_screen *screen, uint32_t customer, double score);

/* Lists in `open` the customers whose pair with this one may score `ceiling` or less, and is not
 * plainly ruled out. Returns their count. */
uint32_t ct_screen_pairs(ct_screen *screen, uint32_t own, double ceiling);

static inline double ct_link_floor(const ct_screen *screen, const ct_link *link) {
    return link->a + screen->window_end * link->b - screen->routes->doubt;
}

#endif
