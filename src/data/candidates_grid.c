/* Candidates on a grid. */
#include "base/options.h"
#include "data/candidates.h"
#include <math.h>
#include <string.h>

/* The axis's values become the parameter's `grid`. */
static ct_status parse_axis(ct_candidates *c, char *text, bool open, ct_error *error) {
    const char *name = strsep(&text, "=");
    int index;
    CT_TRY(ct_candidates_find_parameter(c, name, open, &index));
    if (!text || index < 0 || c->space.parameters.items[index].grid.count)
        return ct_fail(
            error, CT_BAD_USAGE,
            "`over` takes NAME=LO:HI:STEP or NAME=A,B,C, once for a parameter; '%s' does not fit",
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
            return ct_fail(error, CT_BAD_USAGE, "`over`: '%s' is outside the domain of '%s'",
                           p->grid.items[i], name);
        char *copy = strdup(spelled);
        if (!copy)
            return CT_NO_MEMORY;
        free(p->grid.items[i]);
        p->grid.items[i] = copy;
    }
    return CT_OK;
}

ct_status ct_candidates_add_grid(ct_candidates *c, const char *const *axes, size_t count,
                                 ct_error *error) {
    bool open = !c->space.parameters.count;
    double points = 1;
    for (size_t k = 0; k < count; k++) {
        char *axis = ct_arena_copy(&c->space.text, axes[k], strlen(axes[k]));
        CT_TRY(axis ? parse_axis(c, axis, open, error) : CT_NO_MEMORY);
    }
    const ct_parameter *parameters = c->space.parameters.items;
    for (size_t i = 0; i < c->space.parameters.count; i++) {
        points *= (double)CT_MAX(parameters[i].grid.count, 1);
        if (!parameters[i].grid.count && !c->list.count)
            return ct_fail(error, CT_BAD_USAGE,
                           "'%s' is on no `over`, and there is no first candidate to take it from",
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
