/* The searcher, one run at a time. */
#include "base/random.h"
#include "race/searcher.h"
#include <certune/search.h>
#include <math.h>

struct ct_search {
    ct_searcher searcher;
    uint32_t *order; /* of the instances */
    size_t asked;
    double sign;
};

ct_search_options ct_search_defaults(void) {
    return (ct_search_options){1, CT_MINIMISE, true, 1};
}

void ct_search_free(ct_search *s) {
    if (!s)
        return;
    ct_searcher_free(&s->searcher);
    free(s->order);
    free(s);
}

static ct_status with_message(ct_status status, ct_error *error) {
    return status == CT_NO_MEMORY ? ct_fail(error, status, "out of memory") : status;
}

static ct_status start(ct_search *s, ct_candidates *candidates, const ct_search_options *o,
                       ct_error *error) {
    if (!o->instances || o->instances > UINT32_MAX)
        return ct_fail(error, CT_BAD_USAGE, "a search needs from 1 to 2^32 - 1 `instances`");
    CT_TRY(ct_candidates_seed_search(candidates, o->seed, error));
    if (!(s->order = CT_NEW(uint32_t, o->instances)))
        return CT_NO_MEMORY;
    ct_random random = ct_random_start(o->seed, 8);
    ct_random_order(&random, s->order, o->instances);
    s->sign = o->goal == CT_MAXIMISE ? -1 : 1;
    ct_search_rules rules = {o->instances, o->uses_seed, false, {-INFINITY, INFINITY}, o->seed};
    return ct_searcher_start(&s->searcher, candidates, &rules);
}

ct_status ct_search_new(ct_candidates *candidates, const ct_search_options *options,
                        ct_search **search, ct_error *error) {
    *search = CT_ZEROED(ct_search, 1);
    ct_status status = *search ? start(*search, candidates, options, error) : CT_NO_MEMORY;
    if (status != CT_OK) {
        ct_search_free(*search);
        *search = nullptr;
    }
    return with_message(status, error);
}

ct_status ct_search_ask(ct_search *s, ct_race_call *call, size_t *number, ct_error *error) {
    ct_searcher *searcher = &s->searcher;
    if (s->asked == searcher->runs.count)
        CT_TRY(with_message(ct_searcher_ask(searcher, UINT32_MAX - s->asked, error), error));
    if (s->asked == searcher->runs.count)
        return ct_fail(error, CT_STOPPED, "nothing is left to try");
    const ct_run *run = &searcher->runs.items[ *number = s->asked++];
    ct_random random = ct_random_start(searcher->rules.seed + 1, *number);
    *call = (ct_race_call){run->candidate, s->order[run->instance],
                           searcher->candidates->list.items[run->candidate].values,
                           1 + (uint32_t)ct_random_below(&random, INT32_MAX)};
    return CT_OK;
}

ct_status ct_search_tell(ct_search *s, size_t number, double cost, ct_error *error) {
    if (number >= s->asked || s->searcher.runs.items[number].status != CT_RUN_PENDING)
        return ct_fail(error, CT_BAD_USAGE, "run %zu was not asked for, or has been told", number);
    ct_searcher_tell(&s->searcher, number, isfinite(cost) ? CT_RUN_DONE : CT_RUN_CRASHED,
                     s->sign * cost);
    return CT_OK;
}

ct_status ct_search_best(ct_search *s, size_t *candidate, ct_error *error) {
    CT_TRY(with_message(ct_searcher_choose(&s->searcher), error));
    *candidate = ct_searcher_best(&s->searcher);
    return CT_OK;
}
