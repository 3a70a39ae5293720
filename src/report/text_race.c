#include "report/text.h"
#include <math.h>
#include <string.h>

constexpr int MOST_LISTED = 12;
constexpr int BRIEFLY_LISTED = 4;
constexpr int BRIEF_SWITCHES = 38; /* what fits on a line of the table */

static void write_answer(FILE *file, const json_t *root) {
    static const char *const reasons[] = {"the winner was proved", "the runs were used up",
                                          "the time was up", "the instances were used up",
                                          "it was interrupted"};
    const char *limit = ct_get_text(root, "limit"), *winner = ct_get_text(root, "winner");
    const char *switches = ct_get_text(root, "recommended.switches");
    int reason = ct_choice_index("proved|runs|time|instances|interrupt", limit, strlen(limit));
    if (*switches)
        fprintf(file, "  %s\n\n", switches);
    if (ct_get(root, "search")) {
        ct_write_paragraph(
            file,
            "The search tried %.0f configurations. It took %.0f runs in all, and ended because %s.",
            ct_get_number(root, "search.tried"), ct_get_number(root, "runs"),
            reasons[CT_MAX(reason, 0)]);
        return;
    }
    fprintf(file, "Best in the race: %s%s\n", winner,
            strcmp(winner, ct_get_text(root, "default.name")) ? "" : " (the default)");
    ct_write_paragraph(
        file,
        "It saw %.0f of the %.0f instances, with a mean %s of %s. The race of %zu candidates took "
        "%.0f runs, and ended because %s.",
        ct_get_number(root, "instances"), ct_get_number(root, "available"),
        strcmp(ct_get_text(root, "measure"), "time") ? ct_get_text(root, "estimate.score")
                                                     : "CPU time in seconds",
        ct_digits(ct_get_number(root, "mean"), 6).text, json_array_size(ct_get(root, "candidates")),
        ct_get_number(root, "runs"), reasons[CT_MAX(reason, 0)]);
}

/* Those that lasted longest, and among them the best. */
static bool ranks_above(const json_t *a, const json_t *b, double sign) {
    double lead = ct_get_number(a, "runs") - ct_get_number(b, "runs");
    return lead != 0 ? lead > 0 : sign * ct_get_number(a, "mean") < sign * ct_get_number(b, "mean");
}

size_t ct_rank_candidates(const json_t *root, const json_t **listed, size_t most) {
    const json_t *candidates = ct_get(root, "candidates"), *candidate;
    double sign = strcmp(ct_get_text(root, "goal"), "maximise") ? 1 : -1;
    size_t count = 0, index;
    json_array_foreach(candidates, index, candidate) {
        size_t at = count;
        for (; at > 0 && ranks_above(candidate, listed[at - 1], sign); at--)
            listed[at] = listed[at - 1];
        listed[at] = candidate;
        count += count < most;
    }
    return count;
}

static void write_table(FILE *file, const json_t *root, bool verbose) {
    const json_t *candidates = ct_get(root, "candidates"), *listed[MOST_LISTED + 1];
    size_t count = ct_rank_candidates(root, listed, verbose ? MOST_LISTED : BRIEFLY_LISTED);
    fputs("\n      runs  failed  mean on those  candidate\n", file);
    for (size_t i = 0; i < count; i++) {
        const char *switches = ct_get_text(listed[i], "switches");
        bool shown = *switches && (verbose || strlen(switches) <= BRIEF_SWITCHES);
        ct_print(file, "  %8.0f %7.0f %14s  %s%s%s\n", ct_get_number(listed[i], "runs"),
                 ct_get_number(listed[i], "failures"),
                 ct_digits(ct_get_number(listed[i], "mean"), 6).text,
                 ct_get_text(listed[i], "name"), shown ? ": " : "", shown ? switches : "");
    }
    if (count < json_array_size(candidates))
        fprintf(file, "%34sand %zu more\n", "", json_array_size(candidates) - count);
}

