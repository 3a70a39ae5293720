#include "fit/training.h"

#include <math.h>

constexpr int MOST_GUESSED_CLASSES = 20;
constexpr int TIMED_ROWS = 256;

void ct_training_free(ct_training *t) {
    ct_dataset_free(&t->data);
    ct_model_free(&t->model);
    ct_names_free(&t->loading.reading.classes);
    free(t->loading.reading.class_numbers.items);
    free(t->ascending);
    free(t->room);
}

static int by_label(const void *a, const void *b, void *context) {
    const ct_schema *schema = context;
    double first = *(const double *)a, second = *(const double *)b;
    char digits[2][24];
    if (!schema->text_labels)
        return (first > second) - (first < second);
    return strcmp(ct_names_text(&schema->labels, (uint32_t)first, digits[0]),
                  ct_names_text(&schema->labels, (uint32_t)second, digits[1]));
}

/* Lists the stated classes, or else the training rows' distinct labels; but no more than `most`
 * + 1. */
static ct_status list_classes(ct_training *t, size_t most) {
    ct_model *model = &t->model;
    const ct_reading *reading = &t->loading.reading;
    size_t stated = reading->classes.keys.count;
    for (size_t k = 0; k < (stated ? stated : t->training_rows) && model->classes.count <= most;
         k++) {
        double label = (double)k;
        if (!stated)
            label = t->data.labels[t->ascending[k]];
        else if (!model->schema.text_labels)
            label = reading->class_numbers.items[k];
        size_t matches = 0;
        for (size_t c = 0; c < model->classes.count; c++)
            matches += model->classes.items[c] == label;
        if (!matches)
            CT_TRY(CT_PUSH(model->classes, label));
    }
    if (model->classes.items)
        qsort_r(model->classes.items, model->classes.count, sizeof(double), by_label,
                &model->schema);
    return CT_OK;
}

static bool look_like_classes(const ct_training *t) {
    const ct_model *model = &t->model;
    bool whole = true;
    for (size_t k = 0; k < model->classes.count; k++)
        whole &= model->classes.items[k] == rint(model->classes.items[k]);
    return model->schema.text_labels || model->classes.count <= 2 ||
           (whole && model->classes.count <= MOST_GUESSED_CLASSES &&
            4 * model->classes.count <= t->training_rows);
}

static void scale_labels(ct_training *t) {
    double mean = 0, largest = 0, squares = 0, count = (double)t->training_rows;
    for (size_t k = 0; k < t->training_rows; k++)
        mean += t->data.labels[t->ascending[k]] / count;
    for (size_t k = 0; k < t->training_rows; k++)
        largest = fmax(largest, fabs(t->data.labels[t->ascending[k]] - mean));
    for (size_t k = 0; k < t->training_rows && largest > 0; k++)
        squares += pow((t->data.labels[t->ascending[k]] - mean) / largest, 2);
    t->model.label_centre = mean;
    t->model.label_scale = largest > 0 ? largest * sqrt(squares / count) : 1;
}

static ct_status settle_labels(ct_training *t, bool scaled, ct_error *error) {
    ct_model *model = &t->model;
    bool given = ct_job_given(t->job, CT_OPT_LOSS);
    model->loss = &ct_losses[given ? (int)ct_job_number(t->job, CT_OPT_LOSS) : CT_LOGISTIC];
    model->label_scale = 1;
    if (t->loading.reading.classes.keys.count) {
        if (!model->loss->classifies)
            return ct_fail(error, CT_BAD_USAGE, "--loss %s predicts numbers, not --classes",
                           model->loss->name);
        given = true;
    }
    if (model->loss->classifies)
        CT_TRY(list_classes(t, given || model->schema.text_labels ? CT_MOST_CLASSES
                                                                  : MOST_GUESSED_CLASSES));
    if (!given && !look_like_classes(t))
        model->loss = &ct_losses[CT_SQUARED];
    if (!model->loss->classifies) {
        model->classes.count = 0;
        if (scaled)
            scale_labels(t);
        return model->schema.text_labels
                   ? ct_fail(error, CT_BAD_INPUT,
                             "--loss %s needs numbers to predict, but '%s' holds text",
                             model->loss->name, model->schema.target)
                   : CT_OK;
    }
    if (model->classes.count > CT_MOST_CLASSES)
        return ct_fail(error, CT_BAD_INPUT,
                       "more than the limit of %d classes; for a regression, say --loss squared",
                       CT_MOST_CLASSES);
    if (model->classes.count < 2)
        return ct_fail(error, CT_BAD_INPUT, "all %zu training rows are of one class%s",
                       t->training_rows,
                       t->data.whole ? ""
                                     : "; the budget ended before the rest was read, and only a "
                                       "plain file can be sampled");
    model->loss_cap = model->loss->gives_probabilities
                          ? -log(fmin(CT_LEAST_PROBABILITY, 0.1 / (double)model->classes.count))
                          : 4;
    return CT_OK;
}

