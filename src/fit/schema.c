#include "fit/schema.h"

constexpr int SMALL_INDICES = 1 << 21;

void ct_schema_free(ct_schema *schema) {
    free(schema->target);
    ct_names_free(&schema->features);
    ct_names_free(&schema->labels);
    ct_names_free(&schema->columns);
    free(schema->column_is_text.items);
    free(schema->by_small_index.items);
    free(schema->column_is_stated.items);
    free(schema->feature_columns.items);
    ct_names_free(&schema->left_out);
    free(schema->reasons.items);
    ct_names_free(&schema->unused);
    *schema = (ct_schema){};
}

ct_status ct_schema_leave_out(ct_schema *schema, const char *column, const char *reason) {
    uint32_t place;
    CT_TRY(ct_names_add(&schema->left_out, column, &place));
    return place < schema->reasons.count ? CT_OK : CT_PUSH(schema->reasons, reason);
}

ct_status ct_schema_feature(ct_schema *schema, const char *name, uint32_t *feature) {
    if (!schema->frozen)
        return ct_names_add(&schema->features, name, feature);
    *feature = ct_names_find(&schema->features, name);
    return CT_OK;
}

ct_status ct_schema_look_up_index(ct_schema *schema, uint64_t index, uint32_t *feature) {
    char digits[24], *at = digits + sizeof digits;
    *--at = '\0';
    for (uint64_t rest = index; rest || !*at; rest /= 10)
        *--at = (char)('0' + rest % 10);
    CT_TRY(ct_schema_feature(schema, at, feature));
    if (index >= SMALL_INDICES)
        return CT_OK;
    while (schema->by_small_index.count <= index)
        CT_TRY(CT_PUSH(schema->by_small_index, 0));
    schema->by_small_index.items[index] = *feature + 1;
    return CT_OK;
}
