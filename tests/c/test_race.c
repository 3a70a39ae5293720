/* The racing logic under simulation, and irace's expressions. */
#include "base/text.h"
#include "check.h"
#include "data/expression.h"
#include "race/certificate.h"
#include <string.h>

constexpr int CANDIDATES = 8;
constexpr int KINDS = 200;
typedef enum world_kind { EQUAL, GRADED, RARE_DISASTER, SLOW_BUT_BEST, CRASHY, WORLDS } world_kind;

/* Instances are drawn from a few kinds, so the truth is a mean over those. Costs are in [0, 1]. */
typedef struct world {
    double costs[CANDIDATES][KINDS];
    uint64_t seed;
    size_t cuts;
} world;

static void make_world(world *w, world_kind kind) {
    ct_random random = ct_random_start(51, kind);
    for (int c = 0; c < CANDIDATES; c++) {
        for (int k = 0; k < KINDS; k++) {
            double luck = ct_random_unit(&random),
                   shared = (double)((k * 7 + c * 31) % KINDS) / KINDS;
            double costs[] = {[EQUAL] = shared,
                              [GRADED] = (0.9 - 0.12 * c) * (0.5 + luck / 2),
                              [RARE_DISASTER] = c % 2 ? (k < 8 ? 1 : 0.001) : 0.02,
                              [SLOW_BUT_BEST] = c == 3      ? 0.3
                                                : k % 5 < 2 ? 0.99
                                                            : 0.01,
                              [CRASHY] = luck < 0.04 * c ? INFINITY : 0.3 - 0.03 * c};
            w->costs[c][k] = costs[kind];
        }
    }
}

static void look_up_costs(world *w, ct_run *runs, size_t count) {
    for (ct_run *run = runs; run < runs + count; run++) {
        ct_random random = ct_random_start(w->seed, run->position);
        double cost = w->costs[run->candidate][ct_random_below(&random, KINDS)];
        run->status = fmin(cost, 1) > run->cap ? CT_RUN_CUT
                      : isinf(cost)            ? CT_RUN_CRASHED
                                               : CT_RUN_DONE;
        run->cost = fmin(cost, run->cap);
        w->cuts += run->status == CT_RUN_CUT;
    }
}

static void hold_race(ct_race_policy *race, const ct_race_rules *rules, world *w) {
    assert_ok(ct_race_start(race, rules, nullptr));
    for (;;) {
        ct_run *runs;
        size_t count;
        assert_ok(ct_race_ask(race, &runs, &count));
        if (!count)
            return;
        look_up_costs(w, runs, count);
        assert_ok(ct_race_tell(race, false, nullptr));
    }
}

static double true_penalty(const world *w, const ct_race_rules *rules, size_t c) {
    double total = 0;
    for (int k = 0; k < KINDS; k++)
        total += isfinite(rules->range.high) ? fmin(w->costs[c][k], 1)
                                             : -ct_cost_gain(w->costs[0][k], w->costs[c][k], 1);
    return total / KINDS;
}

static bool is_false(const world *w, const ct_race_policy *race, ct_race_bounds said) {
    double own = true_penalty(w, &race->rules, race->leader), slack = 1e-12;
    bool wrong = own < said.penalty.low - slack || own > said.penalty.high + slack ||
                 own - true_penalty(w, &race->rules, 0) > said.excess_over_default + slack;
    for (size_t c = 0; c < CANDIDATES; c++) {
        double excess = own - true_penalty(w, &race->rules, c);
        wrong |=
            excess > said.regret + slack ||
            (said.separated && c != race->leader && excess > -slack) ||
            ((race->racers[c].finalist || c == 0) && excess > said.regret_among_finalists + slack);
    }
    return wrong;
}

