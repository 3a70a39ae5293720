/* Scaling the columns, by what the training rows alone show, and changing to dense rows. */
#include "data/rows/dataset.h"
#include <math.h>

typedef struct column {
    double unit;         /* a power of two that the stored values have been divided by */
    double sum, squares; /* over the training rows, as are the rest */
    float least, most;
    size_t present, missing;
    double centre, factor, fill; /* in stored values */
} column;

/* Brings a column into the range of single precision, if its largest value is outside. */
static void tame_extremes(ct_dataset *data, column *columns) {
    float *values = data->values.items;
    for (size_t e = 0; e < data->extremes.count; e++)
        values[data->extremes.items[e].place] = 0;
    for (size_t place = 0; place < data->values.count; place++)
        columns[ct_feature_at(&data->rows, place)].sum =
            fmax(columns[ct_feature_at(&data->rows, place)].sum, fabsf(values[place]));
    for (size_t e = 0; e < data->extremes.count; e++) {
        ct_extreme extreme = data->extremes.items[e];
        column *c = &columns[ct_feature_at(&data->rows, extreme.place)];
        c->sum = fmax(c->sum, fabs(extreme.value));
    }
    for (column *c = columns; c < columns + data->rows.width; c->sum = 0, c++)
        c->unit = c->sum > 1e15 || (c->sum < 1e-15 && c->sum > 0)
                      ? ldexp(1, CT_MAX(ilogb(c->sum), -1000))
                      : 1;
    for (size_t place = 0; place < data->values.count; place++)
        values[place] = (float)(values[place] / columns[ct_feature_at(&data->rows, place)].unit);
    for (size_t e = 0; e < data->extremes.count; e++) {
        ct_extreme extreme = data->extremes.items[e];
        values[extreme.place] = (float)fmax(
            fmin(extreme.value / columns[ct_feature_at(&data->rows, extreme.place)].unit, 1e30),
            -1e30);
    }
}

/* From the last row back, giving the sparse rows' memory up as the dense ones take theirs. */
static ct_status make_dense(ct_dataset *data) {
    ct_rows *rows = &data->rows;
    float *dense = CT_ZEROED(float, rows->count * rows->width);
    if (!dense)
        return CT_NO_MEMORY;
    for (size_t i = rows->count; i-- > 0;) {
        size_t first = (size_t)data->starts.items[i];
        for (size_t at = first; at < (size_t)data->starts.items[i + 1]; at++)
            dense[i * rows->width + data->columns.items[at]] += data->values.items[at];
        if (data->values.count - first < (size_t)1 << 20)
            continue;
        data->values.count = first;
        float *values = realloc(data->values.items, (first + 1) * sizeof *values);
        uint32_t *columns = realloc(data->columns.items, (first + 1) * sizeof *columns);
        data->values.items = values ? values : data->values.items;
        data->columns.items = columns ? columns : data->columns.items;
    }
    free(data->values.items);
    free(data->columns.items);
    rows->values = data->values.items = dense;
    data->values.count = rows->count * rows->width;
    rows->columns = data->columns.items = nullptr;
    rows->starts = nullptr;
    return CT_OK;
}

/* A large set's first rows in random order show its columns' means and spreads well enough. */
static size_t observe(const ct_dataset *data, column *columns) {
    size_t seen = 0, stride = data->rows.columns ? 1 : data->training / 20000 + 1;
    for (size_t i = 0; i < data->rows.count; i++) {
        ct_row row = ct_row_at(&data->rows, i);
        bool counted = i % stride == 0;
        seen += counted;
        for (size_t k = 0; k < row.length; k++) {
            column *c = &columns[row.columns ? row.columns[k] : k];
            float value = row.values[k];
            c->least = value < c->least ? value : c->least;
            c->most = value > c->most ? value : c->most;
            if (!counted)
                continue;
            c->missing += isnan(value);
            c->present += !isnan(value);
            c->sum += isnan(value) ? 0 : value;
            c->squares += isnan(value) ? 0 : (double)value * value;
        }
    }
    return seen;
}

