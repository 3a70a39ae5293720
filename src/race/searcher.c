/* The search's rounds: which candidates run, on which instances, and for how long. */
#include "race/searcher.h"

#include "base/blas.h"
#include "base/random.h"
#include "io/hash_set.h"
#include <assert.h>
#include <math.h>
#include <string.h>

constexpr size_t LEAST_ROUND = 8;
constexpr size_t GREATEST_ROUND = 64;
constexpr double exploration = 1.3;
constexpr size_t RUNS_FOR_ONE_OF_DEFAULT = 12;
constexpr double least_cap = 0.05;

static uint64_t key_of(const ct_searcher *s, const double *point) {
    uint64_t hash = 0;
    for (size_t i = 0; i < s->points.width; i++)
        hash =
            ct_hash(&(double){isnan(point[i]) ? INFINITY : point[i] + 0.0}, sizeof(double), hash);
    return hash >> 8; /* short enough to be a name */
}

static ct_status add_site(ct_searcher *s, const double *point) {
    double *kept = ct_arena_take(&s->memory, 2 * s->points.width, sizeof *kept);
    if (!kept)
        return CT_NO_MEMORY;
    memcpy(kept, point, 2 * s->points.width * sizeof *kept);
    uint32_t setting;
    CT_TRY(ct_names_add_number(&s->settings, key_of(s, point), &setting));
    if (setting == s->candidate_of_setting.count)
        CT_TRY(CT_PUSH(s->candidate_of_setting, (uint32_t)s->sites.count));
    return CT_PUSH(s->sites, (ct_site){kept, s->learnt ? ct_level_at(s, point) : NAN});
}

ct_status ct_searcher_start(ct_searcher *s, ct_candidates *candidates,
                            const ct_search_rules *rules) {
    assert(candidates->list.count && rules->instances);
    *s = (ct_searcher){*rules,
                       candidates,
                       .random = ct_random_start(rules->seed, 11),
                       .listed = candidates->list.count,
                       .seen = {INFINITY, -INFINITY},
                       .centres = CT_NEW(ct_centre, rules->instances),
                       .offsets = CT_ZEROED(double, rules->instances),
                       .row = CT_NEW(double, CT_MOST_OBSERVATIONS)};
    CT_TRY(ct_points_start(&s->points, &candidates->space));
    CT_TRY(ct_surrogate_start(&s->model, &candidates->space));
    double *point = ct_arena_take(&s->memory, 2 * s->points.width, sizeof *point);
    if (!s->centres || !s->offsets || !s->row || !point)
        return CT_NO_MEMORY;
    for (size_t c = 0; c < s->listed; c++) {
        ct_point_read(&candidates->space, candidates->list.items[c].values, point);
        ct_point_settle(&s->points, point, nullptr, &s->random);
        CT_TRY(add_site(s, point));
    }
    return CT_OK;
}

void ct_searcher_free(ct_searcher *s) {
    ct_points_free(&s->points);
    ct_arena_free(&s->memory);
    ct_names_free(&s->settings);
    ct_names_free(&s->visits);
    ct_surrogate_free(&s->model);
    free(s->sites.items);
    free(s->candidate_of_setting.items);
    free(s->runs.items);
    free(s->starts.items);
    free(s->centres);
    free(s->offsets);
    free(s->row);
    free(s->scratch.items);
    free(s->ranking.items);
    free(s->history.items);
}

/* The candidate at that point, which is added if it is new; or SIZE_MAX if it cannot be. */
static ct_status find_candidate(ct_searcher *s, const double *point, size_t *candidate,
                                ct_error *error) {
    char key[24];
    ct_format(key, sizeof key, "%llu", (unsigned long long)key_of(s, point));
    uint32_t setting = ct_names_find(&s->settings, key);
    *candidate = setting == CT_NO_NAME ? SIZE_MAX : s->candidate_of_setting.items[setting];
    if (setting != CT_NO_NAME || s->sites.count == CT_MOST_CANDIDATES)
        return CT_OK;
    CT_TRY(ct_candidates_add(s->candidates, nullptr, ct_point_spell(&s->points, point), error));
    if (s->candidates->list.count == s->sites.count)
        return CT_OK;
    *candidate = s->sites.count;
    return add_site(s, point);
}

