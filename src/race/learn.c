/* From the runs that the search was told to its model, and its ranking of the candidates. */
#include "base/blas.h"
#include "base/random.h"
#include "base/sort.h"
#include "race/searcher.h"
#include <math.h>
#include <stdlib.h>

constexpr size_t MOST_ADAPTED = 300;
constexpr double growth_to_adapt = 1.2;

typedef struct keyed {
    double key;
    ct_observation observation;
} keyed;

static int by_key(const void *first, const void *second) {
    const keyed *a = first, *b = second;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return (a->observation.runs > b->observation.runs) -
           (a->observation.runs < b->observation.runs);
}

/* Of each proposal, the runs before the first that is still to be told. */
static size_t list_observations(const ct_searcher *s, keyed *all) {

    size_t count = 0;
    for (size_t k = 0; k < s->starts.count; k++) {
        size_t first = s->starts.items[k];
        size_t end = k + 1 < s->starts.count ? s->starts.items[k + 1] : s->runs.count;
        const ct_run *runs = s->runs.items + first;
        ct_observation seen = {s->sites.items[runs->candidate].point + s->points.width, runs};
        for (; first + seen.count < end && runs[seen.count].status != CT_RUN_PENDING; seen.count++)
            seen.response += ct_run_response(s, &runs[seen.count]);
        seen.response /= (double)seen.count;
        if (seen.count)
            all[count++].observation = seen;
    }
    return count;
}

static size_t take_first(keyed *all, size_t count, size_t most, ct_observation *taken) {
    qsort(all, count, sizeof *all, by_key);
    for (size_t i = 0; i < CT_MIN(count, most); i++)
        taken[i] = all[i].observation;
    return CT_MIN(count, most);
}

/* Keeps the newest half, some of the first, which were spread widely, and the best of the rest. */
static size_t take_most_useful(const ct_searcher *s, keyed *all, size_t count,
                               ct_observation *taken) {
    for (size_t i = 0; i < count; i++) {
        size_t candidate = all[i].observation.runs->candidate;
        bool kept = i + CT_MOST_OBSERVATIONS / 2 >= count || i < CT_MOST_OBSERVATIONS / 8;
        double level = s->sites.items[candidate].level;
        all[i].key = kept || isnan(level) ? -INFINITY : level;
    }
    return take_first(all, count, CT_MOST_OBSERVATIONS, taken);
}

/* On whole instances, so that their effects can be told from the noise. */
static ct_status adapt(ct_searcher *s, keyed *all, size_t count, ct_observation *taken) {
    for (size_t i = 0; i < count; i++) {
        uint64_t of_instance = ct_mix(all[i].observation.runs->instance + (s->told << 32));
        all[i].key = (double)(of_instance >> 40) + ct_random_unit(&s->random);
    }
    count = take_first(all, count, MOST_ADAPTED, taken);
    int steps = s->adapted ? 8 : 24;
    s->adapted = s->told;
    return ct_surrogate_adapt(&s->model, taken, count, steps);
}

static bool ranks_before(void *searcher, uint32_t a, uint32_t b) {
    const ct_site *sites = ((ct_searcher *)searcher)->sites.items;
    return sites[a].level < sites[b].level;
}

static void take_exact_levels(ct_searcher *s) {
    for (const ct_run *run = s->runs.items; run < s->runs.items + s->runs.count; run++)
        if (run->status == CT_RUN_DONE)
            s->sites.items[run->candidate].level = ct_response_of(s, run->cost) - s->offsets[0];
}

/* So that a round's work has a bound, only the default, the best and the newest are rated anew. */
static ct_status rank_sites(ct_searcher *s) {
    CT_TRY(CT_RESERVE(s->ranking, 2 * s->sites.count));
    for (size_t k = 0; k < CT_MIN(s->ranking.count, CT_MOST_OBSERVATIONS); k++)
        s->sites.items[s->ranking.items[k]].level = NAN;
    s->ranking.count = 0;
    for (size_t c = 0; c < s->sites.count; c++) {
        ct_site *site = &s->sites.items[c];
        if (!c || isnan(site->level) || c + CT_MOST_OBSERVATIONS / 2 >= s->sites.count)
            site->level = ct_level_at(s, site->point);
        if (site->done && !site->rejected)
            s->ranking.items[s->ranking.count++] = (uint32_t)c;
    }
    if (ct_costs_are_exact(&s->rules))
        take_exact_levels(s);
    ct_merge_sort(s->ranking.items, s->ranking.count, s->ranking.items + s->sites.count,
                  ranks_before, s);
    return CT_PUSH(s->history, (ct_milestone){s->told, s->ranking.count ? s->ranking.items[0] : 0});
}

static ct_status learn(ct_searcher *s, keyed *all, ct_observation *taken) {
    if (ct_choose_scale(s)) {
        s->adapted = 0;
        for (size_t c = 0; c < s->sites.count; c++)
            s->sites.items[c].level = NAN;
        for (size_t i = 0; i < s->rules.instances; i++)
            s->offsets[i] = 0;
    }
    ct_measure_spreads(s);
    size_t listed = list_observations(s, all), count = take_most_useful(s, all, listed, taken);
    if (!count)
        return CT_OK;
    if ((double)s->told >= growth_to_adapt * (double)s->adapted)
        CT_TRY(adapt(s, all, count, taken + count));
    CT_TRY(ct_surrogate_observe(&s->model, taken, count));
    ct_surrogate_offsets(&s->model, taken, s->offsets, s->rules.instances);
    s->learnt = s->told;
    CT_TRY(rank_sites(s));
    ct_find_factor(s);
    return CT_OK;
}

ct_status ct_searcher_learn(ct_searcher *s) {
    if (s->learnt == s->told || s->seen.low > s->seen.high)
        return CT_OK;
    CT_TRY(CT_RESERVE(s->scratch, s->runs.count));
    keyed *all = CT_NEW(keyed, s->starts.count);
    ct_observation *taken = CT_NEW(ct_observation, 2 * CT_MOST_OBSERVATIONS);
    ct_lock_blas();
    ct_status status = all && taken ? ct_check_room_for_blas() : CT_NO_MEMORY;
    if (status == CT_OK)
        status = learn(s, all, taken);
    ct_unlock_blas();
    free(all);
    free(taken);
    return status;
}
