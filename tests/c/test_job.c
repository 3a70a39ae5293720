/* The public interface, through the shared library. */
#include "check.h"
#include <certune/certune.h>
#include <string.h>

/* A hub of weight 8 with three leaves of weight 4: the leaves win from θ = 1. */
static const double weights[] = {8, 4, 4, 4};
static const int64_t edges[] = {0, 1, 0, 2, 0, 3};
static const ct_array star[] = {{"weights", 4, .reals = weights}, {"edges", 6, .integers = edges}};

TEST(a_star_has_a_known_curve) {
    ct_job *job;
    ct_result *result;
    assert_ok(ct_job_new("tune", ct_family_find("mwis"), &job, nullptr));
    assert_ok(ct_job_add_arrays(job, "star", star, 2, nullptr));
    assert_ok(ct_job_set(job, "verbose", nullptr, nullptr));
    assert_ok(ct_job_run(job, &result, nullptr));
    assert_exactly(ct_result_number(result, "best.from"), 1);
    assert_exactly(ct_result_number(result, "best.mean"), 12);
    assert_exactly(ct_curve_at(ct_result_curve(result), 0.99), 8);
    assert_true(isnan(ct_result_number(result, "best.to")));
    assert_true(isnan(ct_result_number(result, "no.such.key")));
    char *text = ct_result_text(result);
    assert_non_null(strstr(text, "best on [1, ∞)"));
    free(text);
    ct_result_free(result);
    ct_job_free(job);
}

TEST(errors_name_their_cause) {
    ct_job *job;
    ct_result *result;
    ct_error error;
    assert_ok(ct_job_new("solve", ct_family_find("mwis"), &job, &error));
    assert_int_equal(ct_job_set(job, "thetas", "1", &error), CT_BAD_USAGE);
    assert_string_equal(error.message, "solve has no option --thetas");
    ct_array bad[] = {{"weights", 3, .reals = weights}, star[1]};
    assert_ok(ct_job_add_arrays(job, "short", bad, 2, &error));
    assert_int_equal(ct_job_run(job, &result, &error), CT_BAD_INPUT);
    assert_null(result);
    assert_string_equal(error.message, "short: edges[5] must be a whole number below 3, not 3");
    ct_job_free(job);
}

TEST(a_stopped_job_can_run_again) {
    ct_job *job;
    ct_result *result;
    assert_ok(ct_job_new("solve", ct_family_find("mwis"), &job, nullptr));
    assert_ok(ct_job_add_arrays(job, "star", star, 2, nullptr));
    ct_job_stop(job);
    assert_int_equal(ct_job_run(job, &result, nullptr), CT_STOPPED);
    assert_ok(ct_job_run(job, &result, nullptr));
    assert_exactly(ct_result_number(result, "instances.0.solution.2"), 3);
    ct_result_free(result);
    ct_job_free(job);
}

RUN_TESTS(cmocka_unit_test(a_star_has_a_known_curve), cmocka_unit_test(errors_name_their_cause),
          cmocka_unit_test(a_stopped_job_can_run_again))
