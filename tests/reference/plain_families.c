#include "plain_families.h"

#include "families/knapsack/knapsack.h"
#include "families/savings/savings.h"
#include "families/setcover/setcover.h"
#include "families/tardiness/tardiness.h"
#include <math.h>

static double mwis(void *instance, double theta, double mu) {
    (void)mu;
    return plain_mwis_by_logs(instance, theta);
}

static double *powers_up_to(size_t most, double exponent) {
    double *powers = CT_ZEROED(double, most + 1);
    for (size_t k = 1; k <= most; k++)
        powers[k] = pow((double)k, exponent);
    return powers;
}

static double mwis_adaptive(void *instance, double theta, double mu) {
    (void)mu;
    plain_graph *g = instance;
    uint32_t *sizes = CT_ZEROED(uint32_t, 2 * (size_t)g->count), *alive = sizes + g->count,
             count = g->count, most = 0;
    for (uint32_t v = 0; v < count; v++) {
        sizes[alive[v] = v] = 1 + plain_degree(g, v);
        most = CT_MAX(most, sizes[v]);
        g->blocked[v] = false;
    }
    double *powers = powers_up_to(most, -theta), total = 0;
    for (;;) {
        uint32_t best = 0, kept = 0;
        double top = -1;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t v = alive[i];
            if (g->blocked[v])
                continue;
            double score = g->weights[v] * powers[sizes[alive[kept++] = v]];
            if (score > top)
                top = score, best = v;
        }
        if (!(count = kept))
            break;
        total += g->weights[best];
        g->blocked[best] = true;
        for (size_t at = g->starts[best]; at < g->starts[best + 1]; at++) {
            uint32_t u = g->lists[at];
            for (size_t other = g->starts[u]; !g->blocked[u] && other < g->starts[u + 1]; other++)
                sizes[g->lists[other]]--;
            g->blocked[u] = true;
        }
    }
    free(sizes);
    free(powers);
    return total;
}

static double knapsack(void *instance, double theta, double mu) {
    (void)mu;
    const ct_items *k = instance;
    ranked *order = CT_NEW(ranked, ct_items_count(k));
    for (uint32_t i = 0; i < ct_items_count(k); i++)
        order[i] =
            (ranked){k->columns[CT_VALUES].items[i] ? k->columns[CT_VALUES].items[i] /
                                                          pow(k->columns[CT_SIZES].items[i], theta)
                                                    : 0,
                     i};
    sort_ranked(order, ct_items_count(k));
    double room = k->capacity, total = 0;
    for (size_t i = 0; i < ct_items_count(k); i++) {
        if (k->columns[CT_SIZES].items[order[i].index] <= room) {
            room -= k->columns[CT_SIZES].items[order[i].index];
            total += k->columns[CT_VALUES].items[order[i].index];
        }
    }
    free(order);
    return total;
}

static double drop_redundant(const ct_cover *c, ranked *chosen, size_t count, uint32_t *covers) {
    double total = 0;
    sort_ranked(chosen, count);
    for (size_t i = 0; i < count; i++) {
        size_t first = c->elements_of.starts[chosen[i].index],
               end = c->elements_of.starts[chosen[i].index + 1], at = first;
        while (at < end && covers[c->elements_of.items[at]] > 1)
            at++;
        total += at < end ? chosen[i].score : 0;
        for (size_t drop = first; at == end && drop < end; drop++)
            covers[c->elements_of.items[drop]]--;
    }
    return total;
}

static double setcover(void *instance, double theta, double mu) {
    (void)mu;
    const ct_cover *c = instance;
    size_t sets = c->costs.count, most = 0, count = 0;
    uint32_t *fresh = CT_ZEROED(uint32_t, sets + c->element_count), *covers = fresh + sets;
    ranked *chosen = CT_NEW(ranked, sets);
    for (size_t set = 0; set < sets; set++) {
        fresh[set] = (uint32_t)(c->elements_of.starts[set + 1] - c->elements_of.starts[set]);
        most = CT_MAX(most, fresh[set]);
    }
    double *powers = powers_up_to(most, -theta);
    powers[0] = INFINITY;
    for (size_t left = c->element_count; left;) {
        uint32_t best = 0;
        double least = INFINITY;
        for (uint32_t set = 0; set < sets; set++)
            if (c->costs.items[set] * powers[fresh[set]] < least)
                least = c->costs.items[set] * powers[fresh[set]], best = set;
        chosen[count++] = (ranked){c->costs.items[best], best};
        left -= fresh[best];
        for (size_t at = c->elements_of.starts[best]; at < c->elements_of.starts[best + 1]; at++) {
            uint32_t e = c->elements_of.items[at];
            if (covers[e]++ == 0)
                for (size_t other = c->sets_of.starts[e]; other < c->sets_of.starts[e + 1]; other++)
                    fresh[c->sets_of.items[other]]--;
        }
    }
    double total = drop_redundant(c, chosen, count, covers);
    free(fresh);
    free(chosen);
    free(powers);
    return total;
}

