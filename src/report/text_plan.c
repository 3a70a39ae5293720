#include "report/text.h"
#include <math.h>

static void write_worst_case(FILE *file, const json_t *root) {
    double breakpoints = ct_get_number(root, "breakpoints"),
           dimension = ct_get_number(root, "pseudo_dimension_at_most");
    if (isnan(dimension)) {
        fputs("No worst-case guarantee\n", file);
        ct_write_paragraph(
            file, "It needs a proved bound on the breakpoints of every instance: from --size, for "
                  "a family that has one, or from --breakpoints or --pdim. The certificate of "
                  "`tune` needs none, and pilot instances show how many it will take.");
        return;
    }
    fputs("Worst-case guarantee (proved)\n", file);
    if (!isnan(breakpoints))
        ct_write_paragraph(
            file, "With at most %s breakpoints an instance, the pseudo-dimension is at most %.0f.",
            ct_digits(breakpoints, 9).text, dimension);
    ct_write_paragraph(file,
                       "With %.0f independent instances and %.12g%% confidence, every θ has a "
                       "sample mean within ε = %s of its true mean, so the sample's best θ is "
                       "within %s of the true best. Both are shares of the score's range.",
                       ct_get_number(root, "instances"), 100 * ct_get_number(root, "confidence"),
                       ct_bound_digits(ct_get_number(root, "epsilon"), 4, 1).text,
                       ct_bound_digits(ct_get_number(root, "regret"), 4, 1).text);
}

static void write_shattered(FILE *file, const json_t *root) {
    const json_t *names = ct_get(root, "shattered.instances"), *member;
    size_t count = json_array_size(names), index;
    ct_print(file, "\nThe pseudo-dimension is at least %zu (checkable with `solve --theta`)\n",
             count);
    json_array_foreach(names, index, member) {
        const json_t *target = json_array_get(ct_get(root, "shattered.targets"), index);
        ct_print(file, "  target %-12s %s\n", ct_shortest(json_number_value(target)).text,
                 json_string_value(member));
    }
    if (!count)
        return;
    fputs("  A θ for each pattern of these instances above (+) and below (-) their targets:", file);
    json_array_foreach(ct_get(root, "shattered.thetas"), index, member) {
        fputs(index % 4 ? " " : "\n  ", file);
        for (size_t k = 0; k < count; k++)
            fputc(index >> k & 1 ? '+' : '-', file);
        fprintf(file, " %-*s", index % 4 == 3 ? 0 : 11,
                ct_shortest(json_number_value(member)).text);
    }
    fputc('\n', file);
}

void ct_write_plan_text(const ct_result *result, FILE *file) {
    const json_t *pilot = ct_get(result->root, "pilot");
    write_worst_case(file, result->root);
    if (!pilot)
        return;
    double count = ct_get_number(pilot, "instances"),
           needed = ct_get_number(pilot, "instances_needed");
    ct_print(file, "\nEstimate from %.0f pilot instance%s (not proved)\n", count, ct_plural(count));
    double for_verdict = ct_get_number(pilot, "instances_for_verdict");
    if (isnan(for_verdict))
        ct_write_paragraph(file,
                           "They show no gain on the default that more instances could prove.");
    else
        ct_write_paragraph(file,
                           "About %.0f instances should let `tune` prove a gain on the default.",
                           for_verdict);
    if (isnan(needed))
        ct_write_paragraph(file,
                           "These instances give no estimate of what the certificate will need.");
    else
        ct_write_paragraph(file,
                           "The certificate of `tune` should need about %.0f instances for a "
                           "regret of at most %.4g in the score `%s`.",
                           needed, ct_get_number(pilot, "regret"), ct_get_text(pilot, "score"));
    write_shattered(file, result->root);
}
