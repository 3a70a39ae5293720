#include "race/table_verdict.h"

#include "race/policy.h"
#include <math.h>

constexpr size_t FOLDS = 10;

typedef struct totals {
    ct_session *session;
    size_t width;
    ct_run *row;
    double *searched, *all, *folds; /* of each candidate's costs; a row for each fold */
} totals;

static double cost_in_row(const totals *t, size_t candidate) {
    return ct_finite_cost(&t->row[candidate], t->session->range, t->session->seen);
}

/* Of the totals less those `left_out`, which may be NULL. The first wins a tie. */
static size_t least(const double *sums, const double *left_out, size_t width) {
    size_t best = 0;
    double lowest = INFINITY;
    for (size_t c = 0; c < width; c++) {
        double sum = sums[c] - (left_out ? left_out[c] : 0);
        if (sum < lowest) {
            lowest = sum;
            best = c;
        }
    }
    return best;
}

/* Adds up the places before `end`. What a failure costs follows from those places alone. */
static ct_status add_up(totals *t, size_t end, double *sums, double *folds, ct_error *error) {
    t->session->seen = (ct_interval){INFINITY, -INFINITY};
    for (size_t place = 0; isinf(t->session->range.high) && place < end; place++)
        CT_TRY(ct_session_read_row(t->session, place, t->row, error));
    for (size_t place = 0; place < end; place++) {
        CT_TRY(ct_session_read_row(t->session, place, t->row, error));
        for (size_t c = 0; c < t->width; c++) {
            sums[c] += cost_in_row(t, c);
            if (folds)
                folds[place % FOLDS * t->width + c] += cost_in_row(t, c);
        }
    }
    return CT_OK;
}

static ct_status judge(totals *t, ct_race_holdout *h, double *gains, ct_error *error) {
    ct_session *s = t->session;
    ct_race_outcome *o = s->outcome;
    size_t count = s->target->instances, without[FOLDS];
    CT_TRY(add_up(t, h->first, t->searched, nullptr, error));
    ct_race_holdout_fix(h, s, least(t->searched, nullptr, t->width), true);
    CT_TRY(add_up(t, count, t->all, t->folds, error));
    for (size_t fold = 0; fold < FOLDS; fold++)
        without[fold] = least(t->all, t->folds + fold * t->width, t->width);
    for (size_t place = 0; place < count; place++) {
        CT_TRY(ct_session_read_row(t->session, place, t->row, error));
        h->pairs[place][0] = t->row[0];
        h->pairs[place][1] = t->row[h->choice];
        gains[place] = cost_in_row(t, 0) - cost_in_row(t, without[place % FOLDS]);
    }
    CT_TRY(ct_race_holdout_judge(h, s, &(ct_race_gain){}));
    o->recommended = &o->entries[h->choice];
    if (o->verdict.status == CT_PROVED)
        return CT_OK;
    o->recommended = &o->entries[least(t->all, nullptr, t->width)];
    if (o->recommended->candidate != h->choice)
        o->verdict.gain_at_least = o->verdict.loss_cap = o->verdict.beyond_cap = NAN;
    o->verdict.default_mean = s->sign * t->all[0] / (double)count;
    ct_judge_by_estimate(&o->verdict, gains, count > 1 ? count : 0, h->share > 0 ? h->share : 1);
    return CT_OK;
}

ct_status ct_judge_table(ct_session *s, ct_race_holdout *h, ct_error *error) {
    size_t width = s->candidates->list.count;
    double *sums = CT_ZEROED(double, (2 + FOLDS) * width);
    double *gains = CT_NEW(double, s->target->instances);
    ct_run *row = CT_NEW(ct_run, width);
    ct_status status = CT_NO_MEMORY;
    if (sums && gains && row)
        status =
            judge(&(totals){s, width, row, sums, sums + width, sums + 2 * width}, h, gains, error);
    free(sums);
    free(gains);
    free(row);
    return status;
}
