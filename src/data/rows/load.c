/* Reading a file or a matrix into a dataset, within the time there is. */
#include "data/rows/dataset.h"
#include "io/sampler.h"
#include <math.h>
#include <sys/stat.h>

constexpr int ROWS_A_LOOK = 64;
constexpr int LEAST_ROWS = 100;

static ct_status read_rows(ct_dataset *data, ct_row_reader *reader, double deadline,
                           const ct_loading *loading) {
    for (size_t count = 1;; count++) {
        CT_TRY(ct_row_reader_next(reader));
        if ((data->whole = reader->ended))
            return CT_OK;
        CT_TRY(ct_dataset_add(data, loading, reader, 0, reader->input.error));
        if (count % ROWS_A_LOOK)
            continue;
        loading->report(loading->user, count, ct_stream_fraction(reader->input.stream) / 2);
        if (count >= LEAST_ROWS && ct_now() > deadline)
            return CT_OK;
    }
}

/* With a `sampler`, reads a sample if the file allows one. With `sample_only`, reads nothing else.
 */
static ct_status read_file(ct_dataset *data, ct_sampler *sampler, bool sample_only, double deadline,
                           const ct_loading *loading, ct_error *error) {
    ct_row_reader reader;
    ct_status status = ct_row_reader_open(&reader, &data->schema, loading->path, &loading->reading,
                                          loading->stop, error);
    bool sampled = status == CT_OK && sampler && ct_can_sample(&reader.input);
    if (sampled)
        status = ct_sample_lines(&reader.input, sampler);
    if (status == CT_OK && (sampled || !sample_only))
        status = read_rows(data, &reader, sampled ? INFINITY : deadline, loading);
    data->uniform = sampled ? sampler->complete : data->whole;
    data->available = data->whole ? (double)data->usable : NAN;
    if (sampled) {
        data->whole = sampler->complete && sampler->chance >= 1;
        data->available *=
            fmax((double)sampler->bytes_in_all / (double)sampler->bytes_seen, 1) / sampler->chance;
    }
    data->counts = reader.counts;
    memcpy(data->notes, reader.input.notes, sizeof data->notes);
    ct_row_reader_close(&reader);
    return status;
}

/* A short trial gives the rates of scanning and parsing, and so the share of the lines that fits.
 */
static ct_status load_file(ct_dataset *data, const ct_loading *loading, ct_error *error) {
    double seconds = loading->seconds, began = ct_now(), deadline = began + seconds;
    ct_sampler trial = {1, began + fmin(seconds / 20, 0.05), loading->options.seed};
    struct stat about;
    if (isfinite(seconds) && stat(loading->path, &about) == 0 && S_ISREG(about.st_mode)) {
        CT_TRY(read_file(data, &trial, true, deadline, loading, error));
        ct_dataset_clear(data);
        ct_dataset_start(data, loading);
    }
    double now = ct_now(), times = (double)trial.bytes_in_all / (double)CT_MAX(trial.bytes_seen, 1);
    double scanning = times * trial.own_seconds,
           parsing = times * (now - began - trial.own_seconds);
    if (2 * (scanning + parsing) <= deadline - now || !trial.bytes_seen)
        return read_file(data, nullptr, false, deadline, loading, error);
    double chance = (0.85 * (deadline - now) - scanning) / parsing;
    /* If even scanning would take most of the time, it is better spent on more blocks' lines. */
    ct_sampler sampler = {fmin(1, chance * parsing > scanning / 2 ? chance : scanning / parsing),
                          deadline, trial.seed};
    return read_file(data, &sampler, false, deadline, loading, error);
}

static ct_status shuffle(ct_dataset *data, uint64_t seed, size_t count) {
    ct_random random = ct_random_start(seed, 5);
    free(data->order);
    if (!(data->order = CT_NEW(uint32_t, count)))
        return CT_NO_MEMORY;
    ct_random_order(&random, data->order, count);
    return CT_OK;
}

