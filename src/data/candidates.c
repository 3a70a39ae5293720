#include "data/candidates.h"

#include "base/random.h"

#include <string.h>

ct_candidates *ct_candidates_new(void) {
    return CT_ZEROED(ct_candidates, 1);
}

void ct_candidates_free(ct_candidates *c) {
    if (!c)
        return;
    ct_space_free(&c->space);
    free(c->list.items);
    ct_names_free(&c->names);
    ct_names_free(&c->settings);
    free(c);
}

ct_status ct_candidates_read_space(ct_candidates *c, const char *path, ct_error *error) {
    if (c->list.count || c->space.parameters.count)
        return ct_fail(error, CT_BAD_USAGE, "the space must be read once, before any candidate");
    return ct_space_read(&c->space, path, error);
}

const char *ct_candidate_name(const ct_candidates *c, size_t candidate) {
    return candidate < c->list.count ? c->list.items[candidate].name : nullptr;
}

const char *ct_parameter_name(const ct_candidates *c, size_t parameter) {
    return parameter < c->space.parameters.count ? c->space.parameters.items[parameter].name
                                                 : nullptr;
}

ct_parameter_type ct_parameter_type_of(const ct_candidates *c, size_t parameter) {
    return ct_parameter_name(c, parameter) ? c->space.parameters.items[parameter].type
                                           : CT_TYPE_UNKNOWN;
}

const char *ct_candidate_value(const ct_candidates *c, size_t candidate, size_t parameter) {
    if (!ct_candidate_name(c, candidate) || !ct_parameter_name(c, parameter))
        return nullptr;
    const char **values = c->list.items[candidate].values;
    return values ? values[parameter] : nullptr;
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

static uint64_t key_of(const ct_candidates *c, const char **values) {
    uint64_t hash = 0;
    for (size_t i = 0; i < c->space.parameters.count; i++)
        hash = values[i] ? ct_hash(values[i], strlen(values[i]), hash) : ct_mix(hash + 7);
    return hash >> 1;
}

ct_status ct_candidates_add(ct_candidates *c, const char *name, const char **values,
                            ct_error *error) {
    size_t count = c->space.parameters.count, known = c->settings.keys.count;
    uint32_t index;
    CT_TRY(ct_names_add_number(&c->settings, key_of(c, values), &index));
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

ct_status ct_candidates_add_default(ct_candidates *c, ct_error *error) {
    if (!c->space.parameters.count || !c->space.parameters.items[0].fallback)
        return CT_OK;
    const char **values = ct_candidates_new_values(c);
    if (!values)
        return CT_NO_MEMORY;
    for (size_t i = 0; i < c->space.parameters.count; i++)
        values[i] = c->space.parameters.items[i].fallback;
    if (!ct_space_settle(&c->space, values))
        return ct_fail(error, CT_BAD_INPUT,
                       "the defaults of the parameters are a forbidden setting");
    return ct_candidates_add(c, "default", values, error);
}

ct_status ct_candidates_find_parameter(ct_candidates *c, const char *name, bool open, int *index) {
    if ((*index = ct_space_find(&c->space, name, strlen(name))) >= 0 || !open)
        return CT_OK;
    *index = (int)c->space.parameters.count;
    return (name = keep(c, name)) ? CT_PUSH(c->space.parameters, (ct_parameter){name})
                                  : CT_NO_MEMORY;
}

/* Draws until there are `count` settings in `counted`; or, if that is NULL, adds them to the list.
 */
static ct_status draw(ct_candidates *c, size_t count, uint64_t seed, ct_names *counted,
                      ct_error *error) {
    if (!c->space.order.count)
        return ct_fail(error, CT_BAD_USAGE, "there is no space of `parameters`");
    ct_random random = ct_random_start(seed, 7);
    const char **values = ct_candidates_new_values(c);
    ct_decimal *room = ct_candidates_new_room(c);
    if (!values || !room)
        return CT_NO_MEMORY;
    const size_t *found = counted ? &counted->keys.count : &c->list.count;
    for (int misses = 0; *found < count && misses < 2000;) {
        size_t before = *found;
        ct_space_draw(&c->space, &random, values, room);
        if (ct_space_settle(&c->space, values))
            CT_TRY(counted ? ct_names_add_number(counted, key_of(c, values), &(uint32_t){})
                           : ct_candidates_add(c, nullptr, values, error));
        misses = *found > before ? 0 : misses + 1;
    }
    return CT_OK;
}

ct_status ct_candidates_draw(ct_candidates *c, size_t count, uint64_t seed, ct_error *error) {
    return draw(c, count, seed, nullptr, error);
}

ct_status ct_space_has_more(ct_candidates *c, size_t count, uint64_t seed, bool *more,
                            ct_error *error) {
    ct_names counted = {};
    ct_status status = draw(c, count + 1, seed, &counted, error);
    *more = counted.keys.count > count;
    ct_names_free(&counted);
    return status;
}

ct_status ct_candidates_seed_search(ct_candidates *c, uint64_t seed, ct_error *error) {
    if (!c->list.count)
        CT_TRY(ct_candidates_add_default(c, error));
    CT_TRY(ct_candidates_draw(c, 1, seed, error));
    if (!c->list.count)
        return ct_fail(error, CT_BAD_USAGE, "no setting of the `parameters` is allowed");
    for (size_t i = 0; i < c->list.count; i++)
        if (!c->list.items[i].values)
            return ct_fail(error, CT_BAD_USAGE,
                           "a search cannot start from '%s', which has no values",
                           c->list.items[i].name);
    return CT_OK;
}
