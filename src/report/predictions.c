/* The result of `predict`. Its rows stay plain numbers until they are printed, as a tree of them
 * would take most of the time and memory. */
#include "io/output.h"
#include "report/text.h"

static void write_class(FILE *file, const json_t *class) {
    if (json_is_string(class))
        ct_write_text_cell(file, json_string_value(class));
    else
        fputs(ct_shortest(json_number_value(class)).text, file);
}

void ct_write_predict_text(const ct_result *result, FILE *file) {
    const json_t *classes = ct_get(result->root, "classes");
    fputs("prediction", file);
    for (size_t k = 0; k < result->probability_count; k++) {
        fputc(',', file);
        write_class(file, json_array_get(classes, k));
    }
    for (size_t at = 0; at < result->numbers.count; at += result->row_width) {
        const double *row = result->numbers.items + at;
        fputc('\n', file);
        if (classes)
            write_class(file, json_array_get(classes, (size_t)*row));
        else
            fputs(ct_shortest(*row).text, file);
        for (size_t k = result->row_width - result->probability_count; k < result->row_width; k++)
            ct_print(file, ",%.6g", row[k]);
    }
    fputc('\n', file);
}

json_t *ct_tree_with_predictions(const ct_result *result) {
    const json_t *classes = ct_get(result->root, "classes");
    size_t chances = result->probability_count;
    ct_result whole = {json_object()};
    whole.incomplete = json_object_update(whole.root, result->root) != 0;
    ct_put(&whole, "predictions", json_array());
    for (size_t at = 0; at < result->numbers.count; at += result->row_width) {
        const double *row = result->numbers.items + at;
        ct_append(&whole, "predictions",
                  classes ? json_incref(json_array_get(classes, (size_t)*row))
                          : ct_json_number(*row));
        if (chances)
            ct_append(&whole, "probabilities",
                      ct_json_numbers(row + result->row_width - chances, chances));
    }
    if (!whole.incomplete)
        return whole.root;
    json_decref(whole.root);
    return nullptr;
}

ct_phrase ct_describe_unknown(double cells) {
    ct_phrase phrase;
    ct_format(phrase.text, sizeof phrase.text,
              "%.0f cell%s held a category that training saw rarely or never; letter "
              "case and accents matter",
              cells, ct_plural(cells));
    return phrase;
}

char *ct_result_aside(const ct_result *result) {
    const json_t *test = result->row_width ? ct_get(result->root, "test") : nullptr;
    double unknown = ct_result_number(result, "unknown_categories");
    const json_t *unused = ct_get(result->root, "unused_columns"), *name;
    ct_bytes text;
    FILE *file = test || unused || unknown > 0 ? ct_open_bytes(&text) : nullptr;
    if (!file)
        return nullptr;
    if (test)
        ct_print(file, "On %.0f labelled rows: %s\n", ct_get_number(test, "rows"),
                 ct_describe_test(test).text);
    if (unknown > 0)
        fprintf(file, "Note: %s.\n", ct_describe_unknown(unknown).text);
    size_t index;
    json_array_foreach(unused, index, name) {
        fprintf(file, "%s'%s'%s", index ? ", " : "Note: the model does not use ",
                json_string_value(name), index + 1 < json_array_size(unused) ? "" : ".\n");
    }
    return ct_close_text(file, &text);
}
