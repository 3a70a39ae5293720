#include "data/known_optima.h"

#include "curve/score.h"

ct_status ct_known_optima_read(ct_known_optima *known, const char *path, ct_error *error) {
    *known = (ct_known_optima){path};
    return path ? ct_optima_read(&known->list, path, error) : CT_OK;
}

void ct_known_optima_free(ct_known_optima *known) {
    ct_optima_free(&known->list);
}

static ct_status match(const ct_known_optima *known, const ct_records *records, double *optima,
                       ct_error *error) {
    ct_optimum_query *queries = CT_NEW(ct_optimum_query, records->count);
    if (!queries)
        return CT_NO_MEMORY;
    for (size_t i = 0; i < records->count; i++) {
        const ct_record *record = &records->items[i];
        queries[i] = (ct_optimum_query){record->name, record->fingerprint, record->optimum};
    }
    ct_status status = ct_optima_match(&known->list, queries, records->count, error);
    for (size_t i = 0; i < records->count; i++)
        optima[i] = queries[i].optimum;
    free(queries);
    return status;
}

ct_status ct_find_optima(const ct_known_optima *known, const ct_records *records, bool cut_short,
                         double **found, ct_optima_account *account, ct_error *error) {
    const ct_optima *list = &known->list;
    double *optima = *found = CT_NEW(double, records->count);
    if (!optima)
        return CT_NO_MEMORY;
    *account = (ct_optima_account){.unmatched = list->in_order && cut_short};
    for (size_t i = 0; i < records->count; i++)
        optima[i] = account->unmatched ? NAN : records->items[i].optimum;
    if (account->unmatched)
        return CT_OK;
    if (list->in_order && list->values.count != records->count)
        return ct_fail(error, CT_BAD_INPUT, "%s: %zu optima with no names, for %zu instances",
                       known->path, list->values.count, records->count);
    if (known->path)
        CT_TRY(match(known, records, optima, error));
    for (size_t i = 0; i < records->count; i++)
        if (optima[i] >= 0)
            account->known++;
        else
            optima[i] = NAN;
    return CT_OK;
}

bool ct_beats_optimum(ct_goal goal, double value, double optimum) {
    return ct_gain(goal, optimum, value) > 1e-6;
}

double ct_gap_to(ct_goal goal, double value, double optimum) {
    if (optimum == 0)
        return value != 0;
    return ct_goal_sign(goal) * (optimum - value) / optimum + 0.0;
}
