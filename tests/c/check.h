/* cmocka, and the assertions that it lacks. */
#ifndef CHECK_H
#define CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "curve/curve.h"
#include <cmocka.h>

#define TEST(name) static void name(void **)

#define RUN_TESTS(...)                                                                             \
    int main(void) {                                                                               \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        return cmocka_run_group_tests(tests, nullptr, nullptr);                                    \
    }

#define assert_ok(call) assert_int_equal(call, CT_OK)

#define assert_near(actual, expected, tolerance)                                                   \
    do {                                                                                           \
        double actual_value = (actual), expected_value = (expected);                               \
        if (actual_value != expected_value &&                                                      \
            !(fabs(actual_value - expected_value) <= (tolerance)))                                 \
            fail_msg("%s is %.17g, not %.17g", #actual, actual_value, expected_value);             \
    } while (0)

#define assert_exactly(actual, expected) assert_near(actual, expected, 0)

static inline void assert_same_curve(const ct_curve *actual, const ct_curve *expected) {
    for (size_t i = 0; i < CT_MIN(actual->pieces.count, expected->pieces.count); i++) {
        assert_exactly(actual->pieces.items[i].from, expected->pieces.items[i].from);
        assert_exactly(actual->pieces.items[i].value, expected->pieces.items[i].value);
    }
    assert_int_equal(actual->pieces.count, expected->pieces.count);
}

#endif
