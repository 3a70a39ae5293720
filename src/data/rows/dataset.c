#include "data/rows/dataset.h"

#include <math.h>

void ct_dataset_clear(ct_dataset *data) {
    void *arrays[] = {data->order,
                      data->square_norms,
                      data->values.items,
                      data->columns.items,
                      data->starts.items,
                      data->own_labels.items,
                      data->shifts.items,
                      data->extremes.items,
                      data->hashes.items,
                      data->trained_on.slots,
                      data->sample.cells,
                      data->sample.labels,
                      data->scaling.centres,
                      data->stated_classes.items,
                      data->weights.items,
                      data->groups.items,
                      data->held_places.items};
    for (size_t i = 0; i < CT_COUNT_OF(arrays); i++)
        free(arrays[i]);
    ct_holdout_free(&data->held);
    ct_schema_free(&data->schema);
    ct_names_free(&data->group_hashes);
    *data = (ct_dataset){};
}

void ct_dataset_free(ct_dataset *data) {
    if (data)
        ct_dataset_clear(data);
    free(data);
}

void ct_dataset_start(ct_dataset *data, const ct_loading *loading) {
    *data = (ct_dataset){
        .scaling_mode = loading->options.scaling,
        .weighted = loading->options.weight_column || loading->options.weights,
        .grouped = loading->options.group || loading->options.groups,
        .rows.constant = loading->options.intercept,
        .held = ct_holdout_start(loading->options.holdout, loading->options.seed, loading->matrix),
        .shifting = loading->options.scaling == CT_STANDARDISE};
}

static ct_status keep_row(ct_dataset *data, const ct_row_reader *row, bool sparse) {
    size_t count = data->values.count, length = row->length;
    CT_TRY(CT_RESERVE(data->values, count + length + 1));
    int extremes = 0;
    for (size_t k = 0; k < length; k++) {
        double size = fabs(row->values.items[k]);
        data->values.items[count + k] = (float)row->values.items[k];
        extremes += (size > 1e15) | ((size < 1e-15) & (size > 0));
    }
    for (size_t k = 0; extremes && k < length; k++) {
        double size = fabs(row->values.items[k]);
        if (size > 1e15 || (size < 1e-15 && size > 0))
            CT_TRY(CT_PUSH(data->extremes,
                           (ct_extreme){data->own_labels.count, count + k, row->values.items[k]}));
    }
    data->values.count += length;
    if (sparse) {
        CT_TRY(CT_RESERVE(data->columns, count + length + 1));
        memcpy(data->columns.items + count, row->features.items, length * sizeof(uint32_t));
        if (!data->starts.count)
            CT_TRY(CT_PUSH(data->starts, 0));
        CT_TRY(CT_PUSH(data->starts, (int64_t)data->values.count));
    }
    return data->own_labels.count < CT_MOST_ROWS ? CT_PUSH(data->own_labels, row->label)
                                                 : CT_NO_MEMORY;
}

static ct_status train_on(ct_dataset *data, const ct_loading *loading, ct_row_reader *row,
                          size_t matrix_row) {
    const ct_matrix *matrix = data->held.matrix;
    if (loading->options.finds_repeats)
        CT_TRY(CT_PUSH(data->hashes,
                       matrix ? ct_matrix_row_hash(matrix, matrix_row) : ct_hash_of_row(row)));
    if (data->weighted)
        CT_TRY(CT_PUSH(data->weights, row->weight));
    if (data->shifting)
        CT_TRY(ct_shift_row(data, row));
    return keep_row(data, row, !matrix || matrix->starts);
}

ct_status ct_check_class(const ct_reading *reading, ct_row_reader *row, size_t matrix_row,
                         ct_error *error) {
    bool text = row->schema && row->schema->text_labels;
    if (!reading->classes.keys.count || (text && row->label < (double)reading->classes.keys.count))
        return CT_OK;
    for (size_t k = 0; !text && k < reading->class_numbers.count; k++)
        if (reading->class_numbers.items[k] == row->label)
            return CT_OK;
    ct_numeral number = ct_shortest(row->label);
    const char *label = text ? ct_table_cell(&row->table, (size_t)row->target_place) : number.text;
    if (row->schema)
        return ct_input_fail(&row->input, "the label '%.40s' is not among `classes`", label);
    return ct_fail(error, CT_BAD_INPUT, "the label %s of row %zu is not among the classes", label,
                   matrix_row);
}

/* A group's side is drawn when it is first seen. */
static ct_status place_in_group(ct_dataset *data, uint64_t hash, uint32_t *held_place) {
    uint32_t group;
    CT_TRY(ct_names_add_number(&data->group_hashes, ct_mix(hash) >> 1, &group));
    if (group == data->held_places.count) {
        bool held = ct_holdout_draws(&data->held, group);
        CT_TRY(CT_PUSH(data->held_places, held ? (uint32_t)data->held.drawn - 1 : CT_NO_NAME));
    }
    *held_place = data->held_places.items[group];
    return *held_place == CT_NO_NAME ? CT_PUSH(data->groups, group) : CT_OK;
}

ct_status ct_dataset_add(ct_dataset *data, const ct_loading *loading, ct_row_reader *row,
                         size_t matrix_row, ct_error *error) {
    if (isnan(row->label)) {
        data->unlabelled++;
        return CT_OK;
    }
    CT_TRY(ct_check_class(&loading->reading, row, matrix_row, error));
    if (row->weight == 0) {
        data->weightless++;
        return CT_OK;
    }
    uint32_t held_place = CT_NO_NAME;
    if (data->grouped)
        CT_TRY(place_in_group(data, row->group, &held_place));
    else if (ct_holdout_draws(&data->held, data->usable))
        held_place = (uint32_t)data->held.rows.count;
    data->usable++;
    if (held_place != CT_NO_NAME)
        return ct_holdout_keep(&data->held, row, matrix_row, held_place);
    return train_on(data, loading, row, matrix_row);
}

/* A row held out from a run that the input did not fill would be one too many. */
static ct_status release_last_held(ct_dataset *data, const ct_loading *loading, ct_error *error) {
    ct_holdout *held = &data->held;
    if (data->grouped || (double)held->rows.count <= (double)data->usable * held->share + 1e-6)
        return CT_OK;
    ct_row_reader row = {};
    size_t last = held->drawn = --held->rows.count;
    ct_status status = ct_holdout_take(held, last, &row, error);
    if (status == CT_OK)
        status = train_on(data, loading, &row, held->rows.items[last].place);
    ct_row_reader_close(&row);
    return status;
}

ct_status ct_dataset_finish(ct_dataset *data, const ct_loading *loading, size_t width,
                            ct_error *error) {
    CT_TRY(release_last_held(data, loading, error));
    if (!(data->training = data->own_labels.count))
        return ct_fail(error, CT_BAD_INPUT, "there are too few groups: all were held out");
    data->rows = (ct_rows){data->training,     width,
                           data->values.items, data->columns.items,
                           data->starts.items, data->rows.constant};
    data->labels = data->own_labels.items;
    ct_finish_shifts(data);
    return CT_OK;
}
