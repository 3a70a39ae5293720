/* A race's limits: those on its options, and its sums of time, on a clock that the test moves. */
#include "check.h"
#include "race/holdout.h"
#include "race/policy.h"
#include <string.h>

static double cost_of_place(void *, ct_race_call *call) {
    return 5 - (double)call->candidate;
}

/* Empty if the race is held. */
static ct_error refusal(ct_race_options options, double cutoff) {
    ct_candidates *candidates = ct_candidates_new();
    assert_ok(ct_candidates_name(candidates, "a", &(uint32_t){}, nullptr));
    assert_ok(ct_candidates_name(candidates, "b", &(uint32_t){}, nullptr));
    ct_race_function function = {cost_of_place, .instances = 9, .cutoff = cutoff};
    ct_race_outcome *outcome;
    ct_error error = {};
    if (ct_race_on_function(&function, candidates, &options, nullptr, &outcome, &error) == CT_OK)
        ct_race_outcome_free(outcome);
    ct_candidates_free(candidates);
    return error;
}

TEST(each_option_is_held_to_its_range) {
    ct_race_options options;
    const struct {
        double *member, allowed, refused;
        const char *name;
    } cases[] = {{&options.confidence, 0.5, 0.49, "confidence"},
                 {&options.confidence, 0.999, 1, "confidence"},
                 {&options.holdout, 0, -0.1, "holdout"},
                 {&options.holdout, 0.9, 0.91, "holdout"},
                 {&options.runs, 2, 0, "runs"},
                 {&options.effort, 100, 0, "effort"},
                 {&options.cap, 0.1, 0, "cap"},
                 {&options.cap, 1, 1.1, "cap"},
                 {&options.cost_low, 4, 9, "cost_low"},
                 {&options.cost_low, 0, NAN, "cost_low"},
                 {&options.cost_high, 5, INFINITY, "cost_high"},
                 {&options.cost_low, 4, 4.5, "outside the stated range"},
                 {&options.cost_high, 5, 4.5, "outside the stated range"}};
    for (size_t i = 0; i < CT_COUNT_OF(cases); i++) {
        options = ct_race_defaults();
        options.cost_low = 0;
        options.cost_high = 9;
        *cases[i].member = cases[i].allowed;
        assert_string_equal(refusal(options, 0).message, "");
        *cases[i].member = cases[i].refused;
        assert_non_null(strstr(refusal(options, 0).message, cases[i].name));
    }
    options = ct_race_defaults();
    assert_string_equal(refusal(options, 9).message, "");
    options.goal = CT_MAXIMISE;
    assert_non_null(strstr(refusal(options, 9).message, "cutoff"));
    options.retries = -1;
    assert_non_null(strstr(refusal(options, 0).message, "retries"));
}

/* Each run takes a second, but for the first `recorded`. Returns the seconds that the race took. */
static double race_by_the_clock(double budget, size_t recorded, size_t *closing_runs) {
    ct_race_rules rules = {.candidates = 40,
                           .instances = 5000,
                           .runs = INFINITY,
                           .effort = INFINITY,
                           .deadline = ct_now() + budget,
                           .range = {0, 1},
                           .gain_cap = 1,
                           .delta = 0.05};
    ct_race_policy race;
    assert_ok(ct_race_start(&race, &rules, nullptr));
    ct_random random = ct_random_start(5, 0);
    size_t done = 0, count;
    *closing_runs = 0;
    for (ct_run *runs; ct_race_ask(&race, &runs, &count) == CT_OK && count;) {
        for (ct_run *run = runs; run < runs + count; run++) {
            run->status = CT_RUN_DONE;
            run->cost = ct_random_unit(&random);
            run->replayed = done++ < recorded;
            race.began -= !run->replayed;
            race.rules.deadline -= !run->replayed;
            *closing_runs += race.closing != SIZE_MAX;
        }
        assert_ok(ct_race_tell(&race, false, nullptr));
    }
    assert_int_equal(race.limit, CT_RACE_TIME);
    ct_race_policy_free(&race);
    return (double)(done - recorded);
}

TEST(a_race_spends_its_time_and_keeps_a_fifth_for_the_finalists) {
    for (size_t recorded = 0; recorded <= 400; recorded += 400) {
        size_t closing_runs;
        assert_near(race_by_the_clock(3000, recorded, &closing_runs), 2990, 10);
        assert_in_range(closing_runs, 500, 1000);
    }
}

TEST(time_is_kept_back_for_the_held_out_runs) {
    uint64_t fingerprints[30];
    for (size_t i = 0; i < CT_COUNT_OF(fingerprints); i++)
        fingerprints[i] = i;
    ct_runner runner = {.threads = 2};
    ct_runner_set_budget(&runner, 1000);
    ct_session s = {&(ct_target){.instances = 30},
                    .options = ct_race_defaults(),
                    .runner = ct_runner_begin(&runner, nullptr),
                    .fingerprints = fingerprints,
                    .longest = 7,
                    .of_default = {4, 8, 12},
                    .of_others = {10, 40, 50}};
    s.options.runs = 300;
    s.options.effort = 2000;
    ct_race_holdout h;
    assert_ok(ct_race_holdout_plan(&h, &s, 1.0 / 3, 25, true));
    assert_int_equal(h.first, 20);
    assert_int_equal(h.visits, 2);
    assert_exactly(ct_race_holdout_runs(&h, &s), 40);

    /* Two visits by both, with a margin of a half: on two threads, and in all. */
    const double seconds = 1.5 * 2 * (2 + 4) / 2, effort = 1.5 * 2 * (3 + 5);
    ct_race_holdout_reserve(&h, &s);
    assert_near(h.seconds, 10 * seconds + 7 + 20, 1e-9);
    assert_near(h.effort, 10 * effort, 1e-9);
    assert_near(runner.stop.deadline, ct_budget_end(&runner) - h.seconds, 1e-6);

    ct_race_holdout by_time = h, by_effort = h;
    by_time.seconds = 6.5 * seconds;
    ct_race_holdout_fix(&by_time, &s, 1, false);
    assert_int_equal(by_time.length, 6);
    s.options.effort = 12 + 50 + 4.5 * effort;
    ct_race_holdout_fix(&by_effort, &s, 1, true);
    assert_int_equal(by_effort.length, 4);

    runner.budget = 90;
    ct_race_holdout_reserve(&h, &s);
    assert_near(h.seconds, 30, 1e-9);
    ct_race_holdout_free(&h);
}

RUN_TESTS(cmocka_unit_test(each_option_is_held_to_its_range),
          cmocka_unit_test(a_race_spends_its_time_and_keeps_a_fifth_for_the_finalists),
          cmocka_unit_test(time_is_kept_back_for_the_held_out_runs))
