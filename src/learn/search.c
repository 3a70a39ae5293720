/* Drives the strategy over the searched instances. */
#include "base/random.h"
#include "base/text.h"
#include "learn/learning.h"
#include <math.h>

typedef struct search {
    ct_learning *learning;
    ct_random random;
    uint32_t *cycle; /* of the searched instances, shuffled afresh each time round */
    size_t turn, generation;
    CT_VECTOR(double) costs;
} search;

void ct_round_weights(double *weights, size_t width) {
    for (size_t k = 0; k < width; k++) {
        char digits[32];
        ct_format(digits, sizeof digits, "%.3e", weights[k]);
        ct_parse_number(digits, &weights[k]);
    }
}

static size_t next_instance(search *s) {
    size_t count = s->learning->split.searched.count;
    if (s->turn % count == 0)
        ct_random_order(&s->random, s->cycle, count);
    return ct_searched_at(s->learning, s->cycle[s->turn++ % count]);
}

static ct_status queue_group(search *s) {
    ct_learning *l = s->learning;
    double rules[CT_RULES_A_GROUP * CT_MOST_FEATURES];
    size_t instance = next_instance(s);
    CT_TRY(ct_strategy_ask(&l->strategy, rules));
    for (size_t k = 0; k < CT_RULES_A_GROUP; k++)
        CT_TRY(ct_queue_run(&l->runs, instance, (ct_rule_call){rules + k * l->width}));
    return CT_PUSH(l->history, (ct_group_result){(uint32_t)instance, (uint32_t)s->generation, NAN});
}

static ct_status run_generation(search *s, size_t groups, ct_error *error) {
    ct_learning *l = s->learning;
    ct_clear_queue(&l->runs);
    for (size_t g = 0; g < groups; g++)
        CT_TRY(queue_group(s));
    CT_TRY(ct_do_queued(&l->runs, error));
    CT_TRY(CT_RESERVE(s->costs, groups * CT_RULES_A_GROUP));
    ct_group_result *results = l->history.items + l->history.count - groups;
    for (size_t g = 0; g < groups; g++) {
        results[g].cost = 0;
        for (size_t place = g * CT_RULES_A_GROUP; place < (g + 1) * CT_RULES_A_GROUP; place++) {
            s->costs.items[place] = ct_queued_cost(&l->runs, place);
            results[g].cost += s->costs.items[place] / CT_RULES_A_GROUP;
        }
    }
    l->outcome.runs += groups * CT_RULES_A_GROUP;
    s->generation++;
    return ct_strategy_tell(&l->strategy, s->costs.items);
}

ct_status ct_search_weights(ct_learning *l, size_t runs, ct_error *error) {
    ct_strategy_start(&l->strategy, &l->covariance, l->usual, l->allowed, l->options.seed);
    search s = {l, ct_random_start(l->options.seed, 3), CT_NEW(uint32_t, l->split.searched.count)};
    ct_status status = s.cycle ? CT_OK : CT_NO_MEMORY;
    while (status == CT_OK && l->outcome.runs + CT_RULES_A_GROUP <= runs) {
        size_t left = (runs - l->outcome.runs) / CT_RULES_A_GROUP;
        size_t wanted = ct_groups_wanted(&l->strategy, runs);
        /* A small last generation would be all noise. */
        status = run_generation(&s, left < wanted + wanted / 2 ? left : wanted, error);
        ct_report_progress(l->runner, l->runs.done, 0.85 * (double)l->outcome.runs / (double)runs);
    }
    free(s.cycle);
    free(s.costs.items);
    ct_strategy_answer(&l->strategy, l->rules);
    ct_round_weights(l->rules, l->width);
    l->rule_count = 1;
    return status;
}
