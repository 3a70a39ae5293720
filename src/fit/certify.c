/* The bounds for new rows, from the held-out ones. */
#include "fit/exam.h"
#include "fit/training.h"

#include "stats/evidence.h"
#include <math.h>

typedef struct evidence {
    ct_two_sided losses, errors;
} evidence;

typedef struct certifying {
    const ct_holdout *held;
    ct_exam exam;
    ct_row_reader row;
    evidence all, fresh;
} certifying;

static void add_last_row(evidence *e, const ct_tally *tally) {
    ct_two_sided_add(&e->losses, tally->last_capped_loss, tally->last_capped_loss);
    ct_two_sided_add(&e->errors, tally->last_wrong, tally->last_wrong);
}

static ct_status try_row(certifying *c, size_t k, ct_error *error) {
    CT_TRY(ct_holdout_take(c->held, k, &c->row, error));
    CT_TRY(ct_exam_try(&c->exam, &c->row, c->held->matrix, c->held->rows.items[k].place));
    add_last_row(&c->all, &c->exam.all);
    if (c->exam.last_was_fresh)
        add_last_row(&c->fresh, &c->exam.all);
    return CT_OK;
}

/* Repeats may be fair draws or copies, so the wider of the bounds with and without them holds. */
static double wider_bound(const ct_two_sided *all, const ct_two_sided *fresh, double delta) {
    ct_interval hull =
        ct_interval_hull(ct_two_sided_interval(all, delta), ct_two_sided_interval(fresh, delta));
    return ct_round_outward(hull, all->range).high;
}

ct_status ct_certify_fit(ct_training *t, ct_error *error) {
    const ct_model *model = t->model;
    ct_fit_certificate *found = &t->outcome->certificate;
    *found = (ct_fit_certificate){t->options->confidence, model->loss_cap, NAN, NAN};
    evidence none = {{.range = {0, model->loss_cap}}, {.range = {0, 1}}};
    certifying c = {&t->data->held, .all = none, .fresh = none};
    ct_status status = ct_exam_start(&c.exam, model, t->data);
    c.exam.once_each = true;
    for (size_t k = 0; status == CT_OK && k < c.held->rows.count; k++)
        status = try_row(&c, k, error);
    t->outcome->holdout = ct_tally_score(&c.exam.all, model);
    t->outcome->repeats = c.exam.all.rows - c.exam.fresh.rows;
    ct_exam_free(&c.exam);
    ct_row_reader_close(&c.row);
    if (!c.held->rows.count)
        found->obstacle = "no rows were held out";
    else if (!t->data->uniform)
        found->obstacle = "the rows that were read are not a uniform sample of the input";
    if (found->obstacle)
        return status;
    double delta = 1 - found->confidence;
    if (model->loss->classifies) {
        delta /= 2;
        found->error_at_most = wider_bound(&c.all.errors, &c.fresh.errors, delta);
    }
    found->loss_at_most = wider_bound(&c.all.losses, &c.fresh.losses, delta);
    return status;
}
