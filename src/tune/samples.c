#include "tune/samples.h"

#include "base/sum.h"

ct_status ct_fill_sample(ct_owned_sample *owned, const ct_records *records, const uint32_t *indices,
                         uint64_t seed) {
    ct_sample *sample = &owned->sample;
    size_t count = sample->count, settings = sample->setting_count;
    sample->overlays = owned->overlays = CT_ZEROED(ct_overlay, settings);
    sample->keys = owned->keys = CT_NEW(uint64_t, count);
    sample->scoring.scales = owned->scales = CT_NEW(double, count);
    sample->scoring.defaults = owned->defaults = CT_NEW(double, count);
    owned->curves = CT_NEW(const ct_curve *, count *settings);
    if (!owned->overlays || !owned->curves || !owned->scales || !owned->defaults || !owned->keys)
        return CT_NO_MEMORY;
    for (size_t i = 0; i < count; i++) {
        const ct_record *record = &records->items[indices ? indices[i] : i];
        for (size_t k = 0; k < settings; k++)
            owned->curves[k * count + i] = record->curves[k];
        owned->scales[i] = record->scale;
        owned->defaults[i] = record->default_value;
        owned->keys[i] = ct_random_start(seed, record->fingerprint).state;
    }
    for (size_t k = 0; k < settings; k++)
        CT_TRY(ct_overlay_build(&owned->overlays[k], owned->curves + k * count, count,
                                sample->threads));
    return CT_OK;
}

void ct_sample_free(ct_owned_sample *owned) {
    for (size_t k = 0; owned->overlays && k < owned->sample.setting_count; k++)
        ct_overlay_free(&owned->overlays[k]);
    free(owned->overlays);
    free(owned->curves);
    free(owned->scales);
    free(owned->defaults);
    free(owned->keys);
    *owned = (ct_owned_sample){};
}

double ct_mean_score(const ct_sample *sample, const ct_choice *choice) {
    ct_sum sum = {};
    for (size_t i = 0; i < sample->count; i++)
        ct_sum_add(&sum, ct_score(&sample->scoring, i,
                                  choice ? ct_sample_value(sample, i, *choice)
                                         : sample->scoring.defaults[i]));
    return ct_sum_value(&sum) / (double)sample->count;
}
