#include "race/candidates.h"

#include "base/options.h"
#include "base/random.h"

#include <math.h>
#include <string.h>

void ct_candidates_free(ct_candidates *c) {
    ct_space_free(&c->space);
    free(c->list.items);
    ct_names_free(&c->names);
    ct_names_free(&c->settings);
}

static const char *keep(ct_candidates *c, const char *text) {
    return ct_arena_copy(&c->space.text, text, strlen(text));
}

ct_status ct_candidates_name(ct_candidates *c, const char *name, uint32_t *index, ct_error *error) {
    CT_TRY(ct_names_add(&c->names, name, index));
    if (*index < c->list.count)
        return CT_OK;
    if (c->list.count == CT_MOST_CANDIDATES)
        return ct_fail(error, CT_BAD_INPUT, "more than the limit of %d candidates",
                       CT_MOST_CANDIDATES);
    return (name = keep(c, name)) ? CT_PUSH(c->list, (ct_candidate){name}) : CT_NO_MEMORY;
}

const char **ct_candidates_new_values(ct_candidates *c) {
    size_t count = c->space.parameters.count;
    const char **values = ct_arena_take(&c->space.text, count, sizeof *values);
    return values ? memset(values, 0, count * sizeof *values) : nullptr;
}

ct_decimal *ct_candidates_new_room(ct_candidates *c) {
    return ct_arena_take(&c->space.text, c->space.parameters.count, sizeof(ct_decimal));
}

ct_status ct_candidates_add(ct_candidates *c, const char *name, const char **values,
                            ct_error *error) {
    uint64_t hash = 0;
    size_t count = c->space.parameters.count, known = c->settings.keys.count;
    for (size_t i = 0; i < count; i++)
        hash = values[i] ? ct_hash(values[i], strlen(values[i]), hash) : ct_mix(hash + 7);
    uint32_t index;
    CT_TRY(ct_names_add_number(&c->settings, hash >> 1, &index));
    if (!name && index < known)
        return CT_OK;
    char number[24];
    for (size_t next = c->list.count + 1;
         !name || (name == number && ct_names_find(&c->names, name) != CT_NO_NAME); name = number)
        ct_format(number, sizeof number, "%zu", next++);
    const char **kept = ct_candidates_new_values(c);
    for (size_t i = 0; kept && i < count; i++)
        if (values[i] && !(kept[i] = keep(c, values[i])))
            return CT_NO_MEMORY;
    CT_TRY(kept ? ct_candidates_name(c, name, &index, error) : CT_NO_MEMORY);
    c->list.items[index].values = kept;
    return CT_OK;
}

ct_status ct_candidates_find_parameter(ct_candidates *c, const char *name, bool open, int *index) {
    if ((*index = ct_space_find(&c->space, name, strlen(name))) >= 0 || !open)
        return CT_OK;
    *index = (int)c->space.parameters.count;
    return (name = keep(c, name)) ? CT_PUSH(c->space.parameters, (ct_parameter){name})
                                  : CT_NO_MEMORY;
}

/* The axis's values become the parameter's `grid`. */
static ct_status parse_axis(ct_candidates *c, char *text, bool open, ct_error *error) {
    const char *name = strsep(&text, "=");
    int index;
    CT_TRY(ct_candidates_find_parameter(c, name, open, &index));
    if (!text || index < 0 || c->space.parameters.items[index].grid.count)
        return ct_fail(
            error, CT_BAD_USAGE,
            "--over takes NAME=LO:HI:STEP or NAME=A,B,C, once for a parameter; '%s' does not fit",
            name);
    ct_parameter *p = &c->space.parameters.items[index];
    ct_grid_axis axis;
    if (ct_parse_grid_axis(text, &axis)) {
        for (size_t i = 0; (double)i < fmin(axis.count, CT_MOST_CANDIDATES + 1); i++)
            CT_TRY(ct_words_add(&p->grid, ct_shortest(ct_grid_axis_point(axis, i)).text));
        text = nullptr;
    }
    while (text)
        CT_TRY(ct_words_add(&p->grid, strsep(&text, ",")));
    for (size_t i = 0; i < p->grid.count; i++) {
        const char *spelled = ct_parameter_spell(p, p->grid.items[i], &(ct_decimal){});
        if (!spelled)
            return ct_fail(error, CT_BAD_USAGE, "--over: '%s' is outside the domain of '%s'",
                           p->grid.items[i], name);
        char *copy = strdup(spelled);
        if (!copy)
            return CT_NO_MEMORY;
        free(p->grid.items[i]);
        p->grid.items[i] = copy;
    }
    return CT_OK;
}