ct_status ct_make_subset(const ct_training *t, const uint32_t *shuffled, size_t count,
                         uint32_t *room, ct_subset *subset) {
    size_t words = t->data.rows.count / 64 + 1, filled = 0;
    uint64_t *marks = CT_ZEROED(uint64_t, words);
    if (!marks)
        return CT_NO_MEMORY;
    for (size_t k = 0; k < count; k++)
        marks[shuffled[k] / 64] |= (uint64_t)1 << shuffled[k] % 64;
    for (size_t word = 0; word < words; word++)
        for (uint64_t bits = marks[word]; bits; bits &= bits - 1)
            room[filled++] = (uint32_t)(64 * word) + (uint32_t)__builtin_ctzll(bits);
    free(marks);
    *subset = (ct_subset){shuffled, room, count};
    return CT_OK;
}

ct_problem ct_problem_for(const ct_training *t, ct_subset subset, double lambda, size_t output,
                          double deadline) {
    const ct_model *model = &t->model;
    ct_problem problem = t->problem;
    double now = ct_now();
    problem.observe = output ? nullptr : problem.observe;
    problem.subset = subset;
    problem.lambda = lambda;
    problem.deadline = now + (deadline - now) / (double)(ct_model_outputs(model) - output);
    if (model->loss->classifies)
        problem.label_centre = model->classes.items[model->classes.count > 2 ? output : 1];
    return problem;
}

static ct_status time_a_pass(ct_training *t) {
    ct_problem problem = ct_problem_for(t, t->problem.subset, 0, 0, INFINITY);
    /* The difference of two lengths leaves out what a start costs. */
    ct_descent none = {0, 0},
               some = {ct_usual_sgd_step(&problem),
                       CT_MIN(t->training_rows, TIMED_ROWS + t->training_rows / 200)};
    CT_TRY(ct_sgd(&problem, &none, t->model.weights));
    double began = ct_now();
    CT_TRY(ct_sgd(&problem, &none, t->model.weights));
    double middle = ct_now();
    CT_TRY(ct_sgd(&problem, &some, t->model.weights));
    double seconds = fmax(ct_now() - middle - (middle - began), (ct_now() - middle) / 4);
    t->pass_seconds = seconds * (double)t->training_rows / (double)CT_MAX(some.steps, 1) *
                      (double)ct_model_outputs(&t->model);
    return CT_OK;
}

static ct_status read_classes(const char *list, ct_reading *reading, ct_error *error) {
    char *copy = strdup(list), *rest = copy;
    ct_status status = copy ? CT_OK : CT_NO_MEMORY;
    bool numbers = true;
    while (status == CT_OK && rest) {
        const char *name = ct_skip_blanks(strsep(&rest, ",\n"));
        size_t known = reading->classes.keys.count;
        double number = 0;
        if (*name)
            status = ct_names_add(&reading->classes, name, &(uint32_t){});
        if (status != CT_OK || reading->classes.keys.count == known)
            continue;
        numbers &= ct_parse_number(name, &number) && isfinite(number);
        status = CT_PUSH(reading->class_numbers, number);
    }
    free(copy);
    if (!numbers)
        reading->class_numbers.count = 0;
    if (status == CT_OK && reading->classes.keys.count < 2)
        return ct_fail(error, CT_BAD_USAGE, "--classes needs at least two, with commas between");
    return status;
}

static ct_status read_loading(const ct_job *job, double seconds, bool scaled, ct_loading *loading,
                              ct_error *error) {
    /* Copying a matrix is only part of the work of scaling it. */
    if (job->matrix)
        seconds *= scaled ? 0.4 : 0.7;
    double holdout = ct_job_given(job, CT_OPT_HOLDOUT) ? ct_job_number(job, CT_OPT_HOLDOUT) : 0.1;
    *loading = (ct_loading){{ct_job_text(job, CT_OPT_TARGET), ct_job_text(job, CT_OPT_IGNORE),
                             ct_job_text(job, CT_OPT_CATEGORICAL)},
                            .seconds = seconds,
                            .holdout = holdout,
                            .seed = (uint64_t)ct_job_number(job, CT_OPT_SEED),
                            .intercept = ct_job_number(job, CT_OPT_NO_INTERCEPT) == 0,
                            .will_scale = scaled,
                            .finds_repeats = holdout > 0 || ct_job_given(job, CT_OPT_TEST)};
    const char *classes = ct_job_text(job, CT_OPT_CLASSES);
    return classes ? read_classes(classes, &loading->reading, error) : CT_OK;
}

