/* A whole ASlib scenario: runs, features, the steps that compute them, and folds. */
#include "data/costs_read.h"
#include "data/select_data.h"
#include <math.h>

typedef struct scenario {
    ct_aslib_files files;
    ct_features tables[CT_ASLIB_PARTS]; /* empty where the file is absent */
    ct_select_data *data;
    ct_steps needs[CT_MOST_STEPS]; /* by step: itself, and all that must run before it */
    ct_error *error;
} scenario;

static ct_status add_step(scenario *s, const char *name) {
    ct_words *names = &s->data->step_names;
    if (ct_place_of(names, name) >= 0)
        return CT_OK;
    if (names->count == CT_MOST_STEPS)
        return ct_fail(s->error, CT_BAD_INPUT, "%s: more feature steps than the limit of %zu",
                       s->files.path, CT_MOST_STEPS);
    s->needs[names->count] = (ct_steps)1 << names->count;
    return ct_words_add(names, name);
}

/* An item of the list "provides" or "requires" of a step; NULL past its end. */
static const char *listed(scenario *s, size_t step, const char *key, size_t place) {
    ct_yaml *document = &s->files.description;
    yaml_node_t *node = ct_yaml_member(document, nullptr, "feature_steps");
    node = node ? ct_yaml_member(document, node, s->data->step_names.items[step]) : nullptr;
    return node ? ct_yaml_item(document, ct_yaml_member(document, node, key), place) : nullptr;
}

static ct_steps needs_of(const scenario *s, const char *name) {
    int step = ct_place_of(&s->data->step_names, name);
    return step < 0 ? 0 : s->needs[step];
}

static ct_status name_steps(scenario *s) {
    for (ct_aslib_part part = CT_ASLIB_FEATURE_COSTS; part <= CT_ASLIB_FEATURE_STATUSES; part++)
        for (size_t column = 0; column < s->tables[part].columns.count; column++)
            CT_TRY(add_step(s, s->tables[part].columns.items[column]));
    size_t count = s->data->step_names.count;
    const char *name;
    /* No chain of requirements is longer than there are steps. */
    for (size_t round = 0; round < count; round++)
        for (size_t step = 0; step < count; step++)
            for (size_t k = 0; (name = listed(s, step, "requires", k)); k++)
                s->needs[step] |= needs_of(s, name);
    return CT_OK;
}

/* A feature that no step claims is charged for all of them. */
static void assign_steps(scenario *s) {
    ct_select_data *data = s->data;
    ct_steps all = 0;
    const char *name;
    for (size_t step = 0; step < data->step_names.count; step++) {
        all |= s->needs[step];
        for (size_t k = 0; (name = listed(s, step, "provides", k)); k++) {
            int column = ct_place_of(&data->feature_names, name);
            if (column >= 0)
                data->columns[column].needs |= s->needs[step];
        }
    }
    for (size_t column = 0; column < data->feature_names.count; column++)
        if (!data->columns[column].needs)
            data->columns[column].needs = all;
    for (size_t k = 0; (name = ct_aslib_described(&s->files, "default_steps", k)); k++)
        data->default_steps |= needs_of(s, name);
    if (!data->default_steps)
        data->default_steps = all;
}

/* A step with no recorded cost took none, unless it ran out of time. */
static ct_status charge_step(scenario *s, size_t step, double limit) {
    ct_select_data *data = s->data;
    const ct_features *costs = &s->tables[CT_ASLIB_FEATURE_COSTS],
                      *statuses = &s->tables[CT_ASLIB_FEATURE_STATUSES];
    const char *name = data->step_names.items[step];
    int cost_at = ct_place_of(&costs->columns, name),
        status_at = ct_place_of(&statuses->columns, name);
    if (cost_at >= 0 && costs->kinds.items[cost_at] == CT_HOLDS_WORDS)
        return ct_input_refuse(&s->files.parts[CT_ASLIB_FEATURE_COSTS], CT_BAD_INPUT,
                               "'%.60s' must hold times in seconds", name);
    for (size_t row = 0; row < data->rows; row++) {
        double cost = ct_select_data_look_up(data, row, costs, cost_at);
        double status = ct_select_data_look_up(data, row, statuses, status_at);
        if (!(cost >= 0))
            cost = status == ct_category_code("timeout") ? limit : 0;
        data->step_costs[row * data->step_names.count + step] = fmin(cost, data->costs->cutoff);
        if (status == ct_category_code("presolved"))
            data->solved_by[row] |= (ct_steps)1 << step;
    }
    return CT_OK;
}

static ct_status add_steps(scenario *s) {
    CT_TRY(name_steps(s));
    assign_steps(s);
    s->data->has_feature_costs = s->tables[CT_ASLIB_FEATURE_COSTS].columns.count > 0;
    CT_TRY(ct_select_data_start_steps(s->data));
    const char *stated = ct_aslib_described(&s->files, "features_cutoff_time", 0);
    double limit;
    if (!stated || !ct_parse_number(stated, &limit) || !(limit > 0))
        limit = s->data->costs->cutoff;
    for (size_t step = 0; step < s->data->step_names.count; step++)
        CT_TRY(charge_step(s, step, limit));
    return CT_OK;
}

static ct_status read_scenario(scenario *s, const char *path, const ct_costs_options *options) {
    CT_TRY(ct_aslib_open(&s->files, path, CT_ASLIB_RUNS, s->error));
    if (s->files.is_lone_file)
        return ct_fail(s->error, CT_BAD_USAGE,
                       "%s: a scenario is a folder or an archive; give plain tables as `table` and "
                       "`features`",
                       path);
    CT_TRY(ct_aslib_require(&s->files, CT_ASLIB_FEATURES, s->error));
    ct_costs *costs;
    CT_TRY(ct_costs_of_files(&s->files, options, &costs, s->error));
    CT_TRY(ct_select_data_start(costs, &s->data, s->error));
    for (ct_aslib_part part = CT_ASLIB_FEATURES; part < CT_ASLIB_PARTS; part++)
        if (s->files.parts[part].stream)
            CT_TRY(ct_features_read(&s->tables[part], &s->files.parts[part], nullptr));
    CT_TRY(ct_select_data_add_features(s->data, &s->tables[CT_ASLIB_FEATURES], path, s->error));
    CT_TRY(ct_select_data_add_folds(s->data, &s->tables[CT_ASLIB_FOLDS], path, s->error));
    /* Time spent on features cannot be set against the quality of a solution. */
    return isnan(costs->cutoff) ? CT_OK : add_steps(s);
}

ct_status ct_select_data_read_scenario(const char *path, const ct_costs_options *options,
                                       ct_select_data **data, ct_error *error) {
    ct_costs_options own = ct_costs_options_for_select(options);
    scenario s = {.error = error};
    ct_status status = read_scenario(&s, path, &own);
    for (ct_aslib_part part = 0; part < CT_ASLIB_PARTS; part++)
        ct_features_free(&s.tables[part]);
    ct_aslib_close(&s.files);
    *data = s.data;
    return ct_select_data_finish(data, status, error);
}
