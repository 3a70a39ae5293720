/* The bounds for new rows, from the held-out ones. A draw is a group of rows, or else one row. */
#include "fit/exam.h"
#include "fit/training.h"
#include "stats/evidence.h"
#include "stats/weighted_mean.h"
#include <math.h>

/* Each claim is that the mean of a number in [0, 1] is low. */
enum { CAPPED_LOSS, SHORTFALL, ERROR_RATE, CLAIMS };

typedef struct draw {
    size_t rows;
    double weight, sums[CLAIMS];
} draw;

typedef struct certifying {
    const ct_training *training;
    const ct_holdout *held;
    ct_exam exam;
    ct_row_reader row;
    draw *all, *fresh; /* with and without repeats */
    ct_weighted_draw *room;
} certifying;

static void add_row(draw *into, const ct_tried_row *row, double weight, const ct_model *model) {
    double loss = fmin(row->model.loss / model->loss_cap, 1);
    double excess = model->loss->classifies ? row->model.miss - row->baseline.miss
                                            : loss - fmin(row->baseline.loss / model->loss_cap, 1);
    into->weight += weight;
    into->sums[CAPPED_LOSS] += weight * loss;
    into->sums[SHORTFALL] += weight * (1 + excess) / 2;
    into->sums[ERROR_RATE] += weight * (row->model.miss != 0);
}

static ct_status try_row(certifying *c, size_t k, ct_error *error) {
    ct_held_row held = c->held->rows.items[k];
    draw *all = &c->all[held.group], *fresh = &c->fresh[held.group];
    const ct_model *model = c->training->model;
    CT_TRY(ct_holdout_take(c->held, k, &c->row, error));
    double weight =
        fmin(held.weight * ct_class_weight(model, c->row.label) / c->training->weight_cap, 1);
    c->row.weight /= (double)all->rows; /* in the score too, a group counts as one row */
    CT_TRY(ct_exam_try(&c->exam, &c->row, c->held->matrix, held.place));
    add_row(all, &c->exam.last, weight, model);
    if (c->exam.last_was_fresh) {
        fresh->rows++;
        add_row(fresh, &c->exam.last, weight, model);
    }
    return CT_OK;
}

static double mean_at_most(const certifying *c, const draw *draws, int claim, double delta) {
    size_t count = 0;
    for (const draw *d = draws; d < draws + c->held->drawn; d++)
        if (d->weight > 0)
            c->room[count++] =
                (ct_weighted_draw){d->weight / (double)d->rows, d->sums[claim] / d->weight};
    if (c->training->row_weights)
        return ct_weighted_mean_at_most(c->room, count, delta);
    ct_evidence rest = {};
    for (size_t i = 0; i < count; i++)
        ct_evidence_add(&rest, 1 - c->room[i].value);
    return 1 - ct_mean_at_least(&rest, delta);
}

/* Repeats may be fair draws or copies, so the wider of the bounds with and without them holds. */
static double wider_bound(const certifying *c, int claim, double delta) {
    double bound = mean_at_most(c, c->all, claim, delta);
    return c->training->outcome->repeats ? fmax(bound, mean_at_most(c, c->fresh, claim, delta))
                                         : bound;
}

static const char *obstacle(const ct_dataset *data) {
    if (!data->held.rows.count)
        return data->grouped ? "no groups were held out" : "no rows were held out";
    if (data->grouped && !data->whole)
        return "there was no time to read the groups whole";
    return data->uniform ? nullptr
                         : "the rows that were read are not a uniform sample of the input";
}

static void prove(const certifying *c, ct_fit_certificate *found) {
    bool classifies = c->training->model->loss->classifies;
    double delta = (1 - found->confidence) / (classifies ? 3 : 2), cap = found->loss_cap;
    double most_gain = classifies ? 1 : cap;
    found->loss_at_most = fmin(ct_round_up(cap * wider_bound(c, CAPPED_LOSS, delta), cap), cap);
    double gain = most_gain * (1 - 2 * wider_bound(c, SHORTFALL, delta));
    found->gain_at_least = fmax(ct_round_down(gain, most_gain), -most_gain);
    if (classifies)
        found->error_at_most = fmin(ct_round_up(wider_bound(c, ERROR_RATE, delta), 1), 1);
}

static ct_status certify(certifying *c, ct_error *error) {
    const ct_training *t = c->training;
    ct_fit_outcome *outcome = t->outcome;
    CT_TRY(ct_exam_start(&c->exam, t->model, t->data));
    c->exam.once_each = true;
    for (size_t k = 0; k < c->held->rows.count; k++)
        c->all[c->held->rows.items[k].group].rows++;
    for (size_t k = 0; k < c->held->rows.count; k++)
        CT_TRY(try_row(c, k, error));
    outcome->holdout = ct_tally_score(&c->exam.all, t->model);
    outcome->repeats = c->exam.all.sums.rows - c->exam.fresh.sums.rows;
    outcome->held_groups = t->data->grouped ? c->held->drawn : 0;
    outcome->certificate = (ct_fit_certificate){t->options->confidence,
                                                t->model->loss_cap,
                                                t->row_weights ? t->weight_cap : NAN,
                                                NAN,
                                                NAN,
                                                NAN,
                                                obstacle(t->data)};
    if (!outcome->certificate.obstacle)
        prove(c, &outcome->certificate);
    return CT_OK;
}

ct_status ct_certify_fit(ct_training *t, ct_error *error) {
    size_t draws = t->data->held.drawn;
    certifying c = {t, &t->data->held, .all = CT_ZEROED(draw, draws),
                    .fresh = CT_ZEROED(draw, draws), .room = CT_NEW(ct_weighted_draw, draws)};
    ct_status status = c.all && c.fresh && c.room ? certify(&c, error) : CT_NO_MEMORY;
    free(c.all);
    free(c.fresh);
    free(c.room);
    ct_exam_free(&c.exam);
    ct_row_reader_close(&c.row);
    return status;
}
