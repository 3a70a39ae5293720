#include "select/study.h"

#include "base/random.h"
#include "run/tasks.h"

constexpr size_t FOLDS = 10;
constexpr size_t LEAST_INSTANCES = 3;

/* A task is one of these, or FIRST_FOLD and a fold's number. */
enum { ON_ALL, ON_SEARCH_PART, FIRST_FOLD };

typedef struct fitting {
    ct_study *study;
    ct_runner *runner;
    uint64_t seed;
    size_t done;
} fitting;

void ct_study_free(ct_study *study) {
    free(study->rows.items);
    ct_split_free(&study->split);
    free(study->folds);
    free(study->tried);
    free(study->preludes);
    ct_trained_free(&study->on_all);
    ct_trained_free(&study->on_search_part);
}

static void add_column(uint64_t *fingerprints, size_t count, const char *name, const double *cells,
                       size_t width) {
    uint64_t key = ct_hash(name, strlen(name), 0);
    for (size_t row = 0; row < count; row++)
        if (!isnan(cells[row * width]))
            fingerprints[row] += ct_hash(&cells[row * width], sizeof *cells, key);
}

/* Copies of an instance have the same features and costs, whatever their names. The order of the
 * columns does not matter. */
static void find_fingerprints(const ct_select_data *data, uint64_t *fingerprints) {
    char digits[24];
    for (uint32_t a = 0; a < data->algorithms; a++)
        add_column(fingerprints, data->rows, ct_names_text(&data->costs->candidates, a, digits),
                   data->costs->cells + a, data->algorithms);
    for (size_t column = 0; column < data->feature_names.count; column++)
        if (!data->columns[column].is_ignored)
            add_column(fingerprints, data->rows, data->feature_names.items[column],
                       data->features + column, data->feature_names.count);
}

/* Numbers the data's own folds from 0, or deals the instances out. Copies then share a fold. */
static ct_status assign_folds(ct_study *study, const uint64_t *fingerprints) {
    const double *own = study->data->folds;
    ct_names seen = {};
    ct_status status = CT_OK;
    for (size_t k = 0; status == CT_OK && k < study->rows.count; k++) {
        uint32_t row = study->rows.items[k], index = 0;
        status =
            ct_names_add_number(&seen, own ? (uint64_t)own[row] : fingerprints[row] >> 1, &index);
        study->folds[row] = own ? index : index % FOLDS;
    }
    study->fold_count = own ? seen.keys.count : CT_MIN(seen.keys.count, FOLDS);
    ct_names_free(&seen);
    return status;
}

static ct_status divide(ct_study *study, const ct_select_options *options, uint64_t *fingerprints) {
    size_t count = study->data->rows;
    find_fingerprints(study->data, fingerprints);
    ct_split whole;
    ct_status status = ct_split_by_share(fingerprints, count, 0, ~options->seed, &whole);
    study->rows = whole.searched;
    whole.searched = (ct_indices){};
    ct_split_free(&whole);
    CT_TRY(status);
    CT_TRY(ct_split_by_share(fingerprints, count, options->holdout, options->seed, &study->split));
    return assign_folds(study, fingerprints);
}

static void try_on_fold(ct_study *study, const ct_trained *trained, size_t fold) {
    const ct_select_data *data = study->data;
    const ct_schedule *schedule = &trained->selector->schedule;
    study->preludes[fold] = (ct_prelude){*schedule, trained->steps};
    for (size_t row = 0; row < data->rows; row++) {
        if (study->folds[row] != fold)
            continue;
        size_t pick = ct_trained_pick(trained, data, row);
        study->tried[row] =
            (ct_unseen){(uint32_t)pick, ct_replay_all(data, row, schedule, trained->steps, pick)};
    }
}

static ct_status fit_without_fold(const fitting *f, size_t fold, uint64_t seed) {
    ct_study *study = f->study;
    ct_indices rows = {CT_NEW(uint32_t, study->rows.count)};
    if (!rows.items)
        return CT_NO_MEMORY;
    for (size_t k = 0; k < study->rows.count; k++)
        if (study->folds[study->rows.items[k]] != fold)
            rows.items[rows.count++] = study->rows.items[k];
    ct_trained trained;
    ct_status status = ct_train_selector(study->data, &rows, seed, &f->runner->stop, &trained);
    if (status == CT_OK)
        try_on_fold(study, &trained, fold);
    ct_trained_free(&trained);
    free(rows.items);
    return status;
}

static ct_status fit(void *context, [[maybe_unused]] int thread, void *task,
                     [[maybe_unused]] ct_error *error) {
    const fitting *f = context;
    ct_study *study = f->study;
    size_t which = *(size_t *)task;
    uint64_t seed = ct_mix(f->seed) + which;
    if (which == ON_ALL)
        return ct_train_selector(study->data, &study->rows, seed, &f->runner->stop, &study->on_all);
    if (which != ON_SEARCH_PART)
        return fit_without_fold(f, which - FIRST_FOLD, seed);
    if (!study->split.held_out.count)
        return CT_OK;
    return ct_train_selector(study->data, &study->split.searched, seed, &f->runner->stop,
                             &study->on_search_part);
}

static ct_status count_fit(void *context, [[maybe_unused]] void *task,
                           [[maybe_unused]] ct_error *error) {
    fitting *f = context;
    f->done++;
    ct_report_progress(f->runner, f->done,
                       (double)f->done / (double)(FIRST_FOLD + f->study->fold_count));
    return CT_OK;
}

static ct_status fit_all(fitting *f, ct_error *error) {
    size_t count = FIRST_FOLD + f->study->fold_count, *tasks = CT_NEW(size_t, count);
    if (!tasks)
        return CT_NO_MEMORY;
    for (size_t k = 0; k < count; k++)
        tasks[k] = k;
    /* Fits work on this process's memory, so other ranks get none. */
    const ct_team *team = f->runner->team;
    f->runner->team = nullptr;
    ct_status status = ct_run_tasks(f->runner, &(ct_task_kind){sizeof *tasks, fit, count_fit, f},
                                    tasks, count, error);
    f->runner->team = team;
    free(tasks);
    return status;
}

ct_status ct_run_study(ct_study *study, const ct_select_data *data,
                       const ct_select_options *options, ct_runner *runner, ct_error *error) {
    *study = (ct_study){data, .folds = CT_NEW(uint32_t, data->rows),
                        .tried = CT_NEW(ct_unseen, data->rows)};
    uint64_t *fingerprints =
        study->folds && study->tried ? CT_ZEROED(uint64_t, data->rows) : nullptr;
    ct_status status = fingerprints ? divide(study, options, fingerprints) : CT_NO_MEMORY;
    free(fingerprints);
    CT_TRY(status);
    if (study->split.distinct < LEAST_INSTANCES)
        return ct_fail(error, CT_BAD_INPUT,
                       "a selector needs at least %zu different instances, and there are %zu",
                       LEAST_INSTANCES, study->split.distinct);
    if (!(study->preludes = CT_NEW(ct_prelude, study->fold_count)))
        return CT_NO_MEMORY;
    study->single_best = ct_single_best(data, &study->rows);
    return fit_all(&(fitting){study, runner, options->seed}, error);
}
