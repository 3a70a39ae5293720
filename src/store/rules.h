/* The file of a learnt rule, whose format is in docs/formats.md. */
#ifndef CT_STORE_RULES_H
#define CT_STORE_RULES_H

#include <certune/rules.h>

/* With the family's features and that many rows of weights. Free `*rules` in any case. */
ct_status ct_rules_new(const ct_family *family, const double *weights, size_t count,
                       ct_rules **rules);

/* Fails, naming the first difference, unless the family has just the rules' features. */
ct_status ct_check_rules_fit(const ct_rules *rules, const ct_family *family, ct_error *error);

#endif
