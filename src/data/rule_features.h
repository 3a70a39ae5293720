/* Tables of features. */
#ifndef CT_DATA_RULE_FEATURES_H
#define CT_DATA_RULE_FEATURES_H

#include <certune/family.h>

typedef struct ct_named_features {
    ct_feature table[CT_MOST_FEATURES + 2];
    char names[];
} ct_named_features;

/* Reads NAME=WEIGHT,NAME,... Free `*features` in any case. */
ct_status ct_parse_features(const char *text, ct_named_features **features, ct_error *error);

/* `features` may be NULL. */
ct_status ct_check_features(const ct_feature *features, ct_error *error);

/* Whether it could stand as a name in source code. */
bool ct_is_feature_name(const char *name);

/* Fails unless the family can be learnt. */
ct_status ct_require_features(const ct_family *family, ct_error *error);

/* The place of that name, or a failure that lists the names. */
ct_status ct_find_rule_feature(const ct_family *family, const char *name, size_t *place,
                               ct_error *error);

#endif
