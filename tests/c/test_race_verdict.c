/* The verdict of a live race, through the public interface. */
#include "check.h"
#include <certune/race.h>

enum { INSTANCES = 90, CANDIDATES = 6 };

typedef struct world {
    uint64_t seed;
    double step;          /* by which each candidate is truly better than the one before */
    double default_fails; /* the chance of that */
    double others_fail;
    size_t calls, met[INSTANCES];
} world;

static double noisy_cost(void *user, ct_race_call *call) {
    world *w = user;
    w->calls++;
    w->met[call->instance] |= 1u << call->candidate;
    ct_random random = ct_random_start(w->seed, call->instance * CANDIDATES + call->candidate);
    if (ct_random_unit(&random) < (call->candidate ? w->others_fail : w->default_fails))
        return NAN;
    return 10 - w->step * (double)call->candidate + ct_random_unit(&random);
}

static ct_race_outcome *race(world *w, ct_race_options options) {
    ct_candidates *candidates = ct_candidates_new();
    for (char name[] = "a"; *name < 'a' + CANDIDATES; ++*name)
        assert_ok(ct_candidates_name(candidates, name, &(uint32_t){}, nullptr));
    ct_race_outcome *outcome;
    options.seed = w->seed;
    assert_ok(ct_race_on_function(&(ct_race_function){noisy_cost, w, INSTANCES}, candidates,
                                  &options, nullptr, &outcome, nullptr));
    ct_candidates_free(candidates);
    return outcome;
}

TEST(bounds_hold_on_noise_and_on_real_gains) {
    enum { REPEATS = 200 };
    for (int variant = 0; variant < 4; variant++) {
        ct_race_options options = ct_race_defaults();
        options.runs = variant & 1 ? 200 : INFINITY;
        size_t wrong = 0, proved = 0;
        for (uint64_t seed = 0; seed < REPEATS; seed++) {
            world w = {seed, variant & 2 ? 0.2 : 0};
            ct_race_outcome *o = race(&w, options);
            assert_int_equal(o->runs, w.calls);
            assert_true((double)o->runs <= options.runs);
            wrong += o->verdict.gain_at_least > w.step * (double)o->recommended->candidate;
            proved += o->verdict.status == CT_PROVED;
            assert_true((o->verdict.status == CT_KEEP_DEFAULT) == (o->recommended == o->entries));
            ct_race_outcome_free(o);
        }
        assert_in_range(wrong, 0, REPEATS / 20);
        assert_true(variant & 2 ? proved == REPEATS : proved <= REPEATS / 20);
    }
}

TEST(a_short_race_shows_held_out_instances_to_two_candidates_only) {
    ct_race_options options = ct_race_defaults();
    options.runs = 200;
    world w = {1, 0.2};
    ct_race_outcome *o = race(&w, options);
    size_t pairs = 0;
    for (size_t i = 0; i < INSTANCES; i++)
        pairs += w.met[i] == (1u | 1u << o->recommended->candidate);
    assert_int_equal(o->verdict.held_out, 40);
    assert_true(pairs >= 40);
    ct_race_outcome_free(o);
}

TEST(a_failure_of_unknown_cost_proves_nothing) {
    for (uint64_t seed = 0; seed < 40; seed++) {
        /* All are equal where they end; or the better ones fail now and then. */
        world w = seed % 2 ? (world){seed, 0, 0.5} : (world){seed, 1.5, 0, 0.15};
        ct_race_options options = ct_race_defaults();
        options.confidence = 0.999;
        ct_race_outcome *o = race(&w, options);
        assert_int_not_equal(o->verdict.status, CT_PROVED);
        ct_race_outcome_free(o);
    }
}

TEST(options_are_checked) {
    ct_race_options options = ct_race_defaults();
    options.holdout = 1;
    ct_race_outcome *outcome;
    assert_int_equal(
        ct_race_on_function(&(ct_race_function){}, nullptr, &options, nullptr, &outcome, nullptr),
        CT_BAD_USAGE);
    assert_null(outcome);
}

RUN_TESTS(cmocka_unit_test(bounds_hold_on_noise_and_on_real_gains),
          cmocka_unit_test(a_short_race_shows_held_out_instances_to_two_candidates_only),
          cmocka_unit_test(a_failure_of_unknown_cost_proves_nothing),
          cmocka_unit_test(options_are_checked))