static bool can_run(const ct_searcher *s, size_t candidate) {
    const ct_site *site = &s->sites.items[candidate];
    return !site->rejected && (s->rules.repeats || site->asked < s->rules.instances);
}

/* Instances come in gradually, so that each has enough runs to tell its own effect. */
static ct_status pick_instance(ct_searcher *s, size_t candidate, uint32_t *instance) {
    size_t count = s->rules.instances, open = CT_MIN(s->runs.count / 8 + 2, count);
    *instance = (uint32_t)ct_random_below(&s->random, open);
    /* A default that ignores its seed would tell nothing new on a second visit. */
    if (!candidate)
        *instance = (uint32_t)(s->sites.items[0].asked % open);
    for (bool fresh = s->rules.repeats; !fresh;) {
        CT_TRY(ct_names_add_hash(&s->visits, ct_mix(candidate << 32 | *instance), &fresh));
        *instance = (uint32_t)((*instance + !fresh) % count);
    }
    return CT_OK;
}

/* A run is hopeless well beyond what the best would take there with bad luck. */
static double cap_of(const ct_searcher *s, size_t candidate, size_t instance) {
    if (!s->rules.cuts || !candidate || s->seen.low > s->seen.high)
        return INFINITY;
    if (!s->learnt)
        return 10 * s->seen.high + least_cap;
    double luck = ct_surrogate_deviation(&s->model, CT_NOISE);
    if (s->offsets[instance] == 0)
        luck = hypot(luck, ct_surrogate_deviation(&s->model, CT_INSTANCE));
    double level = s->sites.items[ct_searcher_best(s)].level + s->offsets[instance];
    return fmax(2 * ct_cost_at_level(s, level + 2 * luck), least_cap);
}

/* Once the model is full, a proposal gets more runs, so that it keeps growing more exact. */
static ct_status propose(ct_searcher *s, size_t candidate, size_t end) {
    size_t count = 1 + s->runs.count / CT_MOST_OBSERVATIONS;
    if (s->runs.count < end && can_run(s, candidate))
        CT_TRY(CT_PUSH(s->starts, s->runs.count));
    for (; count && s->runs.count < end && can_run(s, candidate); count--) {
        ct_run run = {(uint32_t)candidate, (uint32_t)s->runs.count};
        CT_TRY(pick_instance(s, candidate, &run.instance));
        run.cap = cap_of(s, candidate, run.instance);
        CT_TRY(CT_PUSH(s->runs, run));
        s->sites.items[candidate].asked++;
    }
    return CT_OK;
}

/* Sets `*taken` if the point could be run. */
static ct_status propose_point(ct_searcher *s, const double *point, size_t end, bool *taken,
                               ct_error *error) {
    size_t candidate;
    CT_TRY(find_candidate(s, point, &candidate, error));
    *taken = candidate != SIZE_MAX && can_run(s, candidate);
    return *taken ? propose(s, candidate, end) : CT_OK;
}

/* Runs the least point of a sample, or the next where that can tell nothing more. */
static ct_status propose_least(ct_searcher *s, const ct_pool *pool, double *sample, size_t end,
                               ct_error *error) {
    bool taken = false;
    for (size_t tries = 0; tries < pool->count && !taken; tries++) {
        size_t least = 0;
        for (size_t i = 1; i < pool->count; i++)
            least = sample[i] < sample[least] ? i : least;
        sample[least] = INFINITY;
        CT_TRY(propose_point(s, pool->points + least * 2 * s->points.width, end, &taken, error));
    }
    return CT_OK;
}

