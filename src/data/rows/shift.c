/* Times and the like differ only in digits that single precision would lose. So a large number is
 * kept as its distance from the first in its column, for as long as every row has one near it. */
#include "data/rows/dataset.h"
#include <math.h>

ct_status ct_shift_row(ct_dataset *data, ct_row_reader *row) {
    size_t i = data->own_labels.count;
    for (size_t k = 0; i == 0 && k < row->length; k++)
        while (data->shifts.count <= row->features.items[k])
            CT_TRY(CT_PUSH(data->shifts, (ct_shift){}));
    data->shifting = false;
    for (size_t k = 0; k < row->length; k++) {
        uint32_t feature = row->features.items[k];
        if (feature >= data->shifts.count || data->shifts.items[feature].rows != i)
            continue;
        ct_shift *shift = &data->shifts.items[feature];
        double value = row->values.items[k];
        if (shift->offset == 0 && fabs(value) > 1e4 && fabs(value) < 1e30)
            shift->offset = value;
        if (!isnan(value) && !(fabs(value - shift->offset) < fabs(shift->offset) / 2))
            continue;
        row->values.items[k] -= shift->offset;
        shift->rows++;
        data->shifting = true;
    }
    return CT_OK;
}

/* What row i has had taken off a feature whose shift was then given up. */
static double to_restore(const ct_dataset *data, size_t i, size_t place) {
    size_t feature = ct_feature_at(&data->rows, place);
    if (feature >= data->shifts.count)
        return 0;
    ct_shift shift = data->shifts.items[feature];
    return i < shift.rows && shift.rows < data->rows.count ? shift.offset : 0;
}

void ct_finish_shifts(ct_dataset *data) {
    size_t rows = 0, count = data->rows.count;
    for (size_t j = 0; j < data->shifts.count; j++)
        if (data->shifts.items[j].rows < count)
            rows = CT_MAX(rows, data->shifts.items[j].rows);
    for (size_t i = 0, place = 0; i < rows; i++)
        for (size_t end = place + ct_row_at(&data->rows, i).length; place < end; place++)
            data->values.items[place] =
                (float)(data->values.items[place] + to_restore(data, i, place));
    for (size_t e = 0; e < data->extremes.count; e++) {
        ct_extreme *extreme = &data->extremes.items[e];
        extreme->value += to_restore(data, extreme->row, extreme->place);
    }
    for (size_t j = 0; j < data->shifts.count; j++)
        if (data->shifts.items[j].rows < count)
            data->shifts.items[j].offset = 0;
}
