/* What a rule's own choices show of its features. */
#include "learn/learning.h"
#include <math.h>
#include <string.h>

constexpr size_t WATCHED_INSTANCES = 16;

typedef struct watching {
    ct_square *covariance; /* may be NULL */
    double choices, changed[CT_MOST_FEATURES];
    bool varied[CT_MOST_FEATURES];
} watching;

/* About the first candidate, so that a constant feature gives exactly 0. */
static void add_covariance(ct_square *covariance, const double *features, size_t count) {
    size_t width = covariance->size;
    double means[CT_MOST_FEATURES] = {}, apart[CT_MOST_FEATURES];
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < width; k++)
            means[k] += (features[i * width + k] - features[k]) / (double)count;
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < width; k++)
            apart[k] = features[i * width + k] - features[k] - means[k];
        for (size_t j = 0; j < width; j++)
            for (size_t k = 0; k < width; k++)
                covariance->at[j][k] += apart[j] * apart[k] / (double)count;
    }
}

static void count_changes(watching *w, const ct_chooser *chooser, const double *features,
                          size_t count, size_t best) {
    size_t width = chooser->width;
    const double *chosen = features + best * width;
    bool changes[CT_MOST_FEATURES] = {};
    for (size_t i = 0; i < count; i++) {
        double leads[CT_MOST_FEATURES], lead = 0;
        for (size_t k = 0; k < width; k++) {
            lead += leads[k] = chooser->weights[k] * (chosen[k] - features[i * width + k]);
            w->varied[k] |= chosen[k] != features[i * width + k];
        }
        for (size_t k = 0; k < width; k++)
            changes[k] |= leads[k] != 0 && (i < best ? lead <= leads[k] : lead < leads[k]);
    }
    for (size_t k = 0; k < width; k++)
        w->changed[k] += changes[k];
}

static size_t watch_choice(ct_chooser *chooser, const double *features, size_t count) {
    watching *w = chooser->delegate_context;
    size_t best = ct_choose_by_weights(chooser, features, count);
    w->choices++;
    if (w->covariance)
        add_covariance(w->covariance, features, count);
    else
        count_changes(w, chooser, features, count, best);
    return best;
}

/* Under a budget, it may watch fewer instances. Returns CT_STOPPED only if it could watch none. */
static ct_status watch(ct_learning *l, const double *weights, watching *w, ct_error *error) {
    ct_chooser *chooser = &l->runs.workers[0].chooser;
    chooser->delegate = watch_choice;
    chooser->delegate_context = w;
    double until = ct_has_budget(l->runner) ? ct_now() + 0.1 * l->runner->budget : INFINITY;
    ct_status status = CT_OK;
    size_t done = 0, wanted = CT_MIN(WATCHED_INSTANCES, l->split.searched.count);
    while (status == CT_OK && done < wanted && (!done || ct_now() < until)) {
        status = ct_should_stop(&l->runner->stop)
                     ? CT_STOPPED
                     : ct_run_rule_here(&l->runs, 0, ct_searched_at(l, done),
                                        (ct_rule_call){weights}, &(double){}, error);
        done += status == CT_OK;
    }
    chooser->delegate = nullptr;
    chooser->delegate_context = nullptr;
    l->runs.done += done;
    return status == CT_STOPPED && done ? CT_OK : status;
}

ct_status ct_study_features(ct_learning *l, ct_error *error) {
    ct_square_start(&l->covariance, l->width, 0);
    watching w = {&l->covariance};
    double began = ct_now();
    CT_TRY(watch(l, l->usual, &w, error));
    l->run_seconds = (ct_now() - began) / (double)l->runs.done;
    l->outcome.made_choices = w.choices > 0;
    for (size_t j = 0; j < l->width; j++) {
        l->outcome.features[j].decides = NAN;
        for (size_t k = 0; w.choices > 0 && k < l->width; k++)
            l->covariance.at[j][k] /= w.choices;
        /* Where the features cannot be seen, the default's weights are the only hint of scale. */
        if (w.choices == 0 && l->usual[j] != 0)
            l->covariance.at[j][j] = 1 / (l->usual[j] * l->usual[j]);
        if (!isfinite(l->covariance.at[j][j]))
            return ct_fail(error, CT_BAD_INPUT, "the feature %s is too large or small to weigh",
                           l->outcome.family.features[j].name);
    }
    return CT_OK;
}

ct_status ct_weigh_features(ct_learning *l, ct_error *error) {
    watching w = {};
    if (l->outcome.made_choices)
        CT_TRY(watch(l, l->rules, &w, error));
    for (size_t k = 0; w.choices > 0 && k < l->width; k++) {
        ct_learnt_feature *feature = &l->outcome.features[k];
        feature->decides = w.changed[k] / w.choices;
        feature->constant = !w.varied[k] && l->covariance.at[k][k] == 0;
        /* Its weight is chance, and would do harm wherever the feature does differ. */
        if (feature->constant)
            l->rules[k] = 0;
    }
    return CT_OK;
}
