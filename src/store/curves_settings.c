#include "store/curves_settings.h"

#include "base/options.h"
#include "base/text.h"
#include "curve/score.h"
#include <string.h>

const ct_tune_options ct_usual_tune_options = {.sweep.range = {NAN, NAN},
                                               .cap = 1,
                                               .max_value = NAN,
                                               .max_size = NAN,
                                               .confidence = 0.95,
                                               .holdout = 2.0 / 3,
                                               .seed = 1,
                                               .sample_size = 1 << 16};

static const struct {
    const char *key;
    size_t offset;
} numbers[] = {{"cap", offsetof(ct_tune_options, cap)},
               {"max-value", offsetof(ct_tune_options, max_value)},
               {"max-size", offsetof(ct_tune_options, max_size)},
               {"confidence", offsetof(ct_tune_options, confidence)},
               {"holdout", offsetof(ct_tune_options, holdout)}};

static double *number_in(const ct_tune_options *options, size_t row) {
    return (double *)((char *)options + numbers[row].offset);
}

static bool put(json_t *texts, const char *key, const char *text) {
    return json_object_set_new(texts, key, ct_json_text(text)) == 0;
}

static bool put_sweep(json_t *texts, const ct_sweep_options *sweep) {
    char text[CT_MOST_KNOBS * 256];
    ct_format(text, sizeof text, "%s:%s", ct_shortest(sweep->range[0]).text,
              ct_shortest(sweep->range[1]).text);
    bool whole = isnan(sweep->range[0]) || put(texts, "range", text);
    size_t length = 0;
    for (const ct_knob *knob = sweep->over; knob < sweep->over + sweep->knob_count; knob++)
        length += (size_t)ct_format(text + length, sizeof text - length, "%s%.128s=%s:%s:%s",
                                    length ? "\n" : "", knob->name, ct_shortest(knob->low).text,
                                    ct_shortest(knob->high).text, ct_shortest(knob->step).text);
    return whole && (!length || put(texts, "over", text));
}

bool ct_put_saved_settings(json_t *texts, const ct_tune_options *options) {
    const ct_tune_options *usual = &ct_usual_tune_options;
    bool whole = put_sweep(texts, &options->sweep);
    if (options->score != usual->score)
        whole &= put(texts, "score", ct_score_name(options->score));
    if (options->seed != usual->seed)
        whole &= json_object_set_new(texts, "seed",
                                     json_sprintf("%llu", (unsigned long long)options->seed)) == 0;
    for (size_t row = 0; row < CT_COUNT_OF(numbers); row++) {
        double number = *number_in(options, row);
        if (!isnan(number) && number != *number_in(usual, row))
            whole &= put(texts, numbers[row].key, ct_shortest(number).text);
    }
    return whole;
}

static ct_status parse_knob(char *text, const ct_option *table, ct_knob *knob, ct_error *error) {
    const char *name = strsep(&text, "=");
    int row = ct_option_find(table, name);
    if (row < 0)
        return ct_fail(error, CT_BAD_USAGE,
                       "`over`: '%s' is not a knob of this family (a number with a default)", name);
    /* The tuning refuses a grid that is no grid, and says what it takes. */
    double ends[3];
    *knob = (ct_knob){table[row].name, NAN, NAN, NAN};
    if (text && ct_parse_colon_numbers(text, ends, 3))
        *knob = (ct_knob){table[row].name, ends[0], ends[1], ends[2]};
    return CT_OK;
}

ct_status ct_parse_knobs(const char *text, const ct_option *table, ct_sweep_options *sweep,
                         ct_error *error) {
    char **lines = ct_value_items(&(ct_value){.text = text}, &sweep->knob_count);
    ct_status status = lines ? CT_OK : CT_NO_MEMORY;
    for (size_t k = 0; status == CT_OK && k < CT_MIN(sweep->knob_count, CT_MOST_KNOBS); k++)
        status = parse_knob(lines[k], table, &sweep->over[k], error);
    free(lines);
    return status;
}

static const char *text_of(const json_t *texts, const char *key) {
    return json_string_value(json_object_get(texts, key));
}

static bool parse_seed(const char *text, uint64_t *seed) {
    char *end;
    double number;
    *seed = strtoull(text, &end, 10);
    if (!*end)
        return true;
    bool sound = ct_parse_number(text, &number) && number >= 0 && number < 0x1p64;
    *seed = sound ? (uint64_t)number : 0;
    return sound;
}

ct_status ct_read_saved_settings(const json_t *texts, const ct_option *table,
                                 ct_tune_options *options, ct_error *error) {
    const char *range = text_of(texts, "range"), *score = text_of(texts, "score");
    const char *seed = text_of(texts, "seed");
    int kind = score ? ct_choice_index(CT_SCORE_NAMES, score, strlen(score)) : CT_SCORE_VALUE;
    bool sound = kind >= 0 && (!range || ct_parse_colon_numbers(range, options->sweep.range, 2)) &&
                 (!seed || parse_seed(seed, &options->seed));
    for (size_t row = 0; row < CT_COUNT_OF(numbers); row++) {
        const char *text = text_of(texts, numbers[row].key);
        sound = sound && (!text || ct_parse_number(text, number_in(options, row)));
    }
    if (!sound)
        return ct_fail(error, CT_BAD_INPUT, "the settings of the saved curves are damaged");
    options->score = (ct_score_kind)kind;
    return ct_parse_knobs(text_of(texts, "over"), table, &options->sweep, error);
}

static bool same_but_for_spelling(const char *first, const char *second) {
    for (;;) {
        size_t lengths[] = {strcspn(first, "=:\n"), strcspn(second, "=:\n")};
        double a, b;
        bool same_number = ct_scan_number(first, &a) == first + lengths[0] &&
                           ct_scan_number(second, &b) == second + lengths[1] && a == b;
        if (!same_number && (lengths[0] != lengths[1] || memcmp(first, second, lengths[0]) != 0))
            return false;
        first += lengths[0];
        second += lengths[1];
        if (!*first || *first != *second)
            return *first == *second;
        first++;
        second++;
    }
}

bool ct_same_saved_setting(const char *key, const char *first, const char *second) {
    bool is_numeric = ct_choice_index("range|over|seed", key, strlen(key)) >= 0;
    ct_numeral usual = ct_shortest(strcmp(key, "seed") == 0 ? 1 : NAN);
    for (size_t row = 0; row < CT_COUNT_OF(numbers); row++)
        if (strcmp(key, numbers[row].key) == 0) {
            is_numeric = true;
            usual = ct_shortest(*number_in(&ct_usual_tune_options, row));
        }
    if (is_numeric)
        return same_but_for_spelling(first ? first : usual.text, second ? second : usual.text);
    return first && second && strcmp(first, second) == 0;
}