TEST(the_certificate_covers_under_the_real_policy) {
    enum { REPEATS = 100 };
    static world w;
    size_t separated[WORLDS] = {};
    for (world_kind kind = 0; kind < WORLDS; kind++) {
        make_world(&w, kind);
        for (int variant = 0; variant < 8; variant++) {
            ct_race_rules rules = {CANDIDATES,
                                   600,
                                   false,
                                   variant & 1 ? 100 : 2500,
                                   INFINITY,
                                   INFINITY,
                                   .cuts = variant & 2,
                                   .range = variant & 4 ? (ct_interval){0, 1}
                                                        : (ct_interval){-INFINITY, INFINITY},
                                   1,
                                   0.05};
            int misses = 0;
            for (w.seed = 0; w.seed < REPEATS; w.seed++) {
                ct_race_policy race;
                hold_race(&race, &rules, &w);
                ct_race_bounds said = ct_certify_race(&race);
                assert_true((double)race.runs <= rules.runs);
                misses += is_false(&w, &race, said);
                separated[kind] += said.separated;
                if (said.separated)
                    assert_int_equal(race.limit, CT_RACE_PROVED);
                ct_race_policy_free(&race);
            }
            assert_in_range(misses, 0, REPEATS / 20);
        }
    }
    assert_true(w.cuts > 1000);
    assert_in_range(separated[EQUAL], 0, 8 * REPEATS / 20);
    assert_true(separated[GRADED] > REPEATS);
}

TEST(a_run_that_did_not_end_is_an_interval) {
    ct_race_rules rules = {.range = {0, 10}, .gain_cap = 1};
    const ct_run done = {.status = CT_RUN_DONE, .cost = 4}, cut = {.status = CT_RUN_CUT, .cost = 2},
                 stalled = {.status = CT_RUN_STALLED, .cost = 3},
                 crashed = {.status = CT_RUN_CRASHED, .cost = 1};
    const struct {
        const ct_run *run;
        ct_interval cost, loss_on_default;
    } cases[] = {
        {&cut, {2, 10}, {-0.5, 1}}, {&stalled, {0, 10}, {-1, 1}}, {&crashed, {10, 10}, {1, 1}}};
    for (size_t i = 0; i < CT_COUNT_OF(cases); i++) {
        rules.range = (ct_interval){0, 10};
        assert_exactly(ct_penalty(&rules, cases[i].run, nullptr).low, cases[i].cost.low);
        assert_exactly(ct_penalty(&rules, cases[i].run, nullptr).high, cases[i].cost.high);
        rules.range = (ct_interval){-INFINITY, INFINITY};
        assert_exactly(ct_penalty(&rules, cases[i].run, &done).low, cases[i].loss_on_default.low);
        assert_exactly(ct_penalty(&rules, cases[i].run, &done).high, cases[i].loss_on_default.high);
    }
}

static bool look_up(void *user, const char *name, size_t length, ct_r_value *value) {
    (void)user;

    int index = ct_choice_index("kind|size|idle", name, length);
    *value = ct_r_real(NAN);
    if (index == 0)
        *value = ct_r_text("as", 2);
    if (index == 1)
        *value = ct_r_real(10);
    return index >= 0;
}

TEST(conditions_follow_r) {
    const struct {
        const char *text;
        double truth;
    } cases[] = {{"kind == 'as'", 1},
                 {"kind %in% c(\"mmas\", \"acs\")", 0},
                 {"size %in% c(1, 1e1)", 1},
                 {"!(size > 9) | kind != 'as'", 0},
                 {"size * 2 - 5 <= 15 && TRUE", 1},
                 {"idle == 1", NAN},
                 {"idle == 1 | size >= 10", 1},
                 {"idle == 1 & size < 0", 0},
                 {"!idle %in% c(1)", 1},
                 {"size == \"10\"", 1},
                 {"-size < -9.5", 1}};
    double truth;
    for (size_t i = 0; i < CT_COUNT_OF(cases); i++) {
        assert_null(ct_evaluate_expression(cases[i].text, look_up, nullptr, &truth));
        assert_true(isnan(cases[i].truth) ? isnan(truth) : truth == cases[i].truth);
    }
    char deep[2001] = {};
    const char *refused[] = {
        "system('ls')", "other == 1",           "size ==", "size = 1", "(size > 1",
        "kind == 'as",  memset(deep, '(', 2000)};
    for (size_t i = 0; i < CT_COUNT_OF(refused); i++)
        assert_non_null(ct_evaluate_expression(refused[i], look_up, nullptr, &truth));
}

RUN_TESTS(cmocka_unit_test(the_certificate_covers_under_the_real_policy),
          cmocka_unit_test(a_run_that_did_not_end_is_an_interval),
          cmocka_unit_test(conditions_follow_r))
