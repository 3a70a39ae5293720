/* The pieces of many curves in one sorted list, so that any sum over them is a single pass. */
#ifndef CT_CURVE_OVERLAY_H
#define CT_CURVE_OVERLAY_H

#include "curve/curve.h"
#include "curve/score.h"

/* From this θ on, curve number `curve` has this value. Packed, as steps are most of the memory of a
 * large run. */
typedef struct __attribute__((packed, aligned(4))) ct_step {
    double from, value;
    uint32_t curve;
} ct_step;

/* Steps are sorted by θ, then by curve, so the first `curve_count` give the opening values. */
typedef struct ct_overlay {
    const ct_curve *const *curves;
    ct_step *steps;
    size_t step_count, curve_count;
    double end;
} ct_overlay;

/* CT_BAD_USAGE unless there is a curve, and all have the same range. Free the overlay in any case.
 */
ct_status ct_overlay_build(ct_overlay *overlay, const ct_curve *const *curves, size_t count,
                           int threads);
void ct_overlay_free(ct_overlay *overlay);

/* Curves lie all over memory and are gone through in order, so this also fetches those to come. */
static inline const ct_curve *ct_overlay_curve(const ct_overlay *overlay, size_t index) {
    if (index + 8 < overlay->curve_count) {
        const char *pieces = (const char *)overlay->curves[index + 4]->pieces.items;
        __builtin_prefetch(overlay->curves[index + 8]);
        for (size_t line = 0; line < 8; line++)
            __builtin_prefetch(pieces + 64 * line);
    }
    return overlay->curves[index];
}

static inline bool ct_is_last_at_its_theta(const ct_overlay *overlay, size_t step) {
    return step + 1 == overlay->step_count ||
           overlay->steps[step + 1].from != overlay->steps[step].from;
}

/* A pass over the steps reads each curve's own data at random, so it asks for that of this one. */
static inline size_t ct_curve_ahead(const ct_overlay *overlay, size_t step) {
    return overlay->steps[CT_MIN(step + 16, overlay->step_count - 1)].curve;
}

/* The mean of the curves' scores. */
ct_status ct_overlay_mean(const ct_overlay *overlay, const ct_scoring *scoring, ct_curve **mean);

#endif
