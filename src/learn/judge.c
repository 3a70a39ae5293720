/* The learnt rules against the default, on every instance. */
#include "base/sum.h"
#include "learn/learning.h"
#include "stats/verdict.h"
#include <assert.h>
#include <math.h>

/* So many searched instances go before the held-out ones, to set the cap if time runs out. */
constexpr size_t SEARCHED_FIRST = 32;
constexpr size_t INSTANCES_A_ROUND = 2048;

static ct_status list_in_order(const ct_learning *l, ct_indices *order) {
    const ct_split *split = &l->split;
    bool *listed = CT_ZEROED(bool, l->instance_count);
    if (!listed || CT_RESERVE(*order, l->instance_count) != CT_OK) {
        free(listed);
        return CT_NO_MEMORY;
    }
    assert(order->items);
    for (size_t i = 0; i < CT_MIN(SEARCHED_FIRST, split->searched.count); i++)
        order->items[order->count++] = split->searched.items[i];
    for (size_t i = 0; i < split->held_out.count; i++)
        order->items[order->count++] = split->held_out.items[i];
    for (size_t i = 0; i < order->count; i++)
        listed[order->items[i]] = true;
    for (uint32_t i = 0; i < l->instance_count; i++)
        if (!listed[i])
            order->items[order->count++] = i;
    free(listed);
    return CT_OK;
}

static ct_status run_round(ct_learning *l, const uint32_t *instances, size_t count,
                           ct_error *error) {
    ct_clear_queue(&l->runs);
    for (size_t i = 0; i < count; i++) {
        CT_TRY(ct_queue_run(&l->runs, instances[i], (ct_rule_call){l->usual}));
        for (size_t r = 0; r < l->rule_count; r++)
            CT_TRY(ct_queue_run(&l->runs, instances[i], (ct_rule_call){l->rules + r * l->width}));
    }
    ct_status status = ct_do_queued(&l->runs, error);
    double to_value = -ct_goal_sign(l->outcome.family.goal);
    for (size_t i = 0, place = 0; i < count; i++) {
        double usual = ct_queued_cost(&l->runs, place++), best = INFINITY;
        bool whole = !isnan(usual);
        for (size_t r = 0; r < l->rule_count; r++) {
            double cost = ct_queued_cost(&l->runs, place++);
            whole = whole && !isnan(cost);
            best = fmin(best, cost);
        }
        if (whole) {
            l->outcome.instances[instances[i]].default_value = to_value * usual;
            l->outcome.instances[instances[i]].learnt_value = to_value * best;
        }
    }
    return status;
}

static ct_status run_all(ct_learning *l, ct_error *error) {
    ct_indices order = {};
    ct_status status = list_in_order(l, &order);
    for (size_t first = 0; status == CT_OK && first < order.count; first += INSTANCES_A_ROUND)
        status = run_round(l, order.items + first, CT_MIN(INSTANCES_A_ROUND, order.count - first),
                           error);
    free(order.items);
    return status;
}

static void take_means(ct_learning *l, double *gains) {
    ct_learn_outcome *out = &l->outcome;
    ct_sum usual = {}, learnt = {};
    double done = 0;
    for (size_t i = 0; i < l->instance_count; i++) {
        const ct_learnt_instance *one = &out->instances[i];
        gains[i] = ct_goal_sign(out->family.goal) * (one->learnt_value - one->default_value);
        if (isnan(gains[i]))
            continue;
        ct_sum_add(&usual, one->default_value);
        ct_sum_add(&learnt, one->learnt_value);
        done++;
    }
    out->default_mean = ct_sum_value(&usual) / done;
    out->learnt_mean = ct_sum_value(&learnt) / done;
}

/* Keeps only what the clock could not have picked by the held-out results. */
static void cut_split(ct_split *split, const double *gains) {
    size_t done = 0, copies = 0;
    while (done < split->held_out.count && !isnan(gains[split->held_out.items[done]]))
        done++;
    split->held_out.count = ct_count_after_clock(done);
    split->searched.count = CT_MIN(SEARCHED_FIRST, split->searched.count);
    for (size_t i = 0; i < split->searched.count; i++)
        if (isnan(gains[split->searched.items[i]]))
            split->held_out.count = 0;
    for (size_t i = 0; i < split->with_copies.count; i++)
        if (!isnan(gains[split->with_copies.items[i]]))
            split->with_copies.items[copies++] = split->with_copies.items[i];
    split->with_copies.count = copies;
}

static ct_status give_verdict(ct_learning *l, bool cut, double *gains) {
    ct_learn_outcome *out = &l->outcome;
    take_means(l, gains);
    ct_trial trial = {&l->split, gains, l->options.confidence, out->default_mean, cut};
    if (cut && l->split.held_out.count) {
        cut_split(&l->split, gains);
        if (!l->split.held_out.count)
            trial.obstacle = "the run ended before any held-out instance was done";
    }
    for (size_t i = 0; i < l->split.held_out.count; i++)
        out->instances[l->split.held_out.items[i]].held_out = true;
    CT_TRY(ct_judge(&trial, &out->verdict));
    double gain = ct_goal_sign(out->family.goal) * (out->learnt_mean - out->default_mean);
    if (!out->verdict.held_out && gain <= 0)
        out->verdict.status = CT_KEEP_DEFAULT;
    return CT_OK;
}

ct_status ct_judge_rules(ct_learning *l, ct_error *error) {
    ct_learn_outcome *out = &l->outcome;
    if (!(out->instances = CT_NEW(ct_learnt_instance, l->instance_count)))
        return CT_NO_MEMORY;
    out->instance_count = l->instance_count;
    for (size_t i = 0; i < l->instance_count; i++)
        out->instances[i] = (ct_learnt_instance){ct_record_at(&l->runs, i)->name, NAN, NAN};
    ct_status ran = run_all(l, error);
    if (ran != CT_OK && ran != CT_STOPPED)
        return ran;
    double *gains = CT_NEW(double, l->instance_count);
    ct_status status = gains ? give_verdict(l, ran == CT_STOPPED, gains) : CT_NO_MEMORY;
    free(gains);
    return status == CT_OK ? ran : status;
}
