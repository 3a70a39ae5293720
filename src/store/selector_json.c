/* A selector's file. docs/selecting.md describes it. */
#include "io/output.h"
#include "store/model_file.h"
#include "store/selector.h"
#include "store/tree_text.h"
#include <math.h>
#include <string.h>

static const char format[] = "certune-selector";
constexpr int VERSION = 1;

static json_t *json_of_words(const ct_words *words) {
    json_t *array = json_array();
    for (size_t k = 0; k < words->count; k++)
        array = ct_json_with(array, ct_json_text(words->items[k]));
    return array;
}

static json_t *json_of_features(const ct_selector *selector) {
    json_t *array = json_array();
    for (size_t f = 0; f < selector->features.count; f++)
        array = ct_json_with(array, json_pack("{so sb so}", "name",
                                              ct_json_text(selector->features.items[f]), "words",
                                              selector->holds_words.items[f], "fill",
                                              ct_json_number(selector->forest.fills.items[f])));
    return array;
}

static json_t *json_of_schedule(const ct_schedule *schedule) {
    json_t *array = json_array();
    for (const ct_presolver *p = schedule->items; p < schedule->items + schedule->count; p++)
        array = ct_json_with(array, json_pack("{sI sf}", "algorithm", (json_int_t)p->algorithm,
                                              "seconds", p->seconds));
    return array;
}

static json_t *json_of_answers(const ct_forest *forest) {
    json_t *array = json_array();
    for (size_t k = 0; k < forest->answers.count; k++)
        array = ct_json_with(array, json_real(forest->answers.items[k]));
    return array;
}

static json_t *json_of_trees(const ct_forest *forest) {
    json_t *array = json_array();
    for (size_t tree = 0; tree < forest->roots.count; tree++) {
        char *text = ct_tree_text(forest, tree);
        array = ct_json_with(array, json_string(text));
        free(text);
    }
    return array;
}

ct_status ct_selector_save(const ct_selector *selector, const char *path, ct_error *error) {
    json_t *root = json_pack(
        "{ss si so sI so so so so so}", "format", format, "version", VERSION, "algorithms",
        json_of_words(&selector->algorithms), "single_best", (json_int_t)selector->single_best,
        "presolve", json_of_schedule(&selector->schedule), "steps", json_of_words(&selector->steps),
        "features", json_of_features(selector), "answers", json_of_answers(&selector->forest),
        "trees", json_of_trees(&selector->forest));
    char *text = ct_json_dump(root, JSON_REAL_PRECISION(12));
    json_decref(root);
    return text ? ct_write_text_file(path, text, true, error)
                : ct_fail(error, CT_NO_MEMORY, "out of memory");
}

static ct_status take_word(ct_words *words, const json_t *word) {
    return json_is_string(word) ? ct_words_add(words, json_string_value(word)) : CT_BAD_INPUT;
}

static ct_status take_words(ct_words *words, const json_t *array) {
    for (size_t k = 0; k < json_array_size(array); k++)
        CT_TRY(take_word(words, json_array_get(array, k)));
    return CT_OK;
}

static ct_status take_algorithm(const ct_selector *selector, double number, size_t *algorithm) {
    if (!(number >= 0 && number < (double)selector->algorithms.count && number == floor(number)))
        return CT_BAD_INPUT;
    *algorithm = (size_t)number;
    return CT_OK;
}

static ct_status take_algorithms(ct_selector *selector, const json_t *array) {
    return json_array_size(array) ? take_words(&selector->algorithms, array) : CT_BAD_INPUT;
}

static ct_status take_single_best(ct_selector *selector, const json_t *number) {
    return take_algorithm(selector, json_is_number(number) ? json_number_value(number) : NAN,
                          &selector->single_best);
}

