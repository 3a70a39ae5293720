#include "store/rules.h"

#include "base/memory.h"
#include "data/rule_features.h"
#include "store/model_file.h"
#include "trace/chooser.h"
#include <math.h>
#include <string.h>

#define FORMAT "certune-rule"
constexpr int VERSION = 1;

void ct_rules_free(ct_rules *rules) {
    if (!rules)
        return;
    free(rules->family);
    for (size_t k = 0; k < rules->feature_count; k++) {
        free(rules->features[k]);
        free(rules->definitions[k]);
    }
    free(rules->weights);
    free(rules);
}

static ct_status start(const char *family, const ct_feature *features, size_t count,
                       ct_rules **made) {
    ct_rules *rules = *made = CT_ZEROED(ct_rules, 1);
    if (!rules)
        return CT_NO_MEMORY;
    rules->feature_count = ct_feature_count(features);
    rules->count = count;
    rules->family = strdup(family);
    rules->weights = CT_NEW(double, count * rules->feature_count);
    bool whole = rules->family && rules->weights;
    for (size_t k = 0; k < rules->feature_count; k++) {
        rules->features[k] = strdup(features[k].name);
        rules->definitions[k] = strdup(features[k].definition ? features[k].definition : "");
        whole = whole && rules->features[k] && rules->definitions[k];
    }
    return whole ? CT_OK : CT_NO_MEMORY;
}

ct_status ct_rules_new(const ct_family *family, const double *weights, size_t count,
                       ct_rules **rules) {
    CT_TRY(start(family->name, family->features, count, rules));
    memcpy((*rules)->weights, weights, count * (*rules)->feature_count * sizeof *weights);
    return CT_OK;
}

ct_status ct_check_rules_fit(const ct_rules *rules, const ct_family *family, ct_error *error) {
    if (strcmp(rules->family, family->name) != 0)
        return ct_fail(error, CT_BAD_INPUT, "the rule was learnt for %s, not for %s", rules->family,
                       family->name);
    CT_TRY(ct_require_features(family, error));
    size_t count = ct_feature_count(family->features);
    for (size_t k = 0; k < CT_MIN(count, rules->feature_count); k++)
        if (strcmp(rules->features[k], family->features[k].name) != 0)
            return ct_fail(error, CT_BAD_INPUT,
                           "the rule's feature %zu is %s, but that of %s is %s; learn it again",
                           k + 1, rules->features[k], family->name, family->features[k].name);
    if (count != rules->feature_count)
        return ct_fail(error, CT_BAD_INPUT,
                       "the rule has %zu features, but %s has %zu; learn it again",
                       rules->feature_count, family->name, count);
    return CT_OK;
}

char *ct_rules_text(const ct_rules *rules) {
    json_t *features = json_array(), *rows = json_array();
    for (size_t k = 0; k < rules->feature_count; k++)
        features =
            ct_json_with(features, json_pack("{s:s, s:o}", "name", rules->features[k], "definition",
                                             ct_json_text(rules->definitions[k])));
    for (size_t r = 0; r < rules->count; r++)
        rows = ct_json_with(
            rows, ct_json_numbers(rules->weights + r * rules->feature_count, rules->feature_count));
    json_t *root = json_pack("{s:s, s:i, s:o, s:o, s:o, s:f}", "format", FORMAT, "version", VERSION,
                             "family", ct_json_text(rules->family), "features", features, "rules",
                             rows, "temperature", rules->temperature);
    char *text = ct_json_dump(root, JSON_INDENT(1));
    json_decref(root);
    return text;
}

static bool take_weights(const json_t *rows, ct_rules *rules) {
    for (size_t r = 0; r < rules->count; r++) {
        const json_t *row = json_array_get(rows, r);
        if (json_array_size(row) != rules->feature_count)
            return false;
        for (size_t k = 0; k < rules->feature_count; k++) {
            if (!json_is_number(json_array_get(row, k)))
                return false;
            rules->weights[r * rules->feature_count + k] =
                json_number_value(json_array_get(row, k));
        }
    }
    return true;
}

static ct_status from_json(const json_t *root, const char *name, ct_rules **rules,
                           ct_error *error) {
    if (strcmp(ct_get_text(root, "format"), FORMAT) != 0)
        return ct_fail(error, CT_BAD_INPUT, "%s: this is no rule that `learn` wrote", name);
    if (ct_get_number(root, "version") != VERSION)
        return ct_fail(error, CT_BAD_INPUT,
                       "%s: saved in a format that this certune does not know; upgrade it", name);
    const json_t *listed = ct_get(root, "features"), *rows = ct_get(root, "rules");
    size_t width = json_array_size(listed), count = json_array_size(rows);
    ct_feature features[CT_MOST_FEATURES + 1] = {};
    for (size_t k = 0; k < CT_MIN(width, CT_MOST_FEATURES); k++)
        features[k] = (ct_feature){ct_get_text(json_array_get(listed, k), "name"), 0,
                                   ct_get_text(json_array_get(listed, k), "definition")};
    if (width < 1 || width > CT_MOST_FEATURES || ct_check_features(features, nullptr) != CT_OK)
        return ct_fail(error, CT_BAD_INPUT, "%s: the rule's list of features is damaged", name);
    if (count < 1 || count > CT_MOST_IN_PORTFOLIO)
        return ct_fail(error, CT_BAD_INPUT, "%s: it must hold from 1 to %d rules", name,
                       CT_MOST_IN_PORTFOLIO);
    CT_TRY(start(ct_get_text(root, "family"), features, count, rules));
    if (!take_weights(rows, *rules))
        return ct_fail(error, CT_BAD_INPUT, "%s: each rule needs %zu weights", name, width);
    (*rules)->temperature = ct_get_number(root, "temperature");
    if (!((*rules)->temperature >= 0))
        return ct_fail(error, CT_BAD_INPUT, "%s: the temperature must be at least 0", name);
    return CT_OK;
}

static ct_status load(const char *name, const char *text, ct_rules **rules, ct_error *error) {
    json_t *root = nullptr;
    *rules = nullptr;
    ct_status status = text ? ct_model_file_parse(text, name, &root, error)
                            : ct_model_file_read(name, nullptr, &root, error);
    if (status == CT_OK)
        status = from_json(root, name, rules, error);
    json_decref(root);
    if (status != CT_OK) {
        ct_rules_free(*rules);
        *rules = nullptr;
    }
    return status == CT_NO_MEMORY ? ct_fail(error, status, "out of memory") : status;
}

ct_status ct_rules_read(const char *path, ct_rules **rules, ct_error *error) {
    return load(path, nullptr, rules, error);
}

ct_status ct_rules_parse(const char *text, ct_rules **rules, ct_error *error) {
    return load("the rule", text, rules, error);
}
