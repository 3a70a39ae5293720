/* The built-in families. */
#include "base/memory.h"
#include <certune/family.h>
#include <string.h>

#define FAMILIES(X)                                                                                \
    X(ct_mwis_family)                                                                              \
    X(ct_mwis_adaptive_family)                                                                     \
    X(ct_knapsack_family)                                                                          \
    X(ct_setcover_family)                                                                          \
    X(ct_tardiness_family)                                                                         \
    X(ct_savings_family) X(ct_jobshop_family) X(ct_binpacking_family) X(ct_exec_family)

#define DECLARE(family) extern const ct_family family;
#define ADDRESS(family) &(family),
FAMILIES(DECLARE)
static const ct_family *const families[] = {FAMILIES(ADDRESS) nullptr};

const ct_family *ct_family_at(size_t index) {
    return index < CT_COUNT_OF(families) ? families[index] : nullptr;
}

const ct_family *ct_family_find(const char *name) {
    const ct_family *const *family = families;
    while (*family && strcmp((*family)->name, name) != 0)
        family++;
    return *family;
}
