#include "check.h"
#include "sources.h"
#include "stats/paired.h"
#include "stats/recommend.h"
#include "stats/worst_case.h"

static const double shares[CT_OFFSETS] = {0.5, 0.1, 0.1, 0.1, 0.1, 0.1};

/* The building block, straight from its formula. */
static double plain_bound(const double *y, size_t count, double delta) {
    double best = 0;
    for (int c = 0; c < CT_OFFSETS; c++) {
        double sum = log(delta * shares[c]);
        for (size_t i = 0; i < count; i++)
            sum += log(y[i] + ct_offsets[c]);
        best = fmax(best, exp(sum / (double)count) - ct_offsets[c]);
    }
    return best;
}

TEST(the_building_block_follows_its_formula) {
    double y[300];
    ct_random random = ct_random_start(1, 1);
    ct_evidence evidence = {};
    for (size_t i = 0; i < CT_COUNT_OF(y); i++) {
        ct_evidence_add(&evidence, y[i] = i % 7 ? ct_random_unit(&random) : 0);
        assert_near(ct_mean_at_least(&evidence, 0.05), plain_bound(y, i + 1, 0.05), 1e-11);
    }
}

TEST(the_building_block_holds_at_all_times_at_once) {
    int misses = 0, repeats = 1000;
    for (int repeat = 0; repeat < repeats; repeat++) {
        ct_random random = ct_random_start(2, (uint64_t)repeat);
        ct_evidence evidence = {};
        bool failed = false;
        for (int i = 0; i < 300 && !failed; i++) {
            ct_evidence_add(&evidence, ct_random_unit(&random) < 0.97);
            failed = ct_mean_at_least(&evidence, 0.05) > 0.97;
        }
        misses += failed;
    }
    assert_in_range(misses, 1, repeats / 20);
}

constexpr int COUNT = 150;

/* Every cell, offset and piece, by brute force. */
static ct_certificate plain_certificate(const draws *d) {
    ct_certificate best = {{0, 1}, 1};
    for (int depth = 0; depth < 36; depth++) {
        double size = ldexp(1, -depth), from = floor(d->best.theta / size) * size;
        double delta = 0.05 * size / (depth + 1) / (depth + 2) / 3, least[COUNT], room[COUNT],
               y[COUNT];
        for (size_t i = 0; i < COUNT; i++) {
            least[i] = room[i] = 1;
            const ct_curve *curve = d->curves[i];
            for (size_t p = ct_curve_find(curve, from);
                 p <= ct_curve_find(curve, nextafter(from + size, 0)); p++) {
                least[i] = fmin(least[i], curve->pieces.items[p].value);
                room[i] = fmin(room[i], 1 - curve->pieces.items[p].value);
            }
        }
        best.mean.low = fmax(best.mean.low, plain_bound(least, COUNT, delta));
        best.mean.high = fmin(best.mean.high, 1 - plain_bound(room, COUNT, delta));
        double regret = 0;
        for (size_t step = 0; step < d->overlay.step_count; step++) {
            for (size_t i = 0; i < COUNT; i++)
                y[i] = 1 + least[i] - ct_curve_at(d->curves[i], d->overlay.steps[step].from);
            regret = fmax(regret, 1 - plain_bound(y, COUNT, delta));
        }
        best.regret = fmin(best.regret, regret);
    }
    best.regret = fmin(best.regret, 1 - best.mean.low);
    return best;
}

TEST(the_certificate_is_the_brute_force_one) {
    const char *names[] = {"two peaks", "two-point scores", "one instance 90%"};
    for (size_t n = 0; n < CT_COUNT_OF(names); n++) {
        source pool = source_make(names[n], 20);
        draws d;
        draws_make(&d, &pool, COUNT, false, 1);
        ct_certificate fast, plain = plain_certificate(&d);
        assert_ok(ct_certify(&d.sample, (ct_interval){0, 1}, 0.05, d.best, d.best, &fast));
        assert_true(fast.mean.low <= plain.mean.low && fast.mean.high >= plain.mean.high);
        assert_near(fast.mean.low, plain.mean.low, 2e-6);
        assert_near(fast.mean.high, plain.mean.high, 2e-6);
        /* The fast one tries fewer cells and offsets, so it may be a little wider. */
        assert_true(fast.regret >= plain.regret);
        assert_near(fast.regret, plain.regret, 0.05 * plain.regret);
        draws_free(&d);
        source_free(&pool);
    }
}

TEST(the_certificate_covers_and_a_wrong_one_is_caught) {
    const char *names[] = {"random", "narrow peak", HARD_SOURCES};
    const size_t counts[] = {1, 2, 12, 80};
    double wrong = 0;
    for (size_t n = 0; n < CT_COUNT_OF(names); n++) {
        source pool = source_make(names[n], 500);
        for (size_t c = 0; c < 2 * CT_COUNT_OF(counts); c++) {
            failures failed = simulate_coverage(&pool, counts[c / 2], c % 2, 100);
            assert_true(failed.any <= 0.05 && failed.worst_case <= 0.05);
            wrong = fmax(wrong, failed.ignoring_the_choice);
        }
        source_free(&pool);
    }
    assert_true(wrong > 0.15);
}