static void write_certificate(FILE *file, const json_t *root) {
    const json_t *certificate = ct_get(root, "certificate");
    const char *score = ct_get_text(certificate, "score");
    double finalists = ct_get_number(certificate, "regret_among_finalists"),
           repeats = ct_get_number(root, "repeats");
    if (json_is_null(certificate)) {
        fputs("\nNo guarantee\n", file);
        ct_write_paragraph(file, "Nothing is proved about the rivals, as %s.",
                           ct_get_text(root, "no_certificate"));
        return;
    }
    ct_print(file, "\nGuarantee (proved, with %.12g%% confidence for all of it together)\n",
             100 * ct_get_number(certificate, "confidence"));
    ct_write_paragraph(file,
                       "The winner's true mean %s is between %s and %s. Among all the candidates, "
                       "none is better by more than %s.",
                       score, ct_bound_digits(ct_get_number(certificate, "low"), 4, -1).text,
                       ct_bound_digits(ct_get_number(certificate, "high"), 4, 1).text,
                       ct_bound_digits(ct_get_number(certificate, "regret"), 3, 1).text);
    if (finalists < ct_get_number(certificate, "regret"))
        ct_write_paragraph(file,
                           "Among the finalists and the default, none is better by more than %s.",
                           ct_bound_digits(finalists, 3, 1).text);
    if (strcmp(ct_get_text(root, "winner"), ct_get_text(root, "default.name")) != 0)
        ct_write_paragraph(file, "It is %s better than the default, %s, in mean %s.",
                           ct_get_flag(root, "beats_default") ? "proved" : "not proved",
                           ct_get_text(root, "default.name"), score);
    ct_write_paragraph(file,
                       ct_get_flag(root, "separated")
                           ? "It is separated: proved better than every rival in mean %s."
                           : "It is not separated: some rival may be as good or better in mean %s.",
                       score);
    if (!strcmp(score, "gain"))
        ct_write_paragraph(
            file,
            "An instance's gain is its improvement on the default, as a share of the larger of the "
            "two, clipped at ±%s. For a statement about the costs themselves, give --cutoff or "
            "--cost-range.",
            ct_shortest(ct_get_number(certificate, "range.high")).text);
    if (repeats > 0)
        ct_write_paragraph(file,
                           "%.0f of the instances are repeats of others. Each bound is the wider "
                           "of those with and without them.",
                           repeats);
    ct_write_paragraph(
        file,
        "This assumes that the instances are independent draws from the same source as future "
        "ones, and that the candidates and limits were fixed without looking at them.");
}

static void write_test(FILE *file, const json_t *root) {
    const json_t *test = ct_get(root, "test");
    if (ct_get_number(test, "instances") > 0)
        ct_write_paragraph(file,
                           "On %.0f test instances the mean is %s for the default and %s for the "
                           "winner, which won %.0f, tied %.0f and lost %.0f (sign test: p = %.2g).",
                           ct_get_number(test, "instances"),
                           ct_digits(ct_get_number(test, "default.mean"), 6).text,
                           ct_digits(ct_get_number(test, "winner.mean"), 6).text,
                           ct_get_number(test, "wins"), ct_get_number(test, "ties"),
                           ct_get_number(test, "losses"), ct_get_number(test, "sign_test_p"));
}

void ct_write_race_text(const ct_result *result, FILE *file) {
    const json_t *root = result->root;
    write_answer(file, root);
    if (ct_get(root, "search")) {
        ct_write_search_text(result, file);
        if (result->verbose) {
            write_table(file, root, true);
            write_test(file, root);
        }
        return;
    }
    write_table(file, root, result->verbose);
    if (!result->verbose) {
        fprintf(file, "\n%s The whole account is under --verbose.\n",
                ct_get_flag(root, "separated") ? "It is proved better than every rival."
                                               : "It is not separated from its rivals.");
        return;
    }
    fputs("\nEstimates (not proved)\n", file);
    ct_write_gain_estimate(file, root, "the race's choice");
    ct_write_paragraph(file,
                       "On the %.0f instances that all candidates met, each instance's own best "
                       "would gain a further %s.",
                       ct_get_number(root, "estimate.own_best.instances"),
                       ct_digits(ct_get_number(root, "estimate.own_best.gain"), 4).text);
    write_test(file, root);
    write_certificate(file, root);
}
