/* How the cells of a file become numbered features. Training grows it, and a model keeps it. */
#ifndef CT_DATA_ROWS_SCHEMA_H
#define CT_DATA_ROWS_SCHEMA_H

#include "data/rows/forms.h"
#include "io/names.h"

/* A feature's name is its LIBSVM index; or a table's column, alone for its number, or followed by
 * one of these and then, for a category, the cell. */
#define CT_CATEGORY_MARK "\x1f"
#define CT_MISSING_MARK "\x1e"
#define CT_RARE_MARK "\x1d" /* any category that has no feature of its own */

/* The reason for leaving out a column that `columns` does not name. */
extern const char ct_not_listed[];

constexpr int CT_MOST_CLASSES = 1000;
constexpr int CT_LEAST_ROWS_A_CATEGORY = 5;

/* Copies of names, for an outcome. Zeroed, it is empty. */
typedef CT_VECTOR(char *) ct_name_list;
ct_status ct_name_list_add(ct_name_list *list, const ct_names *names, uint32_t index);
void ct_name_list_free(char **items, size_t count);

/* Zeroed, it is empty. */
typedef struct ct_schema {
    bool frozen; /* unknown features are then dropped */
    bool is_table, text_labels;
    char *target;
    ct_cell_form target_form;
    size_t bare_width,
        bare_target; /* of a table with no header: its columns, and the target's place; else 0 */
    ct_names features, labels, columns;
    CT_VECTOR(bool) column_is_text;
    CT_VECTOR(ct_cell_form) column_forms;
    CT_VECTOR(uint32_t) by_small_index; /* a feature plus one, or 0 if it has not been looked up */

    /* These are not saved with a model. */
    CT_VECTOR(bool) column_is_stated;   /* to be categorical */
    char *weight_column, *group_column; /* may be NULL */
    CT_VECTOR(uint32_t) feature_columns;
    ct_names left_out;               /* the training table's other columns */
    CT_VECTOR(const char *) reasons; /* for each of those */
    ct_names unused;                 /* the other columns of tables read since it was frozen */
} ct_schema;

void ct_schema_free(ct_schema *schema);
/* A frozen copy, to read other rows by. Free it in any case. */
ct_status ct_schema_copy(const ct_schema *schema, ct_schema *copy);

ct_status ct_schema_add_column(ct_schema *schema, const char *name, bool text, bool stated,
                               ct_cell_form form);
/* Column c of another schema. */
ct_status ct_schema_copy_column(ct_schema *schema, const ct_schema *other, uint32_t c);
ct_status ct_schema_leave_out(ct_schema *schema, const char *column, const char *reason);

/* Sets `*feature` to CT_NO_NAME for an unknown one in a frozen schema. */
ct_status ct_schema_feature(ct_schema *schema, const char *name, uint32_t *feature);
ct_status ct_schema_look_up_index(ct_schema *schema, uint64_t index, uint32_t *feature);

static inline ct_status ct_schema_index(ct_schema *schema, uint64_t index, uint32_t *feature) {
    if (index < schema->by_small_index.count && schema->by_small_index.items[index]) {
        *feature = schema->by_small_index.items[index] - 1;
        return CT_OK;
    }
    return ct_schema_look_up_index(schema, index, feature);
}

#endif
