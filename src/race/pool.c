/* The points among which a round of the search chooses. */
#include "race/searcher.h"
#include <math.h>
#include <string.h>

constexpr size_t FIRST_MUTANTS = 12;
constexpr size_t FIRST_DRAWS = 11;
constexpr size_t ELITE = 10;
constexpr size_t CLIMBS = 2;
constexpr size_t CLIMB_MUTANTS = 200;
constexpr size_t MUTANTS = 180;
constexpr size_t DRAWS = 20;
/* In a space that is mostly forbidden. */
constexpr int TRIES = 50;

static double *point_at(const ct_searcher *s, double *points, size_t index) {
    return points + index * 2 * s->points.width;
}

static void copy_point(const ct_searcher *s, double *to, const double *from) {
    memcpy(to, from, 2 * s->points.width * sizeof *to);
}

/* Of a random one of the pool's first `parents`. It is written after the pool's last point. */
static bool make_mutant(ct_searcher *s, ct_pool *pool, size_t parents, double chance) {
    for (int tries = 0; tries < TRIES; tries++) {
        const double *parent = point_at(s, pool->points, ct_random_below(&s->random, parents));
        if (ct_point_mutate(&s->points, parent, chance, point_at(s, pool->points, pool->count),
                            &s->random))
            return true;
    }
    return false;
}

static void add_draws(ct_searcher *s, ct_pool *pool, size_t count) {
    size_t end = pool->count + count;
    for (size_t tries = 0; tries < count * TRIES && pool->count < end; tries++)
        pool->count +=
            ct_point_draw(&s->points, point_at(s, pool->points, pool->count), &s->random);
}

/* Replaces the pool's points by better mutants of them, as the model has it. */
static void climb(ct_searcher *s, ct_pool *pool, double *levels, double chance) {
    for (size_t k = 0; k < CLIMBS * CLIMB_MUTANTS; k++) {
        if (!make_mutant(s, pool, pool->count, chance))
            continue;
        const double *mutant = point_at(s, pool->points, pool->count);
        double level = ct_level_at(s, mutant);
        size_t worst = 0;
        bool known = false;
        for (size_t i = 0; i < pool->count; i++) {
            worst = levels[i] > levels[worst] ? i : worst;
            known |= levels[i] == level;
        }
        if (level < levels[worst] && !known) {
            levels[worst] = level;
            copy_point(s, point_at(s, pool->points, worst), mutant);
        }
    }
}

static void add_elite(ct_searcher *s, ct_pool *pool) {
    for (size_t k = 0; k < CT_MIN(ELITE, s->ranking.count); k++)
        copy_point(s, point_at(s, pool->points, pool->count++),
                   s->sites.items[s->ranking.items[k]].point);
}

ct_status ct_fill_pool(ct_searcher *s, ct_pool *pool) {
    size_t most = 2 * ELITE + MUTANTS + DRAWS + 1;
    if (!(pool->points = CT_NEW(double, most * 2 * s->points.width)))
        return CT_NO_MEMORY;
    if (!s->learnt || !s->ranking.count) {
        copy_point(s, point_at(s, pool->points, pool->count++), s->sites.items[0].point);
        for (size_t k = 0; k < FIRST_MUTANTS; k++)
            pool->count += make_mutant(s, pool, 1, 0.25);
        add_draws(s, pool, FIRST_DRAWS);
        return CT_OK;
    }
    double levels[ELITE] = {}, chance = fmin(2 / (double)s->points.width, 0.5);
    add_elite(s, pool);
    for (size_t k = 0; k < pool->count; k++)
        levels[k] = s->sites.items[s->ranking.items[k]].level;
    climb(s, pool, levels, chance);
    add_elite(s, pool);
    for (size_t k = 0, parents = pool->count; k < MUTANTS; k++)
        pool->count += make_mutant(s, pool, parents, chance);
    add_draws(s, pool, DRAWS);
    return CT_OK;
}
