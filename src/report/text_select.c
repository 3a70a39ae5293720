/* The text of `select`, and of a selector's picks. */
#include "io/output.h"
#include "report/text.h"
#include <math.h>
#include <string.h>

constexpr size_t MOST_LISTED = 5;
constexpr size_t MOST_LISTED_IN_FULL = 20;

typedef struct listing {
    char text[640];
} listing;

static listing list_of(const json_t *array, size_t most,
                       ct_phrase (*describe)(const json_t *item)) {
    listing list = {};
    size_t count = json_array_size(array);
    for (size_t k = 0; k < count && k <= most; k++) {
        size_t length = strlen(list.text);
        char *end = list.text + length;
        if (k == most)
            ct_format(end, sizeof list.text - length, " and %zu more", count - k);
        else
            ct_format(end, sizeof list.text - length, "%s%s", k ? ", " : "",
                      describe(json_array_get(array, k)).text);
    }
    return list;
}

static ct_phrase a_name(const json_t *name) {
    ct_phrase phrase;
    ct_format(phrase.text, sizeof phrase.text, "%.60s", json_string_value(name));
    return phrase;
}

static ct_phrase a_feature(const json_t *feature) {
    ct_phrase phrase;
    ct_format(phrase.text, sizeof phrase.text, "%.60s (%.0f%%)", ct_get_text(feature, "name"),
              100 * ct_get_number(feature, "importance"));
    return phrase;
}

static ct_phrase a_presolver(const json_t *presolver) {
    ct_phrase phrase;
    ct_format(phrase.text, sizeof phrase.text, "%.60s for %s s",
              ct_get_text(presolver, "algorithm"),
              ct_shortest(ct_get_number(presolver, "seconds")).text);
    return phrase;
}

static void write_score(FILE *file, const char *label, const json_t *score, const char *remark) {
    ct_print(file, "  %-22s %12s %8.0f%s%.80s\n", label,
             ct_digits(ct_get_number(score, "mean"), 5).text, ct_get_number(score, "solved"),
             *remark ? "   " : "", remark);
}

static void write_scores(FILE *file, const json_t *root, bool verbose) {
    bool is_timed = !isnan(ct_get_number(root, "cutoff"));
    ct_print(file, "Estimates for %.0f instances and %zu algorithms, cross-validated in %.0f folds",
             ct_get_number(root, "instances"), json_array_size(ct_get(root, "algorithms")),
             ct_get_number(root, "folds"));
    fputs(ct_get_flag(root, "feature_costs_counted") ? ", with the features' time\n" : "\n", file);
    fprintf(file, "  %-22s %12s %8s\n", "", is_timed ? "mean PAR10" : "mean", "solved");
    char closed[60] = "";
    if (!isnan(ct_get_number(root, "gap_closed")))
        ct_format(closed, sizeof closed, "closes %.0f%% of the gap",
                  round(100 * ct_get_number(root, "gap_closed")) + 0.0);
    write_score(file, "single best", ct_get(root, "single_best"),
                ct_get_text(root, "single_best.name"));
    if (json_array_size(ct_get(root, "presolve")) &&
        (verbose || !ct_get_flag(root, "features_help")))
        write_score(file, "presolvers, one pick", ct_get(root, "without_features"),
                    "needs no features");
    write_score(file, "selector", ct_get(root, "selector"), closed);
    write_score(file, "oracle", ct_get(root, "oracle"), "each instance's own best");
}

static void write_tables(FILE *file, const json_t *root) {
    size_t index;
    const json_t *item;
    fprintf(file, "\nAlgorithms, each adding most to those above\n  %12s %8s %8s %14s\n", "mean",
            "solved", "picked", "oracle so far");
    json_array_foreach(ct_get(root, "algorithms"), index, item) {
        ct_print(
            file, "  %12s %8.0f %8.0f %14s   %s\n", ct_digits(ct_get_number(item, "mean"), 5).text,
            ct_get_number(item, "solved"), ct_get_number(item, "picked"),
            ct_digits(ct_get_number(item, "oracle_so_far"), 5).text, ct_get_text(item, "name"));
    }
    fputs("\nFeatures, by their share of what the trees explain\n", file);
    json_array_foreach(ct_get(root, "features"), index, item) {
        if (index < MOST_LISTED_IN_FULL)
            ct_print(file, "  %5.1f%%   %s\n", 100 * ct_get_number(item, "importance"),
                     ct_get_text(item, "name"));
    }
}

void ct_write_select_text(const ct_result *result, FILE *file) {
    const json_t *root = result->root, *shortlist = ct_get(root, "shortlist");
    write_scores(file, root, result->verbose);
    fputc('\n', file);
    if (!ct_get_flag(root, "features_help") && ct_get_number(root, "gap_closed") > 0)
        ct_write_paragraph(file,
                           "The picks do not clearly beat one fixed algorithm in their place.");
    if (json_array_size(ct_get(root, "presolve")))
        ct_write_paragraph(file, "Before any features, run %s.",
                           list_of(ct_get(root, "presolve"), MOST_LISTED, a_presolver).text);
    if (json_array_size(ct_get(root, "steps")) > 1)
        ct_write_paragraph(file, "Feature steps to compute: %s.",
                           list_of(ct_get(root, "steps"), MOST_LISTED_IN_FULL, a_name).text);
    if (json_array_size(ct_get(root, "features")))
        ct_write_paragraph(file, "Features that mattered: %s.",
                           list_of(ct_get(root, "features"), MOST_LISTED, a_feature).text);
    if (isnan(ct_get_number(root, "gap_closed")))
        ct_write_paragraph(file, "No algorithm beats the single best on any instance.");
    else
        ct_write_paragraph(file, "An oracle would close 95%% of the gap with %zu algorithms: %s.",
                           json_array_size(shortlist),
                           list_of(shortlist, MOST_LISTED, a_name).text);
    if (result->verbose)
        write_tables(file, root);
}

void ct_write_picks_text(const ct_result *result, FILE *file) {
    const json_t *presolve = ct_get(result->root, "presolve"), *item;
    const json_t *instances = ct_get(result->root, "instances");
    const json_t *picks = ct_get(result->root, "predictions");
    size_t k;
    fputs("instance,algorithm", file);
    for (k = 1; k <= json_array_size(presolve); k++)
        fprintf(file, ",presolver_%zu,seconds_%zu", k, k);
    for (size_t row = 0; row < json_array_size(picks); row++) {
        fputc('\n', file);
        ct_write_text_cell(file, json_string_value(json_array_get(instances, row)));
        fputc(',', file);
        ct_write_text_cell(file, json_string_value(json_array_get(picks, row)));
        json_array_foreach(presolve, k, item) {
            fputc(',', file);
            ct_write_text_cell(file, ct_get_text(item, "algorithm"));
            fprintf(file, ",%s", ct_shortest(ct_get_number(item, "seconds")).text);
        }
    }
    fputc('\n', file);
}
