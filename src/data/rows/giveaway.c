/* Columns that predict the label alone, as one that restates it does. With the rows sorted by such
 * a column, neighbours' labels differ far less than they do in random order. */
#include "base/sort.h"
#include "data/rows/dataset.h"
#include <math.h>

constexpr int LEAST_ROWS = 20;
constexpr int MOST_ROWS = 5000;
constexpr int MOST_CELLS = 200000;

static void draw(ct_table_sample *s, const ct_dataset *data, const ct_schema *schema) {
    for (size_t k = 0; k < s->count; k++) {
        ct_row row = ct_row_at(&data->rows, data->order[k]);
        assert(row.columns); /* a table's rows are sparse until they are scaled */
        s->labels[k] = data->labels[data->order[k]];
        for (size_t at = 0; at < row.length; at++) {
            uint32_t column = schema->feature_columns.items[row.columns[at]];
            double *cell = &s->cells[column * s->count + k];
            if (schema->column_is_text.items[column])
                *cell = row.columns[at];
            else if (*cell == 0) /* else this is the indicator after a missing number */
                *cell = isnan(row.values[at]) ? -INFINITY : row.values[at];
        }
    }
}

ct_status ct_sample_table(ct_dataset *data) {
    size_t columns = data->schema.columns.keys.count;
    if (!columns || data->training < LEAST_ROWS)
        return CT_OK;
    size_t count = CT_MIN(CT_MIN(data->training, MOST_ROWS), MOST_CELLS / columns + 100);
    data->sample =
        (ct_table_sample){count, CT_ZEROED(double, count *columns), CT_NEW(double, count)};
    if (!data->sample.cells || !data->sample.labels)
        return CT_NO_MEMORY;
    draw(&data->sample, data, &data->schema);
    return CT_OK;
}

/* With the rows sorted by those cells; or in their random order, given NULL. */
static double roughness(const ct_table_sample *s, size_t classes, double *cells, uint32_t *order) {
    for (uint32_t k = 0; k < s->count; k++)
        order[k] = k;
    if (cells)
        ct_merge_sort(order, s->count, order + s->count, ct_smaller_number, cells);
    double total = 0;
    for (size_t k = 1; k < s->count; k++) {
        double step = s->labels[order[k]] - s->labels[order[k - 1]];
        total += classes ? step != 0 : step * step;
    }
    return total;
}

ct_status ct_find_giveaways(const ct_dataset *data, size_t classes, ct_name_list *found) {
    const ct_table_sample *s = &data->sample;
    const ct_names *columns = &data->schema.columns;
    uint32_t *order = CT_NEW(uint32_t, 2 * s->count);
    if (!order)
        return CT_NO_MEMORY;
    double by_chance = roughness(s, classes, nullptr, order);
    /* Even a perfect column has a step from each class to the next. */
    double unavoidable = classes ? (double)classes - 1 : 0;
    ct_status status = CT_OK;
    for (uint32_t c = 0; status == CT_OK && c < columns->keys.count && by_chance > 8 * unavoidable;
         c++)
        if (roughness(s, classes, s->cells + c * s->count, order) <= unavoidable + 0.02 * by_chance)
            status = ct_name_list_add(found, columns, c);
    free(order);
    return status;
}
