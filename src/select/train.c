#include "select/train.h"

#include "select/presolve.h"
#include "select/steps.h"
#include <float.h>

void ct_trained_free(ct_trained *trained) {
    ct_selector_free(trained->selector);
    free(trained->columns.items);
    free(trained->importance);
    free(trained->picks);
    *trained = (ct_trained){};
}

ct_status ct_constant_selector(const ct_select_data *data, size_t algorithm,
                               ct_selector **selector) {
    if (!(*selector = CT_ZEROED(ct_selector, 1)))
        return CT_NO_MEMORY;
    (*selector)->single_best = algorithm;
    char digits[24];
    for (uint32_t a = 0; a < data->algorithms; a++)
        CT_TRY(ct_words_add(&(*selector)->algorithms,
                            ct_names_text(&data->costs->candidates, a, digits)));
    return CT_OK;
}

static const double *features_of(const ct_select_data *data, size_t row) {
    return data->features + row * data->feature_names.count;
}

size_t ct_trained_pick(const ct_trained *trained, const ct_select_data *data, size_t row) {
    return ct_selector_pick_from(trained->selector, features_of(data, row), trained->columns.items);
}

static bool varies(const ct_select_data *data, const ct_indices *rows, size_t column) {
    float first = ct_as_feature(features_of(data, rows->items[0])[column]);
    for (size_t k = 1; k < rows->count; k++) {
        float value = ct_as_feature(features_of(data, rows->items[k])[column]);
        if (value != first && !(isnan(value) && isnan(first)))
            return true;
    }
    return false;
}

static ct_status choose_features(const ct_select_data *data, const ct_indices *rows,
                                 ct_trained *trained) {
    ct_selector *selector = trained->selector;
    ct_steps allowed = ct_affordable_steps(data, rows, selector->single_best);
    for (uint32_t c = 0; c < data->feature_names.count; c++) {
        ct_select_column column = data->columns[c];
        if (column.is_ignored || column.needs & ~allowed || !varies(data, rows, c))
            continue;
        trained->steps |= column.needs;
        CT_TRY(CT_PUSH(trained->columns, c));
        CT_TRY(CT_PUSH(selector->holds_words, column.holds_words));
        CT_TRY(ct_words_add(&selector->features, data->feature_names.items[c]));
    }
    for (size_t step = 0; step < data->step_names.count; step++)
        if (trained->steps >> step & 1)
            CT_TRY(ct_words_add(&selector->steps, data->step_names.items[step]));
    return CT_OK;
}

/* The unit that keeps the trees' numbers near 1: the worst time, or the greatest regret. */
static double unit_of(const ct_select_data *data, const ct_indices *rows) {
    if (ct_is_timed(data))
        return data->costs->worst;
    double most = DBL_MIN;
    for (const uint32_t *row = rows->items; row < rows->items + rows->count; row++) {
        double least = ct_run_cost(data, *row, ct_oracle_pick(data, *row));
        for (size_t a = 0; a < data->algorithms; a++)
            most = fmax(most, ct_run_cost(data, *row, a) - least);
    }
    return most;
}

/* Leaves average the root of a time, which keeps a few time-outs from deciding everything; or the
 * regret in any other cost. Splits explain one more root, so that easy instances teach them too,
 * and only the differences between algorithms. */
static void describe_row(const ct_select_data *data, size_t row, ct_steps steps, double unit,
                         float *targets, float *answers) {
    double least = ct_run_cost(data, row, ct_oracle_pick(data, row)), mean = 0;
    for (size_t a = 0; a < data->algorithms; a++) {
        double cost = ct_replay_all(data, row, &(ct_schedule){}, steps, a).cost;
        answers[a] = (float)(ct_is_timed(data) ? sqrt(cost / unit) : (cost - least) / unit);
        targets[a] = sqrtf(answers[a]);
        mean += targets[a] / (double)data->algorithms;
    }
    for (size_t a = 0; a < data->algorithms; a++)
        targets[a] -= (float)mean;
}

static size_t least_of(const float *numbers, size_t count) {
    size_t best = 0;
    for (size_t k = 1; k < count; k++)
        best = numbers[k] < numbers[best] ? k : best;
    return best;
}

static ct_status grow_forest(const ct_select_data *data, const ct_indices *rows,
                             ct_forest_plan plan, ct_trained *trained) {
    size_t cells = plan.rows * plan.outputs;
    float *features = CT_ZEROED(float, plan.rows *plan.width + 3 * cells);
    if (!features)
        return CT_NO_MEMORY;
    float *targets = features + plan.rows * plan.width, *answers = targets + cells;
    double unit = unit_of(data, rows);
    for (size_t k = 0; k < plan.rows; k++) {
        const double *own = features_of(data, rows->items[k]);
        for (size_t f = 0; f < plan.width; f++)
            features[k * plan.width + f] = ct_as_feature(own[trained->columns.items[f]]);
        describe_row(data, rows->items[k], trained->steps, unit, targets + k * plan.outputs,
                     answers + k * plan.outputs);
    }
    plan.features = features;
    plan.targets = targets;
    plan.answers = answers;
    plan.unseen = answers + cells;
    ct_status status = ct_forest_grow(&trained->selector->forest, &plan);
    for (size_t k = 0; k < plan.rows; k++)
        trained->picks[k] = (uint32_t)least_of(plan.unseen + k * plan.outputs, plan.outputs);
    free(features);
    return status;
}

ct_status ct_train_selector(const ct_select_data *data, const ct_indices *rows, uint64_t seed,
                            const ct_stop *stop, ct_trained *trained) {
    *trained = (ct_trained){};
    CT_TRY(ct_constant_selector(data, ct_single_best(data, rows), &trained->selector));
    CT_TRY(choose_features(data, rows, trained));
    trained->importance = CT_ZEROED(double, trained->columns.count);
    trained->picks = CT_NEW(uint32_t, rows->count);
    if (!trained->importance || !trained->picks)
        return CT_NO_MEMORY;
    for (size_t k = 0; k < rows->count; k++)
        trained->picks[k] = (uint32_t)trained->selector->single_best;
    ct_forest_plan plan = {rows->count,
                           trained->columns.count,
                           data->algorithms,
                           CT_SELECT_TREES,
                           .seed = seed,
                           .stop = stop,
                           .importance = trained->importance};
    if (plan.width)
        CT_TRY(grow_forest(data, rows, plan, trained));
    return ct_choose_presolvers(data, rows, trained->steps, trained->picks,
                                &trained->selector->schedule);
}