static ct_status take_schedule(ct_selector *selector, const json_t *array) {
    if (json_array_size(array) > CT_MOST_PRESOLVERS)
        return CT_BAD_INPUT;
    for (size_t k = 0; k < json_array_size(array); k++) {
        const json_t *item = json_array_get(array, k);
        ct_presolver *p = &selector->schedule.items[selector->schedule.count++];
        CT_TRY(take_algorithm(selector, ct_get_number(item, "algorithm"), &p->algorithm));
        p->seconds = ct_get_number(item, "seconds");
        if (!(p->seconds > 0))
            return CT_BAD_INPUT;
    }
    return CT_OK;
}

static ct_status take_steps(ct_selector *selector, const json_t *array) {
    return take_words(&selector->steps, array);
}

static ct_status take_features(ct_selector *selector, const json_t *array) {
    selector->forest.width = json_array_size(array);
    for (size_t f = 0; f < json_array_size(array); f++) {
        const json_t *item = json_array_get(array, f);
        CT_TRY(take_word(&selector->features, ct_get(item, "name")));
        CT_TRY(CT_PUSH(selector->holds_words, ct_get_flag(item, "words")));
        CT_TRY(CT_PUSH(selector->forest.fills, ct_as_feature(ct_get_number(item, "fill"))));
    }
    return json_is_array(array) ? CT_OK : CT_BAD_INPUT;
}

static ct_status take_answers(ct_selector *selector, const json_t *array) {
    ct_forest *forest = &selector->forest;
    forest->outputs = selector->algorithms.count;
    for (size_t k = 0; k < json_array_size(array); k++) {
        const json_t *item = json_array_get(array, k);
        if (!json_is_number(item))
            return CT_BAD_INPUT;
        CT_TRY(CT_PUSH(forest->answers, ct_as_feature(json_number_value(item))));
    }
    return forest->answers.count % forest->outputs ? CT_BAD_INPUT : CT_OK;
}

static ct_status take_trees(ct_selector *selector, const json_t *array) {
    for (size_t tree = 0; tree < json_array_size(array); tree++) {
        const char *text = json_string_value(json_array_get(array, tree));
        CT_TRY(text ? ct_add_tree_of_text(&selector->forest, text) : CT_BAD_INPUT);
    }
    return json_array_size(array) || !selector->features.count ? CT_OK : CT_BAD_INPUT;
}

bool ct_is_selector_json(const json_t *json) {
    return strcmp(ct_get_text(json, "format"), format) == 0;
}

ct_status ct_selector_of_json(const json_t *json, const char *source, ct_selector **selector,
                              ct_error *error) {
    static const struct {
        const char *key;
        ct_status (*take)(ct_selector *selector, const json_t *member);
    } members[] = {{"algorithms", take_algorithms},
                   {"single_best", take_single_best},
                   {"presolve", take_schedule},
                   {"steps", take_steps},
                   {"features", take_features},
                   {"answers", take_answers},
                   {"trees", take_trees}};
    if (!(*selector = CT_ZEROED(ct_selector, 1)))
        return CT_NO_MEMORY;
    if (!ct_is_selector_json(json))
        return ct_fail(error, CT_BAD_INPUT, "%s: not a selector of certune's", source);
    if (ct_get_number(json, "version") != VERSION)
        return ct_fail(error, CT_BAD_INPUT,
                       "%s: this certune reads selectors of version %d only; upgrade it", source,
                       VERSION);
    for (size_t k = 0; k < CT_COUNT_OF(members); k++) {
        ct_status status = members[k].take(*selector, ct_get(json, members[k].key));
        if (status == CT_BAD_INPUT)
            return ct_fail(error, status, "%s: a damaged selector: \"%s\" is missing or wrong",
                           source, members[k].key);
        CT_TRY(status);
    }
    return CT_OK;
}

ct_status ct_selector_load(const char *path, ct_selector **selector, ct_error *error) {
    json_t *root;
    *selector = nullptr;
    ct_status status = ct_model_file_read(path, nullptr, &root, error);
    if (status == CT_OK)
        status = ct_selector_of_json(root, path, selector, error);
    json_decref(root);
    if (status == CT_OK)
        return CT_OK;
    ct_selector_free(*selector);
    *selector = nullptr;
    return status == CT_NO_MEMORY ? ct_fail(error, status, "out of memory") : status;
}
