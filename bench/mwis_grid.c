/* What people run today: read each graph, try 100 values of θ, print the best mean. It has
 * certune's reader, so that only the method differs. Usage: mwis_grid PATH */
#include "drive.h"
#include "plain_mwis.h"

constexpr int POINTS = 100;

int main(int count, char **arguments) {
    if (count != 2)
        return 2;
    driver d;
    driver_start(&d, ct_family_find("mwis"));
    void **graphs = driver_load(&d, arguments[1]);
    double totals[POINTS] = {}, best = 0;
    size_t done = 0;
    for (; graphs[done]; done++) {
        plain_graph plain = plain_graph_of(graphs[done]);
        for (int point = 0; point < POINTS; point++)
            totals[point] += plain_mwis(&plain, 0.03 * point);
        plain_graph_free(&plain);
        ct_graph_free(graphs[done]);
    }
    for (int point = 0; point < POINTS; point++)
        best = CT_MAX(best, totals[point]);
    printf("%.17g\n", best / (double)done);
    free(graphs);
    driver_free(&d);
    return 0;
}
