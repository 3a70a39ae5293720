/* A value for each element, from subgradient steps on the Lagrangian relaxation. It costs far more
 * than a run, and only a rule of many weights needs it, so it is made on first use and kept. */
#include "families/setcover/setcover.h"
#include "trace/chooser.h"
#include <math.h>
#include <stdatomic.h>

constexpr int ROUNDS = 200;
constexpr int COUNTED_ROUNDS = 100;

static void set_first_prices(const ct_cover *cover, ct_duals *duals, double *first_prices) {
    for (uint32_t element = 0; element < cover->element_count; element++) {
        double cheapest = INFINITY, price = INFINITY;
        CT_FOR_LIST (set, &cover->sets_of, element) {
            double cost = cover->costs.items[*set];
            cheapest = fmin(cheapest, cost);
            price = fmin(price, cost / ct_list_length(&cover->elements_of, *set));
        }
        duals->cheapest[element] = cheapest;
        duals->of_element[element] = first_prices[element] = price;
    }
}

/* Selects the sets that are worth more than they cost, and counts them for each element. */
static void select_sets(const ct_cover *cover, ct_duals *duals, bool counted, double *covers) {
    memset(covers, 0, cover->element_count * sizeof *covers);
    for (uint32_t set = 0; set < cover->costs.count; set++) {
        double worth = 0;
        CT_FOR_LIST (element, &cover->elements_of, set)
            worth += duals->of_element[*element];
        if (worth <= cover->costs.items[set])
            continue;
        duals->use[set] += counted;
        CT_FOR_LIST (element, &cover->elements_of, set)
            covers[*element]++;
    }
}

static bool relax(const ct_cover *cover, ct_duals *duals, ct_chooser *chooser) {
    size_t elements = cover->element_count;
    double *first_prices = ct_chooser_scratch(chooser, 2 * elements, sizeof(double));
    if (!first_prices)
        return false;
    double *covers = first_prices + elements, *u = duals->of_element, step = 0.3;
    set_first_prices(cover, duals, first_prices);
    for (int round = 0; round < ROUNDS; round++) {
        if (ct_chooser_stopped(chooser))
            return false;
        select_sets(cover, duals, round >= ROUNDS - COUNTED_ROUNDS, covers);
        for (size_t element = 0; element < elements; element++)
            u[element] = fmax(0, u[element] + step * first_prices[element] * (1 - covers[element]));
        step *= 0.985;
    }
    for (size_t element = 0; element < elements; element++)
        duals->mean += u[element] / (double)elements;
    for (size_t set = 0; set < cover->costs.count; set++)
        duals->use[set] /= COUNTED_ROUNDS;
    return true;
}

const ct_duals *ct_cover_duals(const ct_cover *cover, ct_chooser *chooser) {
    ct_duals *kept = cover->duals;
    if (kept)
        return kept;
    size_t elements = cover->element_count, numbers = 2 * elements + cover->costs.count;
    ct_duals *duals = ct_allocate_zeroed(sizeof *duals + numbers * sizeof(double), 1);
    if (!duals) {
        (void)ct_fail(&chooser->failure, CT_NO_MEMORY, "out of memory");
        return nullptr;
    }
    duals->of_element = (double *)(duals + 1);
    duals->cheapest = duals->of_element + elements;
    duals->use = duals->cheapest + elements;
    /* Threads that race get the same numbers, and the first to finish leaves its own. */
    if (relax(cover, duals, chooser) &&
        atomic_compare_exchange_strong(&((ct_cover *)cover)->duals, &kept, duals))
        return duals;
    free(duals);
    return kept;
}
