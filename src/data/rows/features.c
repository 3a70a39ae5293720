/* The names of a table's features. */
#include "data/rows/reader.h"
#include "io/json.h"

ct_status ct_check_model_name(ct_row_reader *r, const char *name) {
    ct_status status = ct_check_utf8(name);
    return status == CT_BAD_INPUT
               ? ct_input_fail(&r->input, "a name or category is not UTF-8; save the file as UTF-8")
               : status;
}

ct_status ct_find_feature(ct_row_reader *r, uint32_t column, const char *mark, const char *cell,
                          uint32_t *feature) {
    char digits[24];
    ct_schema *schema = r->schema;
    const char *name = ct_names_text(&schema->columns, column, digits);
    CT_TRY(CT_RESERVE(r->key, strlen(name) + strlen(cell) + 2));
    stpcpy(stpcpy(stpcpy(r->key.items, name), mark), cell);
    size_t known = schema->features.keys.count;
    CT_TRY(ct_schema_feature(schema, r->key.items, feature));
    if (*feature < known)
        return CT_OK;
    if (!schema->frozen)
        CT_TRY(CT_PUSH(schema->feature_columns, column));
    return ct_check_model_name(r, r->key.items);
}
