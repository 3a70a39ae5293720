#include "data/heuristic.h"

#include "base/options.h"
#include "data/rule_features.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

ct_family ct_whole_family(const ct_family *given) {
    ct_family whole = {};
    memcpy(&whole, given, given->abi == 1 ? offsetof(ct_family, features) : sizeof whole);
    return whole;
}

ct_status ct_check_family(const ct_family *given, ct_error *error) {
    if (given->abi < 1 || given->abi > CT_FAMILY_ABI)
        return ct_fail(error, CT_BAD_USAGE,
                       "the family was built for interface %d, and this certune has %d; set its "
                       ".abi to CT_FAMILY_ABI and rebuild it",
                       given->abi, CT_FAMILY_ABI);
    ct_family family = ct_whole_family(given);
    if (!family.name || (!family.run && !family.run_rule) ||
        (!family.read && !family.from_arrays && !family.from_path))
        return ct_fail(error, CT_BAD_USAGE, "a family needs a name, a reader and a run");
    if (family.run && !(family.theta_low >= -1e15 && family.theta_low <= family.theta_default &&
                        family.theta_default < family.theta_high))
        return ct_fail(error, CT_BAD_USAGE,
                       "%s: the default θ must lie in [theta_low, theta_high), and theta_low must "
                       "be finite",
                       family.name);
    return CT_OK;
}

ct_status ct_heuristic_start(ct_heuristic *heuristic, const ct_family *given, ct_error *error) {
    *heuristic = (ct_heuristic){given};
    CT_TRY(ct_check_family(given, error));
    heuristic->family = ct_whole_family(given);
    heuristic->values = ct_values_new(given->options);
    return heuristic->values ? CT_OK : ct_fail(error, CT_NO_MEMORY, "out of memory");
}

void ct_heuristic_free(ct_heuristic *heuristic) {
    free(heuristic->named);
    if (heuristic->values)
        ct_values_free(heuristic->values, heuristic->given->options);
}

ct_status ct_heuristic_set(ct_heuristic *heuristic, const char *option, const char *value,
                           ct_error *error) {
    const ct_option *table = heuristic->given->options;
    int row = ct_option_find(table, option);
    if (row < 0)
        return ct_fail(error, CT_BAD_USAGE, "%s has no option '%s'", heuristic->given->name,
                       option);
    return ct_value_set(&heuristic->values[row], &table[row], value, error);
}

static void set_range_of_weight(ct_heuristic *heuristic) {
    double usual = heuristic->weights[heuristic->varied];
    double reach = usual != 0 ? fabs(usual) : 1;
    ct_family *family = &heuristic->family;
    family->theta_default = usual;
    family->theta_low = usual - reach;
    family->theta_high = usual + reach;
    family->sweep = nullptr;
    family->breakpoints = nullptr;
}

void ct_vary_weight(ct_heuristic *heuristic, const double *weights, size_t count, size_t varied) {
    heuristic->varies_weight = true;
    heuristic->varied = varied;
    memcpy(heuristic->weights, weights, count * sizeof *weights);
    set_range_of_weight(heuristic);
}

ct_status ct_heuristic_configure(ct_heuristic *heuristic, ct_error *error) {
    ct_family *family = &heuristic->family;
    *family = ct_whole_family(heuristic->given);
    if (family->configure)
        CT_TRY(family->configure(family, heuristic->values, error));
    int row = ct_option_find(family->options, "features");
    if (family->run_rule && !family->features && row >= 0 && heuristic->values[row].text) {
        free(heuristic->named);
        CT_TRY(ct_parse_features(heuristic->values[row].text, &heuristic->named, error));
        family->features = heuristic->named->table;
    }
    if (heuristic->varies_weight)
        set_range_of_weight(heuristic);
    return ct_check_features(family->features, error);
}

void ct_destroy_instance(const ct_family *family, void *instance) {
    if (instance)
        (family->destroy ? family->destroy : free)(instance);
}
