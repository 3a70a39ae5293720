/* `predict` with a selector: an algorithm for each row of features. */
#include "commands/select.h"
#include "data/features.h"
#include "report/text.h"
#include "store/selector.h"

void ct_put_selector_plan(ct_result *result, const ct_selector *selector) {
    ct_put(result, "presolve", json_array());
    const ct_presolver *p;
    for (size_t k = 0; (p = ct_selector_presolver(selector, k)); k++)
        ct_append(result, "presolve",
                  json_pack("{so sf}", "algorithm",
                            ct_json_text(ct_selector_algorithm(selector, p->algorithm)), "seconds",
                            p->seconds));
    ct_put(result, "steps", json_array());
    for (size_t k = 0; k < selector->steps.count; k++)
        ct_append(result, "steps", ct_json_text(selector->steps.items[k]));
}

static ct_status match_columns(const ct_selector *selector, const ct_features *table,
                               const char *path, uint32_t *columns, ct_error *error) {
    for (size_t f = 0; f < selector->features.count; f++) {
        const char *name = selector->features.items[f];
        int column = ct_place_of(&table->columns, name);
        if (column < 0)
            return ct_fail(error, CT_BAD_INPUT,
                           "%s: the selector needs the column '%.100s'; its cells may be empty",
                           path, name);
        bool words = selector->holds_words.items[f];
        if (table->kinds.items[column] == (words ? CT_HOLDS_NUMBERS : CT_HOLDS_WORDS))
            return ct_fail(error, CT_BAD_INPUT, "%s: '%.100s' must hold %s, as it did in training",
                           path, name, words ? "words" : "numbers");
        columns[f] = (uint32_t)column;
    }
    return CT_OK;
}

static ct_status put_picks(const ct_selector *selector, const ct_features *table, const char *path,
                           ct_result *result, ct_error *error) {
    uint32_t *columns = CT_NEW(uint32_t, selector->features.count);
    ct_status status =
        columns ? match_columns(selector, table, path, columns, error) : CT_NO_MEMORY;
    size_t rows = table->instances.keys.count, width = table->columns.count;
    result->write_text = ct_write_picks_text;
    ct_put_count(result, "rows", rows);
    ct_put_selector_plan(result, selector);
    ct_put(result, "instances", json_array());
    ct_put(result, "predictions", json_array());
    for (uint32_t row = 0; status == CT_OK && row < rows; row++) {
        char digits[24];
        const double *values = width ? table->cells.items + row * width : nullptr;
        size_t pick = ct_selector_pick_from(selector, values, columns);
        ct_append(result, "instances", ct_json_text(ct_names_text(&table->instances, row, digits)));
        ct_append(result, "predictions", ct_json_text(ct_selector_algorithm(selector, pick)));
    }
    free(columns);
    return status;
}

ct_status ct_predict_by_selector(ct_job *job, const json_t *model, const char *name,
                                 ct_result *result, ct_error *error) {
    if (job->matrix)
        return ct_fail(error, CT_BAD_USAGE, "a selector takes its features by name, from a table");
    const char *path = job->paths.items[job->paths.count - 1];
    ct_selector *selector;
    ct_features table = {};
    ct_status status = ct_selector_of_json(model, name, &selector, error);
    if (status == CT_OK)
        status = ct_features_open(&table, path, &selector->features, error);
    if (status == CT_OK)
        status = put_picks(selector, &table, path, result, error);
    ct_features_free(&table);
    ct_selector_free(selector);
    return status;
}
