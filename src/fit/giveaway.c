/* Columns that predict the label alone, as one that restates it does. With the rows sorted by such
 * a column, neighbours' labels differ far less than they do in random order. */
#include "base/sort.h"
#include "fit/dataset.h"
#include <math.h>

constexpr int LEAST_ROWS = 20;
constexpr int MOST_ROWS = 5000;
constexpr int MOST_CELLS = 200000;

typedef struct sample {
    size_t count, classes;
    double *cells; /* column by column; a category is its feature */
    double *labels;
    uint32_t *order; /* with as much room again */
} sample;

static void draw(sample *s, const ct_dataset *data, const ct_schema *schema) {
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

/* With the rows sorted by those cells; or in their random order, given NULL. */
static double roughness(const sample *s, double *cells) {
    for (uint32_t k = 0; k < s->count; k++)
        s->order[k] = k;
    if (cells)
        ct_merge_sort(s->order, s->count, s->order + s->count, ct_smaller_number, cells);
    double total = 0;
    for (size_t k = 1; k < s->count; k++) {
        double step = s->labels[s->order[k]] - s->labels[s->order[k - 1]];
        total += s->classes ? step != 0 : step * step;
    }
    return total;
}

static ct_status judge(const sample *s, ct_dataset *data, size_t columns) {
    double by_chance = roughness(s, nullptr);
    /* Even a perfect column has a step from each class to the next. */
    double unavoidable = s->classes ? (double)s->classes - 1 : 0;
    for (uint32_t c = 0; c < columns && by_chance > 8 * unavoidable; c++)
        if (roughness(s, s->cells + c * s->count) <= unavoidable + 0.02 * by_chance)
            CT_TRY(CT_PUSH(data->giveaways, c));
    return CT_OK;
}

ct_status ct_find_giveaways(ct_dataset *data, const ct_schema *schema, size_t classes) {
    size_t columns = schema->columns.keys.count;
    if (!columns || data->training < LEAST_ROWS)
        return CT_OK;
    size_t count = CT_MIN(CT_MIN(data->training, MOST_ROWS), MOST_CELLS / columns + 100);
    sample s = {count, classes, CT_ZEROED(double, count *columns), CT_NEW(double, count),
                CT_NEW(uint32_t, 2 * count)};
    ct_status status = CT_NO_MEMORY;
    if (s.cells && s.labels && s.order) {
        draw(&s, data, schema);
        status = judge(&s, data, columns);
    }
    free(s.cells);
    free(s.labels);
    free(s.order);
    return status;
}
