/* A result as JSON and as text. */
#include "report/text.h"
#include "report/verdict.h"

char *ct_result_json(const ct_result *result) {
    json_t *tree = result->row_width ? ct_tree_with_predictions(result) : json_incref(result->root);
    /* Indented, a solution would take a line for each item. */
    bool lists_items = result->row_width || json_is_array(ct_get(tree, "instances"));
    char *text = ct_json_dump(tree, lists_items ? 0 : JSON_INDENT(2));
    json_decref(tree);
    return text;
}

char *ct_result_text(const ct_result *result) {
    ct_bytes text;
    size_t index;
    FILE *file = ct_open_bytes(&text);
    if (!file)
        return nullptr;
    const json_t *notes = ct_get(result->root, "notes"), *note;
    json_array_foreach(ct_get(result->root, "warnings"), index, note) {
        fprintf(file, "Warning: %s.\n\n", json_string_value(note));
    }
    if (ct_get(result->root, "verdict"))
        fprintf(file, "%s\n", ct_word_verdict(ct_get(result->root, "verdict")).text);
    result->write_text(result, file);
    json_array_foreach(notes, index, note) {
        fprintf(file, "%sNote: %s.\n", index ? "" : "\n", json_string_value(note));
    }
    return ct_close_text(file, &text);
}
