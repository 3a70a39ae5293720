/* The rule of many weights: what a set's uncovered elements would cost to cover in other ways. */
#include "base/sum.h"
#include "families/setcover/setcover.h"
#include <assert.h>
#include <math.h>

enum {
    LOG_YIELD,
    LOG_COVERED,
    PRICE_SHARE,
    LOG_CHEAPEST,
    LOG_RIVAL_PRICE,
    FRESH_SHARE,
    DUAL_SHARE,
    DUAL_PROFIT,
    RELAXED_USE,
    WIDTH
};

const ct_feature ct_cover_features[] = {
    [LOG_YIELD] = {"log_yield", 1,
                   "ln(k / c): the set has cost c and k uncovered elements, over which all sums "
                   "run"},
    [LOG_COVERED] = {"log_covered", 0, "ln k"},
    [PRICE_SHARE] = {"price_share", 0,
                     "(the sum of prices) / c: an element's price is the least c / k of its sets. "
                     "Candidates have at least 0.5, and are listed by falling k"},
    [LOG_CHEAPEST] = {"log_cheapest", 0, "ln((the sum of each element's least c) / c)"},
    [LOG_RIVAL_PRICE] = {"log_rival_price", 0,
                         "ln((the sum of each element's least c / k among its other sets, or twice "
                         "its price if it has none) / c)"},
    [FRESH_SHARE] = {"fresh_share", 0, "k / (the set's elements)"},
    [DUAL_SHARE] = {"dual_share", 0,
                    "(the sum of u) / c: u starts at the first prices u0; in rounds t = 0 to 199, "
                    "the sets with c < (the sum of u) are selected, and u becomes max(0, u + 0.3 * "
                    "0.985^t * u0 * (1 - the element's selected sets))"},
    [DUAL_PROFIT] = {"dual_profit", 0, "((the sum of u) - c) / (the mean u of all elements)"},
    [RELAXED_USE] = {"relaxed_use", 0, "the share of rounds 100 to 199 that selected the set"},
    [WIDTH] = {},
};

/* A set that costs less is taken at once, and no quotient of costs can overflow. */
constexpr double LEAST_COST = 1e-100;
constexpr uint32_t NO_SET = UINT32_MAX;

/* Of an uncovered element: the two least rates of its sets. */
typedef struct price {
    double least, second;
} price;

typedef struct costed_set {
    double cost;
    uint32_t set;
} costed_set;

typedef struct covering {
    const ct_cover *cover;
    const ct_duals *duals;
    uint32_t *covers;              /* by element: the chosen sets that hold it */
    uint32_t *open, open_count;    /* the uncovered elements */
    price *prices;                 /* by element */
    uint32_t *fresh;               /* by set: its uncovered elements */
    double *rates;                 /* by set: its cost for each of those */
    uint32_t *live, live_count;    /* the sets that have some */
    uint32_t *with_count, *behind; /* lists of candidates, one for each count of fresh elements */
    uint32_t *candidates;
    costed_set *chosen;
    size_t chosen_count;
} covering;

static bool set_up(covering *c, const ct_cover *cover, ct_chooser *chooser) {
    size_t sets = cover->costs.count, elements = cover->element_count;
    uint32_t *by_element = ct_chooser_scratch(chooser, 3 * elements + 1, sizeof(uint32_t));
    uint32_t *by_set = ct_chooser_scratch(chooser, 4 * sets, sizeof(uint32_t));
    *c = (covering){cover, ct_cover_duals(cover, chooser),
                    .prices = ct_chooser_scratch(chooser, elements, sizeof(price)),
                    .rates = ct_chooser_scratch(chooser, sets, sizeof(double)),
                    .chosen = ct_chooser_scratch(chooser, sets, sizeof(costed_set))};
    if (!by_element || !by_set || !c->duals || !c->prices || !c->rates || !c->chosen)
        return false;
    c->covers = memset(by_element, 0, elements * sizeof(uint32_t));
    c->open = by_element + elements;
    c->with_count = memset(by_element + 2 * elements, 0xff, (elements + 1) * sizeof(uint32_t));
    c->fresh = by_set;
    c->live = by_set + sets;
    c->behind = by_set + 2 * sets;
    c->candidates = by_set + 3 * sets;
    for (uint32_t element = 0; element < elements; element++)
        c->open[c->open_count++] = element;
    for (uint32_t set = 0; set < sets; set++) {
        c->fresh[set] = ct_list_length(&cover->elements_of, set);
        c->live[c->live_count++] = set;
    }
    return true;
}

static void choose(covering *c, uint32_t set) {
    c->chosen[c->chosen_count++] = (costed_set){c->cover->costs.items[set], set};
    CT_FOR_LIST (element, &c->cover->elements_of, set) {
        if (c->covers[*element]++)
            continue;
        CT_FOR_LIST (other, &c->cover->sets_of, *element)
            c->fresh[*other]--;
    }
}

