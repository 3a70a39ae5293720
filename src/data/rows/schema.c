#include "data/rows/schema.h"

#include <string.h>

constexpr int SMALL_INDICES = 1 << 21;

const char ct_not_listed[] = "it is not listed";

ct_status ct_name_list_add(ct_name_list *list, const ct_names *names, uint32_t index) {
    char digits[24];
    CT_TRY(CT_RESERVE(*list, list->count + 1));
    if (!(list->items[list->count] = strdup(ct_names_text(names, index, digits))))
        return CT_NO_MEMORY;
    list->count++;
    return CT_OK;
}

void ct_name_list_free(char **items, size_t count) {
    for (size_t i = 0; i < count; i++)
        free(items[i]);
    free(items);
}

void ct_schema_free(ct_schema *schema) {
    free(schema->target);
    free(schema->weight_column);
    free(schema->group_column);
    free(schema->column_forms.items);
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

static ct_status copy_names(const ct_names *names, ct_names *copy) {
    char digits[24];
    for (uint32_t i = 0; i < names->keys.count; i++) {
        uint64_t key = names->keys.items[i];
        CT_TRY(key & CT_NAME_IS_TEXT
                   ? ct_names_add(copy, ct_names_text(names, i, digits), &(uint32_t){})
                   : ct_names_add_number(copy, key, &(uint32_t){}));
    }
    return CT_OK;
}

ct_status ct_schema_add_column(ct_schema *schema, const char *name, bool text, bool stated,
                               ct_cell_form form) {
    CT_TRY(ct_names_add(&schema->columns, name, &(uint32_t){}));
    CT_TRY(CT_PUSH(schema->column_is_text, text));
    CT_TRY(CT_PUSH(schema->column_is_stated, stated));
    return CT_PUSH(schema->column_forms, form);
}

ct_status ct_schema_copy_column(ct_schema *schema, const ct_schema *other, uint32_t c) {
    char digits[24];
    return ct_schema_add_column(schema, ct_names_text(&other->columns, c, digits),
                                other->column_is_text.items[c], other->column_is_stated.items[c],
                                other->column_forms.items[c]);
}

ct_status ct_schema_copy(const ct_schema *schema, ct_schema *copy) {
    *copy = (ct_schema){.frozen = true,
                        .is_table = schema->is_table,
                        .text_labels = schema->text_labels,
                        .target_form = schema->target_form,
                        .bare_width = schema->bare_width,
                        .bare_target = schema->bare_target};
    if (schema->target && !(copy->target = strdup(schema->target)))
        return CT_NO_MEMORY;
    if (schema->weight_column && !(copy->weight_column = strdup(schema->weight_column)))
        return CT_NO_MEMORY;
    for (uint32_t c = 0; c < schema->columns.keys.count; c++)
        CT_TRY(ct_schema_copy_column(copy, schema, c));
    CT_TRY(copy_names(&schema->features, &copy->features));
    return copy_names(&schema->labels, &copy->labels);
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
