/* What a report draws beside the mean curve: the band, and each instance's gain. */
#include "tune/assess.h"

constexpr int MOST_GAINS = 500;
constexpr int MOST_NAME_BYTES = 200;

static ct_status put_band(const ct_tuning *t, ct_result *result) {
    const ct_sample *samples[] = {&t->all.sample, &t->distinct.sample};
    ct_band_cell band[CT_BAND_CELLS] = {}, other[CT_BAND_CELLS] = {};
    for (int k = 0; k < 2 && samples[k]->count; k++) {
        ct_interval range;
        ct_sample sample = *samples[k];
        sample.scoring.kind = ct_certified_score(t, &range);
        ct_find_band(&sample, t->best.setting, range, ct_certificate_delta(t), k ? other : band);
        for (int cell = 0; k && cell < CT_BAND_CELLS; cell++)
            band[cell].holds = ct_interval_hull(band[cell].holds, other[cell].holds);
    }
    for (const ct_band_cell *cell = band; cell < band + CT_BAND_CELLS; cell++)
        ct_append_figure(
            result, "band",
            ct_json_numbers((double[]){cell->from, cell->holds.low, cell->holds.high, cell->mean},
                            4));
    return CT_OK;
}

typedef struct named_gain {
    double gain;
    const char *name;
} named_gain;

static int by_gain(const void *first, const void *second) {
    const named_gain *a = first, *b = second;
    return a->gain != b->gain ? (a->gain > b->gain) - (a->gain < b->gain)
                              : strcmp(a->name, b->name);
}

ct_status ct_put_figures(const ct_tuning *t, ct_result *result) {
    const ct_sample *sample = &t->all.sample;
    size_t count = sample->count, shown = CT_MIN(count, MOST_GAINS);
    named_gain *gains = CT_NEW(named_gain, count);
    if (!gains)
        return CT_NO_MEMORY;
    for (size_t i = 0; i < count; i++)
        gains[i] = (named_gain){ct_gain(t->scoring.goal, sample->scoring.defaults[i],
                                        ct_sample_value(sample, i, t->recommended)),
                                t->batch.records.items[i].name};
    qsort(gains, count, sizeof *gains, by_gain);
    for (size_t k = 0; k < shown; k++) {
        size_t rank = shown > 1 ? k * (count - 1) / (shown - 1) : 0,
               length = strlen(gains[rank].name);
        const char *name =
            gains[rank].name + (length > MOST_NAME_BYTES ? length - MOST_NAME_BYTES : 0);
        ct_append_figure(result, "gains",
                         json_pack("{s:I, s:o, s:o}", "rank", (json_int_t)rank + 1, "gain",
                                   ct_json_number(gains[rank].gain), "name", ct_json_text(name)));
    }
    free(gains);
    return ct_get(result->root, "certificate.best") ? put_band(t, result) : CT_OK;
}