ct_status ct_training_start(ct_training *t, ct_job *job, ct_result *result, double reading_share,
                            ct_error *error) {
    *t = (ct_training){job, result};
    ct_model *model = &t->model;
    bool descends = ct_job_number(job, CT_OPT_SOLVER) != CT_SOLVER_AUTO;
    bool scaled = !descends && ct_job_number(job, CT_OPT_NO_SCALE) == 0;
    double seconds = ct_job_given(job, CT_OPT_BUDGET)
                         ? reading_share * ct_job_number(job, CT_OPT_BUDGET)
                         : INFINITY;
    CT_TRY(read_loading(job, seconds, scaled, &t->loading, error));
    CT_TRY(ct_dataset_load(&t->data, &model->schema, job, &t->loading, error));
    model->schema.frozen = true;
    t->training_rows = t->data.training;
    t->problem = (ct_problem){
        &t->data.rows, .labels = t->data.labels, .seed = (uint64_t)ct_job_number(job, CT_OPT_SEED),
        .threads = ct_runner_threads(&job->runner), .stop = &job->runner.stop};
    if (!(t->ascending = CT_NEW(uint32_t, t->training_rows)))
        return CT_NO_MEMORY;
    CT_TRY(ct_make_subset(t, t->data.order, t->training_rows, t->ascending, &t->problem.subset));
    CT_TRY(settle_labels(t, scaled, error));
    if (t->loading.finds_repeats)
        CT_TRY(ct_find_giveaways(&t->data, &model->schema, model->classes.count));
    CT_TRY(ct_dataset_scale(&t->data,
                            scaled     ? CT_STANDARDISE
                            : descends ? CT_FILL_WITH_ZERO
                                       : CT_ONLY_FILL,
                            model->schema.is_table, &model->scaling, error));
    t->problem.square_norms = t->data.square_norms;
    t->problem.loss = model->loss;
    t->problem.label_centre = model->label_centre;
    t->problem.label_scale = model->label_scale;
    model->width = t->data.rows.width;
    model->constant = t->data.rows.constant;
    model->row_norm = INFINITY;
    model->weights =
        ct_allocate_zeroed(ct_model_outputs(model), (model->width + 1) * sizeof(double));
    t->room = CT_NEW(double, 2 * ct_model_outputs(model) + 1);
    if (!model->weights || !t->room)
        return CT_NO_MEMORY;
    return isfinite(seconds) || reading_share < 0.5 ? time_a_pass(t) : CT_OK;
}

ct_status ct_fit_outputs(ct_training *t, ct_subset subset, double lambda, ct_tolerance tolerance,
                         bool warm, double deadline, ct_outcome *total) {
    size_t outputs = ct_model_outputs(&t->model);
    tolerance.absolute /= (double)outputs;
    *total = (ct_outcome){.converged = true};
    for (size_t output = 0; output < outputs; output++) {
        ct_problem problem = ct_problem_for(t, subset, lambda, output, deadline);
        ct_outcome one;
        CT_TRY(ct_minimise(&problem, tolerance, warm,
                           t->model.weights + output * (t->model.width + 1), &one));
        *total = (ct_outcome){total->objective + one.objective, total->gap + one.gap,
                              total->passes + one.passes / (double)outputs,
                              total->converged && one.converged, one.solver};
    }
    return CT_OK;
}

void ct_tally_row(const ct_training *t, size_t row, size_t next, ct_tally *tally) {
    size_t outputs = ct_model_outputs(&t->model);
    for (size_t k = 0; k < outputs; k++)
        t->room[k] =
            ct_margin(&t->data.rows, row, next, t->model.weights + k * (t->model.width + 1));
    ct_tally_add(tally, &t->model, t->room, t->data.labels[row], t->room + outputs);
}

double ct_mean_loss(const ct_training *t, const uint32_t *rows, size_t count) {
    ct_tally tally = {};
    for (size_t k = 0; k < count; k++) {
        ct_prefetch_row(&t->data.rows, rows[CT_MIN(k + 8, count - 1)]);
        ct_tally_row(t, rows[k], rows[CT_MIN(k + 1, count - 1)], &tally);
    }
    return tally.loss / (double)count;
}
