#include "base/random.h"
#include "check.h"
#include "gain_sources.h"
#include "stats/capped_mean.h"
#include "stats/verdict.h"

constexpr size_t MOST = 1001;

static size_t repeat(const double *pattern, size_t length, size_t times, double *gains) {
    for (size_t i = 0; i < length * times; i++)
        gains[i] = pattern[i % length];
    return length * times;
}

static void assert_bound(ct_capped_mean bound, double cap, double at_least, double beyond) {
    assert_exactly(bound.cap, cap);
    assert_near(bound.at_least, at_least, 5e-7);
    assert_near(bound.beyond_cap, beyond, 5e-7);
}

TEST(known_answers) {
    double gains[MOST];
    size_t count = repeat((double[]){1}, 1, 20, gains);
    assert_bound(ct_bound_capped_mean(gains, count, 1, 0.05), 1, 0.547946, 0.205672);
    count = repeat((double[]){3, 0, -2, 1, 4}, 5, 20, gains);
    assert_bound(ct_bound_capped_mean(gains, count, 5, 0.05), 5, 0.752359, 0.045007);
    gains[count++] = -50;
    assert_bound(ct_bound_capped_mean(gains, count, 5, 0.05), 50, -1.825588, 0.044572);
    count = repeat((double[]){2, -1, 0, 1, -1}, 5, 200, gains);
    assert_bound(ct_bound_capped_mean(gains, count, 0.5, 0.05), 1, 0.124681, 0.004595);
}

TEST(the_first_cap) {
    assert_exactly(ct_first_cap((double[]){0, 3, -1, NAN, 0}, 5), 4);
    assert_exactly(ct_first_cap((double[]){1, 1, 1, 1, -6}, 5), 6);
    assert_exactly(ct_first_cap((double[]){0, 0}, 2), 0);
    assert_exactly(ct_bound_capped_mean((double[]){0, 5}, 2, 0, 0.05).at_least, 0);
}

TEST(a_split_keeps_copies_together_whatever_their_order) {
    constexpr size_t COUNT = 90;
    uint64_t forward[COUNT], backward[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        forward[i] = backward[COUNT - 1 - i] = i % 60;
    ct_split first, second;
    assert_ok(ct_split_by_share(forward, COUNT, 2.0 / 3, 5, &first));
    assert_ok(ct_split_by_share(backward, COUNT, 2.0 / 3, 5, &second));
    assert_int_equal(first.distinct, 60);
    assert_int_equal(first.held_out.count, 40);
    assert_in_range(first.with_copies.count, 41, 70);
    for (size_t i = 0; i < first.held_out.count; i++) {
        uint64_t held = forward[first.held_out.items[i]];
        assert_int_equal(held, backward[second.held_out.items[i]]);
        for (size_t k = 0; k < first.searched.count; k++)
            assert_int_not_equal(held, forward[first.searched.items[k]]);
    }
    ct_split_free(&first);
    ct_split_free(&second);
}

TEST(a_test_instance_that_was_searched_on_is_not_held_out) {
    ct_split split;
    assert_ok(ct_split_at((uint64_t[]){7, 8, 8, 9, 9, 10}, 6, 2, 1, &split));
    assert_int_equal(split.searched.count, 2);
    assert_int_equal(split.held_out.count, 2);
    assert_int_equal(split.held_out.items[0] + split.held_out.items[1], 3 + 5);
    assert_int_equal(split.with_copies.count, 4);
    ct_split_free(&split);
}

static ct_verdict judge(const double *gains, const uint64_t *fingerprints, size_t count,
                        bool clocked) {
    ct_split split;
    ct_verdict verdict;
    assert_ok(ct_split_at(fingerprints, count, 10, 1, &split));
    assert_ok(ct_judge(&(ct_trial){&split, gains, 0.95, 100, clocked}, &verdict));
    ct_split_free(&split);
    return verdict;
}

TEST(statuses_and_shares_of_delta) {
    double gains[MOST];
    uint64_t fingerprints[MOST];
    for (size_t i = 0; i < MOST; i++)
        fingerprints[i] = i;
    repeat((double[]){1}, 1, MOST, gains);
    ct_verdict plain = judge(gains, fingerprints, 110, false);
    assert_int_equal(plain.status, CT_PROVED);
    assert_exactly(plain.gain_at_least, ct_bound_capped_mean(gains, 100, 2, 1 - 0.95).at_least);
    assert_near(judge(gains, fingerprints, 110, true).beyond_cap,
                1 - pow(0.2 * 0.15 * 0.05 * 0.05 / 384, 0.01), 1e-12);

    ct_verdict few = judge(gains, fingerprints, 13, false);
    assert_int_equal(few.status, CT_UNPROVED);
    /* Ten bets of 0.8 on half the cap make 25, and 3 of 13 were held out. */
    assert_exactly(few.instances_needed, 44);

    /* Copies of a loss count against the gain, and copies of a gain do not count for it. */
    for (size_t i = 110; i < 400; i++) {
        fingerprints[i] = 109;
        gains[i] = 1;
    }
    assert_exactly(judge(gains, fingerprints, 400, false).gain_at_least, plain.gain_at_least);
    repeat((double[]){-1}, 1, 291, gains + 109);
    assert_int_equal(judge(gains, fingerprints, 110, false).status, CT_PROVED);
    assert_true(judge(gains, fingerprints, 400, false).gain_at_least < 0);

    repeat((double[]){-1}, 1, MOST, gains);
    assert_int_equal(judge(gains, fingerprints, 110, false).status, CT_KEEP_DEFAULT);
    gains[50] = NAN;
    assert_non_null(judge(gains, fingerprints, 110, false).obstacle);
}

TEST(a_clock_can_pick_among_few_sizes) {
    size_t sizes = 0;
    for (size_t done = 1, last = 0; done < (size_t)1 << 40; done += done / 9 + 1) {
        size_t count = ct_count_after_clock(done);
        assert_true(count <= done && (done > 1000000 || 3 * (count + 1) > 2 * done));
        sizes += count != last;
        last = count;
    }
    assert_in_range(sizes, 50, 63);
}

TEST(the_verdict_covers_and_a_wrong_one_is_caught) {
    static const char *const sources[] = {GAIN_SOURCES};
    static const size_t counts[] = {2, 5, 30, 120};
    for (size_t k = 0; k < CT_COUNT_OF(sources); k++)
        for (size_t i = 0; i < CT_COUNT_OF(counts); i++) {
            assert_true(simulate_verdicts(sources[k], counts[i], FAIR_TRIAL, 400) <= 0.05);
            assert_true(simulate_verdicts(sources[k], counts[i], CLOCKED_TRIAL, 100) <= 0.05);
        }
    assert_true(simulate_verdicts("two-point gains", 120, REUSING_TRIAL, 400) > 0.1);
}

RUN_TESTS(cmocka_unit_test(known_answers), cmocka_unit_test(the_first_cap),
          cmocka_unit_test(a_split_keeps_copies_together_whatever_their_order),
          cmocka_unit_test(a_test_instance_that_was_searched_on_is_not_held_out),
          cmocka_unit_test(statuses_and_shares_of_delta),
          cmocka_unit_test(a_clock_can_pick_among_few_sizes),
          cmocka_unit_test(the_verdict_covers_and_a_wrong_one_is_caught))
