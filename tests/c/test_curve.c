#include "check.h"
#include "trace/crossing.h"
#include <mpfr.h>
#include <stdio.h>

TEST(appending_checks_and_joins) {
    ct_curve *curve = ct_curve_new(10);
    assert_ok(ct_curve_append(curve, 0, 1));
    assert_ok(ct_curve_append(curve, 1, 1));
    assert_ok(ct_curve_append(curve, 2, 5));
    assert_ok(ct_curve_append(curve, 2.5, 0));
    assert_ok(ct_curve_append(curve, 3, 5));
    assert_int_equal(ct_curve_append(curve, 3, 6), CT_BAD_USAGE);
    assert_int_equal(ct_curve_append(curve, 10, 6), CT_BAD_USAGE);
    assert_int_equal(ct_curve_append(curve, 4, NAN), CT_BAD_USAGE);
    assert_int_equal(ct_curve_count(curve), 4);
    assert_exactly(ct_curve_at(curve, 2), 5);
    assert_exactly(ct_curve_at(curve, nextafter(2, 0)), 1);
    assert_int_equal(ct_curve_best(curve, CT_MAXIMISE), 3);
    assert_int_equal(ct_curve_best(curve, CT_MINIMISE), 2);
    ct_curve_free(curve);
}

TEST(the_mean_is_pointwise_and_ignores_order) {
    enum { COUNT = 9 };
    ct_random random = ct_random_start(4, 0);
    for (int round = 0; round < 200; round++) {
        ct_curve *curves[COUNT], *reversed[COUNT], *mean, *again;
        for (int c = 0; c < COUNT; c++) {
            reversed[COUNT - 1 - c] = curves[c] = ct_curve_new(INFINITY);
            for (uint64_t from = 0; from < 40; from += 1 + ct_random_below(&random, 9))
                assert_ok(ct_curve_append(curves[c], (double)from / 8,
                                          ct_random_unit(&random) * (c % 2 ? 1e21 : 0.02)));
        }
        assert_ok(ct_curve_mean((const ct_curve **)curves, COUNT, &mean));
        assert_ok(ct_curve_mean((const ct_curve **)reversed, COUNT, &again));
        assert_same_curve(mean, again);
        for (int step = 0; step < 45; step++) {
            double total = 0;
            for (int c = 0; c < COUNT; c++)
                total += ct_curve_at(curves[c], step / 8.0);
            assert_near(ct_curve_at(mean, step / 8.0), total / COUNT, 1e-15 * total);
        }
        for (int c = 0; c < COUNT; c++)
            ct_curve_free(curves[c]);
        ct_curve_free(mean);
        ct_curve_free(again);
    }
}

TEST(a_short_theta_avoids_simple_fractions) {
    assert_exactly(ct_short_theta(0.9, 1.1), 1.01);
    assert_exactly(ct_short_theta(1.4999, 1.5001), 1.5001);
    assert_exactly(ct_short_theta(1.2e-11, 1.4e-11), 1.3e-11);
}

TEST(coinciding_crossings_are_one_number) {
    for (int k = 2; k < 60; k++) {
        for (int j = 1; j < k; j++) {
            assert_exactly(ct_power_crossing(7.0 * k, k, 7.0 * j, j), 1);
            assert_exactly(ct_power_crossing(k * k, k, j * j, j), 2);
            assert_exactly(ct_power_crossing(3.0 * k, 2 * j, k, j), 1.58496250072);
            assert_exactly(ct_power_crossing(9.0 * k, 4 * j, k, j), 1.58496250072);
            assert_exactly(ct_line_crossing(6.0 * k, j, 0, j + 5.0 * k), 1.2);
        }
    }
}

TEST(crossings_are_correctly_rounded) {
    ct_random random = ct_random_start(5, 0);
    MPFR_DECL_INIT(above, 300);
    MPFR_DECL_INIT(below, 300);
    for (int round = 0; round < 20000; round++) {
        double w = 68769808387, k = (double)(2 + ct_random_below(&random, 900));
        double other = w + ceil(pow(10, 13 * ct_random_unit(&random)));
        mpfr_set_d(above, other, MPFR_RNDN);
        mpfr_div_d(above, above, w, MPFR_RNDN);
        mpfr_log(above, above, MPFR_RNDN);
        mpfr_set_d(below, 1000, MPFR_RNDN);
        mpfr_div_d(below, below, k, MPFR_RNDN);
        mpfr_log(below, below, MPFR_RNDN);
        mpfr_div(above, above, below, MPFR_RNDN);
        char text[40];
        mpfr_snprintf(text, sizeof text, "%.11Re", above);
        assert_exactly(ct_power_crossing(other, 1000, w, k), strtod(text, nullptr));
    }
    assert_exactly(ct_power_crossing(1e300, 10, 1e-300, 1), 600);
    mpfr_free_cache();
}

RUN_TESTS(cmocka_unit_test(appending_checks_and_joins),
          cmocka_unit_test(the_mean_is_pointwise_and_ignores_order),
          cmocka_unit_test(a_short_theta_avoids_simple_fractions),
          cmocka_unit_test(coinciding_crossings_are_one_number),
          cmocka_unit_test(crossings_are_correctly_rounded))
