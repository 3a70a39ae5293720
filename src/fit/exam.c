#include "fit/exam.h"

#include <math.h>

ct_status ct_exam_start(ct_exam *exam, const ct_model *model, const ct_dataset *trained_on) {
    *exam = (ct_exam){.trained_on = trained_on ? &trained_on->trained_on : nullptr};
    return ct_predictor_start(&exam->predictor, model);
}

void ct_exam_free(ct_exam *exam) {
    free(exam->predictor.at_zero);
    free(exam->earlier.slots);
}

ct_status ct_exam_try(ct_exam *exam, const ct_row_reader *row, const ct_matrix *matrix, size_t i) {
    ct_predictor *p = &exam->predictor;
    ct_predictor_apply(p, row);
    if (isnan(row->label))
        return CT_OK;
    ct_tally_add(&exam->all, p->model, p->margins, row->label, p->probabilities);
    if (!exam->trained_on)
        return CT_OK;
    uint64_t hash = matrix ? ct_matrix_row_hash(matrix, i) : ct_hash_of_row(row);
    exam->last_was_fresh =
        !ct_hash_set_has(exam->trained_on, hash) && !ct_hash_set_has(&exam->earlier, hash);
    if (!exam->last_was_fresh)
        return CT_OK;
    ct_tally_add(&exam->fresh, p->model, p->margins, row->label, p->probabilities);
    return exam->once_each ? ct_hash_set_add(&exam->earlier, hash) : CT_OK;
}
