#include "data/features.h"

#include "base/random.h"
#include "data/aslib_files.h"
#include "data/costs.h"
#include "data/rows/cells.h"
#include "data/rows/forms.h"
#include "data/summaries.h"
#include "io/arff.h"
#include "io/hash_set.h"
#include "io/table.h"
#include <certune/select.h>
#include <math.h>

constexpr size_t MOST_COLUMNS = 10000;

typedef struct reading {
    ct_features *features;
    ct_input *input;
    const ct_words *wanted;
    ct_table *table; /* NULL for ARFF */
    size_t width;
    int instance, repetition;      /* columns, or -1 */
    CT_VECTOR(size_t) places;      /* of the features among the cells */
    CT_VECTOR(size_t) first_lines; /* by feature: where its kind was settled */
    ct_names seen;
} reading;

double ct_category_code(const char *word) {
    return (double)(ct_hash(word, strlen(word), 0) >> 24);
}

int ct_place_of(const ct_words *words, const char *word) {
    for (size_t place = 0; place < words->count; place++)
        if (strcmp(words->items[place], word) == 0)
            return (int)place;
    return -1;
}

static bool is_wanted(const reading *r, size_t column, const char *name) {
    if ((int)column == r->instance || (int)column == r->repetition)
        return false;
    if (r->wanted)
        return ct_place_of(r->wanted, name) >= 0;
    return *name && ct_cell_rank(name, "unnamed0") < 0;
}

static ct_status take_header(reading *r, char **names, size_t count) {
    ct_features *f = r->features;
    if (count > MOST_COLUMNS)
        return ct_input_fail(r->input, "%zu columns, past the limit of %zu", count, MOST_COLUMNS);
    r->width = count;
    r->repetition = ct_table_column(&(ct_table){.cells = {names, count}}, "repetition");
    f->names_instances = r->instance >= 0;
    for (size_t column = 0; column < count; column++) {
        if (!is_wanted(r, column, names[column]))
            continue;
        if (ct_place_of(&f->columns, names[column]) >= 0)
            return ct_input_fail(r->input, "two columns are called '%.60s'", names[column]);
        CT_TRY(ct_words_add(&f->columns, names[column]));
        CT_TRY(CT_PUSH(f->kinds, CT_HOLDS_NOTHING));
        CT_TRY(CT_PUSH(r->places, column));
        CT_TRY(CT_PUSH(r->first_lines, 0));
    }
    return CT_OK;
}

/* A missing value is the number NaN. Numbers such as "12 kg" must not pass for words. */
static ct_cell_kind parse(const reading *r, const char *cell, double *number) {
    ct_cell_kind kind = CT_CELL_NUMBER;
    if (r->table)
        kind = ct_table_parse(r->table, cell, number);
    else if (!ct_parse_number(cell, number))
        kind = CT_CELL_TEXT;
    if (kind != CT_CELL_TEXT)
        return kind;
    if (ct_parse_truth(cell, number) || ct_parse_date(cell, CT_FORM_DATE, number))
        return CT_CELL_NUMBER;
    *number = NAN;
    if (ct_is_missing_number(cell))
        return CT_CELL_NUMBER;
    bool is_number = r->table && (ct_looks_like_number(r->table, cell) || ct_has_unit(cell));
    return is_number ? CT_CELL_AMBIGUOUS : CT_CELL_TEXT;
}

static ct_status read_cell(reading *r, size_t feature, const char *cell) {
    ct_features *f = r->features;
    double number = NAN;
    ct_cell_kind parsed = parse(r, cell, &number);
    if (parsed == CT_CELL_NUMBER && isnan(number))
        return CT_PUSH(f->cells, NAN);
    if (parsed == CT_CELL_AMBIGUOUS)
        return ct_table_number(r->table, r->places.items[feature], f->columns.items[feature],
                               -INFINITY, INFINITY, &number);
    ct_feature_kind kind = parsed == CT_CELL_TEXT ? CT_HOLDS_WORDS : CT_HOLDS_NUMBERS;
    ct_feature_kind *so_far = &f->kinds.items[feature];
    if (*so_far != CT_HOLDS_NOTHING && *so_far != kind)
        return ct_input_fail(r->input,
                             "'%.60s' holds both numbers and words: compare '%.40s' with line %zu; "
                             "leave a cell empty where its value is missing",
                             f->columns.items[feature], cell, r->first_lines.items[feature]);
    if (*so_far == CT_HOLDS_NOTHING)
        r->first_lines.items[feature] = r->input->line_number;
    *so_far = kind;
    return CT_PUSH(f->cells, kind == CT_HOLDS_WORDS ? ct_category_code(cell) : number);
}

