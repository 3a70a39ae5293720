#include "trace/chooser.h"

#include "base/text.h"
#include <math.h>

size_t ct_feature_count(const ct_feature *features) {
    size_t count = 0;
    while (features && features[count].name)
        count++;
    return count;
}

void ct_chooser_start(ct_chooser *chooser) {
    ct_arena_reset(&chooser->scratch);
    chooser->failure.status = CT_OK;
}

void ct_chooser_free(ct_chooser *chooser) {
    ct_arena_free(&chooser->scratch);
}

const double *ct_chooser_weights(const ct_chooser *chooser) {
    return chooser->weights;
}

const ct_value *ct_chooser_options(const ct_chooser *chooser) {
    return chooser->options;
}

void *ct_chooser_scratch(ct_chooser *chooser, size_t count, size_t size) {
    void *room = ct_arena_take(&chooser->scratch, count, size);
    if (!room)
        (void)ct_fail(&chooser->failure, CT_NO_MEMORY, "out of memory");
    return room;
}

double ct_chooser_fail(ct_chooser *chooser, const char *format, ...) {
    if (chooser->failure.status == CT_OK) {
        va_list arguments;
        va_start(arguments, format);
        ct_vformat(chooser->failure.message, sizeof chooser->failure.message, format, arguments);
        va_end(arguments);
        chooser->failure.status = CT_BAD_INPUT;
    }
    return NAN;
}

bool ct_chooser_stopped(ct_chooser *chooser) {
    if (chooser->failure.status == CT_OK && ct_should_stop(chooser->stop))
        (void)ct_fail(&chooser->failure, CT_STOPPED, "stopped");
    return chooser->failure.status != CT_OK;
}

/* Summed in order, as exported code does. */
static double score_of(const ct_chooser *chooser, const double *row) {
    double score = 0;
    for (size_t k = 0; k < chooser->width; k++)
        score += chooser->weights[k] * row[k];
    return score;
}

static bool check_finite(ct_chooser *chooser, const double *features, size_t count) {
    for (size_t i = 0; i < count * chooser->width; i++)
        if (!isfinite(features[i])) {
            ct_chooser_fail(chooser, "the feature %s is %s",
                            chooser->features[i % chooser->width].name,
                            isnan(features[i]) ? "NaN" : "infinite");
            return false;
        }
    return true;
}

size_t ct_choose_by_weights(const ct_chooser *chooser, const double *features, size_t count) {
    size_t best = 0;
    double top = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        double score = score_of(chooser, features + i * chooser->width);
        if (score > top) {
            top = score;
            best = i;
        }
    }
    return best;
}

size_t ct_chooser_best(ct_chooser *chooser, const double *features, size_t count) {
    if (count == 0)
        ct_chooser_fail(chooser, "a choice needs at least one candidate");
    if (count < 2)
        return 0;
    if (chooser->delegate)
        return check_finite(chooser, features, count) ? chooser->delegate(chooser, features, count)
                                                      : 0;
    size_t best = 0;
    double top = -INFINITY, total = 0;
    for (size_t i = 0; i < count; i++) {
        double score = score_of(chooser, features + i * chooser->width);
        total += score;
        if (chooser->temperature > 0)
            score -= chooser->temperature * log(-log(ct_random_unit(&chooser->random) + 0x1p-55));
        if (score > top) {
            top = score;
            best = i;
        }
    }
    /* Any such feature shows in the total, whatever its weight. */
    if (!isfinite(total))
        check_finite(chooser, features, count);
    return best;
}
