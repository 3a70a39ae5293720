/* Times the exact curves of the instances under a path against the plain one-run version, in
 * memory. Prints figures for each instance, as JSON. Usage: family_curve FAMILY PATH [OPTION VALUE]
 */
#include "drive.h"
#include "plain_families.h"

constexpr int POINTS = 10;
static volatile double sink;

int main(int argument_count, char **arguments) {
    driver d;
    driver_start(&d, ct_family_find(arguments[1]));
    if (argument_count > 4)
        driver_set(&d, arguments[3], arguments[4]);
    void **instances = driver_load(&d, arguments[2]);
    const plain_rule *rule = plain_rule_for(arguments[1]);
    bool graphs = !strncmp(arguments[1], "mwis", 4);
    double curve_seconds = 0, run_seconds = 0, pieces = 0, count = 0;
    double low = d.family->theta_low,
           step = (isinf(d.family->theta_high) ? 3 : d.family->theta_high - low) / POINTS;
    for (void **instance = instances; *instance; instance++, count++) {
        plain_graph plain = graphs ? plain_graph_of(*instance) : (plain_graph){};
        double curve = INFINITY, grid = INFINITY;
        for (int repeat = 0; repeat < 3 && !(curve > 1 && repeat); repeat++) {
            double start = ct_now();
            for (int point = 0; point < POINTS; point++)
                sink = rule->run(graphs ? &plain : *instance, low + step * (point + 0.5), 0);
            double middle = ct_now();
            driver_curve(&d, *instance);
            curve = fmin(curve, ct_now() - middle);
            grid = fmin(grid, middle - start);
        }
        curve_seconds += curve;
        run_seconds += grid / POINTS;
        pieces += (double)ct_curve_count(d.worker.curve);
        plain_graph_free(&plain);
        driver_destroy(&d, *instance);
    }
    printf("{\"pieces\": %g, \"curve\": %g, \"run\": %g}\n", pieces / count, curve_seconds / count,
           run_seconds / count);
    free(instances);
    driver_free(&d);
    return 0;
}
