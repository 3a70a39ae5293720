#include "fit/exam.h"

#include <math.h>

ct_status ct_exam_start(ct_exam *exam, const ct_model *model, const ct_dataset *trained_on) {
    *exam = (ct_exam){.trained_on = trained_on ? &trained_on->trained_on : nullptr};
    return ct_predictor_start(&exam->predictor, model);
}

void ct_exam_free(ct_exam *exam) {
    free(exam->predictor.at_zero);
    free(exam->earlier.slots);
    free(exam->all.ranked.items);
    free(exam->fresh.ranked.items);
}

static ct_tried_row grade(const ct_predictor *p, const ct_row_reader *row) {
    const ct_model *model = p->model;
    ct_tried_row tried = {row->label, row->weight * ct_class_weight(model, row->label),
                          .baseline = {NAN, NAN, NAN}, .margin = p->margins[0], .chance = NAN};
    if (model->baseline)
        tried.baseline = ct_grade_row(model, model->baseline, row->label, p->probabilities);
    tried.model = ct_grade_row(model, p->margins, row->label, p->probabilities);
    if (model->loss->gives_probabilities)
        tried.chance = p->probabilities[model->classes.count == 2 ? 1 : (size_t)tried.model.answer];
    return tried;
}

ct_status ct_exam_try(ct_exam *exam, const ct_row_reader *row, const ct_matrix *matrix, size_t i) {
    ct_predictor *p = &exam->predictor;
    ct_predictor_apply(p, row);
    if (isnan(row->label))
        return CT_OK;
    exam->last = grade(p, row);
    CT_TRY(ct_tally_add(&exam->all, p->model, &exam->last));
    if (!exam->trained_on)
        return CT_OK;
    uint64_t hash = matrix ? ct_matrix_row_hash(matrix, i) : ct_hash_of_row(row);
    exam->last_was_fresh =
        !ct_hash_set_has(exam->trained_on, hash) && !ct_hash_set_has(&exam->earlier, hash);
    if (!exam->last_was_fresh)
        return CT_OK;
    CT_TRY(ct_tally_add(&exam->fresh, p->model, &exam->last));
    return exam->once_each ? ct_hash_set_add(&exam->earlier, hash) : CT_OK;
}
