#include "tune/settings.h"

#include "base/options.h"
#include "base/random.h"
#include "io/fingerprint.h"
#include "io/words.h"
#include <dlfcn.h>

static const ct_option_id saved_options[] = {CT_OPT_RANGE,      CT_OPT_SCORE,   CT_OPT_CAP,
                                             CT_OPT_MAX_VALUE,  CT_OPT_OVER,    CT_OPT_SEED,
                                             CT_OPT_CONFIDENCE, CT_OPT_MAX_SIZE};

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
static json_t *fingerprint_code(const ct_job *job) {
    const ct_family *family = job->family;
    Dl_info where;
    int row = ct_option_find(job->family_options, "command");
    if (!is_built_in(family))
        return hash_json(dladdr((void *)family->run, &where) ? ct_fingerprint_file(where.dli_fname)
                                                             : 0);
    if (row < 0 || !job->family_values[row].text)
        return hash_json(0);
    ct_words words = {};
    json_t *hash = ct_words_split(&words, job->family_values[row].text) == CT_NO_MEMORY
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

json_t *ct_header_new(const ct_job *job, uint64_t inputs, ct_shard shard) {
    json_t *options = json_object();
    bool whole = true;
    for (size_t i = 0; i < CT_COUNT_OF(saved_options); i++)
        whole &= put_option(options, &ct_options[saved_options[i]], &job->values[saved_options[i]]);
    for (size_t i = 0; i < ct_option_count(job->family_options); i++)
        whole &= put_option(options, &job->family_options[i], &job->family_values[i]);
    if (!whole) {
        json_decref(options);
        return nullptr;
    }
    return json_pack("{s:o, s:o, s:o, s:o, s:I, s:I}", "family", ct_json_text(job->family->name),
                     "code", fingerprint_code(job), "options", options, "inputs", hash_json(inputs),
                     "shard", (json_int_t)shard.index + 1, "shards", (json_int_t)shard.count);
}

static ct_status apply_option(const json_t *header, const ct_option *option, ct_value *value,
                              ct_error *error) {
    const char *text = json_string_value(json_object_get(ct_get(header, "options"), option->name));
    return text ? ct_value_set(value, option, text, error) : CT_OK;
}

ct_status ct_apply_header(ct_job *job, const json_t *header, ct_error *error) {
    for (size_t i = 0; i < CT_COUNT_OF(saved_options); i++)
        CT_TRY(apply_option(header, &ct_options[saved_options[i]], &job->values[saved_options[i]],
                            error));
    for (size_t i = 0; i < ct_option_count(job->family_options); i++)
        CT_TRY(apply_option(header, &job->family_options[i], &job->family_values[i], error));
    return CT_OK;
}

static const char *first_difference(json_t *options, const json_t *others) {
    const char *name;
    const json_t *value;
    json_object_foreach(options, name, value) {
        if (!json_equal(value, json_object_get(others, name)))
            return name;
    }
    return nullptr;
}

ct_status ct_check_same_settings(const json_t *header, const char *path, const json_t *expected,
                                 const char *expected_name, ct_error *error) {
    json_t *ours = ct_get(header, "options"), *theirs = ct_get(expected, "options");
    const char *option = first_difference(ours, theirs);
    option = option ? option : first_difference(theirs, ours);
    if (!json_equal(ct_get(header, "family"), ct_get(expected, "family")))
        return ct_fail(error, CT_BAD_INPUT, "%s is for the family %s, and %s for %s", path,
                       ct_get_text(header, "family"), expected_name,
                       ct_get_text(expected, "family"));
    if (option)
        return ct_fail(error, CT_BAD_INPUT, "%s was made with another --%s than %s", path, option,
                       expected_name);
    if (!json_equal(ct_get(header, "code"), ct_get(expected, "code")))
        return ct_fail(error, CT_BAD_INPUT,
                       "%s was made with another version of the heuristic than %s", path,
                       expected_name);
    return CT_OK;
}
