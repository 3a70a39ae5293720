#include "gain_sources.h"

#include "base/random.h"
#include "drive.h"
#include "stats/verdict.h"
#include <math.h>
#include <string.h>

constexpr size_t POOL = 1000;
constexpr size_t CHOICES = 30;
constexpr size_t MOST_DRAWS = 20000;

static double gains_of[CHOICES][POOL];

static double draw_gain(const char *source, ct_random *random) {
    double unit = ct_random_unit(random);
    if (!strcmp(source, "rare huge losses"))
        return unit < 0.01 ? -200 : 1;
    if (!strcmp(source, "two-point gains"))
        return unit < 0.5 ? -1 : 1;
    if (!strcmp(source, "heavy tails"))
        return 3 - pow(1 - unit, -1 / 1.2);
    return ct_random_normal(random);
}

typedef struct sample {
    size_t count, members[MOST_DRAWS];
    uint64_t fingerprints[MOST_DRAWS];
    double gains[MOST_DRAWS];
} sample;

/* In "one common instance", three draws in ten are of the pool's first. */
static double common_share(const char *source) {
    return strcmp(source, "one common instance") ? 0 : 0.3;
}

static void draw_sample(sample *s, const char *source, size_t count, bool clocked,
                        ct_random *random) {
    double time = 0;
    for (s->count = 0; clocked ? s->count < MOST_DRAWS : s->count < count; s->count++) {
        bool common = ct_random_unit(random) < common_share(source);
        bool stray = !strcmp(source, "stray copies") && s->count && ct_random_unit(random) < 0.6;
        size_t member = common ? 0 : ct_random_below(random, POOL);
        s->members[s->count] = stray ? s->members[s->count - 1] : member;
        s->fingerprints[s->count] = common ? 0 : ct_random_bits(random);
        if (stray)
            s->fingerprints[s->count] = s->fingerprints[s->count - 1];
        time += gains_of[0][s->members[s->count]] < 0 ? 1.8 : 0.2;
        if (clocked && time > (double)count)
            break;
    }
    if (clocked)
        s->count = ct_count_after_clock(s->count);
}

static size_t choose(const sample *s, const ct_split *split, bool reusing) {
    size_t best = 0;
    double most = -INFINITY;
    for (size_t choice = 0; choice < CHOICES; choice++) {
        double total = 0;
        for (size_t i = 0; i < (reusing ? s->count : split->searched.count); i++)
            total += gains_of[choice][s->members[reusing ? i : split->searched.items[i]]];
        if (total > most) {
            most = total;
            best = choice;
        }
    }
    return best;
}

static bool is_false(const ct_verdict *verdict, const double *gains, double common) {
    double mean = 0, beyond = 0;
    for (size_t i = 0; i < POOL; i++) {
        double chance = (1 - common) / POOL + (i == 0 ? common : 0);
        mean += chance * fmax(gains[i], -verdict->loss_cap);
        beyond += chance * (gains[i] < -verdict->loss_cap);
    }
    return mean < verdict->gain_at_least - 1e-9 || beyond > verdict->beyond_cap;
}

double simulate_verdicts(const char *source, size_t count, trial_kind kind, int repeats) {
    static sample s;
    ct_random random = ct_random_start(ct_hash(source, strlen(source), 0), count);
    for (size_t choice = 0; choice < CHOICES; choice++)
        for (size_t i = 0; i < POOL; i++)
            gains_of[choice][i] = draw_gain(source, &random);
    int wrong = 0;
    for (int repeat = 0; repeat < repeats; repeat++) {
        draw_sample(&s, source, count, kind == CLOCKED_TRIAL, &random);
        ct_split split;
        must(ct_split_by_share(s.fingerprints, s.count, 2.0 / 3, (uint64_t)repeat, &split),
             nullptr);
        const double *gains = gains_of[choose(&s, &split, kind == REUSING_TRIAL)];
        for (size_t i = 0; i < s.count; i++)
            s.gains[i] = gains[s.members[i]];
        ct_verdict verdict;
        must(ct_judge(&(ct_trial){&split, s.gains, 0.95, 1, kind == CLOCKED_TRIAL}, &verdict),
             nullptr);
        wrong += !isnan(verdict.gain_at_least) && is_false(&verdict, gains, common_share(source));
        ct_split_free(&split);
    }
    return (double)wrong / repeats;
}