/* Returns whether it changes any value. */
static bool decide(column *c, size_t seen, bool always_stored, ct_scaling_mode mode,
                   bool all_small) {
    double count = (double)CT_MAX(seen - c->missing, 1), mean = c->sum / count;
    double range = (double)c->most - c->least,
           spread = sqrt(fmax(c->squares / count - mean * mean, 0));
    c->fill = mode == CT_FILL_WITH_ZERO ? 0 : mean;
    c->factor = 1;
    if (mode == CT_STANDARDISE && always_stored) {
        /* An indicator keeps its size, and a rare value is not blown up. A constant becomes 0. */
        bool indicator = c->least == 0 && c->most == 1 && c->sum == c->squares;
        double constant = isfinite(c->most) ? c->most : 0;
        c->centre = range > 0 ? mean : constant;
        c->factor = range > 0 && !indicator ? 1 / fmax(spread, range / 20) : 1;
    } else if (mode == CT_STANDARDISE && !all_small && c->present &&
               fmaxf(c->most, -c->least) > 0) {
        c->factor = 1.0 / fmaxf(c->most, -c->least);
    }
    return c->factor != 1 || c->centre != 0;
}

static ct_status apply(ct_dataset *data, const column *columns, bool changes) {
    if (!(data->square_norms = CT_NEW(float, data->rows.count)))
        return CT_NO_MEMORY;
    for (size_t i = 0; i < data->rows.count; i++) {
        ct_row row = ct_row_at(&data->rows, i);
        float *values = (float *)row.values;
        double square_norm = changes ? NAN : ct_square_sum(values, row.length);
        for (size_t k = 0; k < (isnan(square_norm) ? row.length : 0); k++) {
            const column *c = &columns[row.columns ? row.columns[k] : k];
            double value = ((isnan(values[k]) ? c->fill : values[k]) - c->centre) * c->factor;
            values[k] = (float)CT_MAX(CT_MIN(value, 1e15), -1e15);
        }
        data->square_norms[i] =
            (float)((isnan(square_norm) ? ct_square_sum(values, row.length) : square_norm) +
                    data->rows.constant);
    }
    return CT_OK;
}

static ct_status scale(ct_dataset *data, ct_scaling_mode mode, column *columns,
                       ct_column_scaling *scaling, bool may_miss) {
    size_t width = data->rows.width;
    if (data->extremes.count && mode == CT_STANDARDISE)
        tame_extremes(data, columns);
    /* Dense rows are faster from about a quarter full, and take no more room from half. */
    double fullness = ct_mean_row_length(&data->rows) / (double)CT_MAX(width, 1);
    if (data->rows.columns && fullness >= (data->values.count < 1000000 ? 0.2 : 0.4))
        CT_TRY(make_dense(data));
    size_t seen = mode == CT_STANDARDISE || may_miss ? observe(data, columns) : 0;
    bool all_small = true, changes = false;
    for (const column *c = columns; c < columns + width; c++)
        all_small &= c->most <= 1 && c->least >= -1 && c->unit == 1;
    for (size_t j = 0; j < width; j++) {
        column *c = &columns[j];
        double offset = j < data->shifts.count ? data->shifts.items[j].offset : 0;
        bool always_stored =
            !data->rows.columns || ((may_miss || offset != 0) && c->present + c->missing == seen &&
                                    (c->least != c->most || offset != 0));
        changes |= decide(c, seen, always_stored, mode, all_small);
        scaling->centres[j] = offset + c->unit * c->centre;
        scaling->scales[j] = c->unit / c->factor;
        scaling->fills[j] = offset + c->unit * c->fill;
    }
    return apply(data, columns, changes);
}

ct_status ct_column_scaling_new(size_t width, ct_column_scaling *scaling) {
    double *block = CT_ZEROED(double, 3 * width);
    if (!block)
        return CT_NO_MEMORY;
    *scaling = (ct_column_scaling){block, block + width, block + 2 * width};
    for (size_t j = 0; j < width; j++)
        scaling->scales[j] = 1;
    return CT_OK;
}

ct_status ct_dataset_scale(ct_dataset *data, ct_error *error) {
    size_t width = data->rows.width;
    ct_scaling_mode mode = data->scaling_mode;
    for (size_t e = 0; mode != CT_STANDARDISE && e < data->extremes.count; e++)
        if (fabs(data->extremes.items[e].value) > 1e15)
            return ct_fail(error, CT_BAD_INPUT,
                           "the value %g is beyond 1e15, the limit for columns that are not scaled",
                           data->extremes.items[e].value);
    CT_TRY(ct_column_scaling_new(width, &data->scaling));
    if (data->square_norms)
        return CT_OK; /* used in place */
    column *columns = CT_NEW(column, width);

    for (size_t j = 0; columns && j < width; j++)
        columns[j] = (column){.unit = 1, .least = INFINITY, .most = -INFINITY};
    ct_status status =
        columns ? scale(data, mode, columns, &data->scaling, data->schema.is_table) : CT_NO_MEMORY;
    free(columns);

    return status;
}
