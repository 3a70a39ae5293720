#include "fit/dataset.h"

#include "base/random.h"
#include "io/sampler.h"
#include <math.h>
#include <sys/stat.h>

constexpr int MOST_ROWS = 2000000000;
constexpr int ROWS_A_LOOK = 64;
constexpr int LEAST_ROWS = 100;

void ct_dataset_free(ct_dataset *data) {
    void *arrays[] = {data->order,         data->square_norms,  data->values.items,
                      data->columns.items, data->starts.items,  data->own_labels.items,
                      data->offsets.items, data->extremes.items};
    for (size_t i = 0; i < CT_COUNT_OF(arrays); i++)
        free(arrays[i]);
    *data = (ct_dataset){};
}

/* A table's number is kept as its distance from the first in its column, as times and ids differ
 * only in digits that single precision would lose. */
static ct_status shift_row(ct_dataset *data, ct_row_reader *row, const ct_schema *schema) {
    char digits[24];
    for (size_t k = 0; k < row->length; k++) {
        uint32_t feature = row->features.items[k];
        while (data->offsets.count <= feature) {
            const char *name =
                ct_names_text(&schema->features, (uint32_t)data->offsets.count, digits);
            CT_TRY(
                CT_PUSH(data->offsets, strpbrk(name, CT_CATEGORY_MARK CT_MISSING_MARK) ? 0 : NAN));
        }
        double value = row->values.items[k];
        if (isnan(data->offsets.items[feature]) && !isnan(value))
            data->offsets.items[feature] = fabs(value) > 1e4 && fabs(value) < 1e15 ? value : 0;
        row->values.items[k] -= data->offsets.items[feature];
    }
    return CT_OK;
}

static ct_status keep_row(ct_dataset *data, const ct_row_reader *row, bool sparse) {
    size_t count = data->values.count, length = row->length;
    if (isnan(row->label)) {
        data->unlabelled++;
        return CT_OK;
    }
    CT_TRY(CT_RESERVE(data->values, count + length + 1));
    int extremes = 0;
    for (size_t k = 0; k < length; k++) {
        double size = fabs(row->values.items[k]);
        data->values.items[count + k] = (float)row->values.items[k];
        extremes += (size > 1e15) | ((size < 1e-15) & (size > 0));
    }
    for (size_t k = 0; extremes && k < length; k++) {
        double size = fabs(row->values.items[k]);
        if (size > 1e15 || (size < 1e-15 && size > 0))
            CT_TRY(CT_PUSH(data->extremes,
                           (ct_extreme){data->own_labels.count, count + k, row->values.items[k]}));
    }
    data->values.count += length;
    if (sparse) {
        CT_TRY(CT_RESERVE(data->columns, count + length + 1));
        memcpy(data->columns.items + count, row->features.items, length * sizeof(uint32_t));
        if (!data->starts.count)
            CT_TRY(CT_PUSH(data->starts, 0));
        CT_TRY(CT_PUSH(data->starts, (int64_t)data->values.count));
    }
    return data->own_labels.count < MOST_ROWS ? CT_PUSH(data->own_labels, row->label)
                                              : CT_NO_MEMORY;
}

static ct_status read_rows(ct_dataset *data, ct_row_reader *reader, ct_job *job, double deadline,
                           bool will_scale) {
    for (size_t count = 1;; count++) {
        CT_TRY(ct_row_reader_next(reader));
        if ((data->whole = reader->ended))
            return CT_OK;
        if (will_scale && reader->schema->is_table)
            CT_TRY(shift_row(data, reader, reader->schema));
        CT_TRY(keep_row(data, reader, true));
        if (count % ROWS_A_LOOK)
            continue;
        ct_job_report(job, count, ct_stream_fraction(reader->input.stream) / 2);
        if (count >= LEAST_ROWS && ct_now() > deadline)
            return CT_OK;
    }
}

/* With a `sampler`, reads a sample if the file allows one. With `sample_only`, reads nothing else.
 */
static ct_status read_file(ct_dataset *data, ct_schema *schema, ct_job *job, ct_sampler *sampler,
                           bool sample_only, double deadline, bool will_scale, ct_error *error) {
    ct_row_reader reader;
    ct_status status = ct_row_reader_open(&reader, schema, job->paths.items[0],
                                          ct_job_text(job, CT_OPT_TARGET), &job->stop, error);
    bool sampled = status == CT_OK && sampler && ct_can_sample(&reader.input);
    if (sampled)
        status = ct_sample_lines(&reader.input, sampler);
    if (status == CT_OK && (sampled || !sample_only))
        status = read_rows(data, &reader, job, sampled ? INFINITY : deadline, will_scale);
    data->uniform = sampled ? sampler->complete : data->whole;
    data->available = data->whole ? (double)data->own_labels.count : NAN;
    if (sampled) {
        data->whole = sampler->complete && sampler->chance >= 1;
        data->available *=
            fmax((double)sampler->bytes_in_all / (double)sampler->bytes_seen, 1) / sampler->chance;
    }
    memcpy(data->notes, reader.input.notes, sizeof data->notes);
    ct_row_reader_close(&reader);
    return status;
}