ct_status ct_candidates_add_grid(ct_candidates *c, char **axes, size_t count, ct_error *error) {
    bool open = !c->space.parameters.count;
    double points = 1;
    for (size_t k = 0; k < count; k++)
        CT_TRY(parse_axis(c, axes[k], open, error));
    const ct_parameter *parameters = c->space.parameters.items;
    for (size_t i = 0; i < c->space.parameters.count; i++) {
        points *= (double)CT_MAX(parameters[i].grid.count, 1);
        if (!parameters[i].grid.count && !c->list.count)
            return ct_fail(error, CT_BAD_USAGE,
                           "'%s' is on no --over, and there is no first candidate to take it from",
                           parameters[i].name);
    }
    if (points > CT_MOST_CANDIDATES)
        return ct_fail(error, CT_BAD_USAGE, "the grid is past the limit of %d candidates",
                       CT_MOST_CANDIDATES);
    const char **values = ct_candidates_new_values(c);
    for (size_t point = 0; values && point < (size_t)points; point++) {
        for (size_t i = c->space.parameters.count, rest = point; i-- > 0;) {
            const ct_words *grid = &parameters[i].grid;
            values[i] = grid->count ? grid->items[rest % grid->count] : c->list.items[0].values[i];
            rest /= CT_MAX(grid->count, 1);
        }
        if (ct_space_settle(&c->space, values))
            CT_TRY(ct_candidates_add(c, nullptr, values, error));
    }
    return values ? CT_OK : CT_NO_MEMORY;
}

ct_status ct_candidates_draw(ct_candidates *c, size_t count, uint64_t seed, ct_error *error) {
    ct_random random = ct_random_start(seed, 7);
    const char **values = ct_candidates_new_values(c);
    ct_decimal *room = ct_candidates_new_room(c);
    if (!values || !room)
        return CT_NO_MEMORY;
    for (int misses = 0; c->list.count < count && misses < 2000;) {
        size_t before = c->list.count;
        ct_space_draw(&c->space, &random, values, room);
        if (ct_space_settle(&c->space, values))
            CT_TRY(ct_candidates_add(c, nullptr, values, error));
        misses = c->list.count > before ? 0 : misses + 1;
    }
    return CT_OK;
}

/* irace hands all the switches to a shell as one text, so a quote may span several. */
static ct_status split_switches(const ct_space *space, const char **values, ct_words *switches) {
    char *text = strdup("");
    for (size_t i = 0; text && i < space->parameters.count; i++) {
        if (!values[i])
            continue;
        char *longer = ct_format_new("%s %s%s", text, space->parameters.items[i].prefix, values[i]);
        free(text);
        text = longer;
    }
    ct_status status = text ? ct_words_split(switches, text) : CT_NO_MEMORY;
    free(text);
    return status;
}

ct_status ct_candidate_switches(const ct_candidates *c, size_t index, ct_words *switches) {
    const char **values = c->list.items[index].values;
    if (values && c->space.order.count)
        return split_switches(&c->space, values, switches);
    for (size_t i = 0; values && i < c->space.parameters.count; i++) {
        const char *name = c->space.parameters.items[i].name;
        if (!values[i])
            continue;
        if (!strcmp(name, "switches"))
            CT_TRY(ct_words_split(switches, values[i]));
        else
            CT_TRY(ct_words_take(
                switches, ct_format_new("%s%s=%s", *name == '-' ? "" : "--", name, values[i])));
    }
    return CT_OK;
}
