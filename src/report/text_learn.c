#include "report/text.h"
#include <certune/chooser.h>
#include <math.h>
#include <string.h>

constexpr size_t MOST_RANKED = 5;

typedef struct term {
    const char *name, *definition;
    double weight, decides;
    size_t place;
} term;

static int by_importance(const void *first, const void *second) {
    const term *a = first, *b = second;
    if (a->decides > b->decides || a->decides < b->decides)
        return a->decides > b->decides ? -1 : 1;
    return a->place < b->place ? -1 : 1;
}

static size_t list_terms(const json_t *root, const json_t *rule, term *terms) {
    size_t count = 0;
    for (size_t k = 0; k < json_array_size(rule); k++) {
        const json_t *decides = json_array_get(ct_get(root, "decides"), k);
        terms[count] = (term){json_string_value(json_array_get(ct_get(root, "features"), k)),
                              json_string_value(json_array_get(ct_get(root, "definitions"), k)),
                              json_number_value(json_array_get(rule, k)),
                              json_is_number(decides) ? json_number_value(decides) : NAN, k};
        count += terms[count].weight != 0;
    }
    qsort(terms, count, sizeof *terms, by_importance);
    return count;
}

static void write_formula(FILE *file, const term *terms, size_t count) {
    char formula[CT_MOST_FEATURES * 80] = "0";
    for (size_t k = 0, length = 0; k < count; k++)
        length += (size_t)ct_format(formula + length, sizeof formula - length, "%s%+.4g*%s",
                                    k ? " " : "", terms[k].weight, terms[k].name);
    ct_write_paragraph(file, "%s", formula);
}

static void write_importance(FILE *file, const term *terms, size_t count, bool verbose) {
    if (!count || isnan(terms->decides))
        return;
    fputs("\nThe share of its choices that would change without each feature:\n", file);
    for (size_t k = 0; k < count && (verbose || k < MOST_RANKED); k++)
        ct_print(file, "  %3.0f%%  %s%s%s\n", 100 * terms[k].decides, terms[k].name,
                 verbose && *terms[k].definition ? ": " : "", verbose ? terms[k].definition : "");
}

static void write_run(FILE *file, const json_t *root) {
    double instances = ct_get_number(root, "instances");
    const char *limit = ct_get_text(root, "limit");
    ct_print(file, "%s on %.0f instance%s, in %.0f runs; %s is better.\n",
             ct_get_text(root, "family"), instances, ct_plural(instances),
             ct_get_number(root, "runs"),
             strcmp(ct_get_text(root, "goal"), "maximise") == 0 ? "more" : "less");
    if (strcmp(limit, "data") != 0)
        fputs(strcmp(limit, "time") == 0 ? "Time was the limit.\n" : "The run was interrupted.\n",
              file);
    double known = ct_get_number(root, "optima.instances");
    if (known > 0)
        ct_print(file,
                 "On the %.0f with a known optimum, the mean gap is %.3g%% by the default rule and "
                 "%.3g%% as learnt.\n",
                 known, 100 * ct_get_number(root, "default.gap"),
                 100 * ct_get_number(root, "learnt.gap"));
}

void ct_write_learn_text(const ct_result *result, FILE *file) {
    const json_t *root = result->root, *rules = ct_get(root, "rules");
    bool is_default = strcmp(ct_get_text(root, "verdict.status"), "keep_default") == 0;
    write_run(file, root);
    if (result->verbose)
        ct_print(
            file,
            "The mean, searched instances included, is %s by the default rule and %s as learnt.\n",
            ct_digits(ct_get_number(root, "default.mean"), 8).text,
            ct_digits(ct_get_number(root, "learnt.mean"), 8).text);
    term terms[CT_MOST_FEATURES];
    for (size_t r = 0; r < (result->verbose ? json_array_size(rules) : 1); r++) {
        if (json_array_size(rules) > 1)
            ct_print(file, "\nRule %zu of %zu takes", r + 1, json_array_size(rules));
        else
            fputs(is_default ? "\nThe default rule takes" : "\nThe rule takes", file);
        fputs(" the candidate with the greatest\n", file);
        write_formula(file, terms, list_terms(root, json_array_get(rules, r), terms));
    }
    if (!is_default)
        write_importance(file, terms, list_terms(root, json_array_get(rules, 0), terms),
                         result->verbose);
}

void ct_write_export_text(const ct_result *result, FILE *file) {
    fputs(ct_get_text(result->root, "source"), file);
}
