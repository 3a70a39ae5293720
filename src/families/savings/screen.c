#include "families/savings/screen.h"

#include "base/simd.h"
#include <endian.h>
#include <string.h>

/* More than the error of a score or a load here, each of which is about 1 at most. */
constexpr float rough_error = 2e-6f;

static float rough_floor(const ct_screen *s, const ct_link *link) {
    return (float)(ct_link_floor(s, link) / s->unit) - rough_error;
}

/* Sets the floors for parts of the capacity, along the route from that link on. Returns the floor
 * of all those links. */
static float walk_floors(ct_screen *s, uint32_t at, const ct_link *link) {
    const ct_routing *r = s->routes->routing;
    float floor = INFINITY;
    int part = 0;
    for (int64_t load = r->units[at];;
         link = ct_link_onward(&s->routes->customers[link->to], link->from)) {
        while (part < CT_LOAD_PARTS && CT_LOAD_PARTS * load > (part + 1) * r->capacity_units)
            s->parts[at][part++] = floor;
        if (!link)
            break;
        floor = fminf(floor, rough_floor(s, link));
        load += r->units[link->to];
    }
    while (part < CT_LOAD_PARTS)
        s->parts[at][part++] = -INFINITY;
    return floor;
}

void ct_screen_describe(ct_screen *s, uint32_t at) {
    const ct_customer *own = &s->routes->customers[at];
    const ct_link *earlier = own->link_count ? own->links : nullptr;
    bool inner = own->link_count == 2;
    s->inner[at] = -INFINITY;
    if (inner) {
        s->inner[at] = fminf(rough_floor(s, &own->links[0]), rough_floor(s, &own->links[1]));
        earlier += ct_link_before(s->routes, &own->links[1], &own->links[0]);
    }
    float floor = walk_floors(s, at, earlier);
    s->whole[at] = inner ? -INFINITY : floor;
    s->heavy[at] = s->parts[at][CT_LOAD_PARTS / 2 - 1];
    s->loads[at] = (float)((double)own->load / fmax((double)s->routes->routing->capacity_units, 1));
}

bool ct_screen_may_be_end(const ct_screen *s, uint32_t customer, double score) {
    return s->inner[customer] < score / s->unit;
}

[[gnu::always_inline]] static inline void mark(const ct_screen *s, uint32_t own, float ceiling,
                                               float *restrict scores, uint8_t *restrict marks) {
    const float *slopes = s->slopes + own * s->count, *outs = s->outs, *loads = s->loads;
    const float *inner = s->inner, *heavy = s->heavy, *whole = s->whole;
    const float theta = (float)s->routes->theta, room = 1 + rough_error - loads[own];
    const float scale = (float)s->routes->scoring.scale, mu = (float)s->routes->scoring.scaled_mu;
    for (size_t k = 0, count = s->count; k < count; k++) {
        float score = scores[k] =
            scale * (outs[own] + outs[k]) + mu * fabsf(outs[own] - outs[k]) + theta * slopes[k];
        marks[k] = (score <= ceiling) & (score >= CT_MAX(inner[own], inner[k])) &
                   (score >= CT_MIN(heavy[own], heavy[k])) &
                   ((loads[k] <= room) | (score >= CT_MIN(whole[own], whole[k])));
    }
}

[[gnu::always_inline]] static inline bool overloads(const ct_screen *s, uint32_t own,
                                                    uint32_t other) {
    const float score = s->scores[other], *first = s->parts[own], *second = s->parts[other];
    int parts = 0;
#pragma omp simd reduction(+ : parts)
    for (int part = 0; part < CT_LOAD_PARTS; part++)
        parts += (first[part] > score) + (second[part] > score);
    return parts >= CT_LOAD_PARTS;
}

CT_WIDE static uint32_t list_open(ct_screen *s, uint32_t own, float ceiling) {
    mark(s, own, ceiling, s->scores, s->marks);
    uint32_t marked = 0, count = 0;
    for (uint32_t first = 0; first < s->count; first += 64) {
        uint64_t bits = 0;
        for (uint32_t k = 0; k < 64; k += 8) {
            uint64_t eight;
            memcpy(&eight, s->marks + first + k, sizeof eight);
            /* The product gathers the low bits of the eight bytes in its top byte. */
            bits |= le64toh(eight) * 0x0102040810204080u >> 56 << k;
        }
        for (; bits; bits &= bits - 1)
            s->open[marked++] = first + (uint32_t)__builtin_ctzll(bits);
    }
    for (uint32_t i = 0; i < marked; i++) {
        uint32_t other = s->open[count] = s->open[i];
        count += !overloads(s, own, other);
    }
    for (uint32_t i = 0; i < count; i++)
        __builtin_prefetch(ct_distance(s->routes->routing, own, s->open[i]));
    return count;
}

uint32_t ct_screen_pairs(ct_screen *s, uint32_t own, double ceiling) {
    if (!ct_screen_may_be_end(s, own, ceiling))
        return 0;
    return list_open(s, own, (float)(ceiling / s->unit) + rough_error);
}

static double find_unit(const ct_routes *routes, double reach) {
    const ct_routing *r = routes->routing;
    double longest = 0;
    for (size_t at = 0; at < r->count * (r->count + 1) / 2; at++)
        longest = CT_MAX(longest, r->distances[at]);
    double terms = (2 + reach) * routes->scoring.scale + fabs(routes->scoring.scaled_mu);
    return longest > 0 ? terms * longest : 1;
}

bool ct_screen_start(ct_screen *s, ct_routes *routes, ct_tracer *tracer, double end) {
    const ct_routing *r = routes->routing;
    size_t count = r->count;
    double reach = fmax(fabs(routes->theta), fabs(end)), most = 0;
    *s = (ct_screen){routes,
                     count,
                     routes->theta,
                     find_unit(routes, reach),
                     .slopes = CT_SCRATCH(tracer, float, count *count),
                     .parts = ct_scratch_unset(tracer, count, sizeof *s->parts),
                     .marks = ct_scratch(tracer, count + 64, 1),
                     .open = CT_SCRATCH(tracer, uint32_t, count)};
    float **columns[] = {&s->outs, &s->loads, &s->inner, &s->heavy, &s->whole, &s->scores};
    for (size_t i = 0; i < CT_COUNT_OF(columns); i++)
        *columns[i] = CT_SCRATCH(tracer, float, count);
    for (uint32_t i = 0; i < count && !ct_tracer_halts(tracer, 4 * (size_t)i); i++) {
        s->outs[i] = (float)(routes->outs[i] / s->unit);
        for (uint32_t j = 0; j <= i; j++) {
            ct_link pair = ct_link_between(routes, i, j);
            s->slopes[i * count + j] = s->slopes[j * count + i] =
                ct_may_link(r, j, i) ? (float)(pair.b / s->unit) : NAN;
            most = CT_MAX(most, fabs(pair.a) + reach * fabs(pair.b));
        }
    }
    routes->doubt = 4 * CT_CROSSING_SLACK * most;
    return !ct_tracer_failed(tracer);
}
