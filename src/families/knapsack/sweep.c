/* The order among the items that all fit does not matter. So the sweep follows only the first item
 * that does not fit, the pivot, and the few items that are taken after it. */
#include "base/sum.h"
#include "curve/curve.h"
#include "families/knapsack/knapsack.h"
#include "trace/tournament.h"

/* Past these counts one sort is cheaper. A large instance is allowed more moves. */
constexpr int MOST_MOVES = 16;
constexpr int MOST_PICKS = 8;

typedef struct pick {
    size_t item;
    double until; /* this pick, or an earlier one, changes there */
} pick;

/* Items are numbered by size, so that those that fit a given room are the first so many. */
typedef struct sweep {
    size_t count, pivot;
    double theta, end;
    int64_t *units;
    __int128 room; /* left by the items before the pivot and in the tail */
    ct_sum total;  /* of those, and of the items that take no room */
    ct_scores all;
    /* The items after the pivot; and those before it, negated, so that their last comes first. */
    ct_tournament after, before;
    double *after_x, *before_x;
    uint64_t *after_bits;
    pick *tail; /* the items taken after the pivot */
    size_t tail_count;
    double *picked_x; /* as `before_x`, for a stretch of the tail */
    ct_tracer sorter; /* for the order at one θ */
} sweep;

static bool start(sweep *s, const ct_items *k, ct_tracer *tracer) {
    size_t room = k->columns[CT_SIZES].count;
    uint32_t *by_size = ct_rank(tracer, k->columns[CT_SIZES].items, room, false);
    double *values = ct_scratch_unset(tracer, room, 8 * sizeof(double));
    s->units = CT_SCRATCH(tracer, int64_t, room);
    s->tail = CT_SCRATCH(tracer, pick, room);
    s->after_bits = ct_scratch(tracer, room / 64 + 1, sizeof(uint64_t));
    if (ct_tracer_failed(tracer))
        return false;
    double *sizes = values + room, *x = sizes + room, *y = x + room, *negated_y = y + room;
    s->after_x = negated_y + room;
    s->before_x = s->after_x + room;
    s->picked_x = s->before_x + room;
    for (size_t i = 0; i < room; i++) {
        uint32_t item = by_size[i];
        if (k->columns[CT_SIZES].items[item] == 0)
            ct_sum_add(&s->total, k->columns[CT_VALUES].items[item]);
        else if (k->columns[CT_VALUES].items[item] > 0 && k->units[item] <= k->capacity_units) {
            values[s->count] = k->columns[CT_VALUES].items[item];
            sizes[s->count] = k->columns[CT_SIZES].items[item];
            s->units[s->count++] = k->units[item];
        }
    }
    ct_scores_start(&s->all, CT_POWER, values, sizes, s->count, x, y);
    ct_scores before, after = s->all;
    ct_scores_start(&before, CT_NEGATED_POWER, values, sizes, s->count, s->before_x, negated_y);
    after.x = s->after_x;
    for (size_t i = 0; i < s->count; i++)
        s->before_x[i] = s->after_x[i] = -INFINITY;
    s->room = k->capacity_units;
    return ct_tournament_start(&s->after, &after, tracer) &&
           ct_tournament_start(&s->before, &before, tracer);
}

static void add_after(sweep *s, size_t item) {
    s->after_x[item] = s->all.x[item];
    s->after_bits[item / 64] |= (uint64_t)1 << item % 64;
    ct_tournament_changed(&s->after, item);
}

static void remove_after(sweep *s, size_t item) {
    s->after_x[item] = -INFINITY;
    s->after_bits[item / 64] &= ~((uint64_t)1 << item % 64);
    ct_tournament_changed(&s->after, item);
}

/* The largest item after the pivot among the first `count`, or CT_NONE. */
static size_t last_after(const sweep *s, size_t count) {
    size_t word = count / 64;
    uint64_t bits = s->after_bits[word] & (((uint64_t)1 << count % 64) - 1);
    while (!bits && word)
        bits = s->after_bits[--word];
    return bits ? 64 * word + 63 - (size_t)__builtin_clzll(bits) : CT_NONE;
}