/* A short trial gives the rates of scanning and parsing, and so the share of the lines that fits.
 */
static ct_status load_file(ct_dataset *data, ct_schema *schema, ct_job *job, double seconds,
                           bool will_scale, ct_error *error) {
    double began = ct_now(), deadline = began + seconds;
    ct_sampler trial = {1, began + fmin(seconds / 20, 0.05),
                        (uint64_t)ct_job_number(job, CT_OPT_SEED)};
    struct stat about;
    if (isfinite(seconds) && stat(job->paths.items[0], &about) == 0 && S_ISREG(about.st_mode)) {
        CT_TRY(read_file(data, schema, job, &trial, true, deadline, will_scale, error));
        ct_dataset_free(data);
        ct_schema_free(schema);
    }
    double now = ct_now(), times = (double)trial.bytes_in_all / (double)CT_MAX(trial.bytes_seen, 1);
    double scanning = times * trial.own_seconds,
           parsing = times * (now - began - trial.own_seconds);
    if (2 * (scanning + parsing) <= deadline - now || !trial.bytes_seen)
        return read_file(data, schema, job, nullptr, false, deadline, will_scale, error);
    double chance = (0.85 * (deadline - now) - scanning) / parsing;
    /* If even scanning would take most of the time, it is better spent on more blocks' lines. */
    ct_sampler sampler = {fmin(1, chance * parsing > scanning / 2 ? chance : scanning / parsing),
                          deadline, trial.seed};
    return read_file(data, schema, job, &sampler, false, deadline, will_scale, error);
}

static ct_status shuffle(ct_dataset *data, const ct_job *job, size_t count) {
    ct_random random = ct_random_start((uint64_t)ct_job_number(job, CT_OPT_SEED), 5);
    if (!(data->order = CT_NEW(uint32_t, count)))
        return CT_NO_MEMORY;
    ct_random_order(&random, data->order, data->usable = count);
    return CT_OK;
}

/* Checks a row that is used in place, and finds its norm, in one visit. */
static ct_status admit_row(ct_dataset *data, const ct_matrix *matrix, size_t i, ct_error *error) {
    CT_TRY(ct_check_matrix_row(matrix, i, error));
    ct_row row = ct_row_at(&data->rows, i);
    double square_norm = ct_square_sum(row.values, row.length);
    data->square_norms[i] = (float)(square_norm + data->rows.constant);
    return square_norm < 1e34
               ? CT_OK
               : ct_fail(error, CT_BAD_INPUT,
                         "row %zu holds NaN, infinity, or numbers too large to fit without scaling",
                         i);
}

/* With a deadline, rows are taken in random order while time lasts. */
static ct_status load_matrix(ct_dataset *data, ct_job *job, double deadline, bool in_place,
                             ct_error *error) {
    const ct_matrix *m = job->matrix;
    if (!m->labels || m->rows > MOST_ROWS || m->width > MOST_ROWS)
        return ct_fail(error, CT_BAD_INPUT,
                       "the matrix needs labels, and at most %d rows and columns", MOST_ROWS);
    CT_TRY(shuffle(data, job, m->rows));
    if (in_place) {
        data->rows =
            (ct_rows){m->rows,   m->width,           m->singles, m->starts ? m->columns : nullptr,
                      m->starts, data->rows.constant};
        data->labels = m->labels;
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
            status = admit_row(data, m, i, error);
        else if ((status = ct_row_reader_take(&reader, m, i, error)) == CT_OK)
            status = keep_row(data, &reader, m->starts);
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
    data->usable = done;
    data->whole = done == m->rows;
    data->uniform = true;
    data->available = (double)m->rows;
    return status;
}

ct_status ct_dataset_load(ct_dataset *data, ct_schema *schema, ct_job *job, double seconds,
                          bool will_change, ct_error *error) {
    double began = ct_now(), constant = ct_job_number(job, CT_OPT_NO_INTERCEPT) == 0;
    if (job->paths.count + (job->matrix != nullptr) != 1)
        return ct_fail(error, CT_BAD_USAGE, "name one file of training data");
    bool in_place = job->matrix && job->matrix->singles && !will_change;
    data->rows.constant = constant;
    CT_TRY(job->matrix ? load_matrix(data, job, began + seconds, in_place, error)
                       : load_file(data, schema, job, seconds, will_change, error));
    if (!in_place) {
        size_t width = job->matrix ? job->matrix->width : schema->features.keys.count;
        data->rows =
            (ct_rows){data->own_labels.count, width,   data->values.items, data->columns.items,
                      data->starts.items,     constant};
        data->labels = data->own_labels.items;
        free(data->order);
        CT_TRY(shuffle(data, job, data->rows.count));
    }
    data->read_seconds = ct_now() - began;
    return data->usable ? CT_OK
                        : ct_fail(error, CT_BAD_INPUT, "%s holds no rows with a label",
                                  job->matrix ? "the matrix" : job->paths.items[0]);
}
