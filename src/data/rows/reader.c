/* LIBSVM text, matrices, and the choice between LIBSVM and a table. */
#include "data/rows/reader.h"

#include "base/simd.h"
#include "base/sort.h"
#include "io/paths.h"
#include <errno.h>
#include <math.h>

/* Such as "1,3 2:0.5". */
static bool has_several_labels(const char *line) {
    const char *after = line + strspn(line, "0123456789,+-"), *next = ct_skip_blanks(after);
    const char *colon = next + strspn(next, "0123456789");
    return memchr(line, ',', (size_t)(after - line)) && next > after && *colon == ':' &&
           !strchr(next, ',');
}

/* LIBSVM has "label index:value" on some early line, or nothing but labels. */
static ct_status is_libsvm(ct_input *input, bool *libsvm) {
    ct_input preview;
    char *line = nullptr;
    ct_status status = ct_input_preview(input, &preview);
    *libsvm = true;
    while (status == CT_OK && (status = ct_input_content_line(&preview, "#", &line)) == CT_OK &&
           line) {
        double label;
        const char *after = ct_scan_number(line, &label),
                   *next = after ? ct_skip_blanks(after) : "";
        if (after && (!*next || *next == '#'))
            continue;
        const char *colon = next + strspn(next, "0123456789qid");
        *libsvm = *colon == ':' || has_several_labels(line);
        break;
    }
    ct_input_close(&preview);
    return status;
}

ct_status ct_row_reader_open(ct_row_reader *r, ct_schema *schema, const char *path,
                             const ct_reading *settings, const ct_stop *stop, ct_error *error) {
    bool libsvm = false;
    *r = (ct_row_reader){schema, settings, .weight = 1};
    CT_TRY(ct_input_open(&r->input, path, stop, error));
    if (!ct_has_extension(path, "csv|tsv"))
        CT_TRY(is_libsvm(&r->input, &libsvm));
    if (schema->frozen && schema->is_table == libsvm)
        return ct_input_refuse(&r->input, CT_BAD_INPUT,
                               "the model was fitted on %s, and this is not",
                               libsvm ? "a table with named columns" : "LIBSVM data");
    if (libsvm && ct_names_columns(settings))
        return ct_input_refuse(
            &r->input, CT_BAD_USAGE,
            "LIBSVM data has no columns for `target`, `ignore`, `group` and the like");
    schema->is_table = !libsvm;
    return libsvm ? CT_OK : ct_start_table_rows(r);
}

void ct_row_reader_close(ct_row_reader *r) {
    ct_table_close(&r->table);
    ct_input_close(&r->input);
    free(r->uses.items);
    free(r->key.items);
    free(r->bare_names.items);
    free(r->indices.items);
    free(r->features.items);
    free(r->values.items);
    *r = (ct_row_reader){};
}

static ct_status refuse_repeats(ct_row_reader *r, size_t count) {
    uint64_t *indices = r->indices.items;
    qsort(indices, count, sizeof *indices, ct_compare_uint64);
    for (size_t k = 1; k < count; k++)
        if (indices[k] == indices[k - 1])
            return ct_input_fail(&r->input, "the index %llu stands twice",
                                 (unsigned long long)indices[k]);
    return CT_OK;
}

static const char *scan_index(const char *at, uint64_t *index) {
    uint32_t small;
    int digits = ct_scan_short_digits(at, &small);
    *index = small;
    if (digits || !ct_is_digit(*at))
        return digits ? at + digits : nullptr;
    char *end;
    errno = 0;
    *index = strtoull(at, &end, 10);
    return errno ? nullptr : end;
}

/* Takes pairs for as long as they are of the usual kind: one blank apart, ascending, and with a
 * small index that has been seen before. Returns the rest. */
static const char *take_usual_pairs(ct_row_reader *r, const char *at) {
    const uint32_t *known = r->schema->by_small_index.items;
    size_t known_count = r->schema->by_small_index.count, count = 0;
    for (uint32_t index, least = 0;; least = index + 1) {
        int digits = ct_scan_short_digits(at, &index);
        if (!digits || at[digits] != ':' || index < least || index >= known_count || !known[index])
            break;
        const char *start = at + digits + 1, *end = start + 1;
        double *value = &r->values.items[count];
        if (ct_is_digit(*start) && (unsigned char)*end <= ' ')
            *value = *start - '0';
        else if (!(end = ct_scan_number(start, value)) || (unsigned char)*end > ' ' ||
                 !(fabs(*value) <= CT_MOST_FEATURE))
            break;
        r->indices.items[count] = index;
        r->features.items[count++] = known[index] - 1;
        at = end + (*end == ' ');
    }
    r->length = count;
    return at;
}

