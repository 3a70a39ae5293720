#include "store/curves_header.h"

#include "base/options.h"
#include "base/random.h"
#include "io/fingerprint.h"
#include "io/words.h"
#include "store/curves_settings.h"
#include <dlfcn.h>
#include <string.h>

static json_t *hash_json(uint64_t hash) {
    return json_sprintf("%llx", (unsigned long long)hash);
}

static bool is_built_in(const ct_family *family) {
    const ct_family *built_in = ct_family_find(family->name);
    return built_in && built_in->run == family->run;
}

bool ct_heuristic_may_change(const ct_family *family) {
    return !is_built_in(family) || ct_option_find(family->options, "command") >= 0;
}

/* A user's heuristic can change under the same name. */
static json_t *fingerprint_code(const ct_heuristic *heuristic) {
    const ct_family *family = &heuristic->family;
    Dl_info where;
    int row = ct_option_find(family->options, "command");
    if (!is_built_in(family))
        return hash_json(dladdr((void *)family->run, &where) ? ct_fingerprint_file(where.dli_fname)
                                                             : 0);
    if (row < 0 || !heuristic->values[row].text)
        return hash_json(0);
    ct_words words = {};
    json_t *hash = ct_words_split(&words, heuristic->values[row].text) == CT_NO_MEMORY
                       ? nullptr
                       : hash_json(ct_fingerprint_command(&words));
    ct_words_free(&words);
    return hash;
}

static bool put_option(json_t *options, const ct_option *option, const ct_value *value) {
    bool usual = !value->given || (option->kind == CT_FLAG && value->number == 0) ||
                 (option->fallback && !strcmp(option->fallback, value->text));
    return usual || json_object_set_new(options, option->name, ct_json_text(value->text)) == 0;
}

json_t *ct_header_new(const ct_heuristic *heuristic, const ct_tune_options *options,
                      uint64_t inputs) {
    const ct_family *family = &heuristic->family;
    json_t *texts = json_object();
    bool whole = ct_put_saved_settings(texts, options);
    for (size_t i = 0; i < ct_option_count(family->options); i++)
        whole &= put_option(texts, &family->options[i], &heuristic->values[i]);
    if (!whole) {
        json_decref(texts);
        return nullptr;
    }
    return json_pack("{s:o, s:o, s:o, s:o, s:I, s:I}", "family", ct_json_text(family->name), "code",
                     fingerprint_code(heuristic), "options", texts, "inputs", hash_json(inputs),
                     "shard", (json_int_t)options->shard.index + 1, "shards",
                     (json_int_t)(options->shard.count ? options->shard.count : 1));
}

ct_status ct_apply_header(const json_t *header, ct_heuristic *heuristic, ct_tune_options *options,
                          ct_error *error) {
    const json_t *texts = ct_get(header, "options");
    const ct_option *table = heuristic->family.options;
    for (size_t i = 0; i < ct_option_count(table); i++) {
        const char *text = json_string_value(json_object_get(texts, table[i].name));
        if (text)
            CT_TRY(ct_heuristic_set(heuristic, table[i].name, text, error));
    }
    return ct_read_saved_settings(texts, table, options, error);
}

bool ct_headers_agree(const json_t *first, const json_t *second, const char *key) {
    return json_equal(ct_get(first, key), ct_get(second, key));
}

static const char *first_difference(json_t *options, const json_t *others) {
    const char *name;
    const json_t *value;
    json_object_foreach(options, name, value) {
        if (!ct_same_saved_setting(name, json_string_value(value),
                                   json_string_value(json_object_get(others, name))))
            return name;
    }
    return nullptr;
}

ct_status ct_check_same_settings(const json_t *header, const char *path, const json_t *expected,
                                 const char *expected_name, ct_error *error) {
    json_t *ours = ct_get(header, "options"), *theirs = ct_get(expected, "options");
    const char *option = first_difference(ours, theirs);
    option = option ? option : first_difference(theirs, ours);
    if (!ct_headers_agree(header, expected, "family"))
        return ct_fail(error, CT_BAD_INPUT, "%s is for the family %s, and %s for %s", path,
                       ct_get_text(header, "family"), expected_name,
                       ct_get_text(expected, "family"));
    if (option)
        return ct_fail(error, CT_BAD_INPUT, "%s was made with another `%s` than %s", path, option,
                       expected_name);
    if (!ct_headers_agree(header, expected, "code"))
        return ct_fail(error, CT_BAD_INPUT,
                       "%s was made with another version of the heuristic than %s", path,
                       expected_name);
    return CT_OK;
}