static void put_before(sweep *s, size_t item) {
    remove_after(s, item);
    s->before_x[item] = -s->all.x[item];
    ct_tournament_changed(&s->before, item);
    s->room -= s->units[item];
    ct_sum_add(&s->total, s->all.a[item]);
}

static void put_after(sweep *s, size_t item) {
    if (s->before_x[item] != -INFINITY) {
        s->room += s->units[item];
        ct_sum_add(&s->total, -s->all.a[item]);
        s->before_x[item] = -INFINITY;
        ct_tournament_changed(&s->before, item);
    }
    add_after(s, item);
}

static void make_pivot(sweep *s, size_t item) {
    s->pivot = item;
    if (item != CT_NONE) {
        put_after(s, item);
        remove_after(s, item);
    }
}

static ct_order *sort_smallest(sweep *s, size_t count) {
    if (ct_tracer_failed(&s->sorter))
        return nullptr;
    ct_tracer_start(&s->sorter, s->theta);
    return ct_order_new(&s->sorter, CT_POWER, s->all.a, s->all.b, count);
}

/* The plain greedy, up to the first item that does not fit. */
static void find_pivot_afresh(sweep *s) {
    for (size_t item = 0; item < s->count; item++)
        put_after(s, item);
    ct_order *order = sort_smallest(s, s->count);
    size_t item;
    while ((item = ct_order_next(order, nullptr, nullptr)) != CT_NONE && s->units[item] <= s->room)
        put_before(s, item);
    make_pivot(s, item);
}

/* What overtakes this among negated scores, falls behind the item. */
static ct_item_score negated(const sweep *s, size_t item) {
    ct_item_score own = ct_scores_at(&s->all, item);
    return (ct_item_score){own.a, own.b, -own.x, -own.y};
}

/* Moves the pivot along the order until it is the first that does not fit. Says whether it moved.
 */
static bool rebalance(sweep *s) {
    size_t old = s->pivot;
    while (s->room < 0) {
        size_t last = ct_tournament_first(&s->before, s->count, s->theta);
        put_after(s, s->pivot);
        make_pivot(s, last);
    }
    while (s->units[s->pivot] <= s->room) {
        put_before(s, s->pivot);
        make_pivot(s, ct_tournament_first(&s->after, s->count, s->theta));
    }
    return s->pivot != old;
}

/* Moves every item that has crossed the pivot to its new side. Returns the θ of the next to cross.
 */
static double follow_pivot(sweep *s) {
    for (size_t moves = 0;; moves++) {
        if (moves == MOST_MOVES + s->count / 128)
            find_pivot_afresh(s);
        if (s->pivot == CT_NONE)
            return s->end;
        double until = s->end;
        size_t rising = ct_tournament_overtaker(&s->after, s->count, s->theta,
                                                ct_scores_at(&s->all, s->pivot), &until);
        size_t falling =
            ct_tournament_overtaker(&s->before, s->count, s->theta, negated(s, s->pivot), &until);
        if (until > s->theta && !rebalance(s))
            return until;
        if (until <= s->theta && falling != CT_NONE)
            put_after(s, falling);
        else if (until <= s->theta)
            put_before(s, rising);
    }
}

static size_t count_fitting(const sweep *s, size_t among, int64_t room) {
    size_t low = 0;
    while (low < among) {
        size_t middle = low + (among - low) / 2;
        if (s->units[middle] <= room)
            low = middle + 1;
        else
            among = middle;
    }
    return low;
}

static bool all_fit(const sweep *s, size_t count, int64_t room) {
    while (room >= 0 && (count = last_after(s, count)) != CT_NONE)
        room -= s->units[count];
    return room >= 0;
}

