/* A linear model, with its errors accounted for. */
#include "fit/training.h"
#include "run/messages.h"
#include <math.h>

void ct_fit_outcome_free(ct_fit_outcome *outcome) {
    if (!outcome)
        return;
    ct_model_free(outcome->model);
    ct_name_list_free(outcome->predict_alone, outcome->predict_alone_count);
    free(outcome->history);
    free(outcome->effects);
    free(outcome);
}

static ct_status find_giveaways(const ct_training *t) {
    ct_name_list found = {};
    ct_status status = ct_find_giveaways(t->data, t->model->classes.count, &found);
    t->outcome->predict_alone = found.items;
    t->outcome->predict_alone_count = found.count;
    return status;
}

static void describe_solution(const ct_training *t) {
    ct_fit_outcome *outcome = t->outcome;
    outcome->rows = t->training_rows;
    outcome->features = t->model->width;
    outcome->loss = t->model->loss->name;
    outcome->lambda = t->model->lambda;
    outcome->solver = t->reached.solver;
    outcome->passes = t->reached.passes;
    outcome->objective = t->reached.objective;
    outcome->gap = t->reached.gap;
    outcome->limit = t->short_of_time || !t->data->whole ? CT_LIMIT_TIME : CT_LIMIT_DATA;
    if (t->runner->stop.requested)
        outcome->limit = CT_LIMIT_INTERRUPT;
}

static ct_status fit(ct_training *t, ct_error *error) {
    ct_fit_outcome *outcome = t->outcome;
    outcome->tolerance = NAN;
    outcome->stability = (ct_fit_stability){
        .step_size = NAN,
        .bound = NAN,
        .measured = NAN,
        .bound_for_run = NAN,
        .obstacle = "it holds only for `solver` gd or sgd, whose steps are fixed beforehand"};
    CT_TRY(ct_training_start(t, error));
    CT_TRY(find_giveaways(t));
    CT_TRY(t->options->solver == CT_SOLVER_AUTO ? ct_fit_automatically(t)
                                                : ct_fit_by_descent(t, error));
    if (t->lost_history)
        return CT_NO_MEMORY;
    for (size_t j = 0; j < ct_model_outputs(t->model) * (t->model->width + 1); j++)
        if (!isfinite(t->model->weights[j]))
            return ct_fail(error, CT_BAD_INPUT, "the numbers are too large to fit without scaling");
    describe_solution(t);
    CT_TRY(ct_account_for_errors(t, error));
    outcome->model = t->model;
    outcome->history = t->history.items;
    outcome->history_count = t->history.count;
    t->model = nullptr;
    t->history.items = nullptr;
    return CT_OK;
}

ct_status ct_fit(const ct_dataset *data, const ct_fit_options *options, ct_runner *runner,
                 ct_fit_outcome **outcome, ct_error *error) {
    ct_runner spare = {};
    ct_error cause = {};
    *outcome = CT_ZEROED(ct_fit_outcome, 1);
    ct_training t = {data, options, ct_runner_begin(runner, &spare), *outcome};
    ct_status status = *outcome ? fit(&t, &cause) : CT_NO_MEMORY;
    ct_training_free(&t);
    if (status != CT_OK) {
        ct_fit_outcome_free(*outcome);
        *outcome = nullptr;
    }
    return ct_runner_end(t.runner, status, &cause, error);
}
