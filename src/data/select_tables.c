/* Runs and features from plain tables, or from arrays. */
#include "data/select_data.h"
#include "io/table.h"
#include <math.h>

static const char cost_names[] = "featurecost|featurecosts|featuretime";

/* A column of the table can hold the time that all the others took. */
static ct_status add_feature_costs(ct_select_data *data, const char *source, ct_error *error) {
    const ct_words *names = &data->feature_names;
    int column = ct_table_column(&(ct_table){.cells = {names->items, names->count}}, cost_names);
    if (column < 0)
        return CT_OK;
    if (isnan(data->costs->cutoff))
        return ct_fail(error, CT_BAD_USAGE, "%s: the times in '%s' count only with a `cutoff`",
                       source, names->items[column]);
    CT_TRY(ct_words_add(&data->step_names, "features"));
    CT_TRY(ct_select_data_start_steps(data));
    data->has_feature_costs = true;
    data->default_steps = 1;
    for (size_t feature = 0; feature < names->count; feature++)
        data->columns[feature].needs = 1;
    data->columns[column].is_ignored = true;
    for (size_t row = 0; row < data->rows; row++) {
        double seconds = data->features[row * names->count + (size_t)column];
        if (seconds < 0 || data->columns[column].holds_words)
            return ct_fail(error, CT_BAD_INPUT, "%s: '%s' must hold times in seconds", source,
                           names->items[column]);
        data->step_costs[row] = isnan(seconds) ? 0 : fmin(seconds, data->costs->cutoff);
    }
    return CT_OK;
}

static ct_status add_table(ct_select_data *data, const ct_features *table, const char *source,
                           ct_error *error) {
    CT_TRY(ct_select_data_add_features(data, table, source, error));
    CT_TRY(add_feature_costs(data, source, error));
    CT_TRY(ct_select_data_add_folds(data, table, source, error));
    return data->folds ? ct_select_data_ignore(data, "fold", error) : CT_OK;
}

ct_status ct_select_data_join(ct_costs *costs, const char *features, ct_select_data **data,
                              ct_error *error) {
    ct_features table = {};
    ct_status status = ct_select_data_start(costs, data, error);
    if (status == CT_OK)
        status = ct_features_open(&table, features, nullptr, error);
    if (status == CT_OK)
        status = add_table(*data, &table, features, error);
    ct_features_free(&table);
    return ct_select_data_finish(data, status, error);
}

static ct_status table_of_arrays(ct_features *table, const ct_select_arrays *arrays,
                                 ct_error *error) {
    size_t width = arrays->feature_count;
    for (size_t column = 0; column < width + (arrays->feature_costs != nullptr); column++) {
        const char *name = column < width ? arrays->feature_names[column] : "feature_cost";
        if (ct_place_of(&table->columns, name) >= 0)
            return ct_fail(error, CT_BAD_USAGE, "two features are called '%.60s'", name);
        CT_TRY(ct_words_add(&table->columns, name));
        CT_TRY(CT_PUSH(table->kinds, CT_HOLDS_NUMBERS));
    }
    for (size_t row = 0; row < arrays->instances; row++) {
        CT_TRY(ct_names_add_number(&table->instances, row, &(uint32_t){}));
        for (size_t column = 0; column < width; column++)
            CT_TRY(CT_PUSH(table->cells, arrays->features[row * width + column]));
        if (arrays->feature_costs)
            CT_TRY(CT_PUSH(table->cells, arrays->feature_costs[row]));
    }
    return CT_OK;
}

ct_status ct_select_data_from_arrays(const ct_select_arrays *arrays,
                                     const ct_costs_options *options, ct_select_data **data,
                                     ct_error *error) {
    ct_costs_options own = ct_costs_options_for_select(options);
    ct_features table = {.names_instances = true};
    ct_costs *costs;
    *data = nullptr;
    ct_status status =
        ct_costs_from_matrix(arrays->costs, arrays->instances, arrays->algorithm_names,
                             arrays->algorithm_count, &own, &costs, error);
    if (status == CT_OK)
        status = ct_select_data_start(costs, data, error);
    if (status == CT_OK)
        status = table_of_arrays(&table, arrays, error);
    if (status == CT_OK)
        status = add_table(*data, &table, "the features", error);
    ct_features_free(&table);
    return ct_select_data_finish(data, status, error);
}
