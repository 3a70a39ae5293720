#include "fit/training.h"

#include "base/sort.h"
#include <math.h>

constexpr int TIMED_ROWS = 256;

void ct_training_free(ct_training *t) {
    ct_model_free(t->model);
    free(t->history.items);
    free(t->factors);
    free(t->row_weights);
    free(t->by_group);
    free(t->ascending);
    free(t->room);
}

ct_status ct_make_subset(const ct_training *t, const uint32_t *shuffled, size_t count,
                         uint32_t *room, ct_subset *subset) {
    size_t words = t->rows.count / 64 + 1, filled = 0;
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
    const ct_model *model = t->model;
    ct_problem problem = t->problem;
    double now = ct_now();
    problem.observe = output ? nullptr : problem.observe;
    problem.subset = subset;
    problem.lambda = lambda * (1 - model->l1_ratio);
    problem.l1 = lambda * model->l1_ratio;
    problem.deadline = now + (deadline - now) / (double)(ct_problem_count(t) - output);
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
    CT_TRY(ct_sgd(&problem, &none, t->model->weights));
    double began = ct_now();
    CT_TRY(ct_sgd(&problem, &none, t->model->weights));
    double middle = ct_now();
    CT_TRY(ct_sgd(&problem, &some, t->model->weights));
    double seconds = fmax(ct_now() - middle - (middle - began), (ct_now() - middle) / 4);
    t->pass_seconds = seconds * (double)t->training_rows / (double)CT_MAX(some.steps, 1) *
                      (double)ct_problem_count(t);
    return CT_OK;
}

static ct_status start_model(ct_training *t, ct_error *error) {
    ct_model *model = t->model = CT_NEW(ct_model, 1);
    if (!model)
        return CT_NO_MEMORY;
    *model = (ct_model){.width = t->rows.width,
                        .l1_ratio = t->options->l1_ratio,
                        .constant = t->rows.constant,
                        .row_norm = INFINITY,
                        .shrinks_by_all = true};
    CT_TRY(ct_schema_copy(&t->data->schema, &model->schema));
    CT_TRY(ct_column_scaling_new(model->width, &model->scaling));
    memcpy(model->scaling.centres, t->data->scaling.centres, 3 * model->width * sizeof(double));
    CT_TRY(ct_settle_labels(t, error));
    CT_TRY(ct_weigh_rows(t, error));
    model->weights =
        ct_allocate_zeroed(ct_model_outputs(model), (model->width + 1) * sizeof(double));
    t->room = CT_NEW(double, 2 * ct_model_outputs(model) + 1);
    return model->weights && t->room ? CT_OK : CT_NO_MEMORY;
}

static bool group_goes_first(void *training, uint32_t a, uint32_t b) {
    const ct_training *t = training;
    uint64_t salt = ct_mix(t->options->seed);
    return ct_mix(salt + t->data->groups.items[a]) < ct_mix(salt + t->data->groups.items[b]);
}

static ct_status gather_groups(ct_training *t) {
    size_t count = t->data->training;
    if (!(t->for_folds = t->by_group = CT_NEW(uint32_t, 2 * count)))
        return CT_NO_MEMORY;
    memcpy(t->by_group, t->data->order, count * sizeof(uint32_t));
    ct_merge_sort(t->by_group, count, t->by_group + count, group_goes_first, t);
    return CT_OK;
}

ct_status ct_training_start(ct_training *t, ct_error *error) {
    const ct_dataset *data = t->data;
    CT_TRY(ct_fit_check_options(t->options, error));
    t->runner->stop.deadline = 0; /* each stage keeps its own time, and must end with a model */
    t->rows = data->rows;
    t->rows.all_ones = data->whole && ct_holds_only_ones(&t->rows);
    t->for_folds = data->order;
    if (data->grouped)
        CT_TRY(gather_groups(t));
    t->training_rows = data->training;
    t->problem = (ct_problem){&t->rows,
                              data->square_norms,
                              data->labels,
                              .seed = t->options->seed,
                              .threads = ct_runner_threads(t->runner),
                              .stop = &t->runner->stop};
    if (!(t->ascending = CT_NEW(uint32_t, t->training_rows)))
        return CT_NO_MEMORY;
    CT_TRY(ct_make_subset(t, data->order, t->training_rows, t->ascending, &t->problem.subset));
    CT_TRY(start_model(t, error));
    t->problem.loss = t->model->loss;
    t->problem.outputs = t->model->loss->joint ? t->model->classes.count : 1;
    t->problem.classes = t->model->classes.items;
    t->problem.label_centre = t->model->label_centre;
    t->problem.label_scale = t->model->label_scale;
    return ct_has_budget(t->runner) || !t->outcome ? time_a_pass(t) : CT_OK;
}

ct_status ct_fit_outputs(ct_training *t, ct_subset subset, double lambda, ct_tolerance tolerance,
                         bool warm, double deadline, ct_minimum *total) {
    size_t outputs = ct_problem_count(t);
    tolerance.absolute /= (double)outputs;
    *total = (ct_minimum){.converged = true};
    for (size_t output = 0; output < outputs; output++) {
        ct_problem problem = ct_problem_for(t, subset, lambda, output, deadline);
        ct_minimum one;
        CT_TRY(ct_minimise(&problem, tolerance, warm,
                           t->model->weights + output * (t->model->width + 1), &one));
        *total = (ct_minimum){total->objective + one.objective, total->gap + one.gap,
                              total->passes + one.passes / (double)outputs,
                              total->converged && one.converged, one.solver};
    }
    return CT_OK;
}

double ct_gain_from_capacity(const ct_training *t, double lambda) {
    const ct_model *model = t->model;
    return model->label_scale * model->label_scale *
           ct_weight_penalty(lambda * (1 - model->l1_ratio), lambda * model->l1_ratio / 2,
                             model->weights, ct_model_outputs(model) * (model->width + 1));
}

double ct_mean_loss(const ct_training *t, const uint32_t *rows, size_t count, double *largest) {
    size_t outputs = ct_model_outputs(t->model);
    double total = 0, total_weight = 0;
    for (size_t at = 0; at < count; at++) {
        size_t row = rows[at], next = rows[CT_MIN(at + 1, count - 1)];
        size_t later = rows[CT_MIN(at + 16, count - 1)];
        __builtin_prefetch(&t->data->labels[later]);
        __builtin_prefetch(t->rows.starts ? &t->rows.starts[later] : nullptr);
        ct_prefetch_row(&t->rows, rows[CT_MIN(at + 8, count - 1)]);
        for (size_t k = 0; k < outputs; k++)
            t->room[k] =
                ct_margin(&t->rows, row, next, t->model->weights + k * (t->model->width + 1));
        double loss = ct_grade_row(t->model, t->room, t->data->labels[row], t->room + outputs).loss;
        total += ct_row_weight(&t->problem, row) * loss;
        total_weight += ct_row_weight(&t->problem, row);
        if (largest)
            *largest = fmax(*largest, loss);
    }
    return total / total_weight;
}
