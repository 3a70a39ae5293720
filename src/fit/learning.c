/* The learning curve: the loss on validation rows, as the rows that are fitted double. */
#include "fit/training.h"

constexpr size_t LEAST_ROWS = 8;
constexpr size_t MOST_JUDGED_ROWS = 10000;

static ct_status add_point(ct_training *t, size_t rows, size_t judged, double lambda,
                           double deadline, uint32_t *room) {
    ct_fit_outcome *outcome = t->outcome;
    ct_subset subset;
    ct_minimum reached;
    CT_TRY(ct_make_subset(t, t->for_folds, rows, room, &subset));
    CT_TRY(ct_fit_outputs(t, subset,
                          ct_lambda_for_rows(t, lambda, (double)t->training_rows, (double)rows),
                          ct_rough_tolerance(t), outcome->learning_count > 0, deadline, &reached));
    if (reached.converged)
        outcome->learning_curve[outcome->learning_count++] = (ct_learning_point){
            rows, ct_mean_loss(t, t->for_folds, CT_MIN(rows, MOST_JUDGED_ROWS), nullptr),
            ct_mean_loss(t, t->for_folds + t->training_rows - judged, judged, nullptr)};
    return CT_OK;
}

ct_status ct_trace_learning(ct_training *t, double lambda, double deadline) {
    size_t judged = CT_MIN(t->training_rows / 5, MOST_JUDGED_ROWS),
           most = t->training_rows - judged;
    uint32_t *room = CT_NEW(uint32_t, most);
    ct_status status = room ? CT_OK : CT_NO_MEMORY;
    for (int shift = CT_MOST_LEARNING_POINTS - 1; status == CT_OK && shift >= 0; shift--)
        if (most >> shift >= LEAST_ROWS && ct_now() < deadline && !t->runner->stop.requested)
            status = add_point(t, most >> shift, judged, lambda, deadline, room);
    free(room);
    return status;
}
