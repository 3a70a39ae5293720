#include "report/page_data.h"

#include "curve/curve.h"
#include "report/text.h"
#include <math.h>

constexpr int EXACT_AROUND_PEAK = 1000;
constexpr int BUNDLES = 5000;
constexpr int MOST_CANDIDATES = 300;
constexpr size_t MOST_PIECES_ALONG = 14000;
constexpr ptrdiff_t BYTES_OF_SCHEDULES = 500000;
constexpr ptrdiff_t BYTES_OF_SOLUTIONS = 150000;
constexpr ptrdiff_t BYTES_OF_INSTANCES = 200000;
constexpr size_t LAYOUT = JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(14);

static json_t *with_piece(json_t *points, const ct_curve *curve, size_t piece) {
    ct_piece own = curve->pieces.items[piece];
    return ct_json_with(points, ct_json_numbers((double[]){own.from, own.value}, 2));
}

/* All the pieces around the best; elsewhere the lowest and highest of each bundle of neighbours. */
static json_t *thinned_curve(const ct_curve *curve, size_t best) {
    const ct_piece *pieces = curve->pieces.items;
    size_t count = curve->pieces.count, bundle = (count + BUNDLES - 1) / BUNDLES;
    json_t *points = with_piece(json_array(), curve, 0);
    for (size_t first = 1, end; first < count; first = end) {
        end = first + bundle + EXACT_AROUND_PEAK > best && first < best + EXACT_AROUND_PEAK
                  ? first + 1
                  : CT_MIN(first + bundle, count);
        size_t low = first, high = first;
        for (size_t i = first; i < end; i++) {
            low = pieces[i].value < pieces[low].value ? i : low;
            high = pieces[i].value > pieces[high].value ? i : high;
        }
        points = with_piece(points, curve, CT_MIN(low, high));
        points = low == high ? points : with_piece(points, curve, CT_MAX(low, high));
    }
    return points;
}

static bool thin_candidates(json_t *data) {
    const json_t *listed[MOST_CANDIDATES + 1];
    json_t *candidates = json_array();
    for (size_t i = 0, count = ct_rank_candidates(data, listed, MOST_CANDIDATES); i < count; i++)
        candidates = ct_json_with(candidates, json_incref((json_t *)listed[i]));
    return json_object_set_new(data, "candidates", candidates) == 0;
}

static json_t *slice_of(const json_t *array, size_t first, size_t end) {
    json_t *slice = json_array();
    for (size_t i = first; i < end; i++)
        slice = ct_json_with(slice, json_incref(json_array_get(array, i)));
    return slice;
}

/* A copy of the object with another value, which it takes, for that key. */
static json_t *with_member(const json_t *object, const char *key, json_t *value) {
    json_t *copy = json_object();
    bool copied = json_object_update(copy, (json_t *)object) == 0;
    if (json_object_set_new(copy, key, value) == 0 && copied)
        return copy;
    json_decref(copy);
    return nullptr;
}

/* A narrower range about the learnt weight, so that the curve stays exact. */
static json_t *narrowed(const json_t *along, const json_t *weights, size_t most) {
    const json_t *points = ct_get(along, "points");
    double weight =
        json_number_value(json_array_get(weights, (size_t)ct_get_number(along, "feature")));
    size_t count = json_array_size(points), middle = 0;
    if (count <= most)
        return json_incref((json_t *)along);
    while (middle + 1 < count && ct_get_number(json_array_get(points, middle + 1), "0") <= weight)
        middle++;
    size_t end = CT_MIN(CT_MAX(middle + most / 2, most), count);
    json_t *copy = with_member(along, "points", slice_of(points, end - most, end));
    if (end == count || json_object_set(copy, "to", ct_get(json_array_get(points, end), "0")) == 0)
        return copy;
    json_decref(copy);
    return nullptr;
}

static bool thin_along(json_t *data) {
    const json_t *all = ct_get(data, "along");
    json_t *curves = json_array();
    for (size_t k = 0, count = json_array_size(all); k < count; k++)
        curves = ct_json_with(curves, narrowed(json_array_get(all, k), ct_get(data, "rules.0"),
                                               MOST_PIECES_ALONG / count));
    return json_object_set_new(data, "along", curves) == 0;
}

/* Counts down `*room`, and ends the dump when that is gone. A page spells "<" in six bytes. */
static int use_room(const char *bytes, size_t count, void *room) {
    ptrdiff_t *left = room;
    for (size_t i = 0; i < count; i++)
        *left -= bytes[i] == '<' ? 6 : 1;
    return *left < 0 ? -1 : 0;
}

static bool fits(const json_t *value, ptrdiff_t *room, bool *failed) {
    bool dumped = json_dump_callback(value, use_room, room, LAYOUT) == 0;
    *failed |= !dumped && *room >= 0;
    return dumped && --*room >= 0;
}

/* The first items, as many as fit. */
static json_t *first_of(const json_t *array, ptrdiff_t *room) {
    size_t count = 0;
    bool failed = false;
    while (count < json_array_size(array) && fits(json_array_get(array, count), room, &failed))
        count++;
    return failed ? nullptr : slice_of(array, 0, count);
}

static bool thin_solutions(json_t *data) {
    const json_t *all = ct_get(data, "instances"), *timed = ct_get(data, "schedules");
    json_t *schedules = json_array(), *instances = json_array();
    ptrdiff_t for_bars = BYTES_OF_SCHEDULES, for_solutions = BYTES_OF_SOLUTIONS,
              for_instances = BYTES_OF_INSTANCES;
    bool failed = false;
    for (size_t k = 0; k < json_array_size(timed) && for_bars > 0; k++) {
        const json_t *one = json_array_get(timed, k);
        schedules = ct_json_with(
            schedules, with_member(one, "bars", first_of(ct_get(one, "bars"), &for_bars)));
        for_bars -= 50; /* the other members */
    }
    for (size_t i = 0; i < json_array_size(all) && for_instances > 0 && !failed; i++) {
        json_t *one = json_array_get(all, i), *bare = with_member(one, "solution", json_null());
        if (fits(bare, &for_instances, &failed))
            instances = ct_json_with(
                instances,
                json_incref(fits(ct_get(one, "solution"), &for_solutions, &failed) ? one : bare));
        json_decref(bare);
    }
    failed |= json_object_set_new(data, "instance_count",
                                  json_integer((json_int_t)json_array_size(all))) != 0;
    failed |= json_object_set_new(data, "schedules", schedules) != 0;
    return json_object_set_new(data, "instances", instances) == 0 && !failed;
}

static bool fill(json_t *data, const ct_result *result) {
    if (json_object_update(data, result->root) != 0 ||
        (result->figures && json_object_update(data, result->figures) != 0))
        return false;
    if (result->curve) {
        size_t best = ct_curve_find(result->curve, ct_result_number(result, "best.theta"));
        return json_object_set_new(data, "curve", thinned_curve(result->curve, best)) == 0;
    }
    if (ct_get(data, "candidates"))
        return thin_candidates(data);

    if (ct_get(data, "along"))
        return thin_along(data);
    return !ct_get(data, "instances.0.solution") || thin_solutions(data);
}

char *ct_page_data(const ct_result *result) {
    json_t *data = json_object();
    char *text = fill(data, result) ? ct_json_dump(data, LAYOUT) : nullptr;
    json_decref(data);
    return text;
}