static ct_status propose_by_samples(ct_searcher *s, const ct_pool *pool, size_t end,
                                    ct_error *error) {
    size_t draws = CT_MIN(CT_MAX(s->starts.count / 16, LEAST_ROUND), GREATEST_ROUND);
    const double **places = CT_NEW(const double *, pool->count);
    double *samples = CT_NEW(double, draws * pool->count);
    ct_status status = places && samples ? CT_OK : CT_NO_MEMORY;
    for (size_t i = 0; status == CT_OK && i < pool->count; i++)
        places[i] = pool->points + (2 * i + 1) * s->points.width;
    ct_lock_blas();
    if (status == CT_OK)
        status = ct_surrogate_sample(&s->model, places, pool->count, draws, exploration, &s->random,
                                     samples);
    ct_unlock_blas();
    for (size_t k = 0; status == CT_OK && k < draws && s->runs.count < end; k++)
        status = propose_least(s, pool, samples + k * pool->count, end, error);
    free(places);
    free(samples);
    return status;
}

static ct_status propose_pool(ct_searcher *s, size_t end, ct_error *error) {
    ct_pool pool = {};
    ct_status status = ct_fill_pool(s, &pool);
    if (status == CT_OK && s->learnt)
        status = propose_by_samples(s, &pool, end, error);
    for (size_t i = 0; status == CT_OK && !s->learnt && i < pool.count && s->runs.count < end; i++)
        status = propose_point(s, pool.points + i * 2 * s->points.width, end, &(bool){}, error);
    free(pool.points);
    return status;
}

double ct_runs_to_tell_gain(const ct_searcher *s) {
    constexpr double deviations = 4;
    if (!s->learnt)
        return INFINITY;
    double gain = s->sites.items[0].level - s->sites.items[ct_searcher_best(s)].level;
    return pow(deviations * ct_surrogate_deviation(&s->model, CT_NOISE) / gain, 2);
}

/* A real program's default is often good, and a few unlucky runs would lead the search away from
 * it. */
static ct_status propose_default(ct_searcher *s, size_t end) {
    size_t share = s->runs.count / RUNS_FOR_ONE_OF_DEFAULT;
    double wanted = fmin(ct_runs_to_tell_gain(s), (double)CT_MIN(share, CT_MOST_OBSERVATIONS / 20));
    while ((double)s->sites.items[0].asked < wanted && s->runs.count < end && can_run(s, 0))
        CT_TRY(propose(s, 0, end));
    return CT_OK;
}

ct_status ct_searcher_ask(ct_searcher *s, size_t most, ct_error *error) {
    size_t end = s->runs.count + most, round = s->rounds++;
    for (size_t c = 0; round == 0 && c < s->listed + 3; c++)
        CT_TRY(propose(s, c < s->listed ? c : 0, end));
    /* The default's times set the first caps. */
    if (round == 0 && s->rules.cuts)
        return CT_OK;
    if (round > s->rules.cuts)
        CT_TRY(ct_searcher_learn(s));
    CT_TRY(propose_default(s, end));
    return propose_pool(s, end, error);
}

void ct_searcher_tell(ct_searcher *s, size_t position, ct_run_status status, double cost) {
    ct_run *run = &s->runs.items[position];
    assert(position < s->runs.count && run->status == CT_RUN_PENDING && status != CT_RUN_PENDING);
    ct_site *site = &s->sites.items[run->candidate];
    bool failed = status != CT_RUN_DONE && status != CT_RUN_CUT;
    run->status = status;
    run->cost = cost;
    s->told++;
    s->failed += failed;
    site->failed += failed;
    site->done += status == CT_RUN_DONE;
    site->rejected |= status == CT_RUN_REJECTED;
    if (status == CT_RUN_DONE)
        s->seen = ct_interval_hull(s->seen, (ct_interval){cost, cost});
}
