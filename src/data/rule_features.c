#include "data/rule_features.h"

#include "base/memory.h"
#include "base/text.h"
#include <math.h>
#include <string.h>

constexpr size_t LONGEST_NAME = 60;

ct_status ct_parse_features(const char *text, ct_named_features **made, ct_error *error) {
    size_t size = strlen(text) + 1;
    ct_named_features *features = *made = ct_allocate_zeroed(1, sizeof *features + size);
    if (!features)
        return CT_NO_MEMORY;
    char *rest = memcpy(features->names, text, size);
    for (size_t count = 0; rest && count <= CT_MOST_FEATURES; count++) {
        char *weight = strsep(&rest, ",");
        char *name = ct_skip_blanks(strsep(&weight, "="));
        for (size_t end = strlen(name); end > 0 && ct_is_blank(name[end - 1]);)
            name[--end] = '\0';
        features->table[count].name = name;
        if (weight && !ct_parse_number(weight, &features->table[count].weight))
            return ct_fail(error, CT_BAD_USAGE,
                           "`features` takes NAME=WEIGHT,NAME,..., and '%s' is no weight", weight);
    }
    return CT_OK;
}

bool ct_is_feature_name(const char *name) {
    size_t length = 0;
    while (ct_is_letter(name[length]) || ct_is_digit(name[length]) || name[length] == '_')
        length++;
    return length > 0 && length <= LONGEST_NAME && !name[length] && !ct_is_digit(*name);
}

ct_status ct_check_features(const ct_feature *features, ct_error *error) {
    for (size_t k = 0; features && features[k].name; k++) {
        const char *name = features[k].name;
        if (k == CT_MOST_FEATURES)
            return ct_fail(error, CT_BAD_USAGE, "a rule has at most %d features", CT_MOST_FEATURES);
        if (!ct_is_feature_name(name))
            return ct_fail(error, CT_BAD_USAGE,
                           "'%s' cannot name a feature: use up to %zu letters, digits and "
                           "underscores, and no digit first",
                           name, LONGEST_NAME);
        if (!isfinite(features[k].weight))
            return ct_fail(error, CT_BAD_USAGE, "the feature %s has no finite weight", name);
        for (size_t earlier = 0; earlier < k; earlier++)
            if (strcmp(features[earlier].name, name) == 0)
                return ct_fail(error, CT_BAD_USAGE, "two features are named %s", name);
    }
    return CT_OK;
}

ct_status ct_require_features(const ct_family *family, ct_error *error) {
    if (family->run_rule && family->features && family->features->name)
        return CT_OK;
    if (family->run_rule)
        return ct_fail(error, CT_BAD_USAGE, "%s needs `features`: NAME=WEIGHT,NAME,...",
                       family->name);
    return ct_fail(error, CT_BAD_USAGE, "%s names no features, so it has no rule; tune its θ",
                   family->name);
}

ct_status ct_find_rule_feature(const ct_family *family, const char *name, size_t *place,
                               ct_error *error) {
    char names[800] = "";
    for (*place = 0; family->features[*place].name; ++*place) {
        if (strcmp(family->features[*place].name, name) == 0)
            return CT_OK;
        size_t length = strlen(names);
        ct_format(names + length, sizeof names - length, "%s%s", length ? ", " : "",
                  family->features[*place].name);
    }
    return ct_fail(error, CT_BAD_USAGE, "%s has no feature '%s'; it has %s", family->name, name,
                   names);
}
