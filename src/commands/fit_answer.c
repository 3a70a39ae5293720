/* The parts of a fit's result that show the model: its coefficients, and how it does. */
#include "base/sort.h"
#include "commands/fit.h"
#include "store/linear_model.h"

/* Of more features only the largest are listed, as the model's file has them all. */
constexpr size_t MOST_COEFFICIENTS = 1000;

static void put_confusion(ct_result *result, const ct_model_score *score, size_t classes) {
    ct_put(result, "confusion", json_array());
    for (size_t truth = 0; truth < classes; truth++) {
        json_t *row = json_array();
        for (size_t answer = 0; answer < classes; answer++)
            row = ct_json_with(row, json_integer(score->confusion[truth][answer]));
        ct_append(result, "confusion", row);
    }
}

void ct_put_test_score(ct_result *result, const ct_model_score *score, const ct_fit_outcome *fit) {
    const ct_model *model = fit->model;
    size_t classes = model->classes.count;
    ct_put_model_score(result, "test", score, model);
    ct_put(result, "baseline.guess",
           classes ? ct_class_json(model, (size_t)fit->guess) : ct_json_number(fit->guess));
    ct_put_number(result, "baseline.loss", score->baseline_loss);
    ct_put_number(result, "baseline.error", score->baseline_error);
    if (!classes)
        ct_put_number(result, "baseline.rmse", score->baseline_rmse);
    else if (classes <= CT_MOST_CONFUSED_CLASSES)
        put_confusion(result, score, classes);
    if (model->loss->gives_probabilities)
        ct_put(result, "calibration", json_array());
    for (const ct_calibration_bin *bin = score->calibration;
         bin < score->calibration + CT_CALIBRATION_BINS; bin++)
        if (bin->rows)
            ct_append(result, "calibration",
                      json_pack("{s:I, s:o, s:o}", "rows", (json_int_t)bin->rows, "predicted",
                                ct_json_number(bin->predicted), "observed",
                                ct_json_number(bin->observed)));
}

static json_t *coefficient_json(const ct_fit_outcome *fit, size_t feature) {
    char *name = ct_model_feature_name(fit->model, feature);
    json_t *weights = json_array(), *text = name ? ct_json_text(name) : nullptr;
    free(name);
    for (size_t k = 0; k < ct_model_outputs(fit->model); k++)
        weights =
            ct_json_with(weights, ct_json_number(ct_model_coefficient(fit->model, feature, k)));
    return json_pack("{s:o, s:o, s:o}", "name", text, "weights", weights, "effect",
                     ct_json_number(fit->effects[feature]));
}

static bool has_more_effect(void *effects, uint32_t a, uint32_t b) {
    return ((const double *)effects)[a] > ((const double *)effects)[b];
}

/* Leaves the features to list at the start of `order`, which has room for four times as many. */
static size_t pick_largest(const ct_fit_outcome *fit, uint32_t *order) {
    size_t count = 0;
    double least = -1;
    for (uint32_t j = 0; j < fit->features; j++) {
        if (fit->effects[j] > least)
            order[count++] = j;
        if (count > MOST_COEFFICIENTS &&
            (count == 2 * MOST_COEFFICIENTS || j + 1 == fit->features)) {
            ct_merge_sort(order, count, order + count, has_more_effect, fit->effects);
            count = MOST_COEFFICIENTS;
            least = fit->effects[order[count - 1]];
        }
    }
    qsort(order, count, sizeof *order, ct_compare_uint32);
    return count;
}

ct_status ct_put_coefficients(ct_result *result, const ct_fit_outcome *fit) {
    uint32_t *order = CT_NEW(uint32_t, 4 * MOST_COEFFICIENTS);
    if (!order)
        return CT_NO_MEMORY;
    ct_put(result, "coefficients", json_array());
    for (size_t k = 0, count = pick_largest(fit, order); k < count; k++)
        ct_append(result, "coefficients", coefficient_json(fit, order[k]));
    for (size_t k = 0; k < ct_model_outputs(fit->model); k++)
        ct_append(result, "intercept", ct_json_number(ct_model_intercept(fit->model, k)));
    free(order);
    return CT_OK;
}
