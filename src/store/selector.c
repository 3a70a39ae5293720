#include "store/selector.h"

#include <math.h>

void ct_selector_free(ct_selector *selector) {
    if (!selector)
        return;
    ct_words_free(&selector->algorithms);
    ct_words_free(&selector->features);
    ct_words_free(&selector->steps);
    free(selector->holds_words.items);
    ct_forest_free(&selector->forest);
    free(selector);
}

const char *ct_selector_algorithm(const ct_selector *selector, size_t index) {
    return index < selector->algorithms.count ? selector->algorithms.items[index] : nullptr;
}

const char *ct_selector_feature(const ct_selector *selector, size_t index) {
    return index < selector->features.count ? selector->features.items[index] : nullptr;
}

const ct_presolver *ct_selector_presolver(const ct_selector *selector, size_t index) {
    return index < selector->schedule.count ? &selector->schedule.items[index] : nullptr;
}

size_t ct_selector_pick_from(const ct_selector *selector, const double *values,
                             const uint32_t *columns) {
    for (size_t feature = 0; feature < selector->features.count; feature++)
        if (!isnan(values[columns ? columns[feature] : feature]))
            return ct_forest_least(&selector->forest, values, columns);
    return selector->single_best;
}

size_t ct_selector_pick(const ct_selector *selector, const double *features) {
    return ct_selector_pick_from(selector, features, nullptr);
}