/* Checks a row that is used in place, and finds its norm, in one visit. */
static ct_status admit_row(ct_dataset *data, const ct_loading *loading, const ct_matrix *matrix,
                           size_t i, ct_error *error) {
    CT_TRY(ct_check_matrix_row(matrix, i, error));
    if (loading->reading.classes.keys.count)
        CT_TRY(ct_check_class(&loading->reading, &(ct_row_reader){.label = matrix->labels[i]}, i,
                              error));
    if (loading->options.finds_repeats)
        data->hashes.items[i] = ct_matrix_row_hash(matrix, i);
    ct_row row = ct_row_at(&data->rows, i);
    double square_norm = ct_square_sum(row.values, row.length);
    data->square_norms[i] = (float)(square_norm + data->rows.constant);
    return square_norm < 1e34
               ? CT_OK
               : ct_fail(error, CT_BAD_INPUT,
                         "row %zu holds NaN, infinity, or numbers too large to fit without scaling",
                         i);
}

static ct_status copy_row(ct_dataset *data, const ct_loading *loading, ct_row_reader *reader,
                          size_t i, ct_error *error) {
    const ct_dataset_options *options = &loading->options;
    CT_TRY(ct_row_reader_take(reader, loading->matrix, i, error));
    reader->weight = options->weights ? options->weights[i] : 1;
    reader->group = options->groups ? options->groups[i] : 0;
    if (!(reader->weight >= 0 && reader->weight <= CT_MOST_WEIGHT))
        return ct_fail(error, CT_BAD_INPUT, "the weight of row %zu is negative or not finite", i);
    return ct_dataset_add(data, loading, reader, i, error);
}

/* With a deadline, rows are taken in random order while time lasts. */
static ct_status load_matrix(ct_dataset *data, const ct_matrix *m, const ct_loading *loading,
                             bool in_place, ct_error *error) {
    double deadline = ct_now() + loading->seconds;
    if (!m->labels || m->rows > CT_MOST_ROWS || m->width > CT_MOST_ROWS)
        return ct_fail(error, CT_BAD_INPUT,
                       "the matrix needs labels, and at most %d rows and columns", CT_MOST_ROWS);
    CT_TRY(shuffle(data, loading->options.seed, m->rows));
    if (in_place) {
        data->rows =
            (ct_rows){m->rows,   m->width,           m->singles, m->starts ? m->columns : nullptr,
                      m->starts, data->rows.constant};
        data->labels = m->labels;
        CT_TRY(CT_RESERVE(data->hashes, loading->options.finds_repeats ? m->rows : 0));
        if (!(data->square_norms = CT_NEW(float, m->rows)))
            return CT_NO_MEMORY;
    }
    /* In order is several times faster, so it is taken as soon as all rows are sure to fit. */
    bool in_order = isinf(deadline);
    double began = ct_now();
    ct_row_reader reader = {};
    ct_status status = CT_OK;
    size_t done = 0;
    while (status == CT_OK && done < m->rows) {
        size_t i = in_order ? done : data->order[done];
        if (in_place)
            status = admit_row(data, loading, m, i, error);
        else
            status = copy_row(data, loading, &reader, i, error);
        if (++done % ROWS_A_LOOK || in_order || done < LEAST_ROWS)
            continue;
        double now = ct_now();
        if (now > deadline)
            break;
        in_order = in_place && done == 16 * (size_t)ROWS_A_LOOK &&
                   (now - began) * (double)m->rows / (double)done < 2 * (deadline - now);
        done *= !in_order;
    }
    ct_row_reader_close(&reader);
    data->usable = done - data->weightless;
    data->whole = done == m->rows;
    data->uniform = true;
    data->available = (double)m->rows;
    return status;
}

/* Rows that are used in place are already shuffled, so the last will do. */
static ct_status hold_out_last(ct_dataset *data) {
    data->training = data->usable - (size_t)((double)data->usable * data->held.share);
    for (size_t k = data->training; k < data->usable; k++)
        CT_TRY(CT_PUSH(data->held.rows, (ct_held_row){data->order[k], .weight = 1,
                                                      .group = (uint32_t)(k - data->training)}));
    data->held.drawn = data->held.rows.count;
    return CT_OK;
}

