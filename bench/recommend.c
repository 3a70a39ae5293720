/* The true regrets of the best and the recommended θ over 1,000 repeats, as JSON. With a file name,
 * also writes there the true curve of the graphs and each repeat's mean curve.
 * Usage: recommend [FILE] */
#include "sources.h"

int main(int argument_count, char **arguments) {
    const char *names[] = {GRAPH_SOURCES, SHAPED_SOURCES};
    const size_t counts[] = {30, 300};
    for (size_t n = 0; n < CT_COUNT_OF(names); n++) {
        source pool = source_make(names[n], 100000);
        FILE *dump = n == 0 && argument_count > 1 ? fopen(arguments[1], "wb") : nullptr;
        if (dump)
            dump_curve(dump, pool.truth);
        for (size_t c = 0; c < CT_COUNT_OF(counts); c++) {
            double regrets[2];
            simulate_regrets(&pool, counts[c], 1000, dump, regrets);
            printf("%s{\"source\": \"%s\", \"count\": %zu, \"best\": %g, \"recommended\": %g}\n",
                   n + c ? "," : "[", names[n], counts[c], regrets[0], regrets[1]);
        }
        if (dump)
            fclose(dump);
        source_free(&pool);
    }
    puts("]");
    return 0;
}
