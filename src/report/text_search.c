/* What a search says of the parameters. */
#include "report/text.h"
#include <string.h>

constexpr size_t BRIEFLY_LISTED = 5;

static void write_importance(FILE *file, const json_t *search, bool verbose) {
    const json_t *effects = ct_get(search, "importance"), *effect;
    size_t index;
    fputs("  importance  parameter, and its best value\n", file);
    json_array_foreach(effects, index, effect) {
        if (verbose || (index < BRIEFLY_LISTED && ct_get_number(effect, "share") >= 0.005))
            ct_print(file, "  %9.0f%%  %s = %s\n", 100 * ct_get_number(effect, "share"),
                     ct_get_text(effect, "name"), ct_get_text(effect, "best"));
    }
}

static void write_fewest_changes(FILE *file, const json_t *fewest, bool verbose) {
    const json_t *changes = ct_get(fewest, "changes"), *change;
    size_t index, count = json_array_size(changes);
    char list[1200] = "";
    json_array_foreach(changes, index, change) {
        size_t used = strlen(list);
        if (index < 2 * BRIEFLY_LISTED)
            ct_format(list + used, sizeof list - used, "%s%s=%s", index ? ", " : "",
                      ct_get_text(change, "name"), ct_get_text(change, "to"));
    }
    fputc('\n', file);
    ct_write_paragraph(file, "%zu change%s from the default should keep %.0f%% of the gain: %s%s.",
                       count, ct_plural((double)count), 100 * ct_get_number(fewest, "gain_kept"),
                       list, count > 2 * BRIEFLY_LISTED ? " and more" : "");
    if (verbose)
        fprintf(file, "\n  %s\n", ct_get_text(fewest, "switches"));
}

void ct_write_search_text(const ct_result *result, FILE *file) {
    const json_t *root = result->root, *search = ct_get(root, "search");
    bool keeps = !strcmp(ct_get_text(root, "verdict.status"), "keep_default");
    if (keeps && strcmp(ct_get_text(search, "best.name"), ct_get_text(root, "default.name")) != 0)
        ct_write_paragraph(
            file, "Its best, %s, did no better than the default on the held-out instances.",
            ct_get_text(search, "best.name"));
    if (keeps && !result->verbose)
        return;
    fputs("\nEstimates by the search's model (not proved)\n", file);
    write_importance(file, search, result->verbose);
    if (json_is_object(ct_get(search, "fewest_changes")))
        write_fewest_changes(file, ct_get(search, "fewest_changes"), result->verbose);
}
