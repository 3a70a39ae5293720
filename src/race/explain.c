/* What the search's model says of its best setting: estimates, all of them. */
#include "race/drivers.h"
#include "stats/paired.h"
#include <math.h>
#include <string.h>

constexpr size_t STEPS = 9;
constexpr size_t MOST_CHOICES = 24;
constexpr size_t MOST_EFFECTS = 30;
constexpr double kept_share = 0.9;

typedef struct study {
    ct_session *session;
    ct_searcher *searcher;
    const double *usual, *best;
    double *point, *trial;
} study;

static double shown_cost(const study *t, double level) {
    return t->session->sign * ct_cost_at_level(t->searcher, level);
}

/* Sets `trial` to the point with one value changed, and gives its level; NaN if that is not
 * allowed.
 */
static double level_with(study *t, const double *point, size_t parameter, double value) {
    ct_points *points = &t->searcher->points;
    memcpy(t->trial, point, points->width * sizeof *point);
    t->trial[parameter] = value;
    if (!ct_point_settle(points, t->trial, t->usual, &t->searcher->random))
        return NAN;
    return ct_level_at(t->searcher, t->trial);
}

/* `importance` is at first the variance of the level. */
static ct_status trace_effect(study *t, size_t parameter, ct_parameter_effect *effect) {
    ct_points *points = &t->searcher->points;
    const ct_parameter *p = &points->space->parameters.items[parameter];
    ct_interval range = ct_space_range(points->space, p, ct_point_spell(points, t->best));
    size_t steps = ct_has_choices(p) ? CT_MIN(p->choices.count, MOST_CHOICES) : STEPS;
    ct_effect_point *along = ct_arena_take(t->session->kept, steps, sizeof *along);
    *effect = (ct_parameter_effect){parameter, .points = along, .logarithmic = p->logarithmic};
    ct_paired levels = {};
    double last = NAN;
    for (size_t k = 0; along && k < steps; k++) {
        double value =
            ct_has_choices(p) ? (double)k : ct_number_at(p, range, 3, (double)k / (STEPS - 1));
        double level = value == last ? NAN : level_with(t, t->best, parameter, value);
        last = value;
        if (isnan(level))
            continue;
        ct_paired_add(&levels, level);
        along[effect->point_count].cost = shown_cost(t, level);
        CT_TRY(ct_keep_text(t->session, ct_point_spell(points, t->trial)[parameter],
                            &along[effect->point_count++].value));
    }
    effect->importance = levels.squares / fmax((double)effect->point_count, 1);
    return along ? CT_OK : CT_NO_MEMORY;
}

static int by_importance(const void *first, const void *second) {
    const ct_parameter_effect *a = first, *b = second;
    if (a->importance != b->importance)
        return a->importance > b->importance ? -1 : 1;
    return (a->parameter > b->parameter) - (a->parameter < b->parameter);
}

static ct_status put_effects(study *t, ct_search_account *account) {
    size_t width = t->searcher->points.width, count = 0;
    ct_parameter_effect *effects = ct_arena_take(t->session->kept, width, sizeof *effects);
    if (!effects)
        return CT_NO_MEMORY;
    double total = 0;
    for (size_t j = 0; j < width; j++)
        if (!isnan(t->best[j])) {
            CT_TRY(trace_effect(t, j, &effects[count]));
            total += effects[count++].importance;
        }
    for (size_t k = 0; k < count; k++)
        effects[k].importance /= total > 0 ? total : 1;
    qsort(effects, count, sizeof *effects, by_importance);
    account->effects = effects;
    account->effect_count = CT_MIN(count, MOST_EFFECTS);
    return CT_OK;
}

/* Takes back the changes that matter least, for as long as the level stays within `allowed`. */
static ct_status take_back(study *t, double allowed) {
    size_t width = t->searcher->points.width, count = 0;
    ct_parameter_effect *changes = CT_NEW(ct_parameter_effect, width);
    if (!changes)
        return CT_NO_MEMORY;
    for (size_t j = 0; j < width; j++)
        if (!isnan(t->best[j] - t->usual[j]) && t->best[j] != t->usual[j])
            changes[count++] =
                (ct_parameter_effect){j, -fmin(level_with(t, t->best, j, t->usual[j]), INFINITY)};
    qsort(changes, count, sizeof *changes, by_importance);
    memcpy(t->point, t->best, 2 * width * sizeof *t->point);
    for (size_t k = 0; k < count; k++) {
        size_t j = changes[k].parameter;
        double level = level_with(t, t->point, j, t->usual[j]);
        if (ct_cost_at_level(t->searcher, level) <= allowed)
            memcpy(t->point, t->trial, 2 * width * sizeof *t->point);
    }
    free(changes);
    return CT_OK;
}

static ct_status put_fewest_changes(study *t, ct_search_account *account, ct_error *error) {
    ct_searcher *s = t->searcher;
    double usual = ct_cost_at_level(s, ct_level_at(s, t->usual));
    double gain = usual - ct_cost_at_level(s, ct_level_at(s, t->best));
    if (!(gain > 0))
        return CT_OK;
    CT_TRY(take_back(t, usual - kept_share * gain));
    account->gain_kept = fmin((usual - ct_cost_at_level(s, ct_level_at(s, t->point))) / gain, 1);
    const char **values = ct_point_spell(&s->points, t->point);
    ct_parameter_change *changes =
        ct_arena_take(t->session->kept, s->points.width, sizeof *changes);
    if (!(account->changes = changes))
        return CT_NO_MEMORY;
    for (size_t j = 0; j < s->points.width; j++)
        if (values[j] && t->point[j] != t->usual[j]) {
            changes[account->change_count].parameter = j;
            CT_TRY(ct_keep_text(t->session, values[j], &changes[account->change_count++].value));
        }
    char *line;
    CT_TRY(ct_candidate_line(s->points.space, &(ct_candidate){"", values}, &line, error));
    ct_status status = ct_keep_text(t->session, line, &account->changed_switches);
    free(line);
    return status;
}

/* Each best so far is rated by the last model, which knows most. */
static ct_status put_progress(study *t, ct_search_account *account) {
    const ct_searcher *s = t->searcher;
    ct_search_step *steps = ct_arena_take(t->session->kept, s->history.count + 1, sizeof *steps);
    if (!(account->steps = steps))
        return CT_NO_MEMORY;
    steps[account->step_count++] = (ct_search_step){0, shown_cost(t, s->sites.items[0].level)};
    for (const ct_milestone *m = s->history.items; m < s->history.items + s->history.count; m++)
        steps[account->step_count++] =
            (ct_search_step){m->runs, shown_cost(t, s->sites.items[m->best].level)};
    return CT_OK;
}

ct_status ct_explain_search(ct_session *session, ct_searcher *s, ct_search_account *account,
                            ct_error *error) {
    size_t size = 2 * s->points.width;
    double *room = ct_arena_take(&s->memory, 2 * size, sizeof *room);
    if (!room)
        return CT_NO_MEMORY;
    study t = {
        session, s,          s->sites.items[0].point, s->sites.items[ct_searcher_best(s)].point,
        room,    room + size};
    CT_TRY(put_effects(&t, account));
    CT_TRY(put_fewest_changes(&t, account, error));
    return put_progress(&t, account);
}
