#include "report/text.h"
#include <math.h>
#include <string.h>

static void write_choice(FILE *file, const json_t *root, const char *name) {
    const json_t *choice = ct_get(root, name);
    double mean = ct_get_number(choice, "mean"), usual = ct_get_number(root, "default.mean");
    ct_print(file, "  %-12s %-15s mean %s %s", name, ct_choice_text(choice).text,
             ct_get_text(root, "score"), ct_digits(mean, 10).text);
    if (mean != usual && usual > 0)
        ct_print(file, " (%+.3g%%)", 100 * (mean / usual - 1));
    fputc('\n', file);
}

static void write_limit(FILE *file, const json_t *root) {
    const char *limit = ct_get_text(root, "limit");
    double available = ct_get_number(root, "available"), settings = ct_get_number(root, "settings");
    if (ct_get(root, "with_curves"))
        ct_print(file, "The curve is of a random %.0f of them, and the others were held out.\n",
                 ct_get_number(root, "with_curves"));
    if (settings > 1)
        ct_print(file, "That is at the best of %.0f settings of the other knobs.\n", settings);
    if (!ct_get_flag(root, "exact"))
        fprintf(file,
                "Exact curves did not fit the budget: the answer and certificate are over a grid "
                "of %zu values of θ.\n",
                json_array_size(ct_get(root, "grid")));
    if (available != ct_get_number(root, "instances")) {
        fputs(strcmp(limit, "time") ? "The run was interrupted" : "Time was the limit", file);
        ct_print(file,
                 isnan(available) ? ", so not all instances were used.\n"
                                  : ": these are a part of the %.0f inputs.\n",
                 available);
    } else if (!strcmp(limit, "data") && !isnan(ct_get_number(root, "budget"))) {
        fputs("Data was the limit: all the instances fitted in the budget.\n", file);
    }
}

static void write_answer(FILE *file, const ct_result *result) {
    const json_t *root = result->root;
    double instances = ct_get_number(root, "instances"), pieces = ct_get_number(root, "pieces");
    ct_print(
        file, "%s on %.0f instance%s: the mean %s has %.0f piece%s on [%s, %s); %s is better.\n",
        ct_get_text(root, "family"), instances, ct_plural(instances), ct_get_text(root, "score"),
        pieces, ct_plural(pieces), ct_digits(ct_get_number(root, "range.from"), 9).text,
        ct_digits(ct_get_number(root, "range.to"), 9).text,
        strcmp(ct_get_text(root, "goal"), "maximise") ? "less" : "more");
    write_limit(file, root);
}

static void write_choices(FILE *file, const json_t *root) {
    fputc('\n', file);
    write_choice(file, root, "default");
    write_choice(file, root, "best");
    if (ct_get_flag(root, "exact"))
        ct_print(file, "  %-12s best on [%s, %s), exactly\n", "",
                 ct_digits(ct_get_number(root, "best.from"), 9).text,
                 ct_digits(ct_get_number(root, "best.to"), 9).text);
    write_choice(file, root, "recommended");
    size_t index;
    const json_t *member;
    json_array_foreach(ct_get(root, "portfolio"), index, member) {
        ct_print(file, "  run %-8zu %-15s mean of the best so far %s\n", index + 1,
                 ct_choice_text(member).text, ct_digits(ct_get_number(member, "mean"), 10).text);
    }
}

static void write_gaps(FILE *file, const json_t *root) {
    const json_t *gap = ct_get(root, "estimate.optima.gap");
    double known = ct_get_number(root, "estimate.optima.instances");
    if (gap)
        ct_write_paragraph(
            file,
            "On %.0f instance%s with a known optimum, the mean gap to it is %.3g%% at the default, "
            "%.3g%% at the recommended θ, and %.3g%% at each instance's own best.",
            known, ct_plural(known), 100 * ct_get_number(gap, "default"),
            100 * ct_get_number(gap, "recommended"), 100 * ct_get_number(gap, "own_best"));
}

static void write_estimates(FILE *file, const json_t *root) {
    fputs("\nEstimates (not proved)\n", file);
    ct_write_gain_estimate(file, root, "a θ tuned on all of these");
    ct_write_paragraph(file,
                       "Each instance's own best θ, as `solve` finds it, would improve the mean %s "
                       "by a further %s, to %s.",
                       ct_get_text(root, "score"),
                       ct_digits(ct_get_number(root, "estimate.own_best.gain"), 4).text,
                       ct_digits(ct_get_number(root, "estimate.own_best.mean"), 10).text);
}