/* Puts back the items of the tail from the first whose choice ends by `theta`. */
static void unwind_tail(sweep *s, double theta) {
    while (s->tail_count && s->tail[s->tail_count - 1].until <= theta) {
        size_t item = s->tail[--s->tail_count].item;
        add_after(s, item);
        s->room += s->units[item];
        ct_sum_add(&s->total, -s->all.a[item]);
    }
}

static void add_to_tail(sweep *s, size_t item, double until) {
    s->tail[s->tail_count++] = (pick){item, until};
    remove_after(s, item);
    s->room -= s->units[item];
    ct_sum_add(&s->total, s->all.a[item]);
}

static bool is_after(size_t item, const void *s) {
    return ((const sweep *)s)->after_x[item] != -INFINITY;
}

/* Takes the best of the fitting items, up to the first that no longer fits. As with the pivot, only
 * their side of that one matters. */
static double add_stretch(sweep *s, size_t fitting, double until) {
    ct_scores picked = s->before.scores;
    picked.count = fitting;
    picked.x = s->picked_x;
    for (size_t item = 0; item < picked.count; item++)
        s->picked_x[item] = -INFINITY;
    ct_order *order = sort_smallest(s, fitting);
    size_t first = s->tail_count, item;
    while ((item = ct_order_next(order, is_after, s)) != CT_NONE && s->units[item] <= s->room) {
        add_to_tail(s, item, until);
        s->picked_x[item] = -s->all.x[item];
    }
    if (item != CT_NONE) {
        ct_tournament_overtaker(&s->after, fitting, s->theta, ct_scores_at(&s->all, item), &until);
        ct_scores_overtaker(&picked, negated(s, item), &until);
    }
    while (first < s->tail_count)
        s->tail[first++].until = until;
    return until;
}

/* Fills the room after the pivot, which stays until `until`. Returns the θ of the next change. */
static double extend_tail(sweep *s, double until) {
    size_t fitting = s->count;
    if (s->tail_count)
        until = s->tail[s->tail_count - 1].until;
    for (;;) {
        fitting = count_fitting(s, fitting, (int64_t)s->room);
        if (all_fit(s, fitting, (int64_t)s->room) || ct_tracer_failed(&s->sorter))
            break;
        if (MOST_PICKS * s->units[last_after(s, fitting)] < (int64_t)s->room) {
            until = add_stretch(s, fitting, until);
            continue;
        }
        size_t item = ct_tournament_first(&s->after, fitting, s->theta);
        ct_tournament_overtaker(&s->after, fitting, s->theta, ct_scores_at(&s->all, item), &until);
        add_to_tail(s, item, until);
    }
    for (size_t item = fitting; (item = last_after(s, item)) != CT_NONE;)
        add_to_tail(s, item, until);
    return until;
}

static ct_status follow_changes(sweep *s, ct_tracer *tracer, ct_curve *curve) {
    find_pivot_afresh(s);
    if (ct_tracer_failed(&s->sorter))
        return (tracer->failure = s->sorter.failure).status;
    for (double pivot_until = s->theta; s->theta < s->end;) {
        unwind_tail(s, s->theta);
        if (pivot_until <= s->theta)
            pivot_until = follow_pivot(s);
        double until = extend_tail(s, pivot_until);
        if (ct_tracer_failed(&s->sorter))
            return (tracer->failure = s->sorter.failure).status;
        CT_TRY(ct_curve_append_sum(curve, s->theta, &s->total, 1, false));
        if (ct_tracer_stopped(tracer, s->theta = until))
            return CT_STOPPED;
    }
    return CT_OK;
}

ct_status ct_knapsack_sweep(const void *instance, ct_tracer *tracer, double end, ct_curve *curve) {
    sweep s = {.theta = ct_tracer_theta(tracer), .end = end, .sorter.stop = tracer->stop};
    ct_status status =
        start(&s, instance, tracer) ? follow_changes(&s, tracer, curve) : CT_NO_MEMORY;
    ct_tracer_free(&s.sorter);
    return status;
}
