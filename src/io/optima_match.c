/* Matches optima to instances in rounds, from the longest ends of their paths to the shortest. */
#include "io/optima.h"

#include "base/text.h"
#include "io/paths.h"
#include <math.h>
#include <string.h>

#define SEPARATORS "/\\#"
constexpr size_t MOST_PARTS = 16;

typedef struct round_rule {
    size_t parts;
    bool extensions, by_folder;
} round_rule;

/* The optima that have the same key in a round. */
typedef struct group {
    uint32_t first, rival; /* the rival has another value, or is CT_NO_NAME */
    const ct_optimum_query *taker;
} group;

typedef struct matching {
    const ct_optima *optima;
    ct_optimum_query *queries;
    size_t count;
    ct_error *error;
    bool *taken;
    uint32_t *group_of;
    group *groups;
} matching;

typedef struct key {
    char text[MOST_PARTS * sizeof(ct_stem) + 1];
} key;

/* The last parts of a path of that length, last first. False if it has too few. */
static bool make_key(const char *path, size_t end, round_rule rule, key *made) {
    char *out = made->text;
    for (size_t parts = 0; parts < rule.parts;) {
        size_t start = end;
        while (start && !strchr(SEPARATORS, path[start - 1]))
            start--;
        ct_stem part;
        if (!rule.extensions && (!parts || path[end] == '#'))
            part = ct_stem_of(path, end);
        else
            ct_format(part.text, sizeof part.text, "%.*s", (int)(end - start), path + start);
        if (*part.text && strcmp(part.text, ".") != 0) {
            out = stpcpy(stpcpy(out, part.text), "/");
            parts++;
        }
        if (!start)
            return parts == rule.parts;
        end = start - 1;
    }
    return true;
}

static ct_status group_optima(matching *m, round_rule rule, ct_names *keys) {
    const double *values = m->optima->values.items;
    for (uint32_t i = 0; i < m->optima->values.count; i++) {
        char digits[24];
        const char *name = ct_names_text(&m->optima->names, i, digits);
        key own;
        m->group_of[i] = CT_NO_NAME;
        if (m->taken[i] || !make_key(name, strlen(name), rule, &own))
            continue;
        size_t known = keys->keys.count;
        CT_TRY(ct_names_add(keys, own.text, &m->group_of[i]));
        group *same = &m->groups[m->group_of[i]];
        if (keys->keys.count > known)
            *same = (group){i, CT_NO_NAME};
        else if (values[same->first] != values[i])
            same->rival = i;
    }
    return CT_OK;
}

static ct_status take(matching *m, group *fitting, ct_optimum_query *query) {
    char digits[2][24];
    const char *name = ct_names_text(&m->optima->names, fitting->first, digits[0]);
    double optimum = m->optima->values.items[fitting->first];
    if (fitting->rival != CT_NO_NAME)
        return ct_fail(m->error, CT_BAD_INPUT,
                       "`optima`: both '%s' and '%s' could be %s; name it by its path", name,
                       ct_names_text(&m->optima->names, fitting->rival, digits[1]), query->name);
    if (fitting->taker && fitting->taker->fingerprint != query->fingerprint && optimum >= 0)
        return ct_fail(m->error, CT_BAD_INPUT,
                       "`optima`: '%s' could be %s or %s; give a table that names each by its path",
                       name, fitting->taker->name, query->name);
    fitting->taker = query;
    query->optimum = optimum;
    return CT_OK;
}

static ct_status play_round(matching *m, round_rule rule) {
    ct_names keys = {};
    ct_status status = group_optima(m, rule, &keys);
    for (size_t i = 0; status == CT_OK && keys.keys.count && i < m->count; i++) {
        ct_optimum_query *query = &m->queries[i];
        size_t end = rule.by_folder ? (size_t)(ct_base_name(query->name) - query->name)
                                    : strlen(query->name);
        key own;
        if (!isnan(query->optimum) || !make_key(query->name, end, rule, &own))
            continue;
        uint32_t found = ct_names_find(&keys, own.text);
        if (found != CT_NO_NAME)
            status = take(m, &m->groups[found], query);
    }
    for (size_t i = 0; status == CT_OK && i < m->optima->values.count; i++)
        m->taken[i] |= m->group_of[i] != CT_NO_NAME && m->groups[m->group_of[i]].taker;
    ct_names_free(&keys);
    return status;
}

static size_t most_parts(const ct_optima *optima) {
    size_t most = 1;
    for (uint32_t i = 0; i < optima->values.count; i++) {
        char digits[24];
        size_t parts = 1;
        for (const char *at = ct_names_text(&optima->names, i, digits);
             (at = strpbrk(at, SEPARATORS)); at++)
            parts++;
        most = CT_MAX(most, parts);
    }
    return CT_MIN(most, MOST_PARTS);
}

static ct_status play_rounds(matching *m) {
    for (int by_folder = 0; by_folder < 2; by_folder++) {
        for (size_t parts = most_parts(m->optima); parts > 0; parts--) {
            CT_TRY(play_round(m, (round_rule){parts, true, by_folder}));
            CT_TRY(play_round(m, (round_rule){parts, false, by_folder}));
        }
    }
    return CT_OK;
}

ct_status ct_optima_match(const ct_optima *optima, ct_optimum_query *queries, size_t count,
                          ct_error *error) {
    for (size_t i = 0; i < count; i++)
        queries[i].optimum = optima->in_order ? optima->values.items[i] : NAN;
    if (optima->in_order)
        return CT_OK;
    size_t known = optima->values.count;
    matching m = {optima,
                  queries,
                  count,
                  error,
                  CT_ZEROED(bool, known),
                  CT_NEW(uint32_t, known),
                  CT_NEW(group, known)};
    ct_status status = m.taken && m.group_of && m.groups ? play_rounds(&m) : CT_NO_MEMORY;
    free(m.taken);
    free(m.group_of);
    free(m.groups);
    return status;
}
