#include "sources.h"

#include "base/random.h"
#include "drive.h"
#include "stats/recommend.h"
#include "stats/worst_case.h"

constexpr int PIECES = 40;
constexpr int NOISE_PIECES = 256;

static double centred(ct_random *random) {
    return ct_random_unit(random) - 0.5;
}

static double shape(const char *name, double x, double cliff) {
    if (strstr(name, "cliff"))
        return x < cliff ? 0.5 + 0.1 * x : 0.3;
    if (!strcmp(name, "narrow peak"))
        return 0.55 - 0.1 * (x - 0.4) * (x - 0.4) + (x >= 0.7 && x < 0.71 ? 0.04 : 0);
    return 0.55 - 0.8 * fmin((x - 0.25) * (x - 0.25), (x - 0.75) * (x - 0.75) + 0.004);
}

/* A shape and a random walk, which both move at random places and at the shape's own edges. */
static void draw_shaped(const char *name, ct_curve *curve, ct_random *random) {
    double walk = 0.1 * centred(random), edges[] = {0.6, 0.7, 0.71, 1};
    edges[0] += strcmp(name, "blurred cliff") ? 0 : 0.1 * centred(random);
    size_t edge = 0;
    for (double from = 0; from < 1;) {
        double to = fmin(from + 2 * ct_random_unit(random) / PIECES + 1e-9, edges[edge]);
        edge += to == edges[edge];
        walk += 0.03 * centred(random);
        must(ct_curve_append(curve, from,
                             fmin(fmax(shape(name, (from + to) / 2, edges[0]) + walk, 0), 1)),
             nullptr);
        from = to;
    }
}

static void draw_hard(const char *name, size_t index, ct_curve *curve, ct_random *random) {
    bool noise = !strcmp(name, "pure noise"), risky = index % 50 == 0;
    int pieces = noise ? NOISE_PIECES : 16;
    for (int piece = 0; piece < pieces; piece++) {
        double x = (double)piece / pieces, chance = ct_random_unit(random);
        double value = noise                               ? chance < 0.5
                       : !strcmp(name, "two-point scores") ? chance < 0.6 + 0.3 * x
                       : !strcmp(name, "rare huge losses")
                           ? (risky && x >= 0.5 ? 0 : 0.98 + 0.01 * x)
                       : index % 10 ? 0.9 + 0.05 * x
                                    : (1 - x) * chance;
        must(ct_curve_append(curve, x, value), nullptr);
    }
}

static ct_curve *draw_graph_curve(driver *d, const char *kind, size_t index) {
    void *graph = driver_generate(d, 200, index, (const char *[]){"kind", kind, nullptr});
    ct_curve *curve = ct_curve_copy(driver_curve(d, graph));
    double scale = d->family->scale(graph);
    for (size_t i = 0; i < curve->pieces.count; i++)
        curve->pieces.items[i].value /= scale;
    driver_destroy(d, graph);
    return curve;
}

source source_make(const char *name, size_t count) {
    source pool = {name, count, .curves = CT_NEW(ct_curve *, count)};
    driver d;
    driver_start(&d, ct_family_find("mwis"));
    for (size_t i = 0; i < count; i++) {
        ct_random random = ct_random_start(11, i);
        bool graphs = ct_choice_index("random|labels|auction", name, strlen(name)) >= 0;
        pool.curves[i] = graphs ? draw_graph_curve(&d, name, i) : ct_curve_new(1);
        if (ct_choice_index("cliff|blurred cliff|narrow peak|two peaks", name, strlen(name)) >= 0)
            draw_shaped(name, pool.curves[i], &random);
        else if (!graphs)
            draw_hard(name, i, pool.curves[i], &random);
    }
    driver_free(&d);
    must(ct_curve_mean((const ct_curve **)pool.curves, count, &pool.truth), nullptr);
    pool.best = pool.truth->pieces.items[ct_curve_best(pool.truth, CT_MAXIMISE)].value;
    return pool;
}

void source_free(source *pool) {
    for (size_t i = 0; i < pool->count; i++)
        ct_curve_free(pool->curves[i]);
    free(pool->curves);
    ct_curve_free(pool->truth);
}

