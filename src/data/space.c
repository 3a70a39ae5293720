#include "data/space.h"

#include "data/expression.h"
#include <math.h>
#include <string.h>

void ct_space_free(ct_space *space) {
    for (size_t i = 0; i < space->parameters.count; i++) {
        ct_words_free(&space->parameters.items[i].choices);
        ct_words_free(&space->parameters.items[i].grid);
    }
    free(space->parameters.items);
    free(space->forbidden.items);
    free(space->order.items);
    ct_arena_free(&space->text);
}

int ct_space_find(const ct_space *space, const char *name, size_t length) {
    for (size_t i = 0; i < space->parameters.count; i++)
        if (strlen(space->parameters.items[i].name) == length &&
            !strncmp(space->parameters.items[i].name, name, length))
            return (int)i;
    return -1;
}

typedef struct setting {
    const ct_space *space;
    const char **values; /* NULL while expressions are only checked */
    const bool *placed;  /* in a check, the parameters that may be used; NULL for all */
    bool waits;
} setting;

/* To irace, a choice is a text even if it looks like a number. */
static bool look_up(void *user, const char *name, size_t length, ct_r_value *value) {
    setting *s = user;
    int index = ct_space_find(s->space, name, length);
    if (index < 0)
        return false;
    s->waits |= s->placed && !s->placed[index];
    const ct_parameter *p = &s->space->parameters.items[index];
    const char *text = s->values ? s->values[index] : nullptr;
    *value = text ? ct_r_text(text, strlen(text)) : ct_r_real(NAN);
    if (p->type == CT_TYPE_REAL || p->type == CT_TYPE_INTEGER)
        value->type = p->type == CT_TYPE_REAL ? CT_R_REAL : CT_R_INTEGER;
    return true;
}

static const char *check(setting *s, const char *text) {
    return text ? ct_evaluate_expression(text, look_up, s, &(double){}) : nullptr;
}

const char *ct_space_check_expression(const ct_space *space, const char *text) {
    return check(&(setting){space}, text);
}

const ct_parameter *ct_space_sort(ct_space *space, const char **fault) {
    bool placed[CT_MOST_PARAMETERS] = {};
    for (;;) {
        const ct_parameter *waiting = nullptr;
        size_t before = space->order.count;
        for (size_t i = 0; i < space->parameters.count; i++) {
            if (placed[i])
                continue;
            const ct_parameter *p = &space->parameters.items[i];
            setting s = {space, nullptr, placed};
            *fault = check(&s, p->condition);
            for (size_t end = 0; p->dependent && !*fault && end < 2; end++)
                *fault = check(&s, p->choices.items[end]);
            if (*fault)
                return p;
            placed[i] = !s.waits;
            if (s.waits)
                waiting = p;
            else
                space->order.items[space->order.count++] = i;
        }
        if (!waiting || space->order.count == before)
            return waiting;
    }
}

static double evaluate(const ct_space *space, const char *text, const char **values) {
    double number;
    return ct_evaluate_expression(text, look_up, &(setting){space, values}, &number) ? NAN : number;
}

static bool holds(const ct_space *space, const char *text, const char **values) {
    return fabs(evaluate(space, text, values)) > 0;
}

ct_interval ct_space_range(const ct_space *space, const ct_parameter *p, const char **values) {
    if (!p->dependent)
        return p->range;
    double low = evaluate(space, p->choices.items[0], values),
           high = evaluate(space, p->choices.items[1], values);
    if (isnan(low) || isnan(high))
        return (ct_interval){NAN, NAN};
    return p->type == CT_TYPE_INTEGER ? (ct_interval){trunc(low), trunc(high)}
                                      : (ct_interval){low, high};
}

bool ct_space_is_active(const ct_space *space, const ct_parameter *p, const char **values) {
    return (!p->condition || holds(space, p->condition, values)) &&
           !isnan(ct_space_range(space, p, values).low);
}

bool ct_space_forbids(const ct_space *space, const char **values) {
    for (size_t i = 0; i < space->forbidden.count; i++)
        if (holds(space, space->forbidden.items[i], values))
            return true;
    return false;
}

/* The slack is for an end that was written with 15 digits. */
static bool is_within(double number, ct_interval range) {
    double slack = 1e-14 * fabs(number);
    return isfinite(number) && number >= range.low - slack && number <= range.high + slack;
}

bool ct_space_settle(const ct_space *space, const char **values) {
    for (size_t k = 0; k < space->order.count; k++) {
        size_t i = space->order.items[k];
        const ct_parameter *p = &space->parameters.items[i];
        double number;
        if (!ct_space_is_active(space, p, values))
            values[i] = nullptr;
        else if (p->dependent && values[i] && ct_parse_number(values[i], &number) &&
                 !is_within(number, ct_space_range(space, p, values)))
            return false;
    }
    return !ct_space_forbids(space, values);
}

const char *ct_write_decimal(double number, ct_decimal *room) {
    int places = 0;
    if (isfinite(number) && number != rint(number))
        places = (int)fmax(14 - floor(log10(fabs(number))), 0);
    ct_format(room->text, sizeof room->text, "%.*f", places, number + 0.0);
    char *end = room->text + strlen(room->text);
    while (places && end[-1] == '0')
        end--;
    end[end[-1] == '.' ? -1 : 0] = '\0';
    return room->text;
}

double ct_number_at(const ct_parameter *p, ct_interval range, int digits, double place) {
    double low = range.low, high = range.high + (p->type == CT_TYPE_INTEGER);
    double value = p->logarithmic ? low * pow(high / low, place) : low + place * (high - low);
    /* Small values keep as many significant digits as others have places, so none becomes 0. */
    double size = p->logarithmic ? value : high - low, places = digits ? digits : 4;
    if (size > 0 && size < 0.1)
        places += -1 - floor(log10(size));
    double scale = pow(10, fmin(places, 300));
    if (p->type == CT_TYPE_INTEGER)
        value = floor(value);
    else if (isfinite(value * scale))
        value = rint(value * scale) / scale;
    return fmin(fmax(value, low), range.high);
}

void ct_space_draw(const ct_space *space, ct_random *random, const char **values,
                   ct_decimal *room) {
    for (size_t k = 0; k < space->order.count; k++) {
        size_t i = space->order.items[k];
        const ct_parameter *p = &space->parameters.items[i];
        if (ct_has_choices(p))
            values[i] = p->choices.items[ct_random_below(random, p->choices.count)];
        else
            values[i] = ct_write_decimal(ct_number_at(p, ct_space_range(space, p, values),
                                                      space->digits, ct_random_unit(random)),
                                         &room[i]);
        if (!ct_space_is_active(space, p, values))
            values[i] = nullptr;
    }
}

const char *ct_parameter_spell(const ct_parameter *p, const char *value, ct_decimal *room) {
    if (p->type == CT_TYPE_UNKNOWN)
        return value;
    double number, choice;
    bool numeric = ct_parse_number(value, &number);
    if (!ct_has_choices(p)) {
        bool fits = numeric && is_within(number, p->range) &&
                    (p->type == CT_TYPE_REAL || number == rint(number));
        return fits ? ct_write_decimal(number, room) : nullptr;
    }
    const char *found = nullptr;
    for (size_t i = 0; i < p->choices.count; i++) {
        if (!strcmp(p->choices.items[i], value))
            return p->choices.items[i];
        if (numeric && ct_parse_number(p->choices.items[i], &choice) && choice == number)
            found = p->choices.items[i];
    }
    return found;
}