/* `*is_first` is false for a later repetition. */
static ct_status name_row(reading *r, char **cells, bool *is_first) {
    ct_names *instances = &r->features->instances;
    size_t known = instances->keys.count;
    uint32_t index;
    *is_first = true;
    if (r->instance < 0)
        return ct_names_add_number(instances, known + 1, &index);
    const char *name = cells[r->instance];
    const char *repetition = r->repetition < 0 ? "" : cells[r->repetition];
    if (!*name)
        return ct_input_fail(r->input, "the instance's name is missing");
    if (r->table)
        CT_TRY(ct_refuse_summary_row(r->input, name));
    bool fresh;
    CT_TRY(ct_names_add(instances, name, &index));
    CT_TRY(ct_names_add_hash(&r->seen, ct_hash(repetition, strlen(repetition), index), &fresh));
    *is_first = index == known;
    if (fresh)
        return CT_OK;
    return ct_input_fail(r->input,
                         "a second row for '%.100s'; give different instances different names, and "
                         "tell repeats apart by a column 'repetition'",
                         name);
}

static ct_status read_row(reading *r, char **cells, size_t count) {
    if (count != r->width)
        return ct_input_fail(r->input, "%zu cells, where the header has %zu", count, r->width);
    bool is_first;
    CT_TRY(name_row(r, cells, &is_first));
    for (size_t feature = 0; is_first && feature < r->places.count; feature++)
        CT_TRY(read_cell(r, feature, cells[r->places.items[feature]]));
    return CT_OK;
}

static ct_status read_arff(reading *r, ct_arff *arff) {
    CT_TRY(ct_arff_open(arff, r->input));
    r->instance = ct_arff_find(arff, "instance_id");
    CT_TRY(take_header(r, arff->attributes.items, arff->attributes.count));
    for (;;) {
        CT_TRY(ct_arff_next(arff));
        if (!arff->cells.count)
            return CT_OK;
        CT_TRY(read_row(r, arff->cells.items, arff->cells.count));
    }
}

/* R and pandas leave the name of the instances' column empty. */
static ct_status find_header(reading *r) {
    ct_table *t = r->table;
    bool found;
    CT_TRY(ct_table_seek_header(t, &(const char *){CT_INSTANCE_COLUMNS}, 1, &r->instance, &found));
    if (!found) {
        CT_TRY(ct_table_next(t));
        if (!t->cells.count)
            return ct_input_refuse(r->input, CT_BAD_INPUT, "the table of features is empty");
        r->instance = *t->cells.items[0] ? ct_table_column(t, "name|id") : 0;
    }
    ct_table_trim(t, 1);
    return take_header(r, t->cells.items, t->cells.count);
}

static ct_status read_table(reading *r, ct_table *table) {
    r->table = table;
    CT_TRY(ct_table_open(table, r->input, "#"));
    CT_TRY(find_header(r));
    for (;;) {
        CT_TRY(ct_table_next(table));
        if (!table->cells.count)
            return CT_OK;
        ct_table_trim(table, r->width);
        CT_TRY(read_row(r, table->cells.items, table->cells.count));
    }
}

ct_status ct_features_read(ct_features *features, ct_input *input, const ct_words *wanted) {
    *features = (ct_features){};
    reading r = {features, input, wanted};
    ct_status status;
    if (ct_is_arff(input)) {
        ct_arff arff;
        status = read_arff(&r, &arff);
        ct_arff_close(&arff);
    } else {
        ct_table table;
        status = read_table(&r, &table);
        ct_table_close(&table);
    }
    free(r.places.items);
    free(r.first_lines.items);
    ct_names_free(&r.seen);
    return status;
}

ct_status ct_features_open(ct_features *features, const char *path, const ct_words *wanted,
                           ct_error *error) {
    ct_aslib_files files;
    *features = (ct_features){};
    ct_status status = ct_aslib_open(&files, path, CT_ASLIB_FEATURES, error);
    if (status == CT_OK)
        status = ct_features_read(features, &files.parts[CT_ASLIB_FEATURES], wanted);
    ct_aslib_close(&files);
    return status;
}

void ct_features_free(ct_features *features) {
    ct_names_free(&features->instances);
    ct_words_free(&features->columns);
    free(features->kinds.items);
    free(features->cells.items);
    *features = (ct_features){};
}