void draws_make(draws *d, const source *pool, size_t count, bool clocked, uint64_t seed) {
    size_t room = 6 * count, drawn = 0;
    *d = (draws){.curves = CT_NEW(const ct_curve *, room), .keys = CT_NEW(uint64_t, room)};
    ct_random random = ct_random_start(seed, count);
    for (size_t time = 0; drawn < (clocked ? room : count); drawn++) {
        size_t index = ct_random_below(&random, pool->count);
        time += ct_curve_at(pool->curves[index], 0.9) < ct_curve_at(pool->truth, 0.9) ? 10 : 1;
        if (clocked && drawn && time > 5 * count)
            break;
        d->curves[drawn] = pool->curves[index];
        d->keys[drawn] = ct_mix(index + seed * pool->count);
    }
    must(ct_overlay_build(&d->overlay, d->curves, drawn, 1), nullptr);
    d->sample = (ct_sample){drawn, 1, &d->overlay, .keys = d->keys};
    must(ct_overlay_mean(&d->overlay, &d->sample.scoring, &d->mean), nullptr);
    d->best.theta = ct_curve_inner_theta(d->mean, ct_curve_best(d->mean, CT_MAXIMISE));
}

void draws_free(draws *d) {
    ct_overlay_free(&d->overlay);
    ct_curve_free(d->mean);
    free(d->curves);
    free(d->keys);
}

static ct_choice recommended(const draws *d, int repeat) {
    ct_recommendation recommendation;
    must(ct_recommend(&d->sample, (uint64_t)repeat, nullptr, &recommendation), nullptr);
    return recommendation.is_best_piece ? d->best : recommendation.choice;
}

static bool fails_ignoring_the_choice(const draws *d, const source *pool) {
    ct_evidence evidence = {};
    for (size_t i = 0; i < d->sample.count; i++)
        ct_evidence_add(&evidence, ct_sample_value(&d->sample, i, d->best));
    return ct_mean_at_least(&evidence, 0.05) > ct_curve_at(pool->truth, d->best.theta);
}

static bool worst_case_fails(const draws *d, const source *pool, bool clocked) {
    double count = (double)d->sample.count, delta = clocked ? 0.05 / (count * (count + 1)) : 0.05;
    double breakpoints = isinf(pool->truth->end) ? 19900 : NOISE_PIECES;
    return pool->best - ct_curve_at(pool->truth, d->best.theta) >
           2 * ct_worst_case_epsilon((ct_richness){breakpoints, NAN}, count, delta);
}

failures simulate_coverage(const source *pool, size_t count, bool clocked, int repeats) {
    failures failed = {};
    double each = 1.0 / repeats;
    for (int repeat = 0; repeat < repeats; repeat++) {
        draws d;
        draws_make(&d, pool, count, clocked, (uint64_t)repeat);
        ct_choice choices[] = {d.best, recommended(&d, repeat)};
        bool low = false, high = false, regret = false;
        for (int k = 0; k < 2; k++) {
            ct_certificate said;
            must(ct_certify(&d.sample, (ct_interval){0, 1}, 0.05, choices[k], d.best, &said),
                 nullptr);
            double truth = ct_curve_at(pool->truth, choices[k].theta);
            low |= truth < said.mean.low;
            high |= truth > said.mean.high;
            regret |= pool->best - truth > said.regret;
        }
        failed.low += each * low;
        failed.high += each * high;
        failed.regret += each * regret;
        failed.any += each * (low || high || regret);
        failed.worst_case += each * worst_case_fails(&d, pool, clocked);
        failed.ignoring_the_choice += each * fails_ignoring_the_choice(&d, pool);
        draws_free(&d);
    }
    return failed;
}

void dump_curve(FILE *file, const ct_curve *curve) {
    fwrite(&(double){(double)curve->pieces.count}, sizeof(double), 1, file);
    fwrite(curve->pieces.items, sizeof(ct_piece), curve->pieces.count, file);
}

void simulate_regrets(const source *pool, size_t count, int repeats, FILE *dump,
                      double regrets[2]) {
    regrets[0] = regrets[1] = 0;
    for (int repeat = 0; repeat < repeats; repeat++) {
        draws d;
        draws_make(&d, pool, count, false, (uint64_t)repeat);
        regrets[0] += (pool->best - ct_curve_at(pool->truth, d.best.theta)) / repeats;
        regrets[1] +=
            (pool->best - ct_curve_at(pool->truth, recommended(&d, repeat).theta)) / repeats;
        if (dump)
            dump_curve(dump, d.mean);
        draws_free(&d);
    }
}
