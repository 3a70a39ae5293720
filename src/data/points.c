#include "data/points.h"

#include <math.h>
#include <string.h>

static bool mentions(const char *expression, const char *name) {
    return expression && strstr(expression, name);
}

static bool is_mentioned(const ct_space *space, const char *name) {
    bool found = false;
    for (size_t i = 0; i < space->parameters.count && !found; i++) {
        const ct_parameter *p = &space->parameters.items[i];
        found = mentions(p->condition, name) ||
                (p->dependent &&
                 (mentions(p->choices.items[0], name) || mentions(p->choices.items[1], name)));
    }
    for (size_t i = 0; i < space->forbidden.count && !found; i++)
        found = mentions(space->forbidden.items[i], name);
    return found;
}

ct_status ct_points_start(ct_points *points, const ct_space *space) {
    size_t width = space->parameters.count;
    *points = (ct_points){space, width, CT_NEW(bool, width), CT_ZEROED(const char *, width),
                          CT_NEW(ct_decimal, width)};
    if (!points->mentioned || !points->texts || !points->room)
        return CT_NO_MEMORY;
    for (size_t i = 0; i < width; i++)
        points->mentioned[i] = is_mentioned(space, space->parameters.items[i].name);
    return CT_OK;
}

void ct_points_free(ct_points *points) {
    free(points->mentioned);
    free(points->texts);
    free(points->room);
}

static const char *spell(ct_points *points, size_t i, double value) {
    const ct_parameter *p = &points->space->parameters.items[i];
    if (isnan(value))
        return nullptr;
    return ct_has_choices(p) ? p->choices.items[(size_t)value]
                             : ct_write_decimal(value, &points->room[i]);
}

const char **ct_point_spell(ct_points *points, const double *point) {
    for (size_t i = 0; i < points->width; i++)
        points->texts[i] = spell(points, i, point[i]);
    return points->texts;
}

void ct_point_read(const ct_space *space, const char *const *texts, double *point) {
    for (size_t i = 0; i < space->parameters.count; i++) {
        const ct_parameter *p = &space->parameters.items[i];
        point[i] = NAN;
        if (texts[i] && !ct_has_choices(p))
            ct_parse_number(texts[i], &point[i]);
        for (size_t k = p->choices.count; texts[i] && ct_has_choices(p) && k-- > 0;)
            if (!strcmp(p->choices.items[k], texts[i]))
                point[i] = (double)k;
    }
}

/* A whole number stands in the middle of the stretch that gives it. */
static double place_of(const ct_parameter *p, ct_interval range, double value) {
    if (p->type == CT_TYPE_CATEGORICAL)
        return value + 1;
    if (p->type == CT_TYPE_ORDINAL)
        return (value + 0.5) / (double)p->choices.count - 0.5;
    double step = p->type == CT_TYPE_INTEGER, high = range.high + step;
    if (!(high > range.low))
        return 0;
    value += step / 2;
    return p->logarithmic ? log(value / range.low) / log(high / range.low) - 0.5
                          : (value - range.low) / (high - range.low) - 0.5;
}

static double value_at(const ct_space *space, const ct_parameter *p, ct_interval range,
                       double share) {
    double count = (double)p->choices.count;
    return ct_has_choices(p) ? fmin(floor(share * count), count - 1)
                             : ct_number_at(p, range, space->digits, share);
}

/* A step of a random size along the scale. Steps past an end stop there, as ends are often best. */
static double moved(const ct_space *space, const ct_parameter *p, ct_interval range, double value,
                    ct_random *random) {
    size_t count = p->choices.count;
    if (p->type == CT_TYPE_CATEGORICAL)
        return count < 2
                   ? value
                   : (double)(((size_t)value + 1 + ct_random_below(random, count - 1)) % count);
    double size = 0.2 * exp(2.2 * ct_random_unit(random) - 1.5), next = value;
    for (int tries = 0; tries < 8 && next == value; tries++) {
        double share = place_of(p, range, value) + 0.5 + size * ct_random_normal(random);
        next = value_at(space, p, range, fmin(fmax(share, 0), 1));
        size *= 1.5;
    }
    return next;
}

/* Which parameters a settling moves: `surely` that one, and each other with that chance. */
typedef struct change {
    size_t surely;
    double chance;
} change;

static bool settle(ct_points *points, double *point, const double *fallback, change asked,
                   ct_random *random) {
    const ct_space *space = points->space;
    for (size_t k = 0; k < points->width; k++) {
        size_t i = space->order.items[k];
        const ct_parameter *p = &space->parameters.items[i];
        points->texts[i] = nullptr;
        if (!ct_space_is_active(space, p, points->texts)) {
            point[i] = NAN;
            point[points->width + i] = 0;
            continue;
        }
        ct_interval range = ct_space_range(space, p, points->texts);
        if (p->dependent && !(range.low <= range.high && isfinite(range.high - range.low)))
            return false;
        if (isnan(point[i]) && fallback)
            point[i] = fallback[i];
        if (isnan(point[i]))
            point[i] = value_at(space, p, range, ct_random_unit(random));
        else if (i == asked.surely || ct_random_unit(random) < asked.chance)
            point[i] = moved(space, p, range, point[i], random);
        if (p->dependent)
            point[i] = fmin(fmax(point[i], range.low), range.high);
        point[points->width + i] = place_of(p, range, point[i]);
        if (points->mentioned[i])
            points->texts[i] = spell(points, i, point[i]);
    }
    return !ct_space_forbids(space, points->texts);
}

bool ct_point_settle(ct_points *points, double *point, const double *fallback, ct_random *random) {
    return settle(points, point, fallback, (change){SIZE_MAX}, random);
}

bool ct_point_draw(ct_points *points, double *point, ct_random *random) {
    for (size_t i = 0; i < points->width; i++)
        point[i] = NAN;
    return ct_point_settle(points, point, nullptr, random);
}

bool ct_point_mutate(ct_points *points, const double *parent, double chance, double *point,
                     ct_random *random) {
    size_t surely = ct_random_below(random, points->width);
    for (int tries = 0; tries < 64 && isnan(parent[surely]); tries++)
        surely = ct_random_below(random, points->width);
    memcpy(point, parent, points->width * sizeof *point);
    return settle(points, point, nullptr, (change){surely, chance}, random);
}
