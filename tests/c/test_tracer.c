/* Each of the tracer's calls sorts the same scores; all must give the curve of the exact order. */
#include "check.h"
#include "drive.h"
#include "trace/crossing.h"

constexpr int MOST = 40;
constexpr int TAKEN = 9;
typedef enum method {
    BY_BEST,
    BY_LESS,
    BY_QUEUE,
    BY_ORDER,
    PEEKING,
    RANDOM_VALUE,
    RANDOM_PATH,
    BAD_SCORE
} method;

typedef struct scores {
    ct_form form;
    method how;
    size_t count;
    double a[MOST], b[MOST];
} scores;

static size_t best_by_less(const scores *s, ct_tracer *tracer, const double *a) {
    size_t best = 0;
    for (size_t i = 1; i < s->count; i++)
        best = ct_less(tracer, s->form, a[best], s->b[best], a[i], s->b[i]) ? i : best;
    return a[best] == -INFINITY ? CT_NONE : best;
}

/* The first few items, as the digits of one number. */
static double spell_order(const void *instance, ct_tracer *tracer, ct_solution *solution) {
    (void)solution;
    static size_t calls;
    const scores *s = instance;
    double a[MOST], digits = 0;
    memcpy(a, s->a, sizeof a);
    a[0] = s->how == BAD_SCORE ? NAN : a[0];
    ct_queue *queue = s->how == BY_QUEUE ? ct_queue_new(tracer, s->form, s->count) : nullptr;
    ct_order *order =
        s->how == BY_ORDER ? ct_order_new(tracer, s->form, s->a, s->b, s->count) : nullptr;
    for (size_t i = 0; queue && i < 2 * s->count; i++)
        ct_queue_set(queue, i / 2, i % 2 ? a[i / 2] : (double)i, s->b[i / 2]);
    size_t count = s->count - (s->how == RANDOM_PATH ? calls++ % 2 : 0);
    for (int place = 0; place < TAKEN; place++) {
        size_t item = queue               ? ct_queue_pop(queue)
                      : order             ? ct_order_next(order, nullptr, nullptr)
                      : s->how == BY_LESS ? best_by_less(s, tracer, a)
                                          : ct_best(tracer, s->form, a, s->b, count);
        if (item == CT_NONE)
            break;
        a[item] = -INFINITY;
        digits = digits * (MOST + 1) + (double)item + 1;
    }
    return digits + (s->how == PEEKING        ? ct_tracer_theta(tracer)
                     : s->how == RANDOM_VALUE ? (double)calls++
                                              : 0);
}

static ct_status no_reader(ct_input *input, const ct_value *options, void **instance) {
    (void)options, (void)instance;
    return ct_input_fail(input, "these scores are never read from a file");
}

static const ct_family spelling = {CT_FAMILY_ABI, "spelling", CT_MAXIMISE, -3,
                                   INFINITY,      1,          no_reader,   spell_order};

static double plain_spelling(const scores *s, double theta) {
    bool taken[MOST] = {};
    double digits = 0;
    for (int place = 0; place < TAKEN; place++) {
        size_t best = CT_NONE;
        for (size_t i = 0; i < s->count; i++) {
            if (taken[i] || s->a[i] == -INFINITY)
                continue;
            int sign = best == CT_NONE ? 0
                                       : (s->form == CT_LINE ? ct_line_compare : ct_power_compare)(
                                             s->a[i], s->b[i], s->a[best], s->b[best], theta);
            best = best == CT_NONE || sign == (s->form == CT_NEGATED_POWER ? -1 : 1) ? i : best;
        }
        if (best == CT_NONE)
            break;
        taken[best] = true;
        digits = digits * (MOST + 1) + (double)best + 1;
    }
    return digits;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static ct_curve *all_pairs(const scores *s) {
    double thetas[MOST * MOST] = {spelling.theta_low};
    size_t count = 1;
    for (size_t i = 0; i < s->count; i++) {
        for (size_t j = 0; j < i; j++) {
            if (s->b[i] == s->b[j] ||
                fmin(s->a[i], s->a[j]) <= (s->form == CT_LINE ? -INFINITY : 0))
                continue;
            thetas[count] = (s->form == CT_LINE ? ct_line_crossing : ct_power_crossing)(
                s->a[i], s->b[i], s->a[j], s->b[j]);
            count += thetas[count] > spelling.theta_low;
        }
    }
    qsort(thetas, count, sizeof *thetas, ascending);
    ct_curve *curve = ct_curve_new(INFINITY);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || thetas[i] != thetas[i - 1])
            assert_ok(ct_curve_append(curve, thetas[i], plain_spelling(s, thetas[i])));
    return curve;
}

static scores draw(uint64_t round) {
    ct_random random = ct_random_start(31, round);
    scores s = {(ct_form)(round % 3), BY_BEST, 1 + ct_random_below(&random, MOST)};
    for (size_t i = 0; i < s.count; i++) {
        double small = (double)ct_random_below(&random, 7), any = ct_random_unit(&random);
        double weights[] = {small, any, 68769808387 + small,
                            small ? exp(200 * any - 100) : -INFINITY};
        s.a[i] = weights[round / 3 % 4];
        s.b[i] = round / 12 % 2 ? 1 + (double)ct_random_below(&random, 6)
                                : 1 + 1e-3 * ct_random_unit(&random);
    }
    return s;
}

TEST(every_call_gives_the_all_pairs_curve) {
    driver d;
    driver_start(&d, &spelling);
    for (uint64_t round = 0; round < 720; round++) {
        scores s = draw(round);
        ct_curve *expected = all_pairs(&s);
        for (s.how = BY_BEST; s.how <= BY_ORDER; s.how++)
            assert_same_curve(driver_curve(&d, &s), expected);
        ct_curve_free(expected);
    }
    driver_free(&d);
}

/* Ties, or one huge score, keep an order's steps long however narrow its window is. */
TEST(scores_that_look_alike_take_few_runs) {
    driver d;
    driver_start(&d, &spelling);
    for (int outlier = 0; outlier < 2; outlier++) {
        scores s = {CT_LINE, BY_ORDER, MOST};
        for (size_t i = 0; i < s.count; i++)
            s.a[i] = outlier ? (double)i : 1, s.b[i] = outlier && i == 0 ? 1e40 : 1;
        size_t before = d.worker.tracer.runs;
        ct_curve *expected = all_pairs(&s);
        assert_same_curve(driver_curve(&d, &s), expected);
        assert_in_range(d.worker.tracer.runs - before, 1, 50);
        ct_curve_free(expected);
    }
    driver_free(&d);
}

TEST(a_heuristic_that_cheats_is_refused) {
    const char *causes[] = {[PEEKING] = "behind the tracer's back",
                            [RANDOM_VALUE] = "is random",
                            [RANDOM_PATH] = "is random",
                            [BAD_SCORE] = "bad score"};
    driver d;
    driver_start(&d, &spelling);
    scores s = draw(16);
    for (s.how = PEEKING; s.how <= BAD_SCORE; s.how++) {
        assert_int_equal(ct_evaluate_curve(&d.worker, &s, nullptr, (ct_axis){0, 5}, &d.error),
                         CT_BAD_INPUT);
        assert_non_null(strstr(d.error.message, causes[s.how]));
    }
    driver_free(&d);
}

RUN_TESTS(cmocka_unit_test(every_call_gives_the_all_pairs_curve),
          cmocka_unit_test(scores_that_look_alike_take_few_runs),
          cmocka_unit_test(a_heuristic_that_cheats_is_refused))
