#include "data/select_data.h"

#include <math.h>

constexpr size_t MOST_FOLDS = 100;

ct_costs_options ct_costs_options_for_select(const ct_costs_options *options) {
    ct_costs_options own = options ? *options : ct_costs_defaults();
    own.par10 = own.allow_gaps = true;
    return own;
}

void ct_select_data_free(ct_select_data *data) {
    if (!data)
        return;
    ct_costs_free(data->costs);
    ct_words_free(&data->feature_names);
    ct_words_free(&data->step_names);
    free(data->columns);
    free(data->features);
    free(data->step_costs);
    free(data->solved_by);
    free(data->folds);
    free(data);
}

/* Without a cutoff, a failure costs as much as the worst run on its instance. */
static ct_status settle_row(ct_select_data *data, size_t row, ct_error *error) {
    const ct_costs *costs = data->costs;
    double *cells = costs->cells + row * data->algorithms, worst = NAN;
    const ct_run_ending *endings = costs->endings + row * data->algorithms;
    char digits[24];
    const char *name = ct_names_text(&costs->instances, (uint32_t)row, digits);
    for (size_t a = 0; a < data->algorithms; a++) {
        worst = costs->goal == CT_MAXIMISE ? fmin(worst, cells[a]) : fmax(worst, cells[a]);
        data->missing_runs += endings[a] == CT_NEVER_RAN;
        data->failed_runs += endings[a] != CT_NEVER_RAN && endings[a] != CT_RAN_WELL;
        if (endings[a] == CT_RAN_OUT_OF_TIME && isnan(costs->cutoff) &&
            costs->goal == CT_MINIMISE && !costs->is_quality)
            return ct_fail(error, CT_BAD_USAGE,
                           "a run on '%.100s' timed out; give the time limit as `cutoff`", name);
        if (cells[a] < 0 && !isnan(costs->cutoff))
            return ct_fail(error, CT_BAD_INPUT,
                           "a run on '%.100s' has the time %g; write inf for a failure", name,
                           cells[a]);
    }
    for (size_t a = 0; a < data->algorithms; a++)
        cells[a] = isnan(cells[a]) ? worst : cells[a];
    if (isnan(worst))
        return ct_fail(error, CT_BAD_INPUT,
                       "no run on '%.100s' has a cost; remove it, or give a `cutoff`", name);
    return CT_OK;
}

ct_status ct_select_data_start(ct_costs *costs, ct_select_data **made, ct_error *error) {
    ct_select_data *data = *made = CT_ZEROED(ct_select_data, 1);
    if (!data) {
        ct_costs_free(costs);
        return CT_NO_MEMORY;
    }
    data->costs = costs;
    data->rows = costs->instances.keys.count;
    data->algorithms = costs->candidates.keys.count;
    for (size_t row = 0; row < data->rows; row++)
        CT_TRY(settle_row(data, row, error));
    return CT_OK;
}

static uint32_t find_row(const ct_names *in, const ct_names *from, size_t row) {
    char digits[24];
    return ct_names_find(in, ct_names_text(from, (uint32_t)row, digits));
}

static ct_unmatched unmatched(const ct_names *these, const ct_names *others) {
    ct_unmatched found = {};
    char digits[24];
    for (size_t row = 0; row < these->keys.count; row++)
        if (find_row(others, these, row) == CT_NO_NAME && !found.count++)
            ct_format(found.example, sizeof found.example, "%s",
                      ct_names_text(these, (uint32_t)row, digits));
    return found;
}

double ct_select_data_look_up(const ct_select_data *data, size_t row, const ct_features *table,
                              int column) {
    uint32_t own =
        column < 0 ? CT_NO_NAME : find_row(&table->instances, &data->costs->instances, row);
    return own == CT_NO_NAME ? NAN
                             : table->cells.items[own * table->columns.count + (size_t)column];
}