static void write_statement(FILE *file, const json_t *root, const char *name) {
    const json_t *said = ct_get(ct_get(root, "certificate"), name);
    if (isnan(ct_get_number(said, "low")))
        return;
    bool gain = strcmp(ct_get_text(root, "certificate.score"), "gain") == 0;
    ct_write_paragraph(file,
                       "At the %s %s, the true mean %s is between %s and %s%s, and no θ%s%s is "
                       "better by more than %s.",
                       name, ct_choice_text(ct_get(root, name)).text,
                       ct_get_text(root, "certificate.score"),
                       ct_bound_digits(ct_get_number(said, "low"), 4, -1).text,
                       ct_bound_digits(ct_get_number(said, "high"), 4, 1).text,
                       gain && ct_get_number(said, "low") > 0 ? " (so it beats the default)" : "",
                       ct_get_flag(root, "exact") ? "" : " of the grid",
                       ct_get_number(root, "settings") > 1 ? ", at any of the settings," : "",
                       ct_bound_digits(ct_get_number(said, "regret"), 3, 1).text);
}

static void write_certificate(FILE *file, const json_t *root) {
    const json_t *certificate = ct_get(root, "certificate");
    if (json_is_null(certificate)) {
        fputs("\nNo guarantee for every θ at once\n", file);
        ct_write_paragraph(file, "There is none, as %s.", ct_get_text(root, "no_certificate"));
        return;
    }
    ct_print(file, "\nGuarantee for every θ at once (proved on its own, with %.12g%% confidence)\n",
             100 * ct_get_number(certificate, "confidence"));
    write_statement(file, root, "recommended");
    write_statement(file, root, "best");
    double worst = ct_get_number(certificate, "worst_case_regret"),
           repeats = ct_get_number(root, "repeats");
    double high = ct_get_number(certificate, "range.high");
    if (!isnan(worst))
        ct_write_paragraph(
            file,
            "On its own, at the same confidence, the worst-case bound for that last figure is %s.",
            ct_bound_digits(worst, 3, 1).text);
    if (strcmp(ct_get_text(certificate, "score"), "gain") == 0)
        ct_write_paragraph(file,
                           "An instance's gain is its improvement on the default, as a share of "
                           "the larger of the two objectives, clipped at ±%s.",
                           ct_shortest(high).text);
    if (repeats > 0)
        ct_write_paragraph(file,
                           "%.0f of the instances %s of others. Each bound is the wider of those "
                           "with and without them.",
                           repeats, repeats == 1 ? "is a repeat" : "are repeats");
    ct_write_paragraph(file, "This assumes that the instances are independent draws from the same "
                             "source as future ones, and that the default, the range of θ and any "
                             "cap or limit were fixed without looking at them.");
}

static void write_test(FILE *file, const json_t *root) {
    const json_t *test = ct_get(root, "test");
    double count = ct_get_number(test, "instances");
    ct_print(file, "\nOn %.0f test instance%s\n", count, ct_plural(count));
    ct_write_paragraph(file,
                       "The mean %s is %s at the default, %s at the best θ and %s at %s, which won "
                       "%.0f, tied %.0f and lost %.0f against the default (sign test: p = %.2g).",
                       ct_get_text(root, "score"),
                       ct_digits(ct_get_number(test, "default.mean"), 10).text,
                       ct_digits(ct_get_number(test, "best.mean"), 10).text,
                       ct_digits(ct_get_number(test, "recommended.mean"), 10).text,
                       ct_get(root, "portfolio") ? "the portfolio"
                                                 : ct_choice_text(ct_get(test, "recommended")).text,
                       ct_get_number(test, "wins"), ct_get_number(test, "ties"),
                       ct_get_number(test, "losses"), ct_get_number(test, "sign_test_p"));
    if (ct_get(test, "low"))
        ct_write_paragraph(
            file,
            "Proved from these alone, with %.12g%% confidence and if they too are independent "
            "draws: the true mean %s of that choice%s is between %s and %s.",
            100 * ct_get_number(test, "confidence"), ct_get_text(test, "score"),
            strcmp(ct_get_text(test, "score"), "gain") == 0 ? ", clipped as above," : "",
            ct_bound_digits(ct_get_number(test, "low"), 4, -1).text,
            ct_bound_digits(ct_get_number(test, "high"), 4, 1).text);
}

void ct_write_tune_text(const ct_result *result, FILE *file) {
    const json_t *root = result->root;
    write_answer(file, result);
    if (result->verbose)
        write_choices(file, root);
    if (result->curve)
        ct_write_plot(file, result->curve,
                      strcmp(ct_get_text(root, "goal"), "maximise") ? CT_MINIMISE : CT_MAXIMISE,
                      ct_get_number(root, "recommended.theta"),
                      ct_get_number(root, "default.theta"));
    if (result->verbose)
        write_estimates(file, root);
    write_gaps(file, root);
    if (!result->verbose)
        return;
    write_certificate(file, root);
    if (ct_get(root, "test"))
        write_test(file, root);
}

void ct_write_shard_text(const ct_result *result, FILE *file) {
    const json_t *root = result->root;
    double count = ct_get_number(root, "instances");
    ct_print(file, "Saved shard %.0f of %.0f, with %.0f instance%s, in %s.\n",
             ct_get_number(root, "shard"), ct_get_number(root, "shards"), count, ct_plural(count),
             ct_get_text(root, "saved"));
}
