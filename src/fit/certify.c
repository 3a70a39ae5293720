#include "fit/certify.h"

#include "stats/evidence.h"
#include <math.h>

typedef struct evidence {
    ct_two_sided losses, errors;
} evidence;

typedef struct certifying {
    const ct_dataset *data;
    ct_predictor predictor;
    ct_row_reader row;
    ct_hash_set earlier;
    evidence all, fresh;
} certifying;

static void add_last_row(evidence *e, const ct_tally *tally) {
    ct_two_sided_add(&e->losses, tally->last_capped_loss, tally->last_capped_loss);
    ct_two_sided_add(&e->errors, tally->last_wrong, tally->last_wrong);
}

static ct_status try_row(certifying *c, size_t k, ct_fit_certificate *found, ct_error *error) {
    const ct_holdout *held = &c->data->held;
    CT_TRY(ct_holdout_take(held, k, &c->row, error));
    ct_predictor_apply(&c->predictor, &c->row);
    ct_tally_add(&found->tally, c->predictor.model, c->predictor.margins, c->row.label,
                 c->predictor.probabilities);
    add_last_row(&c->all, &found->tally);
    uint64_t hash = held->matrix ? ct_matrix_row_hash(held->matrix, held->rows.items[k].place)
                                 : ct_hash_of_row(&c->row);
    if (ct_hash_set_has(&c->data->trained_on, hash) || ct_hash_set_has(&c->earlier, hash)) {
        found->repeats++;
        return CT_OK;
    }
    add_last_row(&c->fresh, &found->tally);
    return ct_hash_set_add(&c->earlier, hash);
}

/* Repeats may be fair draws or copies, so the wider of the bounds with and without them holds. */
static double wider_bound(const ct_two_sided *all, const ct_two_sided *fresh, double delta) {
    ct_interval hull =
        ct_interval_hull(ct_two_sided_interval(all, delta), ct_two_sided_interval(fresh, delta));
    return ct_round_outward(hull, all->range).high;
}

ct_status ct_certify_model(const ct_model *model, const ct_dataset *data, double delta,
                           ct_fit_certificate *found, ct_error *error) {
    *found = (ct_fit_certificate){.loss_at_most = NAN, .error_at_most = NAN};
    if (!data->held.rows.count) {
        found->why_not = "no rows were held out";
        return CT_OK;
    }
    evidence none = {{.range = {0, model->loss_cap}}, {.range = {0, 1}}};
    certifying c = {data, .all = none, .fresh = none};
    ct_status status = ct_predictor_start(&c.predictor, model);
    for (size_t k = 0; status == CT_OK && k < data->held.rows.count; k++)
        status = try_row(&c, k, found, error);
    free(c.predictor.at_zero);
    free(c.earlier.slots);
    ct_row_reader_close(&c.row);
    if (!data->uniform) {
        found->why_not = "the rows that were read are not a uniform sample of the input";
        return status;
    }
    if (model->loss->classifies) {
        delta /= 2;
        found->error_at_most = wider_bound(&c.all.errors, &c.fresh.errors, delta);
    }
    found->loss_at_most = wider_bound(&c.all.losses, &c.fresh.losses, delta);
    return status;
}
