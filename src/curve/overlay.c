#include "curve/overlay.h"

#include "base/sort.h"
#include "base/sum.h"

constexpr int STEPS_A_BUCKET = 2048;
constexpr int MOST_BUCKETS = 4096;
constexpr int LEAST_SHARED_BUCKETS = 4;

/* Steps are dealt into equal stretches of θ, each of which is then sorted within the cache. */
typedef struct buckets {
    size_t count;
    double low, scale;
    size_t *ends; /* among the steps */
} buckets;

static size_t bucket_of(const buckets *b, double theta) {
    return CT_MIN((size_t)((ct_squash(theta) - b->low) * b->scale), b->count - 1);
}

static void deal_steps(const ct_overlay *overlay, const buckets *b) {
    for (size_t c = 0; c < overlay->curve_count; c++) {
        const ct_piece *pieces = ct_overlay_curve(overlay, c)->pieces.items;
        for (size_t p = 1; p < overlay->curves[c]->pieces.count; p++)
            b->ends[bucket_of(b, pieces[p].from)]++;
    }
    for (size_t k = 0, start = overlay->curve_count; k < b->count; k++) {
        size_t size = b->ends[k];
        b->ends[k] = start;
        start += size;
    }
    for (size_t c = 0; c < overlay->curve_count; c++) {
        const ct_piece *pieces = ct_overlay_curve(overlay, c)->pieces.items;
        for (size_t p = 0; p < overlay->curves[c]->pieces.count; p++)
            overlay->steps[p ? b->ends[bucket_of(b, pieces[p].from)]++ : c] =
                (ct_step){pieces[p].from, pieces[p].value, (uint32_t)c};
    }
}

static bool starts_sooner(void *steps, uint32_t a, uint32_t b) {
    return ((const ct_step *)steps)[a].from < ((const ct_step *)steps)[b].from;
}

static bool sort_steps(ct_step *steps, size_t count) {
    uint64_t *work = count < UINT32_MAX ? CT_NEW(uint64_t, 3 * count + count / 2 + 1) : nullptr;
    if (!work)
        return false;
    double *keys = (double *)work + 2 * count;
    uint32_t *order = (uint32_t *)(keys + count);
    for (size_t i = 0; i < count; i++)
        keys[i] = ct_squash(steps[i].from);
    ct_sort_by_key(&(ct_sorting){keys, 0, starts_sooner, steps}, order, count, work);
    const ct_step *unsorted = memcpy(work, steps, count * sizeof *steps);
    for (size_t i = 0; i < count; i++)
        steps[i] = unsorted[order[i]];
    free(work);
    return true;
}

static ct_status lay_steps(ct_overlay *overlay, int threads) {
    buckets b = {CT_MIN(overlay->step_count / STEPS_A_BUCKET + 1, MOST_BUCKETS),
                 ct_squash(overlay->curves[0]->pieces.items[0].from)};
    b.scale = (double)b.count / fmax(ct_squash(overlay->end) - b.low, 1e-200);
    if (!(overlay->steps = CT_NEW(ct_step, overlay->step_count)) ||
        !(b.ends = CT_ZEROED(size_t, b.count)))
        return CT_NO_MEMORY;
    deal_steps(overlay, &b);
    bool sorted = true;
#pragma omp parallel for schedule(dynamic) reduction(&& : sorted)                                  \
    num_threads(threads) if (b.count >= LEAST_SHARED_BUCKETS)
    for (size_t k = 0; k < b.count; k++) {
        size_t start = k ? b.ends[k - 1] : overlay->curve_count;
        sorted = sorted && sort_steps(overlay->steps + start, b.ends[k] - start);
    }
    free(b.ends);
    return sorted ? CT_OK : CT_NO_MEMORY;
}

ct_status ct_overlay_build(ct_overlay *overlay, const ct_curve *const *curves, size_t count,
                           int threads) {
    *overlay = (ct_overlay){.curves = curves, .curve_count = count};
    if (count == 0 || count > UINT32_MAX)
        return CT_BAD_USAGE;
    overlay->end = curves[0]->end;
    for (size_t c = 0; c < count; c++) {
        if (!curves[c]->pieces.count || curves[c]->end != overlay->end ||
            curves[c]->pieces.items[0].from != curves[0]->pieces.items[0].from)
            return CT_BAD_USAGE;
        overlay->step_count += curves[c]->pieces.count;
    }
    return lay_steps(overlay, threads);
}

void ct_overlay_free(ct_overlay *overlay) {
    free(overlay->steps);
    *overlay = (ct_overlay){};
}

ct_status ct_overlay_mean(const ct_overlay *overlay, const ct_scoring *scoring, ct_curve **mean) {
    double *current = CT_ZEROED(double, overlay->curve_count);
    *mean = ct_curve_new(overlay->end);
    ct_status status = current && *mean ? CT_OK : CT_NO_MEMORY;
    ct_sum sum = {};
    bool rests = false;
    for (size_t c = 0; scoring->kind == CT_SCORE_VALUE && c < overlay->curve_count; c++)
        rests |= overlay->curves[c]->rests.count > 0;
    for (size_t i = 0; status == CT_OK && i < overlay->step_count; i++) {
        ct_step step = overlay->steps[i];
        ct_prefetch_instance(scoring, current, ct_curve_ahead(overlay, i));
        ct_sum_add(&sum, -current[step.curve]);
        ct_sum_add(&sum, current[step.curve] = ct_score(scoring, step.curve, step.value));
        if (rests) {
            const ct_curve *curve = overlay->curves[step.curve];
            size_t piece = ct_curve_find(curve, step.from);
            ct_sum_add(&sum, piece ? -ct_curve_rest(curve, piece - 1) : 0);
            ct_sum_add(&sum, ct_curve_rest(curve, piece));
        }
        if (ct_is_last_at_its_theta(overlay, i))
            status =
                ct_curve_append_sum(*mean, step.from, &sum, (double)overlay->curve_count, rests);
    }
    free(current);
    if (status != CT_OK) {
        ct_curve_free(*mean);
        *mean = nullptr;
    }
    return status;
}

ct_status ct_curve_mean(const ct_curve *const *curves, size_t count, ct_curve **mean) {
    ct_overlay overlay;
    *mean = nullptr;
    ct_status status = ct_overlay_build(&overlay, curves, count, 1);
    if (status == CT_OK)
        status = ct_overlay_mean(&overlay, &(ct_scoring){.kind = CT_SCORE_VALUE}, mean);
    ct_overlay_free(&overlay);
    return status;
}