static double tardiness(void *instance, double theta, double mu) {
    (void)mu;
    const ct_items *jobs = instance;
    const double *p = jobs->columns[CT_LENGTHS].items, *w = jobs->columns[CT_WEIGHTS].items,
                 *d = jobs->columns[CT_DUES].items;
    size_t count = jobs->columns[CT_LENGTHS].count;
    ranked *left = CT_NEW(ranked, count);
    double time = 0, length = 0, total = 0;
    for (uint32_t j = 0; j < count; j++) {
        left[j] = (ranked){theta * log(w[j] / p[j]), j};
        length += p[j];
    }
    for (; count; count--) {
        size_t best = 0;
        double top = -INFINITY, per_mean = (double)count / length;
        for (size_t i = 0; i < count; i++) {
            double slack = d[left[i].index] - p[left[i].index] - time,
                   score = left[i].score - CT_MAX(slack, 0) * per_mean;
            if (score > top)
                top = score, best = i;
        }
        uint32_t j = left[best].index;
        memmove(left + best, left + best + 1, (count - best - 1) * sizeof *left);
        time += p[j];
        length -= p[j];
        total += w[j] * CT_MAX(time - d[j], 0);
    }
    free(left);
    return total;
}

static double savings(void *instance, double theta, double mu) {
    const ct_routing *r = instance;
    size_t n = r->count, count = 0;
    ranked *pairs = CT_NEW(ranked, n * n / 2);
    struct {
        double load, length, out;
        size_t far_end, links;
    } *stops = calloc(n, sizeof *stops);
    double total = 0;
    for (size_t i = 0; i < n; i++) {
        stops[i].out = *ct_distance(r, r->depot, i);
        stops[i].load = r->demands.items[i];
        stops[i].length = 2 * stops[i].out + r->service_time;
        stops[i].far_end = i;
        total += 2 * stops[i].out;
        for (size_t j = 0; j < i && i != r->depot; j++)
            if (j != r->depot)
                pairs[count++] =
                    (ranked){stops[i].out + stops[j].out + mu * fabs(stops[i].out - stops[j].out) -
                                 theta * *ct_distance(r, i, j),
                             (uint32_t)(j << 16 | i)};
    }
    sort_ranked(pairs, count);
    for (size_t k = 0; k < count; k++) {
        size_t i = pairs[k].index >> 16, j = pairs[k].index & 0xffff, a = stops[i].far_end,
               b = stops[j].far_end;
        if (stops[i].links == 2 || stops[j].links == 2 || a == j)
            continue;
        double saved = stops[i].out + stops[j].out - *ct_distance(r, i, j);
        double load = stops[i].load + stops[j].load,
               length = stops[i].length + stops[j].length - saved;
        if (saved < 0 || load > r->capacity || length > r->most_length)
            continue;
        stops[i].links++, stops[j].links++;
        stops[a].far_end = b, stops[b].far_end = a;
        stops[a].load = stops[b].load = load;
        stops[a].length = stops[b].length = length;
        total -= saved;
    }
    free(pairs);
    free(stops);
    return total;
}

const plain_rule *plain_rule_for(const char *family) {
    static const plain_rule rules[] = {{"mwis", mwis},           {"mwis-adaptive", mwis_adaptive},
                                       {"knapsack", knapsack},   {"setcover", setcover},
                                       {"tardiness", tardiness}, {"savings", savings}};
    for (size_t i = 0; i < CT_COUNT_OF(rules); i++)
        if (strcmp(rules[i].family, family) == 0)
            return &rules[i];
    return nullptr;
}
