/* Items in order. A single run sorts them exactly. A curve sorts them once for a whole window of θ,
 * by the most that each scores in it. Only a few items after the first usable one can then be first
 * anywhere in the window, so each step looks at those alone. */
#include "base/sort.h"
#include "curve/curve.h"
#include "trace/tracer.h"

/* Looking at this many items costs about as much as sorting one. */
constexpr int LOOKS_A_SORTED_ITEM = 4;

struct ct_order {
    ct_tracer *tracer;
    ct_scores scores;
    uint32_t *sorted;
    double *keys; /* by item: its ceiling in the window, negated */
    uint64_t *work;
    uint8_t *returned;
    size_t head, run;
    double from, to; /* the window, squashed */
    double end, doubt;
    size_t looks; /* at items that were not first, in this window */
    /* The candidates of one step. */
    double *numbers;
    uint32_t *ids;
};

/* A rough score divided by 1 + |θ|, so that it is linear in the squashed θ, and finite at infinity.
 */
static inline double height(const ct_order *order, size_t item, double squashed) {
    return (1 - fabs(squashed)) * order->scores.x[item] + squashed * order->scores.y[item];
}

static bool comes_before(void *context, uint32_t p, uint32_t q) {
    const ct_order *order = context;
    if (ct_tracing(order->tracer))
        return order->keys[p] < order->keys[q];
    if (order->scores.x[p] == -INFINITY || order->scores.x[q] == -INFINITY)
        return order->scores.x[p] > order->scores.x[q];
    return ct_scores_before(&order->scores, ct_scores_at(&order->scores, p),
                            ct_scores_at(&order->scores, q), order->tracer->theta, p < q);
}

static void sort_for_window(ct_order *order, double width) {
    ct_tracer *tracer = order->tracer;
    size_t count = order->scores.count;
    order->from = ct_squash(tracer->theta);
    order->to = fmin(order->from + width, order->from < 0 ? 0 : 1);
    order->end =
        order->to < 1 ? fmax(ct_unsquash(order->to), nextafter(tracer->theta, INFINITY)) : INFINITY;
    order->doubt = order->scores.x_error + order->scores.y_error;
    order->looks = 0;
    /* Items with no weight lie far out. They go next to the others, or the keys would tell nothing.
     */
    double least = 0, most = 0;
    for (size_t i = 0; i < count; i++) {
        if (ct_tracer_halts_at(tracer, i))
            return;
        order->keys[i] = -CT_MAX(height(order, i, order->from), height(order, i, order->to));
        least = fabs(order->scores.x[i]) < 1e300 ? CT_MIN(least, order->keys[i]) : least;
        most = fabs(order->scores.x[i]) < 1e300 ? CT_MAX(most, order->keys[i]) : most;
    }
    for (size_t i = 0; i < count && !ct_tracer_halts_at(tracer, i); i++)
        if (fabs(order->scores.x[i]) >= 1e300)
            order->keys[i] =
                order->scores.x[i] > 0 ? least - 4 * order->doubt : most + 4 * order->doubt;
    ct_tracer_sort(tracer, &(ct_sorting){order->keys, order->doubt, comes_before, order},
                   order->sorted, count, order->work);
}

/* A wide window needs few sorts, and a narrow one few looks. The width follows the balance. But
 * each window costs a run, so one in which no choice changed is never too wide. */
static void steer_window(ct_tracer *tracer, size_t count, bool costly) {
    bool unchanged = tracer->runs == tracer->window_run + 1 && tracer->theta >= tracer->window_end;
    if (tracer->window == 0)
        tracer->window = 0.35 / sqrt((double)count + 1);
    else if (tracer->runs != tracer->window_run)
        tracer->window *= costly && !unchanged ? 0.7 : 1.4;
    tracer->window = fmin(fmax(tracer->window, 1e-6), 0.25);
    tracer->window_run = tracer->runs;
}

