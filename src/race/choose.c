/* The search's answer. The least posterior mean is too often a setting that had a lucky run or two,
 * far from all the others. So each pays for what the model does not know of it. */
#include "base/blas.h"
#include "race/searcher.h"
#include "stats/paired.h"
#include <math.h>

constexpr size_t MOST_RIVALS = 150;
constexpr size_t DRAWS = 200;
constexpr double caution = 1.5; /* standard deviations */

/* What is common to all the rivals says nothing about the choice among them. */
static void centre_draws(double *samples, size_t count) {
    for (double *draw = samples; draw < samples + DRAWS * count; draw += count) {
        double mean = 0;
        for (size_t i = 0; i < count; i++)
            mean += draw[i] / (double)count;
        for (size_t i = 0; i < count; i++)
            draw[i] -= mean;
    }
}

static size_t find_safest(const double *samples, size_t count) {
    size_t safest = 0;
    double least = INFINITY;
    for (size_t i = 0; i < count; i++) {
        ct_paired levels = {};
        for (size_t k = 0; k < DRAWS; k++)
            ct_paired_add(&levels, samples[k * count + i]);
        /* The first draw is the posterior mean. */
        double feared = samples[i] + caution * sqrt(levels.squares / DRAWS);
        if (feared < least) {
            least = feared;
            safest = i;
        }
    }
    return safest;
}

ct_status ct_searcher_choose(ct_searcher *s) {
    CT_TRY(ct_searcher_learn(s));
    if (!s->ranking.count || ct_costs_are_exact(&s->rules))
        return CT_OK;
    size_t count = CT_MIN(s->ranking.count, MOST_RIVALS);
    const double *places[MOST_RIVALS];
    for (size_t i = 0; i < count; i++)
        places[i] = s->sites.items[s->ranking.items[i]].point + s->points.width;
    double *samples = CT_NEW(double, DRAWS *count);
    if (!samples)
        return CT_NO_MEMORY;
    ct_random random = ct_random_start(s->rules.seed, 12);
    ct_lock_blas();
    ct_status status = ct_surrogate_sample(&s->model, places, count, DRAWS, 1, &random, samples);
    ct_unlock_blas();
    if (status == CT_OK) {
        centre_draws(samples, count);
        s->history.items[s->history.count - 1].best = s->ranking.items[find_safest(samples, count)];
    }
    free(samples);
    return status;
}
