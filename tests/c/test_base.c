#include "base/random.h"
#include "base/sort.h"
#include "base/sum.h"
#include "check.h"
#include "io/input.h"
#include <mpfr.h>

TEST(sums_are_exact_and_correctly_rounded) {
    ct_random random = ct_random_start(1, 0);
    MPFR_DECL_INIT(exact, 2400);
    for (int round = 0; round < 2000; round++) {
        ct_sum sum = {};
        mpfr_set_zero(exact, 1);
        int spread = round % 3 ? 60 : 2000;
        for (int i = 0; i < 20; i++) {
            double size = round % 2 ? ct_random_unit(&random) : 1;
            double term = ldexp(size, (int)ct_random_below(&random, (uint64_t)spread) - spread / 2);
            term = ct_random_below(&random, 2) ? term : -term;
            ct_sum_add(&sum, term);
            mpfr_add_d(exact, exact, term, MPFR_RNDN);
            assert_exactly(ct_sum_value(&sum), mpfr_get_d(exact, MPFR_RNDN));
        }
    }
}

TEST(a_small_term_survives_a_huge_one) {
    ct_sum sum = {};
    ct_sum_add(&sum, 0.02);
    ct_sum_add(&sum, 1e21);
    ct_sum_add(&sum, -1e21);
    assert_exactly(ct_sum_value(&sum), 0.02);
}

TEST(numbers_are_read_as_strtod_reads_them) {
    ct_random random = ct_random_start(2, 0);
    for (int round = 0; round < 50000; round++) {
        char text[80];
        double number, size = pow(10, (double)ct_random_below(&random, 30) - 10);
        snprintf(text, sizeof text, round % 4 ? "%.*f" : "%.*e", round % 21,
                 (ct_random_unit(&random) - 0.5) * size);
        assert_true(ct_parse_number(text, &number));
        assert_exactly(number, strtod(text, nullptr));
        assert_exactly(strtod(ct_shortest(number).text, nullptr), number);
    }
    const char *bad[] = {"", "-", ".", "1x", "0x10", "1 2", "e5", "1e", "1,5"};
    for (size_t i = 0; i < CT_COUNT_OF(bad); i++)
        assert_false(ct_parse_number(bad[i], &(double){}));
}

TEST(short_digits_are_read_without_a_loop) {
    for (uint32_t number = 0; number < 10000000; number += 1 + number / 100) {
        char text[32] = {};
        int length = snprintf(text, sizeof text, "%u", number);
        text[length] = " \t:\xc3/"[number % 6];
        uint32_t read;
        assert_int_equal(ct_scan_short_digits(text, &read), length);
        assert_int_equal(read, number);
    }
    assert_int_equal(ct_scan_short_digits("123456789", &(uint32_t){}), 0);
}

static bool smaller(void *values, uint32_t a, uint32_t b) {
    return ((double *)values)[a] < ((double *)values)[b];
}

TEST(sorting_by_rough_keys_is_exact) {
    enum { MOST = 3000 };
    static double values[MOST], keys[MOST];
    static uint32_t order[MOST];
    static uint64_t work[2 * MOST];
    ct_random random = ct_random_start(3, 0);
    for (size_t count = 1; count < MOST; count += 1 + count / 5) {
        for (size_t i = 0; i < count; i++) {
            values[i] = (double)ct_random_below(&random, count) / 1000;
            keys[i] = values[i] + 0.002 * ct_random_unit(&random);
        }
        ct_sort_by_key(&(ct_sorting){keys, 0.002, smaller, values}, order, count, work);
        for (size_t i = 1; i < count; i++)
            assert_true(values[order[i - 1]] <= values[order[i]] && order[i - 1] != order[i]);
    }
}

TEST(every_order_is_as_likely) {
    int firsts[4] = {};
    for (uint64_t seed = 0; seed < 8000; seed++) {
        uint32_t order[4];
        ct_random random = ct_random_start(seed, 0);
        ct_random_order(&random, order, 4);
        assert_int_equal(1 << order[0] | 1 << order[1] | 1 << order[2] | 1 << order[3], 15);
        firsts[order[0]]++;
    }
    for (int i = 0; i < 4; i++)
        assert_in_range(firsts[i], 1850, 2150);
}

RUN_TESTS(cmocka_unit_test(sums_are_exact_and_correctly_rounded),
          cmocka_unit_test(a_small_term_survives_a_huge_one),
          cmocka_unit_test(numbers_are_read_as_strtod_reads_them),
          cmocka_unit_test(short_digits_are_read_without_a_loop),
          cmocka_unit_test(sorting_by_rough_keys_is_exact),
          cmocka_unit_test(every_order_is_as_likely))