static void start_run(ct_order *order) {
    ct_tracer *tracer = order->tracer;
    size_t count = order->scores.count, fair_looks = LOOKS_A_SORTED_ITEM * count + 64;
    order->run = tracer->runs;
    order->head = 0;
    for (size_t i = 0; i < count; i++)
        order->returned[i] = order->scores.x[i] == -INFINITY;
    bool crowded = order->looks > 2 * fair_looks;
    if (crowded || tracer->theta >= order->end) {
        steer_window(tracer, count, order->looks > fair_looks);
        sort_for_window(order, ct_tracing(tracer) ? tracer->window : 0);
        tracer->window_end = order->end;
    }
}

ct_order *ct_order_new(ct_tracer *tracer, ct_form form, const double *a, const double *b,
                       size_t count) {
    ct_order *order = CT_SCRATCH(tracer, ct_order, 1);
    size_t room = count >> 32 ? SIZE_MAX : count, candidates = ct_tracing(tracer) ? room : 0;
    double *rough = ct_scratch_unset(tracer, form == CT_LINE ? 0 : room, 2 * sizeof(double));
    if (!order || !rough)
        return nullptr;
    *order = (ct_order){tracer,
                        .sorted = CT_SCRATCH(tracer, uint32_t, room),
                        .keys = CT_SCRATCH(tracer, double, room),
                        .work = ct_scratch_unset(tracer, room, 2 * sizeof(uint64_t)),
                        .returned = CT_SCRATCH(tracer, uint8_t, room),
                        .numbers = ct_scratch_unset(tracer, candidates, 4 * sizeof(double)),
                        .ids = CT_SCRATCH(tracer, uint32_t, candidates),
                        .end = -INFINITY};
    if (!ct_tracer_failed(tracer) && !ct_scores_start(&order->scores, form, a, b, count, rough,
                                                      rough + (form == CT_LINE ? 0 : count)))
        ct_fail_on_score(tracer);
    if (ct_tracer_failed(tracer))
        return nullptr;
    /* An order that is made anew for each run steers the width by the runs so far. */
    order->looks = tracer->order_looks;
    start_run(order);
    return ct_tracer_failed(tracer) ? nullptr : order;
}

static size_t choose_in_window(ct_order *order, ct_usable usable, const void *user) {
    size_t count = order->scores.count, found = 0, at = order->head;
    double *a = order->numbers, *b = a + count, *x = b + count, *y = x + count, floor = -INFINITY;
    for (; at < count && -order->keys[order->sorted[at]] >= floor; at++) {
        uint32_t item = order->sorted[at];
        if (at > order->head && (order->returned[item] || (usable && !usable(item, user))))
            continue;
        ct_item_score score = ct_scores_at(&order->scores, item);
        a[found] = score.a, b[found] = score.b, x[found] = score.x, y[found] = score.y;
        order->ids[found++] = item;
        double lowest = fabs(score.x) >= 1e300 ? -order->keys[item]
                                               : CT_MIN(height(order, item, order->from),
                                                        height(order, item, order->to));
        floor = CT_MAX(floor, lowest - order->doubt);
    }
    order->tracer->order_looks = order->looks += at - order->head - 1;
    if (ct_tracer_halts(order->tracer, at - order->head))
        return CT_NONE;
    ct_scores candidates = {order->scores.form,    found,     a, b, x, y, order->scores.x_error,
                            order->scores.y_error, order->ids};
    return ct_choose(order->tracer, &candidates, count, order->end);
}

size_t ct_order_next(ct_order *order, ct_usable usable, const void *user) {
    if (!order)
        return CT_NONE;
    ct_tracer *tracer = order->tracer;
    size_t count = order->scores.count, item;
    tracer->unsaved_state = true;
    if (order->run != tracer->runs)
        start_run(order);
    if (!ct_replay(tracer, count, &item)) {
        size_t head = order->head;
        const uint32_t *sorted = order->sorted;
        while (head < count &&
               ((usable && !usable(sorted[head], user)) || order->returned[sorted[head]]))
            if (ct_tracer_halts_at(tracer, head++))
                return CT_NONE;
        order->head = head;
        if (head == count)
            item = ct_log_choice(tracer, count, CT_NONE, INFINITY);
        else
            item = ct_tracing(tracer) ? choose_in_window(order, usable, user) : sorted[head];
    }
    if (item != CT_NONE)
        order->returned[item] = true;
    return item;
}
