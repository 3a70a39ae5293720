/* A model names its categories, and must not name people. So a column of names or ids is left out,
 * and the rare values of any other share one unnamed feature. Only training rows have a say. */
#include "data/rows/cells.h"
#include "data/rows/dataset.h"

constexpr int LEAST_NAMES = 10;
constexpr int MOST_NAMED_IDS = 20;

typedef struct column_fate {
    size_t values;
    bool left_out;
    uint32_t pool; /* its new feature */
} column_fate;

typedef struct pooling {
    ct_dataset *data;
    ct_schema *schema;
    ct_schema new;
    column_fate *fates;
    uint32_t *counts, *moves; /* by old feature: its rows, and its new one or CT_NO_NAME */
} pooling;

static ct_status keep_columns(pooling *p) {
    ct_schema *schema = p->schema;
    char digits[24];
    for (uint32_t c = 0; c < schema->columns.keys.count; c++) {
        const char *name = ct_names_text(&schema->columns, c, digits);
        column_fate *fate = &p->fates[c];
        bool text = schema->column_is_text.items[c], stated = schema->column_is_stated.items[c];
        bool unique = fate->values >= LEAST_NAMES && 2 * fate->values > p->data->training;
        fate->pool = CT_NO_NAME;
        fate->left_out =
            text && !stated && (unique || (fate->values > MOST_NAMED_IDS && ct_names_an_id(name)));
        if (fate->left_out) {
            CT_TRY(ct_schema_leave_out(schema, name,
                                       "it holds names or ids; `categorical` would keep it"));
            p->data->pooled = true;
            continue;
        }
        CT_TRY(ct_schema_copy_column(&p->new, schema, c));
    }
    return CT_OK;
}

static ct_status add_feature(pooling *p, const char *name, const char *column, uint32_t *feature) {
    if (!name)
        return CT_NO_MEMORY;
    CT_TRY(ct_names_add(&p->new.features, name, feature));
    return CT_PUSH(p->new.feature_columns, ct_names_find(&p->new.columns, column));
}

static ct_status move_feature(pooling *p, uint32_t j) {
    char digits[2][24];
    uint32_t c = p->schema->feature_columns.items[j];
    const char *column = ct_names_text(&p->schema->columns, c, digits[0]);
    column_fate *fate = &p->fates[c];
    p->moves[j] = CT_NO_NAME;
    if (fate->left_out || !p->counts[j])
        return CT_OK;
    if (!p->schema->column_is_text.items[c] || p->counts[j] >= CT_LEAST_ROWS_A_CATEGORY)
        return add_feature(p, ct_names_text(&p->schema->features, j, digits[1]), column,
                           &p->moves[j]);
    p->data->pooled = true;
    p->data->rare_values++;
    ct_status status = CT_OK;
    if (fate->pool == CT_NO_NAME) {
        char *name = ct_format_new("%s" CT_RARE_MARK, column);
        status = add_feature(p, name, column, &fate->pool);
        free(name);
    }
    p->moves[j] = fate->pool;
    return status;
}

/* Only indicators move or go, so a hash can be corrected with no need of the values as read. */
static void rewrite_training_rows(pooling *p) {
    ct_dataset *data = p->data;
    size_t kept = 0, extreme = 0;
    for (size_t i = 0, at = 0; i < data->rows.count; i++) {
        for (; at < (size_t)data->starts.items[i + 1]; at++) {
            uint32_t old = data->columns.items[at], new = p->moves[old];
            if (data->hashes.count && new != old)
                data->hashes.items[i] +=
                    ct_entry_hash(new, new != CT_NO_NAME) - ct_entry_hash(old, 1);
            if (extreme < data->extremes.count && data->extremes.items[extreme].place == at)
                data->extremes.items[extreme++].place = kept;
            data->columns.items[kept] = new;
            data->values.items[kept] = data->values.items[at];
            kept += new != CT_NO_NAME;
        }
        data->starts.items[i + 1] = (int64_t)kept;
    }
    data->values.count = kept;
}

#define SWAP(a, b)                                                                                 \
    do {                                                                                           \
        auto swapped = (a);                                                                        \
        (a) = (b);                                                                                 \
        (b) = swapped;                                                                             \
    } while (false)

static ct_status pool(pooling *p) {
    ct_dataset *data = p->data;
    ct_schema *schema = p->schema;
    size_t width = data->rows.width;
    for (size_t at = 0; at < data->values.count; at++)
        p->counts[data->columns.items[at]]++;
    for (size_t j = 0; j < width; j++)
        p->fates[schema->feature_columns.items[j]].values += p->counts[j] > 0;
    CT_TRY(keep_columns(p));
    for (uint32_t j = 0; j < width; j++)
        CT_TRY(move_feature(p, j));
    if (!data->pooled && p->new.features.keys.count == width)
        return CT_OK;
    rewrite_training_rows(p);
    /* A held-out row's unknown category goes where `predict` would put it. */
    for (size_t at = 0; at < data->held.features.count; at++) {
        uint32_t *feature = &data->held.features.items[at];
        *feature = p->counts[*feature] ? p->moves[*feature]
                                       : p->fates[schema->feature_columns.items[*feature]].pool;
    }
    data->rows.width = p->new.features.keys.count;
    SWAP(schema->features, p->new.features);
    SWAP(schema->columns, p->new.columns);
    SWAP(schema->column_is_text, p->new.column_is_text);
    SWAP(schema->column_forms, p->new.column_forms);
    SWAP(schema->column_is_stated, p->new.column_is_stated);
    SWAP(schema->feature_columns, p->new.feature_columns);
    return CT_OK;
}

ct_status ct_pool_categories(ct_dataset *data) {
    ct_schema *schema = &data->schema;
    if (!schema->columns.keys.count)
        return CT_OK;
    pooling p = {data, schema, .fates = CT_ZEROED(column_fate, schema->columns.keys.count),
                 .counts = CT_ZEROED(uint32_t, data->rows.width),
                 .moves = CT_NEW(uint32_t, data->rows.width)};
    ct_status status = p.fates && p.counts && p.moves ? pool(&p) : CT_NO_MEMORY;
    ct_schema_free(&p.new);
    free(p.fates);
    free(p.counts);
    free(p.moves);
    return status;
}