/* The mere absence of a value can tell instances apart, but not that of all values. */
static bool is_constant(const ct_features *table, size_t column) {
    const double *cells = table->cells.items;
    for (size_t at = column; at < table->cells.count; at += table->columns.count)
        if (cells[at] != cells[column] && !(isnan(cells[at]) && isnan(cells[column])))
            return false;
    return true;
}

ct_status ct_select_data_add_features(ct_select_data *data, const ct_features *table,
                                      const char *source, ct_error *error) {
    size_t width = table->columns.count;
    if (!table->names_instances)
        return ct_fail(error, CT_BAD_INPUT,
                       "%s: expected a column 'instance', and one for each feature", source);
    if (!table->instances.keys.count)
        return ct_fail(error, CT_BAD_INPUT, "%s: there are no rows of features", source);
    data->without_features = unmatched(&data->costs->instances, &table->instances);
    data->without_runs = unmatched(&table->instances, &data->costs->instances);
    if (data->rows && data->without_features.count == data->rows)
        return ct_fail(error, CT_BAD_INPUT,
                       "%s: no instance here has runs; the runs name '%s', and the features '%s'",
                       source, data->without_features.example, data->without_runs.example);
    CT_TRY(ct_words_extend(&data->feature_names, &table->columns));
    data->columns = CT_ZEROED(ct_select_column, width);
    data->features = ct_allocate(data->rows, width * sizeof(double));
    if (!data->columns || !data->features)
        return CT_NO_MEMORY;
    for (size_t column = 0; column < width; column++)
        data->columns[column] =
            (ct_select_column){.holds_words = table->kinds.items[column] == CT_HOLDS_WORDS,
                               .is_constant = is_constant(table, column)};
    for (size_t row = 0; row < data->rows; row++) {
        uint32_t own = find_row(&table->instances, &data->costs->instances, row);
        for (size_t column = 0; column < width; column++)
            data->features[row * width + column] =
                own == CT_NO_NAME ? NAN : table->cells.items[own * width + column];
    }
    return CT_OK;
}

ct_status ct_select_data_start_steps(ct_select_data *data) {
    data->step_costs = CT_ZEROED(double, data->rows * data->step_names.count);
    data->solved_by = CT_ZEROED(ct_steps, data->rows);
    return data->step_costs && data->solved_by ? CT_OK : CT_NO_MEMORY;
}

ct_status ct_select_data_add_folds(ct_select_data *data, const ct_features *table,
                                   const char *source, ct_error *error) {
    int column = ct_place_of(&table->columns, "fold");
    if (column < 0)
        return CT_OK;
    if (!(data->folds = CT_NEW(double, data->rows)))
        return CT_NO_MEMORY;
    bool differ = false;
    for (size_t row = 0; row < data->rows; row++) {
        double fold = data->folds[row] = ct_select_data_look_up(data, row, table, column);
        char digits[24];
        if (!(fold >= 0 && fold <= MOST_FOLDS && fold == floor(fold)))
            return ct_fail(error, CT_BAD_INPUT, "%s: '%.100s' needs a fold from 0 to %zu", source,
                           ct_names_text(&data->costs->instances, (uint32_t)row, digits),
                           MOST_FOLDS);
        differ |= fold != data->folds[0];
    }
    return differ ? CT_OK : ct_fail(error, CT_BAD_INPUT, "%s: there is only one fold", source);
}

ct_status ct_select_data_ignore(ct_select_data *data, const char *feature, ct_error *error) {
    int column = ct_place_of(&data->feature_names, feature);
    if (column < 0)
        return ct_fail(error, CT_BAD_USAGE, "there is no feature '%.100s' to ignore", feature);
    data->columns[column].is_ignored = true;
    return CT_OK;
}

ct_status ct_select_data_finish(ct_select_data **data, ct_status status, ct_error *error) {
    if (status == CT_OK)
        return CT_OK;
    ct_select_data_free(*data);
    *data = nullptr;
    return status == CT_NO_MEMORY ? ct_fail(error, status, "out of memory") : status;
}