TEST(the_recommendation_beats_the_best_piece_and_respects_shapes) {
    const char *names[] = {"random", SHAPED_SOURCES};
    for (size_t n = 0; n < CT_COUNT_OF(names); n++) {
        source pool = source_make(names[n], 4000);
        double regrets[2];
        simulate_regrets(&pool, 30, 200, nullptr, regrets);
        assert_true(regrets[1] <= (n ? 1.6 : 0.7) * regrets[0]);
        source_free(&pool);
    }
}

static double weighted_sum(const ct_reweighting *r, int weighting, size_t step) {
    double sum = 0;
    for (size_t i = 0; i < r->sample->count; i++)
        if (ct_fold_of(r, i) != r->fold)
            sum += r->weights[r->groups[i]][weighting] *
                   ct_curve_at(r->overlay->curves[i], r->overlay->steps[step].from);
    return sum;
}

static void check_winners(const ct_reweighting *r) {
    enum { TRIED = 8 };
    ct_stretch winners[TRIED];
    ct_find_winners(r, TRIED, winners);
    for (int k = 0; k < TRIED; k++) {
        double most = 0, found = 0;
        for (size_t step = 0; step < r->overlay->step_count; step++)
            most = fmax(most, weighted_sum(r, k, step));
        for (int w = k > 0; w < (k ? TRIED : 1); w++)
            found = fmax(found, weighted_sum(r, k, winners[w].first));
        assert_near(found, most, 1e-9);
        assert_near(winners[k].height,
                    weighted_sum(r, 0, winners[k].first) - weighted_sum(r, 0, winners[0].first),
                    1e-9);
    }
}

TEST(skipping_blocks_loses_no_winner) {
    const char *names[] = {"random", "two peaks", "pure noise"};
    for (size_t n = 0; n < CT_COUNT_OF(names); n++) {
        source pool = source_make(names[n], 300);
        for (uint64_t seed = 0; seed < 12; seed++) {
            draws d;
            ct_reweighting r;
            draws_make(&d, &pool, 2 + 4 * seed, false, seed);
            assert_ok(ct_reweighting_start(&r, &d.sample, seed));
            ct_reweighting_take(&r, 0);
            assert_true(n > 0 || r.block_count > 1);
            for (r.fold = CT_NO_FOLD; r.fold < 2; r.fold++)
                check_winners(&r);
            ct_reweighting_free(&r);
            draws_free(&d);
        }
        source_free(&pool);
    }
}

TEST(cross_validation_finds_no_gain_in_noise) {
    source pool = source_make("pure noise", 4000);
    ct_paired held_out = {}, in_sample = {};
    for (uint64_t seed = 0; seed < 100; seed++) {
        draws d;
        uint8_t folds[30];
        ct_recommendation recommendation;
        draws_make(&d, &pool, 30, false, seed);
        assert_ok(ct_recommend(&d.sample, seed, folds, &recommendation));
        for (size_t i = 0; i < 30; i++) {
            ct_paired_add(&held_out,
                          ct_sample_value(&d.sample, i, recommendation.without_fold[folds[i]]));
            ct_paired_add(&in_sample, ct_sample_value(&d.sample, i, d.best));
        }
        draws_free(&d);
    }
    assert_near(held_out.mean, 0.5, 0.04);
    assert_true(in_sample.mean > 0.7);
    source_free(&pool);
}

TEST(known_answers) {
    ct_richness pairs = {19900, NAN};
    assert_exactly(ct_worst_case_count(pairs, 0.05, 0.05), 23577);
    assert_exactly(ct_pseudo_dimension_at_most(pairs), 18);
    assert_near(2 * ct_worst_case_epsilon(pairs, 1000, 0.05), 0.453, 5e-4);
    assert_near(ct_worst_case_epsilon((ct_richness){NAN, 10}, 1000, 0.05),
                sqrt(20 * log(100 * M_E) / 1000) + sqrt(log(40) / 2000), 1e-15);
    assert_near(ct_sign_test(&(ct_paired){.wins = 9, .ties = 5, .losses = 1}), 22.0 / 1024, 1e-15);
    assert_exactly(ct_sign_test(&(ct_paired){.ties = 3}), 1);
}

TEST(bounds_are_rounded_outward_at_every_scale) {
    assert_exactly(ct_round_up(0.1234561, 1), 0.123457);
    assert_exactly(ct_round_down(0.1234569, 1), 0.123456);
    assert_exactly(ct_round_up(123456101, 1e9), 123457000);
    assert_exactly(ct_round_down(-123456101, 1e9), -123457000);
}

RUN_TESTS(cmocka_unit_test(bounds_are_rounded_outward_at_every_scale),
          cmocka_unit_test(the_building_block_follows_its_formula),
          cmocka_unit_test(the_building_block_holds_at_all_times_at_once),
          cmocka_unit_test(the_certificate_is_the_brute_force_one),
          cmocka_unit_test(the_certificate_covers_and_a_wrong_one_is_caught),
          cmocka_unit_test(the_recommendation_beats_the_best_piece_and_respects_shapes),
          cmocka_unit_test(cross_validation_finds_no_gain_in_noise),
          cmocka_unit_test(skipping_blocks_loses_no_winner), cmocka_unit_test(known_answers))
