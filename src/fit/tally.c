#include "fit/tally.h"

#include <math.h>

static ct_status add_class(ct_tally *tally, const ct_model *model, const ct_tried_row *row) {
    size_t count = model->classes.count, place = ct_class_place(model, row->label);
    if (place < count && count <= CT_MOST_CONFUSED_CLASSES)
        tally->sums.confusion[place][(size_t)row->model.answer]++;
    if (!isnan(row->chance)) {
        size_t at = (size_t)fmin(row->chance * CT_CALIBRATION_BINS, CT_CALIBRATION_BINS - 1);
        ct_calibration_bin *bin = &tally->sums.calibration[at];
        bin->rows++;
        bin->predicted += row->weight * row->chance;
        bin->observed += row->weight * (count == 2 ? place == 1 : row->model.miss == 0);
        tally->bin_weights[at] += row->weight;
    }
    if (count > 2 || place == count || isnan(row->margin))
        return CT_OK;
    return CT_PUSH(tally->ranked, (ct_ranked_row){row->margin, place ? row->weight : -row->weight});
}

ct_status ct_tally_add(ct_tally *tally, const ct_model *model, const ct_tried_row *row) {
    ct_model_score *sums = &tally->sums;
    sums->rows++;
    sums->loss += row->weight * row->model.loss;
    sums->error += row->weight * row->model.miss;
    sums->baseline_loss += row->weight * row->baseline.loss;
    sums->baseline_error += row->weight * row->baseline.miss;
    tally->weight += row->weight;
    if (model->loss->classifies)
        return add_class(tally, model, row);
    double distance = row->label - tally->label_mean;
    tally->label_mean += row->weight > 0 ? distance * (row->weight / tally->weight) : 0;
    tally->label_squares += row->weight * distance * (row->label - tally->label_mean);
    return CT_OK;
}

static int by_margin(const void *a, const void *b) {
    double first = ((const ct_ranked_row *)a)->margin, second = ((const ct_ranked_row *)b)->margin;
    return (first > second) - (first < second);
}

/* The chance that a row of the second class gets a greater margin than one of the first. A tie
 * counts half. */
static double area_under_curve(ct_ranked_row *rows, size_t count) {
    double area = 0, firsts = 0, seconds = 0;
    if (count)
        qsort(rows, count, sizeof *rows, by_margin);
    for (size_t start = 0, end = 0; start < count; start = end) {
        double tied_firsts = 0, tied_seconds = 0;
        for (; end < count && rows[end].margin == rows[start].margin; end++) {
            tied_firsts += fmax(-rows[end].weight, 0);
            tied_seconds += fmax(rows[end].weight, 0);
        }
        area += tied_seconds * (firsts + tied_firsts / 2);
        firsts += tied_firsts;
        seconds += tied_seconds;
    }
    return area / (firsts * seconds);
}

ct_model_score ct_tally_score(ct_tally *tally, const ct_model *model) {
    ct_model_score score = tally->sums;
    score.loss /= tally->weight;
    score.error /= tally->weight;
    score.baseline_loss /= tally->weight;
    score.baseline_error /= tally->weight;
    score.auc = area_under_curve(tally->ranked.items, tally->ranked.count);
    score.rmse = score.baseline_rmse = score.r_squared = NAN;
    for (size_t at = 0; at < CT_CALIBRATION_BINS; at++) {
        score.calibration[at].predicted /= tally->bin_weights[at];
        score.calibration[at].observed /= tally->bin_weights[at];
    }
    if (model->loss->classifies)
        return score;
    score.rmse = sqrt(score.error);
    score.baseline_rmse = sqrt(score.baseline_error);
    score.r_squared = tally->label_squares > 0 ? 1 - tally->sums.error / tally->label_squares : NAN;
    score.error = score.baseline_error = NAN;
    return score;
}
