/* The plain greedy as a service for other tuners: holds the graphs under a path in memory, reads a
 * θ on each line, and prints the mean weight. Usage: compiled_greedy PATH */
#include "drive.h"
#include "plain_mwis.h"

int main(int argument_count, char **arguments) {
    if (argument_count != 2)
        return 2;
    driver d;
    driver_start(&d, ct_family_find("mwis"));
    void **graphs = driver_load(&d, arguments[1]);
    CT_VECTOR(plain_graph) plain = {};
    for (void **graph = graphs; *graph; graph++)
        must(CT_PUSH(plain, plain_graph_of(*graph)), nullptr);
    for (char line[80]; fgets(line, sizeof line, stdin); fflush(stdout)) {
        double total = 0;
        for (size_t i = 0; i < plain.count; i++)
            total += plain_mwis(&plain.items[i], strtod(line, nullptr));
        printf("%.17g\n", total / (double)plain.count);
    }
    free(plain.items);
    free(graphs);
    return 0;
}