/* Also forgets the sets and elements that are done with. Returns the highest price. */
static double update_prices(covering *c) {
    uint32_t live = 0, open = 0;
    for (uint32_t i = 0; i < c->live_count; i++) {
        uint32_t set = c->live[live] = c->live[i];
        c->rates[set] = c->cover->costs.items[set] / c->fresh[set];
        live += c->fresh[set] > 0;
    }
    for (uint32_t i = 0; i < c->open_count; i++) {
        c->open[open] = c->open[i];
        open += !c->covers[c->open[i]];
    }
    c->live_count = live;
    c->open_count = open;
    double highest = 0;
    for (uint32_t i = 0; i < open; i++) {
        price p = {INFINITY, INFINITY};
        CT_FOR_LIST (set, &c->cover->sets_of, c->open[i]) {
            double rate = c->rates[*set], higher = CT_MAX(rate, p.least);
            p = (price){CT_MIN(rate, p.least), CT_MIN(higher, p.second)};
        }
        c->prices[c->open[i]] = (price){p.least, isinf(p.second) ? 2 * p.least : p.second};
        highest = CT_MAX(highest, p.least);
    }
    return highest;
}

static bool is_candidate(const covering *c, uint32_t set) {
    double worth = 0;
    CT_FOR_LIST (element, &c->cover->elements_of, set)
        worth += c->covers[*element] ? 0 : c->prices[*element].least;
    return 2 * worth >= c->cover->costs.items[set];
}

/* By falling count and then by index, which is how ties go just above θ = 1. */
static size_t list_candidates(covering *c, double highest_price) {
    uint32_t most = 0;
    for (uint32_t i = c->live_count; i-- > 0;) {
        uint32_t set = c->live[i];
        if (c->rates[set] > 2 * highest_price || !is_candidate(c, set))
            continue;
        c->behind[set] = c->with_count[c->fresh[set]];
        c->with_count[c->fresh[set]] = set;
        most = CT_MAX(most, c->fresh[set]);
    }
    size_t count = 0;
    for (; most; c->with_count[most--] = NO_SET)
        for (uint32_t set = c->with_count[most]; set != NO_SET; set = c->behind[set])
            c->candidates[count++] = set;
    assert(count > 0);
    return count;
}

static void describe(const covering *c, uint32_t set, double *row) {
    double cost = c->cover->costs.items[set], prices = 0, cheapest = 0, rivals = 0, duals = 0;
    CT_FOR_LIST (element, &c->cover->elements_of, set) {
        if (c->covers[*element])
            continue;
        price p = c->prices[*element];
        prices += p.least;
        rivals += c->rates[set] == p.least ? p.second : p.least;
        cheapest += c->duals->cheapest[*element];
        duals += c->duals->of_element[*element];
    }
    row[LOG_YIELD] = -log(c->rates[set]);
    row[LOG_COVERED] = log(c->fresh[set]);
    row[PRICE_SHARE] = prices / cost;
    row[LOG_CHEAPEST] = log(cheapest / cost);
    row[LOG_RIVAL_PRICE] = log(rivals / cost);
    row[FRESH_SHARE] = (double)c->fresh[set] / ct_list_length(&c->cover->elements_of, set);
    row[DUAL_SHARE] = duals / cost;
    row[DUAL_PROFIT] = (duals - cost) / fmax(c->duals->mean, LEAST_COST);
    row[RELAXED_USE] = c->duals->use[set];
}

static int costliest_first(const void *left, const void *right) {
    const costed_set *a = left, *b = right;
    if (a->cost != b->cost)
        return a->cost > b->cost ? -1 : 1;
    return (a->set > b->set) - (a->set < b->set);
}

static double drop_redundant(covering *c, ct_solution *solution) {
    uint32_t *kept = memset(c->fresh, 0, c->cover->costs.count * sizeof *kept);
    ct_sum total = {};
    qsort(c->chosen, c->chosen_count, sizeof *c->chosen, costliest_first);
    for (size_t i = 0; i < c->chosen_count; i++)
        if ((kept[c->chosen[i].set] = !ct_drop_if_redundant(c->cover, c->covers, c->chosen[i].set)))
            ct_sum_add(&total, c->chosen[i].cost);
    for (uint32_t set = 0; solution && set < c->cover->costs.count; set++)
        if (kept[set])
            ct_solution_add_item(solution, &(ct_names){}, set, 1);
    return ct_sum_value(&total);
}

double ct_cover_run_rule(const void *instance, ct_chooser *chooser, ct_solution *solution) {
    const ct_cover *cover = instance;
    covering c;
    double *rows = ct_chooser_scratch(chooser, cover->costs.count, WIDTH * sizeof(double));
    if (!rows || !set_up(&c, cover, chooser))
        return 0;
    for (uint32_t set = 0; set < cover->costs.count; set++)
        if (cover->costs.items[set] < LEAST_COST && c.fresh[set])
            choose(&c, set);
    while (!ct_chooser_stopped(chooser)) {
        double highest_price = update_prices(&c);
        if (!c.open_count)
            return drop_redundant(&c, solution);
        size_t count = list_candidates(&c, highest_price);
        for (size_t i = 0; count > 1 && i < count; i++)
            describe(&c, c.candidates[i], rows + i * WIDTH);
        choose(&c, c.candidates[ct_chooser_best(chooser, rows, count)]);
    }
    return 0;
}