static ct_status gather_hashes(ct_dataset *data) {
    CT_TRY(ct_hash_set_reserve(&data->trained_on, data->training + 1));
    for (size_t k = 0; k < data->training; k++)
        CT_TRY(ct_hash_set_add(&data->trained_on, data->hashes.items[data->order[k]]));
    free(data->hashes.items);
    data->hashes = (typeof(data->hashes)){};
    return CT_OK;
}

/* Such as "a;b", where "a" and "b" are labels too. */
static ct_status refuse_joined_labels(const ct_names *labels, const char *name, ct_error *error) {
    char digits[24], first[64];
    for (uint32_t k = 0; k < labels->keys.count; k++) {
        const char *label = ct_names_text(labels, k, digits);
        size_t length = strcspn(label, ",;|");
        if (!label[length])
            continue;
        ct_format(first, sizeof first, "%.*s", (int)length, label);
        if (ct_names_find(labels, first) != CT_NO_NAME &&
            ct_names_find(labels, ct_skip_blanks(label + length + 1)) != CT_NO_NAME)
            return ct_fail(error, CT_BAD_INPUT,
                           "%s: '%.80s' joins two labels, and " CT_SEVERAL_LABELS
                           "; or list it in `classes`",
                           name, label);
    }
    return CT_OK;
}

static ct_status keep_stated_classes(ct_dataset *data, const ct_reading *reading) {
    for (size_t k = 0; k < reading->classes.keys.count; k++)
        CT_TRY(CT_PUSH(data->stated_classes,
                       data->schema.text_labels ? (double)k : reading->class_numbers.items[k]));
    return CT_OK;
}

ct_status ct_dataset_load(ct_dataset *data, const ct_loading *loading, ct_error *error) {
    const ct_matrix *matrix = loading->matrix;
    ct_schema *schema = &data->schema;
    double began = ct_now();
    ct_reading but_target = loading->reading;
    but_target.target = nullptr;
    if (matrix && ct_names_columns(&but_target))
        return ct_fail(error, CT_BAD_USAGE,
                       "a matrix has no named columns for `ignore`, `group` and the like");
    if (!matrix && (loading->options.weights || loading->options.groups))
        return ct_fail(error, CT_BAD_USAGE,
                       "a file's weights and groups are in `weight_column` and `group`");
    const char *name = matrix ? "the matrix" : loading->path;
    ct_dataset_start(data, loading);
    bool in_place = matrix && matrix->singles && data->scaling_mode != CT_STANDARDISE &&
                    !data->weighted && !data->grouped;
    CT_TRY(matrix ? load_matrix(data, matrix, loading, in_place, error)
                  : load_file(data, loading, error));
    if (!data->usable)
        return ct_fail(error, CT_BAD_INPUT, "%s holds no rows with a label%s", name,
                       data->weightless ? " and a weight above zero" : "");
    if (!loading->reading.classes.keys.count)
        CT_TRY(refuse_joined_labels(&schema->labels, name, error));
    if (in_place) {
        CT_TRY(hold_out_last(data));
    } else {
        CT_TRY(ct_dataset_finish(data, loading,
                                 matrix ? matrix->width : schema->features.keys.count, error));
        CT_TRY(shuffle(data, loading->options.seed, data->training));
        CT_TRY(ct_pool_categories(data));
    }
    char digits[24];
    if (schema->reasons.count && !schema->columns.keys.count)
        return ct_fail(error, CT_BAD_INPUT,
                       "%s: no column is left to predict from; '%s' was left out, as %s", name,
                       ct_names_text(&schema->left_out, 0, digits), schema->reasons.items[0]);
    if (loading->options.finds_repeats)
        CT_TRY(gather_hashes(data));
    data->read_seconds = ct_now() - began;
    schema->frozen = true;
    CT_TRY(keep_stated_classes(data, &loading->reading));
    if (loading->options.finds_repeats)
        CT_TRY(ct_sample_table(data));
    return ct_dataset_scale(data, error);
}
