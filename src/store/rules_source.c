/* A learnt rule as source code. */
#include "base/bytes.h"
#include "base/text.h"
#include <certune/rules.h>
#include <string.h>

/* Leaves out whatever could end a comment, or join the next line to it. */
static void write_remark(FILE *file, const char *text) {
    for (char last = ' '; *text; last = *text++) {
        if ((last == '*' && *text == '/') || (last == '/' && *text == '*') ||
            (last == '?' && *text == '?'))
            fputc(' ', file);
        fputc((unsigned char)*text < ' ' || *text == '\\' ? ' ' : *text, file);
    }
}

static void write_weights(FILE *file, const ct_rules *rules, size_t feature) {
    for (size_t r = 0; r < rules->count; r++) {
        ct_numeral weight = ct_shortest(rules->weights[r * rules->feature_count + feature]);
        fprintf(file, "%s%s%s", r ? ", " : "", weight.text, strpbrk(weight.text, ".e") ? "" : ".0");
    }
}

static void write_feature(FILE *file, const ct_rules *rules, size_t feature) {
    fprintf(file, "%zu, %s%s", feature, rules->features[feature],
            *rules->definitions[feature] ? ": " : "");
    write_remark(file, rules->definitions[feature]);
}

static void write_c(FILE *file, const ct_rules *rules) {
    fputs("/* Learnt by certune for ", file);
    write_remark(file, rules->family);
    fprintf(file, " */\n#include <stddef.h>\n\nenum { RULES = %zu, FEATURES = %zu };\n\n",
            rules->count, rules->feature_count);
    fputs("static const double weights[FEATURES][RULES] = {\n", file);
    for (size_t k = 0; k < rules->feature_count; k++) {
        fputs("    /* ", file);
        write_feature(file, rules, k);
        fputs(" */\n    {", file);
        write_weights(file, rules, k);
        fputs("},\n", file);
    }
    fputs("};\n\n"
          "/* The best of `count` candidates, each a row of FEATURES numbers; the first on a tie.\n"
          " * With several rules, solve once with each, from 0, and keep the best solution. */\n"
          "size_t choose(const double *features, size_t count, size_t rule) {\n"
          "    size_t best = 0;\n"
          "    double top = 0;\n"
          "    for (size_t i = 0; i < count; i++) {\n"
          "        double score = 0;\n"
          "        for (size_t k = 0; k < FEATURES; k++) {\n"
          "            /* Rounded on its own, so that every processor gives the same score. */\n"
          "            volatile double term = weights[k][rule] * features[i * FEATURES + k];\n"
          "            score += term;\n"
          "        }\n"
          "        if (i == 0 || score > top) {\n"
          "            top = score;\n"
          "            best = i;\n"
          "        }\n"
          "    }\n"
          "    return best;\n"
          "}\n",
          file);
}

static void write_python(FILE *file, const ct_rules *rules) {
    /* Not in the first two lines, where a comment could name an encoding. */
    fprintf(file, "RULES = %zu\n\n# Learnt by certune for ", rules->count);
    write_remark(file, rules->family);
    fputs("\nWEIGHTS = [\n", file);
    for (size_t k = 0; k < rules->feature_count; k++) {
        fputs("    # ", file);
        write_feature(file, rules, k);
        fputs("\n    [", file);
        write_weights(file, rules, k);
        fputs("],\n", file);
    }
    fputs(
        "]\n\n\n"
        "def choose(candidates, rule=0):\n"
        "    \"\"\"The index of the best candidate, each a row of features; the first on a tie.\n\n"
        "    With several rules, solve once with each, from 0, and keep the best solution.\n"
        "    \"\"\"\n"
        "    scores = []\n"
        "    for features in candidates:\n"
        "        score = 0.0\n"
        "        for weights, feature in zip(WEIGHTS, features, strict=True):\n"
        "            score += weights[rule] * feature\n"
        "        scores.append(score)\n"
        "    return scores.index(max(scores))\n",
        file);
}

char *ct_rules_source(const ct_rules *rules, ct_language language) {
    ct_bytes text;
    FILE *file = ct_open_bytes(&text);
    if (!file)
        return nullptr;
    (language == CT_LANGUAGE_PYTHON ? write_python : write_c)(file, rules);
    return ct_close_text(file, &text);
}
