#include "select/presolve.h"

#include "base/text.h"

/* As shares of the cutoff. */
static const double lengths[] = {0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1};
constexpr double MOST_SHARE = 0.1;

typedef struct search {
    const ct_select_data *data;
    const ct_indices *rows;
    double *rest; /* by row: what features and pick cost; NaN once a presolver solves it */
} search;

/* What this presolver would save after `spent` seconds, less a standard error, as the best of many
 * is partly luck. */
static double gain_of(const search *s, ct_presolver next, double spent, double delay_price) {
    double gain = 0, squares = 0;
    for (size_t k = 0; k < s->rows->count; k++) {
        double needed = ct_run_cost(s->data, s->rows->items[k], next.algorithm), own = 0;
        if (isnan(s->rest[k]))
            continue;
        bool fails = s->rest[k] >= s->data->costs->cutoff;
        if (needed <= next.seconds)
            own = s->rest[k] - needed - (fails ? spent : 0);
        else if (!fails)
            own = -next.seconds;
        gain += own;
        squares += own * own;
    }
    return gain - delay_price * next.seconds - sqrt(squares);
}

/* What a second's delay costs in runs that then time out. Few end just before the cutoff, so their
 * rate is taken from its whole second half. */
static double delay_price(const search *s) {
    double cutoff = s->data->costs->cutoff, late = 0;
    for (size_t k = 0; k < s->rows->count; k++)
        late += s->rest[k] >= cutoff / 2 && s->rest[k] < cutoff;
    return late / (cutoff / 2) * (s->data->costs->worst - cutoff);
}

static bool add_presolver(search *s, ct_schedule *schedule) {
    double cutoff = s->data->costs->cutoff, spent = 0, most = 0, price = delay_price(s);
    for (size_t k = 0; k < schedule->count; k++)
        spent += schedule->items[k].seconds;
    ct_presolver best = {};
    for (size_t algorithm = 0; algorithm < s->data->algorithms; algorithm++)
        for (size_t k = 0; k < CT_COUNT_OF(lengths); k++) {
            ct_presolver next = {algorithm, ct_twelve_digits(lengths[k] * cutoff)};
            if (spent + next.seconds > MOST_SHARE * cutoff * (1 + 1e-9))
                break;
            double gain = gain_of(s, next, spent, price);

            if (gain > most) {
                most = gain;
                best = next;
            }
        }
    if (most == 0)
        return false;
    schedule->items[schedule->count++] = best;
    for (size_t k = 0; k < s->rows->count; k++)
        if (ct_run_cost(s->data, s->rows->items[k], best.algorithm) <= best.seconds)
            s->rest[k] = NAN;
    return true;
}

static int shortest_first(const void *first, const void *second) {
    const ct_presolver *a = first, *b = second;
    if (a->seconds != b->seconds)
        return a->seconds < b->seconds ? -1 : 1;
    return (a->algorithm > b->algorithm) - (a->algorithm < b->algorithm);
}

ct_status ct_choose_presolvers(const ct_select_data *data, const ct_indices *rows, ct_steps steps,
                               const uint32_t *picks, ct_schedule *schedule) {
    *schedule = (ct_schedule){};
    if (!ct_is_timed(data))
        return CT_OK;
    search s = {data, rows, CT_NEW(double, rows->count)};
    if (!s.rest)
        return CT_NO_MEMORY;
    for (size_t k = 0; k < rows->count; k++)
        s.rest[k] = ct_replay_all(data, rows->items[k], schedule, steps, picks[k]).cost;
    while (schedule->count < CT_MOST_PRESOLVERS && add_presolver(&s, schedule))
        ;
    qsort(schedule->items, schedule->count, sizeof *schedule->items, shortest_first);
    free(s.rest);
    return CT_OK;
}