static ct_status read_pairs(ct_row_reader *r, const char *at) {
    at = take_usual_pairs(r, ct_skip_blanks(at));
    size_t count = r->length;
    bool ascends = true;
    for (at = ct_skip_blanks(at); *at && *at != '#'; at = ct_skip_blanks(at)) {
        uint64_t index;
        uint32_t feature;
        double value;
        const char *colon = scan_index(at, &index),
                   *end = colon && *colon == ':' ? ct_scan_number(colon + 1, &value) : nullptr;
        if (!end && strncmp(at, "qid:", 4) == 0) {
            at += strcspn(at, " \t");
            continue;
        }
        if (!end || ((unsigned char)*end > ' ' && *end != '#'))
            return ct_input_expected(&r->input, "INDEX:VALUE", at);
        if (!(fabs(value) <= CT_MOST_FEATURE))
            return ct_input_check_range(&r->input, "a value", -CT_MOST_FEATURE, CT_MOST_FEATURE,
                                        value);
        CT_TRY(ct_schema_index(r->schema, index, &feature));
        ascends &= !count || index > r->indices.items[count - 1];
        r->indices.items[count++] = index;
        ct_add_to_row(r, feature, value);
        if (feature == CT_NO_NAME)
            r->unnamed_squares += value * value;
        at = end;
    }
    return ascends ? CT_OK : refuse_repeats(r, count);
}

ct_status ct_row_reader_next(ct_row_reader *r) {
    r->length = 0;
    r->unnamed_squares = 0;
    if (r->schema->is_table)
        return ct_next_table_row(r);
    char *line;
    CT_TRY(ct_input_content_line(&r->input, "#\x1a", &line));
    if ((r->ended = !line))
        return CT_OK;
    CT_TRY(ct_reserve_row(r, r->input.line_length / 3));
    CT_TRY(CT_RESERVE(r->indices, r->input.line_length / 3 + 1));
    r->label = NAN;
    if (memchr(line, ',', CT_MIN(strlen(line), 24)) && has_several_labels(line))
        return ct_input_fail(&r->input, CT_SEVERAL_LABELS);
    /* Rows to predict need no label. */
    if (!r->schema->frozen || line[strspn(line, "0123456789")] != ':')
        CT_TRY(ct_line_number(&r->input, &line, "a label", -CT_MOST_FEATURE, CT_MOST_FEATURE,
                              &r->label));
    return read_pairs(r, line);
}

CT_WIDE ct_status ct_check_matrix_row(const ct_matrix *m, size_t i, ct_error *error) {
    if (m->labels && !(fabs(m->labels[i]) <= CT_MOST_FEATURE))
        return ct_fail(error, CT_BAD_INPUT, "the label of row %zu is not a finite number", i);
    if (!m->starts)
        return CT_OK;
    bool valid = m->starts[i] >= 0 && m->starts[i] <= m->starts[i + 1] &&
                 m->starts[i + 1] <= m->starts[m->rows];
    uint32_t greatest = 0;
    for (int64_t at = m->starts[i], end = valid ? m->starts[i + 1] : 0; at < end; at++)
        greatest = CT_MAX(greatest, m->columns[at]);
    return valid && greatest < CT_MAX(m->width, 1)
               ? CT_OK
               : ct_fail(error, CT_BAD_INPUT, "row %zu of the sparse matrix is out of bounds", i);
}

ct_status ct_row_reader_take(ct_row_reader *r, const ct_matrix *m, size_t i, ct_error *error) {
    CT_TRY(ct_check_matrix_row(m, i, error));
    size_t first = m->starts ? (size_t)m->starts[i] : i * m->width;
    r->length = m->starts ? (size_t)m->starts[i + 1] - first : m->width;
    r->label = m->labels ? m->labels[i] : NAN;
    r->weight = 1;
    CT_TRY(ct_reserve_row(r, r->length));
    bool finite = true;
    for (size_t k = 0; k < r->length; k++) {
        r->features.items[k] = m->starts ? m->columns[first + k] : (uint32_t)k;
        r->values.items[k] = m->singles ? m->singles[first + k] : m->doubles[first + k];
        finite &= fabs(r->values.items[k]) <= CT_MOST_FEATURE;
    }
    return finite ? CT_OK
                  : ct_fail(error, CT_BAD_INPUT,
                            "row %zu holds NaN, infinity or a number beyond 1e150", i);
}
