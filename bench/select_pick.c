/* The mean time of one pick, over rows that differ, so that the trees' paths are not all cached.
 * Usage: select_pick SELECTOR FEATURES */
#include "data/features.h"
#include "store/selector.h"
#include "timing.h"

static size_t pick_all(const ct_selector *selector, const ct_features *table) {
    size_t sum = 0;
    for (size_t at = 0; at < table->cells.count; at += table->columns.count)
        sum += ct_selector_pick(selector, table->cells.items + at);
    return sum;
}

int main(int count, char **arguments) {
    ct_selector *selector;
    ct_features table;
    ct_error error = {.message = "usage: select_pick SELECTOR FEATURES"};
    if (count != 3 || ct_selector_load(arguments[1], &selector, &error) != CT_OK ||
        ct_features_open(&table, arguments[2], &selector->features, &error) != CT_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    double seconds;
    size_t sum;
    LEAST_TIME(seconds, sum = pick_all(selector, &table));
    printf("{\"microseconds\": %g, \"sum\": %zu}\n",
           1e6 * seconds / (double)table.instances.keys.count, sum);
    ct_features_free(&table);
    ct_selector_free(selector);
    return 0;
}
