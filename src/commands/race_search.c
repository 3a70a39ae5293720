/* The account of a search, as a result. */
#include "commands/race.h"
#include "report/result.h"

static json_t *describe_effect(const ct_parameter_effect *effect, const ct_candidates *candidates,
                               size_t best) {
    json_t *points = json_array();
    for (const ct_effect_point *p = effect->points; p < effect->points + effect->point_count; p++)
        points = ct_json_with(points, json_pack("{s:o, s:o}", "value", ct_json_text(p->value),
                                                "mean", ct_json_number(p->cost)));
    ct_parameter_type type = ct_parameter_type_of(candidates, effect->parameter);
    const char *scale = effect->logarithmic ? "log" : "linear";
    return json_pack("{s:o, s:o, s:o, s:s, s:o}", "name",
                     ct_json_text(ct_parameter_name(candidates, effect->parameter)), "share",
                     ct_json_number(effect->importance), "best",
                     ct_json_text(ct_candidate_value(candidates, best, effect->parameter)), "scale",
                     type == CT_TYPE_REAL || type == CT_TYPE_INTEGER ? scale : "choices", "effect",
                     points);
}

static json_t *describe_change(const ct_parameter_change *change, const ct_candidates *candidates) {
    const char *from = ct_candidate_value(candidates, 0, change->parameter);
    return json_pack("{s:o, s:o, s:o}", "name",
                     ct_json_text(ct_parameter_name(candidates, change->parameter)), "from",
                     from ? ct_json_text(from) : json_null(), "to", ct_json_text(change->value));
}

void ct_put_search(ct_result *result, const ct_race_outcome *outcome,
                   const ct_candidates *candidates) {
    const ct_search_account *search = &outcome->search;
    ct_put_count(result, "search.tried", search->tried);
    ct_put_text(result, "search.best.name", search->best->name);
    ct_put_text(result, "search.best.switches", search->best->switches);
    ct_put(result, "search.importance", json_array());
    for (size_t k = 0; k < search->effect_count; k++)
        ct_append(result, "search.importance",
                  describe_effect(&search->effects[k], candidates, search->best->candidate));
    if (search->changed_switches) {
        ct_put_text(result, "search.fewest_changes.switches", search->changed_switches);
        ct_put_number(result, "search.fewest_changes.gain_kept", search->gain_kept);
        ct_put(result, "search.fewest_changes.changes", json_array());
    } else {
        ct_put(result, "search.fewest_changes", json_null());
    }
    for (size_t k = 0; k < search->change_count; k++)
        ct_append(result, "search.fewest_changes.changes",
                  describe_change(&search->changes[k], candidates));
    for (const ct_search_step *step = search->steps; step < search->steps + search->step_count;
         step++)
        ct_append(result, "search.progress",
                  json_pack("{s:I, s:o}", "runs", (json_int_t)step->runs, "mean",
                            ct_json_number(step->cost)));
}
